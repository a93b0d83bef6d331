//! Cells as text with escape codes.

use std::io::stdout;

use super::Cell;
use crate::figure::{Rgb, brightness};
use crate::support::output;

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
            return cells.iter().map(shaded).collect();
        }
        let look = |cell: &Cell| (cell.colour, cell.background, cell.bold);
        let mut line = String::new();
        for run in cells.chunk_by(|a, b| look(a) == look(b)) {
            let (colour, background, bold) = look(&run[0]);
            let codes =
                [colour.map(|rgb| self.code(38, rgb)), background.map(|rgb| self.code(48, rgb))];
            let codes: Vec<String> =
                codes.into_iter().flatten().chain(bold.then(|| "1".into())).collect();
            let text: String = run.iter().map(|cell| cell.text.as_str()).collect();
            line += &if codes.is_empty() {
                text
            } else {
                format!("\x1b[{}m{text}\x1b[0m", codes.join(";"))
            };
        }
        line
    }

    fn code(self, layer: u8, rgb @ [r, g, b]: Rgb) -> String {
        if self == Self::Full {
            return format!("{layer};2;{r};{g};{b}");
        }
        // The palette is a cube of six levels, followed by 24 greys.
        let level = |part: u8| if part < 48 { 0 } else { (part.saturating_sub(35) / 40).max(1) };
        let is_grey = r.max(g).max(b) - r.min(g).min(b) < 20 && (4..244).contains(&brightness(rgb));
        let index = if is_grey {
            232 + (brightness(rgb) - 4) / 10
        } else {
            16 + 36 * level(r) + 6 * level(g) + level(b)
        };
        format!("{layer};5;{index}")
    }
}

fn shaded(cell: &Cell) -> &str {
    let shade = |rgb: Rgb| ["█", "█", "▓", "▒", "░"][usize::from(brightness(rgb)) / 52];
    match (cell.text.as_str(), cell.background) {
        (" " | "▀", Some(background)) => shade(background),
        (text, _) => text,
    }
}
