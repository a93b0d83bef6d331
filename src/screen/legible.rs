//! Ink that can be read on a terminal's own background, which may be black or white.

use std::ops::RangeInclusive;

use crate::figure::{Rgb, mix};

/// In the terms of WCAG, these have a contrast of at least 4.5 with black, and 3 with white.
const LUMINANCES: RangeInclusive<f64> = 0.18..=0.29;

pub fn is_legible(rgb: Rgb) -> bool {
    LUMINANCES.contains(&luminance(rgb))
}

/// The same hue, made as much lighter or darker as it needs to be.
pub fn legible(rgb: Rgb) -> Rgb {
    /// Of 255. No such step can jump over all the legible luminances.
    const STEP: usize = 8;
    let towards = if luminance(rgb) < *LUMINANCES.start() { [u8::MAX; 3] } else { [0; 3] };
    let mut mixtures = (0..=u8::MAX).step_by(STEP).map(|share| mix(rgb, towards, share));
    mixtures.find(|&mixture| is_legible(mixture)).unwrap_or(rgb)
}

/// The share of white's light that an sRGB colour gives.
fn luminance(rgb: Rgb) -> f64 {
    let [r, g, b] = rgb.map(|part| {
        // A cubic within 0.002 of sRGB's curve, as this runs for each cell of each frame.
        let x = f64::from(part) / 255.0;
        x * (0.0125 + x * (0.6822 + x * 0.3053))
    });
    0.2126 * r + 0.7152 * g + 0.0722 * b
}
