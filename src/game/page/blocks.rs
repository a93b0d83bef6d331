//! Capitals made of square blocks, which a terminal can show as well as a browser.

use crate::figure::{Colour, Figure, Style};
use crate::support::{Point, Rect};

pub struct Blocks {
    /// From the top down, with `#` for a block.
    rows: [String; Self::HEIGHT],
}

impl Blocks {
    pub const HEIGHT: usize = 5;

    /// `None` if the font lacks one of the letters.
    pub fn of(text: &str) -> Option<Self> {
        let mut rows: [String; Self::HEIGHT] = Default::default();
        for letter in text.to_uppercase().chars() {
            for (row, blocks) in rows.iter_mut().zip(glyph(letter)?.split(' ')) {
                row.extend([blocks, "."]);
            }
        }
        Some(Self { rows })
    }

    /// In blocks, with the space after the last letter.
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub fn draw(&self, figure: &mut Figure, top_left: Point, side: f64, colour: Colour) {
        for (down, row) in self.rows.iter().enumerate() {
            let mut along = 0;
            for run in row.split('.') {
                if !run.is_empty() {
                    let corner = top_left + Point::new(along as f64, -(down as f64)) * side;
                    let opposite = corner + Point::new(run.len() as f64, -1.0) * side;
                    figure.rect(Rect::new(corner, opposite), Style::filled(colour));
                }
                along += run.len() + 1;
            }
        }
    }
}

fn glyph(letter: char) -> Option<&'static str> {
    Some(match letter {
        'A' => ".##. #..# #### #..# #..#",
        'B' => "###. #..# ###. #..# ###.",
        'C' => ".### #... #... #... .###",
        'D' => "###. #..# #..# #..# ###.",
        'E' => "#### #... ###. #... ####",
        'F' => "#### #... ###. #... #...",
        'G' => ".### #... #.## #..# .###",
        'H' => "#..# #..# #### #..# #..#",
        'I' => "### .#. .#. .#. ###",
        'J' => "...# ...# ...# #..# .##.",
        'K' => "#..# #.#. ##.. #.#. #..#",
        'L' => "#... #... #... #... ####",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#..# ##.# #.## #..# #..#",
        'O' => ".##. #..# #..# #..# .##.",
        'P' => "###. #..# ###. #... #...",
        'Q' => ".##.. #..#. #..#. #..#. .##.#",
        'R' => "###. #..# ###. #.#. #..#",
        'S' => ".### #... .##. ...# ###.",
        'T' => "##### ..#.. ..#.. ..#.. ..#..",
        'U' => "#..# #..# #..# #..# .##.",
        'V' => "#...# #...# #...# .#.#. ..#..",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#...# .#.#. ..#.. .#.#. #...#",
        'Y' => "#...# .#.#. ..#.. ..#.. ..#..",
        'Z' => "#### ...# .##. #... ####",
        '0' => "### #.# #.# #.# ###",
        '1' => ".#. ##. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# .## ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        '7' => "### ..# ..# ..# ..#",
        '8' => "### #.# ### #.# ###",
        '9' => "### #.# ### ..# ###",
        ' ' => ".. .. .. .. ..",
        '!' => "# # # . #",
        '?' => "### ..# .## ... .#.",
        '-' => "... ... ### ... ...",
        '+' => "... .#. ### .#. ...",
        '.' => ". . . . #",
        '\'' => "# # . . .",
        _ => return None,
    })
}
