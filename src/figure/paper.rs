//! Real lengths, and sheets of paper. A pixel is a 96th of an inch, as in a browser.

use super::{Figure, Metrics, Scene, resolve};
use crate::bail;
use crate::support::choice::lookup;
use crate::support::text::shorten;
use crate::support::{Error, Point, Result};

/// In pixels.
pub const INCH: f64 = 96.0;
pub const MM: f64 = INCH / 25.4;
pub const CM: f64 = 10.0 * MM;
pub const POINT: f64 = INCH / 72.0;

const UNITS: &[(&str, f64)] = &[("cm", CM), ("mm", MM), ("in", INCH), ("pt", POINT)];
/// What a printer may be unable to reach. A figure has a margin of its own within it.
const MARGIN: f64 = 6.0 * MM;

/// The pixels in a length such as "cm", "5 mm" or "0.5in".
pub fn length(text: &str) -> Result<f64> {
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let count = if number.is_empty() { Ok(1.0) } else { number.trim_end().parse::<f64>() };
    match (count, &text[number.len()..]) {
        (Ok(count), unit) if count.is_finite() && count >= 0.0 && !unit.is_empty() => {
            Ok(count * lookup("unit", unit, UNITS)?)
        }
        _ => bail!("`{}` is not a length", shorten(text, 30);
            "write it like \"cm\", \"5 mm\" or \"0.5 in\""),
    }
}

/// The error for a figure that has a real size, and too little room.
pub(super) fn too_large(needed: Point, room: Point) -> Error {
    let in_cm = |size: Point| format!("{:.1} by {:.1} cm", size.x / CM, size.y / CM);
    Error::new(format!(
        "at its real size the figure takes {}, and there is room for {}",
        in_cm(needed),
        in_cm(room)
    ))
    .hint("give it a smaller `unit`, such as \"5 mm\", or more room, such as \"A3 landscape\"")
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    /// In pixels.
    pub size: Point,
}

impl Paper {
    pub const A4: Self = Self::of(210.0 * MM, 297.0 * MM);

    const NAMES: &[(&str, Self)] = &[
        ("A3", Self::of(297.0 * MM, 420.0 * MM)),
        ("A4", Self::A4),
        ("A5", Self::of(148.0 * MM, 210.0 * MM)),
        ("letter", Self::of(8.5 * INCH, 11.0 * INCH)),
        ("legal", Self::of(8.5 * INCH, 14.0 * INCH)),
    ];

    const fn of(width: f64, height: f64) -> Self {
        Self { size: Point::new(width, height) }
    }

    /// A name such as "A4" or "letter landscape".
    pub fn named(name: &str) -> Result<Self> {
        let lower = name.trim().to_lowercase();
        let sideways = lower.strip_suffix("landscape").map(str::trim_end);
        let is_meant = |own: &str| own.eq_ignore_ascii_case(sideways.unwrap_or(&lower));
        let Some(&(_, paper)) = Self::NAMES.iter().find(|(own, _)| is_meant(own)) else {
            let names: Vec<&str> = Self::NAMES.iter().map(|(name, _)| *name).collect();
            bail!("unknown paper `{}`", shorten(name, 30);
                "use one of {}, or turn it as in \"A4 landscape\"", names.join(", "));
        };
        Ok(if sideways.is_some() { Self::of(paper.size.y, paper.size.x) } else { paper })
    }

    /// A sheet with the figure at its top.
    pub(super) fn hold(self, figure: &Figure, size: Option<Point>, font: Metrics) -> Result<Scene> {
        let room = self.size - Point::new(MARGIN, MARGIN) * 2.0;
        let size = size.map(|size| size * (room.x / size.x).min(room.y / size.y).min(1.0));
        let size = size.map_or_else(|| resolve::shrunk_to(room, figure, font, false), Ok)?;
        let mut scene = resolve::cropped(figure, Some(size), font)?;
        scene.place(1.0, Point::new((self.size.x - size.x) / 2.0, MARGIN));
        Ok(Scene { size: self.size, has_real_size: true, ..scene })
    }
}
