//! An image as sixels: bands of six rows, each painted once for every colour in it.

use std::iter::repeat_n;

use rustc_hash::FxHashMap;

use crate::figure::Rgb;
use crate::render::{Image, palette};
use crate::support::{Result, stop};

const BAND: usize = 6;
/// The character for a column of six unpainted pixels. The top pixel adds 1, the next 2, and so on.
const BLANK: u8 = b'?';
/// From here on, a count is shorter than the characters themselves.
const SHORTEST_RUN: usize = 4;

pub fn encode(image: &Image) -> Result<String> {
    let (colours, indices) = indexed(&image.pixels);
    // Pixels are square, and those below the last row are left as they are.
    let mut text = format!("\x1bP0;1q\"1;1;{};{}", image.width, image.height);
    for (index, rgb) in colours.iter().enumerate() {
        let [r, g, b] = rgb.map(|part| (u32::from(part) * 100 + 127) / 255);
        text += &format!("#{index};2;{r};{g};{b}");
    }
    for (number, band) in indices.chunks(BAND * image.width).enumerate() {
        stop::check()?;
        if number > 0 {
            text.push('-');
        }
        write_band(&mut text, band, image.width);
    }
    Ok(text + "\x1b\\")
}

/// A palette, and the nearest entry for each pixel.
fn indexed(pixels: &[Rgb]) -> (Vec<Rgb>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: FxHashMap<Rgb, u32> = FxHashMap::default();
    for run in runs() {
        *counts.entry(run[0]).or_default() += run.len() as u32;
    }
    let colours = palette(counts.into_iter().collect());
    let nearest = |rgb: Rgb| {
        let distance = |&i: &usize| super::ansi::squared_distance(colours[i], rgb);
        (0..colours.len()).min_by_key(distance).unwrap_or(0) as u8
    };
    let mut known: FxHashMap<Rgb, u8> = FxHashMap::default();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        let index = *known.entry(run[0]).or_insert_with(|| nearest(run[0]));
        indices.extend(repeat_n(index, run.len()));
    }
    (colours, indices)
}

fn write_band(text: &mut String, band: &[u8], width: usize) {
    // For each colour, its pixels in each column, as far as the last that has any.
    let mut layers = vec![Vec::<u8>::new(); usize::from(u8::MAX) + 1];
    for (y, row) in band.chunks(width).enumerate() {
        for (x, &index) in row.iter().enumerate() {
            let layer = &mut layers[usize::from(index)];
            if layer.len() <= x {
                layer.resize(x + 1, 0);
            }
            layer[x] |= 1 << y;
        }
    }
    for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| !layer.is_empty()) {
        *text += &format!("#{index}");
        for run in layer.chunk_by(|a, b| a == b) {
            let sixel = char::from(BLANK + run[0]);
            if run.len() >= SHORTEST_RUN {
                *text += &format!("!{}{sixel}", run.len());
            } else {
                text.extend(repeat_n(sixel, run.len()));
            }
        }
        // Back to the left edge, for the next colour.
        text.push('$');
    }
}
