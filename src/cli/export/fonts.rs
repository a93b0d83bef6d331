//! The fonts that a page carries. A browser draws a game's text itself, so most games need only
//! the widths of the letters, which take a tenth of the room.

use ratex_font::FontId::*;
use ttf_parser::{RawFace, Tag};

use crate::figure::font::built_in::{self, TEXT_FONTS};

const MATHS_FONTS: [ratex_font::FontId; 19] = [
    AmsRegular,
    CaligraphicRegular,
    FrakturRegular,
    FrakturBold,
    MainBold,
    MainBoldItalic,
    MainItalic,
    MainRegular,
    MathBoldItalic,
    MathItalic,
    SansSerifBold,
    SansSerifItalic,
    SansSerifRegular,
    ScriptRegular,
    Size1Regular,
    Size2Regular,
    Size3Regular,
    Size4Regular,
    TypewriterRegular,
];
/// What a script says if it may draw letters itself.
const SIGNS_OF_OUTLINES: [&str; 4] = ["png", "gif", "pdf", "tex"];
/// The outlines, where each starts, names, and the places of marks. `kern` has the kerning too.
const OUTLINE_TABLES: [&[u8; 4]; 5] = [b"glyf", b"loca", b"post", b"name", b"GPOS"];

pub fn may_need_outlines(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric())
        .any(|word| SIGNS_OF_OUTLINES.iter().any(|sign| word.eq_ignore_ascii_case(sign)))
}

/// Each font by its name.
pub fn chosen(with_outlines: bool) -> Vec<(String, Vec<u8>)> {
    let maths = MATHS_FONTS.into_iter().filter(|_| with_outlines).map(built_in::maths_font);
    let load = |name: String| {
        let font = built_in::bytes(&name)?;
        Some((name, if with_outlines { font.to_vec() } else { without_outlines(font)? }))
    };
    TEXT_FONTS.into_iter().map(String::from).chain(maths).filter_map(load).collect()
}

/// Zeros take no room once they are compressed, and leave every other table where it is.
fn without_outlines(font: &[u8]) -> Option<Vec<u8>> {
    let mut blanked = font.to_vec();
    for table in RawFace::parse(font, 0).ok()?.table_records {
        if OUTLINE_TABLES.map(Tag::from_bytes).contains(&table.tag) {
            blanked.get_mut(table.offset as usize..)?.get_mut(..table.length as usize)?.fill(0);
        }
    }
    Some(blanked)
}
