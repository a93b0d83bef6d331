//! Cells as text with escape codes.

use std::io::stdout;

use super::Cell;
use super::legible::is_legible;
use crate::figure::{Rgb, brightness};
use crate::screen::output;

const BOLD: &str = "1";
const FOREGROUND: u8 = 38;
const BACKGROUND: u8 = 48;
/// The palette has 16 colours that the user picks, then a cube of six levels, then 24 greys.
const FIRST_OF_CUBE: u8 = 16;
const FIRST_GREY: u8 = 232;
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Colours {
    /// Areas are shaded with characters.
    None,
    Palette,
    Full,
}

impl Colours {
    pub fn of_stdout() -> Self {
        match std::env::var("COLORTERM").as_deref() {
            _ if !output::wants_colour(&stdout()) => Self::None,
            Ok("truecolor" | "24bit") => Self::Full,
            _ => Self::Palette,
        }
    }

    /// A run of cells, which leaves the terminal's colours as they were.
    pub fn write(self, cells: &[Cell]) -> String {
        if self == Self::None {
            return cells.iter().map(|cell| cell.shade.unwrap_or(&cell.text)).collect();
        }
        let look = |cell: &Cell| (cell.colour, cell.background, cell.bold, cell.shade.is_some());
        let mut line = String::new();
        for run in cells.chunk_by(|a, b| look(a) == look(b)) {
            let text: String = run.iter().map(|cell| cell.text.as_str()).collect();
            let codes = self.codes(&run[0]);
            if codes.is_empty() {
                line += &text;
            } else {
                line += &format!("\x1b[{}m{text}\x1b[0m", codes.join(";"));
            }
        }
        line
    }

    fn codes(self, cell: &Cell) -> Vec<String> {
        let mut codes = Vec::new();
        if let Some(rgb) = cell.colour {
            let is_bare_ink = cell.background.is_none() && cell.shade.is_none();
            codes.push(self.code(FOREGROUND, rgb, is_bare_ink));
        }
        if let Some(rgb) = cell.background {
            codes.push(self.code(BACKGROUND, rgb, false));
        }
        if cell.bold {
            codes.push(BOLD.into());
        }
        codes
    }

    fn code(self, layer: u8, rgb @ [r, g, b]: Rgb, must_be_legible: bool) -> String {
        if self == Self::Full {
            return format!("{layer};2;{r};{g};{b}");
        }
        let mut index = palette_index(rgb);
        if must_be_legible && !is_legible(palette_colour(index)) {
            let legible = (FIRST_OF_CUBE..=u8::MAX).filter(|&i| is_legible(palette_colour(i)));
            let nearest = legible.min_by_key(|&i| squared_distance(palette_colour(i), rgb));
            index = nearest.unwrap_or(index);
        }
        format!("{layer};5;{index}")
    }
}

/// Only a grey becomes one of the greys: a pale tint is nearer to them too, but would lose its hue.
fn palette_index(rgb @ [r, g, b]: Rgb) -> u8 {
    /// Between the strongest and the weakest of red, green and blue. Muted ink is within it.
    const WIDEST_SPREAD_OF_GREY: u8 = 22;
    let spread = r.max(g).max(b) - r.min(g).min(b);
    // The greys run from 8 to 238, ten apart. Black and white are in the cube.
    if spread < WIDEST_SPREAD_OF_GREY && (4..244).contains(&brightness(rgb)) {
        return FIRST_GREY + (brightness(rgb) - 4) / 10;
    }
    let level = |part: u8| {
        let nearest = (0..6).min_by_key(|&i| LEVELS[usize::from(i)].abs_diff(part));
        nearest.unwrap_or(0)
    };
    FIRST_OF_CUBE + 36 * level(r) + 6 * level(g) + level(b)
}

fn palette_colour(index: u8) -> Rgb {
    if index >= FIRST_GREY {
        return [8 + 10 * (index - FIRST_GREY); 3];
    }
    let place = usize::from(index - FIRST_OF_CUBE);
    [place / 36, place / 6 % 6, place % 6].map(|level| LEVELS[level])
}

pub(super) fn squared_distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
