//! From a line of text to its glyphs. The system's fonts are searched only for a letter that the
//! figure's own font and the embedded one lack.

pub mod built_in;
mod file;
mod shaping;
mod system;
mod typeface;

use std::sync::LazyLock;

pub use file::{Font, FontFile};
pub use shaping::is_right_to_left;
use ttf_parser::GlyphId;
pub use typeface::Typeface;

use super::Rgb;
use crate::support::text::composed;
use crate::support::{Point, stop};

/// The height of a line, as a multiple of the text size.
pub const LINE_HEIGHT: f64 = 1.2;
/// How far the baseline lies below the middle of a line, as a multiple of the text size.
pub const BASELINE: f64 = 0.35;
/// The glyph that every font has for a letter that it lacks.
pub const MISSING: GlyphId = GlyphId(0);

static EMBEDDED: LazyLock<[FontFile; 2]> = LazyLock::new(|| {
    let load = |name| FontFile::new(built_in::bytes(name)?, 0);
    built_in::TEXT_FONTS.map(|name| load(name).expect("DejaVu is a valid font"))
});

/// Its lengths are multiples of the text size.
#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub font: Font,
    pub id: GlyphId,
    /// From the left end of the baseline, with y downwards.
    pub at: Point,
    pub size: f64,
    /// In place of the text's.
    pub colour: Option<Rgb>,
}

impl Glyph {
    pub fn new(font: Font, id: GlyphId, at: Point) -> Self {
        Self { font, id, at, size: 1.0, colour: None }
    }
}

/// Sets one line from left to right, and gives its width as a multiple of the text size. Each glyph
/// comes with the letters that it stands for. Where several share them, only the first has any.
pub fn set(
    line: &str,
    typeface: Option<Typeface>,
    bold: bool,
    mut each: impl FnMut(Glyph, &str),
) -> f64 {
    let (line, embedded) = (composed(line), &EMBEDDED[usize::from(bold)]);
    if typeface.is_some() || !line.chars().all(stands_alone) {
        let own = typeface.map_or(embedded, |typeface| typeface.font(bold));
        return shaping::set(&line, [own, embedded], &mut each);
    }
    let kerning = embedded.face.tables().kern.and_then(|table| table.subtables.into_iter().next());
    let (mut x, mut previous) = (0.0, None);
    for letter in line.chars().take_while(|_| !stop::is_requested()) {
        let own = embedded.face.glyph_index(letter);
        let (font, id) = own
            .map(|id| (embedded, id))
            .or_else(|| stand_in(letter))
            .unwrap_or((embedded, MISSING));
        if let (Some(table), Some(left), Some(right)) = (&kerning, previous, own) {
            x += font.in_ems(table.glyphs_kerning(left, right).unwrap_or(0));
        }
        each(Glyph::new(font, id, Point::new(x, 0.0)), letter.encode_utf8(&mut [0; 4]));
        x += font.advance(id);
        previous = own;
    }
    x
}

/// The width of one line in the embedded font, in pixels.
pub fn width(line: &str, size: f64, bold: bool) -> f64 {
    super::maths::width(line, None, bold) * size
}

/// Whether a letter looks the same whatever its neighbours are, and so needs no shaping: Latin,
/// Greek, Cyrillic, punctuation and symbols, without their combining and invisible marks.
fn stands_alone(letter: char) -> bool {
    matches!(
        letter,
        ..'\u{300}'
            | '\u{370}'..'\u{483}'
            | '\u{48a}'..'\u{530}'
            | '\u{1d00}'..'\u{1dc0}'
            | '\u{1e00}'..'\u{200b}'
            | '\u{2010}'..'\u{2028}'
            | '\u{202f}'..'\u{2060}'
            | '\u{2070}'..'\u{20d0}'
            | '\u{2100}'..'\u{2c80}'
    )
}

/// The regular face has more letters than the bold, and the system may have more still.
fn stand_in(letter: char) -> Option<(Font, GlyphId)> {
    let regular = EMBEDDED[0].face.glyph_index(letter).map(|id| (&EMBEDDED[0], id));
    regular.or_else(|| system::glyph_for(letter))
}
