//! One face of a font, parsed once and kept until the program ends.

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use ttf_parser::{Face, GlyphId, name_id};

pub type Font = &'static FontFile;

pub struct FontFile {
    pub data: &'static [u8],
    /// Which face of a collection this is.
    pub index: u32,
    pub face: Face<'static>,
    shaper: OnceLock<rustybuzz::Face<'static>>,
}

impl FontFile {
    pub fn new(data: &'static [u8], index: u32) -> Option<Self> {
        Some(Self { data, index, face: Face::parse(data, index).ok()?, shaper: OnceLock::new() })
    }

    /// Keeps a font that has outlines. The same bytes are kept only once.
    pub fn keep(data: &[u8], index: u32) -> Option<Font> {
        static KEPT: Mutex<Vec<Font>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&font) = kept.iter().find(|font| font.index == index && font.data == data) {
            return Some(font);
        }
        let face = Face::parse(data, index).ok()?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            return None;
        }
        let font: Font = Box::leak(Box::new(Self::new(data.to_vec().leak(), index)?));
        kept.push(font);
        Some(font)
    }

    pub(super) fn shaper(&self) -> &rustybuzz::Face<'static> {
        self.shaper.get_or_init(|| rustybuzz::Face::from_face(self.face.clone()))
    }

    /// A length in the font's own units, as a multiple of the text size.
    pub fn in_ems(&self, length: impl Into<f64>) -> f64 {
        length.into() / f64::from(self.face.units_per_em())
    }

    pub fn advance(&self, id: GlyphId) -> f64 {
        self.in_ems(self.face.glyph_hor_advance(id).unwrap_or(0))
    }

    /// Its PostScript name, which has no spaces.
    pub fn name(&self) -> String {
        let names = self.face.names().into_iter();
        let mut own = names.filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        let mut name = own.find_map(|name| name.to_string()).unwrap_or_else(|| "Unnamed".into());
        name.retain(|letter| letter.is_ascii_graphic());
        name
    }
}

impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name())
    }
}
