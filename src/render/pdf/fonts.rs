//! The fonts of a PDF, each cut down to the glyphs that it uses.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{GlyphId, RawFace, Tag};

use super::File;
use crate::figure::font::{Font, Glyph};
use crate::support::{Error, Result};

/// A PDF measures glyphs in thousandths of the text size.
pub const EM: f64 = 1000.0;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// Required, but used only by a reader that has to imitate a font.
const STEM_WIDTH: f32 = 80.0;
/// The capitals that tell one subset of a font from another.
const TAG_LETTERS: u32 = 6;

#[derive(Default)]
pub struct Fonts(Vec<Subset>);

struct Subset {
    font: Font,
    id: Option<Ref>,
    codes: GlyphRemapper,
    /// What each code gives when it is copied.
    letters: BTreeMap<u16, String>,
}

impl Fonts {
    /// A glyph's font and its code there.
    pub fn code(&mut self, glyph: Glyph) -> (usize, u16) {
        let font =
            self.0.iter().position(|subset| subset.font == glyph.font).unwrap_or_else(|| {
                let (codes, letters) = (GlyphRemapper::new(), BTreeMap::new());
                self.0.push(Subset { font: glyph.font, id: None, codes, letters });
                self.0.len() - 1
            });
        (font, self.0[font].codes.remap(glyph.id.0))
    }

    /// Makes a code stand for some letters, unless it stands for others already.
    pub fn claim(&mut self, (font, code): (usize, u16), letters: &str) -> bool {
        self.0[font].letters.entry(code).or_insert_with(|| letters.into()) == letters
    }

    pub fn id(&mut self, font: usize, next: &mut Ref) -> Ref {
        *self.0[font].id.get_or_insert_with(|| next.bump())
    }

    pub fn embed(&self, file: &mut File) -> Result<()> {
        for subset in &self.0 {
            if let Some(id) = subset.id {
                subset.embed(id, file)?;
            }
        }
        Ok(())
    }
}

impl Subset {
    fn embed(&self, id: Ref, file: &mut File) -> Result<()> {
        let font = self.font;
        let program = subsetter::subset(font.data, font.index, &self.codes).map_err(|error| {
            Error::new(format!("cannot put the font {} into a PDF: {error}", font.name()))
                .hint("choose another with the option `font`; a variable font may not work")
        })?;
        let tables = RawFace::parse(&program, 0).ok();
        let compact = tables.and_then(|tables| tables.table(Tag::from_bytes(b"CFF ")));
        let name = format!("{}+{}", tag(&program), font.name());
        let name = Name(name.as_bytes());
        let outlines = match compact {
            Some(table) => file.stream(table, Some(Name(b"CIDFontType0C")))?,
            None => file.stream(&program, None)?,
        };
        let letters = file.stream(&self.to_unicode(), None)?;
        let (descendant, descriptor) = (file.next.bump(), file.next.bump());

        let mut whole = file.objects.type0_font(id);
        whole.base_font(name).encoding_predefined(Name(b"Identity-H"));
        whole.descendant_font(descendant).to_unicode(letters);
        whole.finish();

        let mut glyphs = file.objects.cid_font(descendant);
        if compact.is_some() {
            glyphs.subtype(CidFontType::Type0);
        } else {
            glyphs.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"));
        }
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        let width = |id: u16| (font.advance(GlyphId(id)) * EM) as f32;
        glyphs.widths().consecutive(0, self.codes.remapped_gids().map(width));
        glyphs.finish();

        let (face, scaled) = (&font.face, |length: i16| (font.in_ems(length) * EM) as f32);
        let ink = face.global_bounding_box();
        let [left, bottom, right, top] = [ink.x_min, ink.y_min, ink.x_max, ink.y_max].map(scaled);
        let mut about = file.objects.font_descriptor(descriptor);
        about.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
        about.ascent(scaled(face.ascender())).descent(scaled(face.descender()));
        about.cap_height(scaled(face.capital_height().unwrap_or(face.ascender())));
        about.italic_angle(face.italic_angle()).stem_v(STEM_WIDTH);
        if compact.is_some() {
            about.font_file3(outlines);
        } else {
            about.font_file2(outlines);
        }
        Ok(())
    }

    fn to_unicode(&self) -> Vec<u8> {
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, letters) in &self.letters {
            map.pair_with_multiple(code, letters.chars());
        }
        map.finish().into_vec()
    }
}

fn tag(program: &[u8]) -> String {
    let hash = crc32fast::hash(program);
    (0..TAG_LETTERS).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
}
