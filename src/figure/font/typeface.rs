//! A font that the user chose for a figure's text.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Font, system};
use crate::support::Result;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Typeface {
    /// Regular and bold.
    fonts: [Font; 2],
    /// The name under which a viewer can find it, unless it came from a file.
    pub family: Option<&'static str>,
}

impl Typeface {
    pub fn of_files(regular: Font, bold: Font) -> Self {
        Self { fonts: [regular, bold], family: None }
    }

    pub fn installed(name: &str) -> Result<Self> {
        static FOUND: Mutex<BTreeMap<String, Typeface>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&typeface) = found.get(name) {
            return Ok(typeface);
        }
        let (family, fonts) = system::family(name)?;
        let typeface = Self { fonts, family: Some(family.leak()) };
        found.insert(name.into(), typeface);
        Ok(typeface)
    }

    pub fn font(self, bold: bool) -> Font {
        self.fonts[usize::from(bold)]
    }

    /// The height of its x, as a multiple of the text size.
    pub fn x_height(self) -> Option<f64> {
        let font = self.font(false);
        Some(font.in_ems(font.face.glyph_bounding_box(font.face.glyph_index('x')?)?.y_max))
    }
}
