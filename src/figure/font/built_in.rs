//! The files of the fonts that every figure can count on.
//!
//! The binary holds them. The core in a browser is given them by its page, so that a game which
//! needs only the widths of its letters can go without their outlines.

use ratex_font::FontId;

use crate::bail;
use crate::support::Result;

/// Regular and bold.
pub const TEXT_FONTS: [&str; 2] = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf"];

pub fn maths_font(id: FontId) -> String {
    format!("KaTeX_{}.ttf", id.as_str())
}

#[cfg(not(target_family = "wasm"))]
pub fn bytes(name: &str) -> Option<&'static [u8]> {
    match TEXT_FONTS.iter().position(|&text| text == name) {
        Some(0) => Some(dejavu::sans::regular()),
        Some(_) => Some(dejavu::sans::bold()),
        None => match ratex_katex_fonts::ttf_bytes(name)? {
            std::borrow::Cow::Borrowed(bytes) => Some(bytes),
            std::borrow::Cow::Owned(bytes) => Some(bytes.leak()),
        },
    }
}

#[cfg(target_family = "wasm")]
thread_local! {
    static GIVEN: std::cell::RefCell<Vec<(String, &'static [u8])>> = Default::default();
}

#[cfg(target_family = "wasm")]
pub fn give(name: String, bytes: Vec<u8>) {
    GIVEN.with_borrow_mut(|given| given.push((name, bytes.leak())));
}

#[cfg(target_family = "wasm")]
pub fn bytes(name: &str) -> Option<&'static [u8]> {
    GIVEN.with_borrow(|given| given.iter().find(|font| font.0 == name).map(|font| font.1))
}

/// For whatever draws letters itself, and does not leave that to a browser.
pub fn require_outlines() -> Result<()> {
    if cfg!(target_family = "wasm") && bytes(&maths_font(FontId::MainRegular)).is_none() {
        bail!("this page lacks the fonts for formulas and for PNG, GIF and PDF files";
            "export it again with --all-fonts");
    }
    Ok(())
}
