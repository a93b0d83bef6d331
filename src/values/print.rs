//! The options for print: lengths, paper and fonts.

use std::path::Path;

use super::prelude::*;
use crate::figure::Typeface;
use crate::figure::font::{Font, FontFile};
use crate::figure::paper::{self, Paper};
use crate::files;
use crate::support::{Error, Result};

const FONT_EXTENSIONS: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];
const PIXELS_TO_A_UNIT: std::ops::RangeInclusive<f64> = 1e-9..=1e9;

/// What one unit of a figure's coordinates comes to.
#[derive(Clone, Copy, PartialEq)]
pub struct Unit {
    pub pixels: f64,
    /// It was given as a length on paper, which must be kept.
    pub is_real: bool,
}

impl Unit {
    pub const CM: Self = Self { pixels: paper::CM, is_real: true };
}

impl FromValue for Unit {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let unit = match Text::from_value(value) {
            Ok(length) => Self { pixels: paper::length(&length)?, is_real: true },
            Err(_) => Self { pixels: f64::from_value(value).unwrap_or(0.0), is_real: false },
        };
        if !PIXELS_TO_A_UNIT.contains(&unit.pixels) {
            return Err(expected("a length such as \"cm\", or pixels from 1e-9 to 1e9", value));
        }
        Ok(unit)
    }
}

impl FromValue for Paper {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Self::named(&Text::from_value(value)?)
    }
}

/// The name of an installed family, a file, or the files of a regular and a bold face.
impl FromValue for Typeface {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let is_file = |name: &str| FONT_EXTENSIONS.contains(&&*files::extension(Path::new(name)));
        match &OneOrMore::<Text>::from_value(value)?.0[..] {
            [name] if !is_file(name) => Self::installed(name),
            [only] => read_font(only).map(|font| Self::of_files(font, font)),
            [regular, bold] => Ok(Self::of_files(read_font(regular)?, read_font(bold)?)),
            _ => bail!("a font has one file or two"; "give [regular, bold]"),
        }
    }
}

fn read_font(path: &str) -> Result<Font> {
    let path = Path::new(path);
    FontFile::keep(&host::files().read(path)?, 0).ok_or_else(|| {
        Error::new("this is not a font that can be drawn with")
            .at(path.display())
            .hint("give a TrueType or OpenType file that has outlines")
    })
}
