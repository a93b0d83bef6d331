//! The embedded font. The system's fonts are searched only for a letter that it lacks.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use ttf_parser::{Face, GlyphId};

use crate::support::stop;
use crate::support::text::letters;

/// The height of a line, as a multiple of the text size.
pub const LINE_HEIGHT: f64 = 1.2;
/// How far the baseline lies below the middle of a line, as a multiple of the text size.
pub const BASELINE: f64 = 0.35;

pub type Font = &'static Face<'static>;

static EMBEDDED: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|data| Face::parse(data, 0).expect("DejaVu is a valid font"))
});

#[derive(Clone, Copy)]
pub struct Glyph {
    pub font: Font,
    pub id: GlyphId,
    /// From the start of the line, as a multiple of the text size.
    pub x: f64,
}

/// Sets one line, and gives its width as a multiple of the text size.
pub fn set(line: &str, bold: bool, mut each: impl FnMut(Glyph)) -> f64 {
    let embedded = &EMBEDDED[bold as usize];
    let kerning = embedded.tables().kern.and_then(|table| table.subtables.into_iter().next());
    let (mut x, mut previous) = (0.0, None);
    for letter in letters(line) {
        let own = embedded.glyph_index(letter);
        let (font, id) = own
            .map(|id| (embedded, id))
            .or_else(|| stand_in(letter))
            .unwrap_or((embedded, GlyphId(0)));
        let em = f64::from(font.units_per_em());
        if let (Some(table), Some(left), Some(right)) = (&kerning, previous, own) {
            x += f64::from(table.glyphs_kerning(left, right).unwrap_or(0)) / em;
        }
        each(Glyph { font, id, x });
        x += f64::from(font.glyph_hor_advance(id).unwrap_or(0)) / em;
        previous = own;
    }
    x
}

/// The width of one line, in pixels.
pub fn width(line: &str, size: f64, bold: bool) -> f64 {
    set(line, bold, |_| ()) * size
}

pub fn is_missing(letter: char) -> bool {
    !letter.is_ascii() && stand_in(letter).is_none()
}

/// The regular face has more letters than the bold, and the system may have more still.
fn stand_in(letter: char) -> Option<(Font, GlyphId)> {
    static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| Mutex::new(SystemFonts::new()));
    let regular = EMBEDDED[0].glyph_index(letter).map(|id| (&EMBEDDED[0], id));
    regular.or_else(|| SYSTEM.lock().unwrap_or_else(PoisonError::into_inner).find(letter))
}

struct SystemFonts {
    database: fontdb::Database,
    /// Plain faces first and then by path, so that every run picks the same one.
    order: Vec<fontdb::ID>,
    loaded: BTreeMap<fontdb::ID, Font>,
    found: BTreeMap<char, Option<(Font, GlyphId)>>,
}

impl SystemFonts {
    fn new() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_cached_key(|face| {
            let path = if let fontdb::Source::File(path) = &face.source {
                path.clone()
            } else {
                PathBuf::new()
            };
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), path, face.index)
        });
        let order = faces.iter().map(|face| face.id).collect();
        Self { database, order, loaded: BTreeMap::new(), found: BTreeMap::new() }
    }

    fn find(&mut self, letter: char) -> Option<(Font, GlyphId)> {
        if let Some(known) = self.found.get(&letter) {
            return *known;
        }
        let found = self.search(letter);
        // A search that was called off has settled nothing.
        if !stop::is_requested() {
            self.found.insert(letter, found);
        }
        found
    }

    fn search(&mut self, letter: char) -> Option<(Font, GlyphId)> {
        let outline = |face: &Face| {
            face.glyph_index(letter).filter(|&id| face.glyph_bounding_box(id).is_some())
        };
        if let Some(found) = self.loaded.values().find_map(|&font| Some((font, outline(font)?))) {
            return Some(found);
        }
        let (id, font, glyph) =
            self.order.iter().take_while(|_| !stop::is_requested()).find_map(|&id| {
                self.database.with_face_data(id, |data, index| {
                    let glyph = outline(&Face::parse(data, index).ok()?)?;
                    let font: Font =
                        Box::leak(Box::new(Face::parse(data.to_vec().leak(), index).ok()?));
                    Some((id, font, glyph))
                })?
            })?;
        self.loaded.insert(id, font);
        Some((font, glyph))
    }
}
