//! A figure as a grid of characters: text as itself, areas in half blocks, thin rules in box
//! characters and other lines in braille.

use super::legible::legible;
use super::sheet::{Sheet, Spot};
use crate::figure::{Colour, Figure, Metrics, Rgb, Scene, Theme, brightness, contrast, resolve};
use crate::support::{Point, Result, stop};

const FIRST_BRAILLE: u32 = 0x2800;
/// By the bits of [`Spot::arms`].
const RULES: &str = " ───│┘└┴│┐┌┬│┤├┼";
/// From nearly paper to the farthest from it.
const SHADES: [&str; 5] = ["░", "▒", "▓", "█", "█"];

#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// One letter. It is empty in the cells that a wide letter runs into.
    pub text: String,
    /// `None` is the terminal's own colour.
    pub colour: Option<Rgb>,
    pub background: Option<Rgb>,
    pub bold: bool,
    /// For a cell that shows nothing but areas, what stands for it where there is no colour.
    pub shade: Option<&'static str>,
}

pub struct Cells {
    pub cols: usize,
    /// Row by row.
    pub cells: Vec<Cell>,
    pub scene: Scene,
}

impl Cells {
    /// Fits a figure to the grid. Ink and paper are the terminal's own, but in the dark theme.
    pub fn paint(figure: &Figure, cols: usize, rows: usize) -> Result<Self> {
        let (cols, rows) = (cols.max(1), rows.max(1));
        let size = Point::new(cols as f64 * Metrics::CELL.x, rows as f64 * Metrics::CELL.y);
        let scene = resolve(figure, Some(size), Metrics::Cells)?;
        let page = Page::of(scene.theme);
        let mut sheet = Sheet::new(cols, rows, page.paper);
        for mark in &scene.marks {
            stop::check()?;
            sheet.add(mark);
        }
        let cells = sheet.spots.iter().map(|spot| page.cell(spot)).collect();
        Ok(Self { cols, cells, scene })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.cols)
    }

    /// The pixel of the scene in the middle of a cell, for its `transform` and `item_at`.
    pub fn pixel(col: usize, row: usize) -> Point {
        Point::new((col as f64 + 0.5) * Metrics::CELL.x, (row as f64 + 0.5) * Metrics::CELL.y)
    }
}

/// A theme's ink and paper.
struct Page {
    ink: Rgb,
    paper: Rgb,
    /// Whether the terminal's own colours stand for them.
    is_terminals_own: bool,
}

impl Page {
    fn of(theme: Theme) -> Self {
        let is_terminals_own = match theme {
            Theme::Light | Theme::Print => true,
            Theme::Dark => false,
        };
        Self { ink: theme.line(Colour::INK), paper: theme.line(Colour::PAPER), is_terminals_own }
    }

    fn cell(&self, spot: &Spot) -> Cell {
        let [top, bottom] = spot.halves;
        let beneath = if top == self.paper { bottom } else { top };
        if let Some(letter) = &spot.letter {
            let cell = self.inked(letter.text.into(), letter.mark.paint.rgb, beneath);
            return Cell { bold: letter.mark.bold, ..cell };
        }
        if let Some(colour) = spot.disc {
            return self.inked("●".into(), colour, beneath);
        }
        let line = match (spot.dots, spot.arms) {
            (0, 0) => return self.area(top, bottom),
            (0, arms) => RULES.chars().nth(arms.into()),
            (dots, _) => char::from_u32(FIRST_BRAILLE + u32::from(dots)),
        };
        self.inked(line.unwrap_or(' ').into(), spot.line_colour, beneath)
    }

    fn inked(&self, text: String, colour: Rgb, beneath: Rgb) -> Cell {
        let background = self.unless_own(beneath, self.paper);
        let colour = match background {
            None => self.unless_own(colour, self.ink).map(legible),
            Some(_) if colour == self.ink && beneath != self.paper => Some(contrast(beneath)),
            Some(_) => Some(colour),
        };
        Cell { text, colour, background, bold: false, shade: None }
    }

    /// Areas keep their exact colours, which may stand for values.
    fn area(&self, top: Rgb, bottom: Rgb) -> Cell {
        // The terminal's own paper can only be a background, and its own ink only a foreground.
        let (text, colour, background) = match top == bottom {
            true if top == self.ink => ("█", self.ink, self.paper),
            true => (" ", self.ink, top),
            false if top == self.paper || bottom == self.ink => ("▄", bottom, top),
            false => ("▀", top, bottom),
        };
        let shade = if background == self.paper {
            text
        } else {
            let depth = usize::from(brightness(bottom).abs_diff(brightness(self.paper)));
            SHADES[depth * SHADES.len() / 256]
        };
        Cell {
            text: text.into(),
            colour: self.unless_own(colour, self.ink),
            background: self.unless_own(background, self.paper),
            bold: false,
            shade: Some(shade),
        }
    }

    fn unless_own(&self, rgb: Rgb, usual: Rgb) -> Option<Rgb> {
        (rgb != usual || !self.is_terminals_own).then_some(rgb)
    }
}
