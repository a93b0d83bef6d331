//! A figure as a grid of characters: text as itself, areas in half blocks, thin rules in box characters and other
//! lines in braille.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::figure::{
    Colour, Figure, Mark, Metrics, Paint, Rgb, Scene, TextMark, Theme, contrast, is_square, mix,
    resolve,
};
use crate::support::outline::winding;
use crate::support::{Point, Rect, Result, stop};

/// The pixels along the side of a half block, and between two braille dots.
const HALF: f64 = Metrics::CELL.x;
const DOT: f64 = HALF / 2.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// One letter. It is empty in the cells that a wide letter runs into.
    pub text: String,
    /// `None` is the terminal's own colour.
    pub colour: Option<Rgb>,
    pub background: Option<Rgb>,
    pub bold: bool,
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
        let [ink, paper] = [Colour::INK, Colour::PAPER].map(|colour| scene.theme.line(colour));
        let blank = Spot {
            halves: [paper; 2],
            dots: 0,
            arms: 0,
            dot_colour: ink,
            sign: None,
            letter: None,
        };
        let mut sheet = Sheet { cols, rows, spots: vec![blank; cols * rows], texts: Vec::new() };
        for mark in &scene.marks {
            stop::check()?;
            sheet.add(mark);
        }
        let own =
            |rgb: Rgb, usual: Rgb| (rgb != usual || scene.theme == Theme::Dark).then_some(rgb);
        let finish = |spot: &Spot| {
            let (text, mut colour, background, bold) = spot.look(paper, &sheet.texts);
            if colour == ink && background != paper && !matches!(text.as_str(), "▀" | "▄") {
                colour = contrast(background);
            }
            Cell { text, colour: own(colour, ink), background: own(background, paper), bold }
        };
        Ok(Self { cols, cells: sheet.spots.iter().map(finish).collect(), scene })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.cols)
    }

    /// The pixel of the scene in the middle of a cell, for its `transform` and `item_at`.
    pub fn pixel(col: usize, row: usize) -> Point {
        Point::new((col as f64 + 0.5) * Metrics::CELL.x, (row as f64 + 0.5) * Metrics::CELL.y)
    }
}

/// What has been painted in one cell.
#[derive(Clone)]
struct Spot<'a> {
    halves: [Rgb; 2],
    dots: u8,
    /// Thin rules that leave it to the left, to the right, upwards and downwards.
    arms: u8,
    dot_colour: Rgb,
    /// A dot large enough for a character of its own.
    sign: Option<Rgb>,
    /// With the number of the text that it belongs to.
    letter: Option<(&'a str, usize)>,
}

impl Spot<'_> {
    /// Its text, colour and background, and whether it is bold.
    fn look(&self, paper: Rgb, texts: &[&TextMark]) -> (String, Rgb, Rgb, bool) {
        let [top, bottom] = self.halves;
        let beneath = if top == paper { bottom } else { top };
        match (self.letter, self.sign) {
            (Some((letter, text)), _) => {
                (letter.into(), texts[text].paint.rgb, beneath, texts[text].bold)
            }
            (_, Some(colour)) => ("●".into(), colour, beneath, false),
            _ if self.dots != 0 => {
                let braille = char::from_u32(0x2800 + u32::from(self.dots)).unwrap_or(' ');
                (braille.into(), self.dot_colour, beneath, false)
            }
            _ if self.arms != 0 => {
                let corner = " ───│┘└┴│┐┌┬│┤├┼".chars().nth(self.arms.into()).unwrap_or(' ');
                (corner.into(), self.dot_colour, beneath, false)
            }
            _ if top == bottom => (" ".into(), self.dot_colour, top, false),
            _ if top == paper => ("▄".into(), bottom, top, false),
            _ => ("▀".into(), top, bottom, false),
        }
    }
}

struct Sheet<'a> {
    cols: usize,
    rows: usize,
    spots: Vec<Spot<'a>>,
    texts: Vec<&'a TextMark>,
}

impl<'a> Sheet<'a> {
    fn add(&mut self, mark: &'a Mark) {
        let bounds = mark.bounds();
        match *mark {
            Mark::Stroke { ref points, width: ..=1.0, paint } if is_square(points) => {
                self.rule(points, paint.rgb)
            }
            Mark::Stroke { ref points, paint, .. } => self.trace(points, paint.rgb),
            Mark::Fill { ref points, paint }
                if bounds.size().x.max(bounds.size().y) < 3.0 * HALF =>
            {
                self.trace(&[&points[..], &points[..1]].concat(), paint.rgb);
            }
            Mark::Fill { ref points, paint } => {
                self.flood(bounds, |p| (winding(points, p) != 0).then_some(paint))
            }
            Mark::Circle { centre, radius, ring: None, paint } if radius > HALF => {
                self.flood(bounds, |p| (p.distance(centre) <= radius).then_some(paint));
            }
            Mark::Circle { centre, radius, ring: None, paint } => match self.index(centre) {
                Some(i) if radius >= 3.0 => self.spots[i].sign = Some(paint.rgb),
                _ => self.dot(centre, paint.rgb),
            },
            Mark::Circle { centre, radius, paint, .. } => {
                let steps = if radius > HALF { (radius * 2.0) as usize } else { 0 };
                let around = (0..steps)
                    .map(|i| centre + Point::heading(360.0 * i as f64 / steps as f64) * radius);
                around.for_each(|p| self.dot(p, paint.rgb));
            }
            Mark::Block { area, paint } => self.flood(area, |_| Some(paint)),
            Mark::Pixels { area, cols, ref pixels } => self.flood(area, |p| {
                let along = |offset: f64, side: f64, count: usize| {
                    ((offset / side * count as f64) as usize).min(count - 1)
                };
                let row = along(p.y - area.min.y, area.size().y, pixels.len() / cols);
                Some(Paint {
                    rgb: pixels[row * cols + along(p.x - area.min.x, area.size().x, cols)],
                    opacity: 1.0,
                })
            }),
            Mark::Text(ref text) => self.write(text),
        }
    }

    fn index(&self, p: Point) -> Option<usize> {
        let (col, row) = ((p.x / Metrics::CELL.x) as usize, (p.y / Metrics::CELL.y) as usize);
        (p.x >= 0.0 && p.y >= 0.0 && col < self.cols && row < self.rows)
            .then(|| row * self.cols + col)
    }

    fn dot(&mut self, p: Point, colour: Rgb) {
        const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        // A line along the far edge of the page belongs to the last cell.
        let p = p - Point::new(0.02, 0.02);
        let p = if p.x > -0.1 && p.y > -0.1 { Point::new(p.x.max(0.0), p.y.max(0.0)) } else { p };
        if let Some(i) = self.index(p) {
            self.spots[i].dots |= BITS[(p.y / DOT) as usize % 4][(p.x / DOT) as usize % 2];
            self.spots[i].dot_colour = colour;
        }
    }

    fn trace(&mut self, points: &[Point], colour: Rgb) {
        for &[from, to] in points.array_windows() {
            let steps = ((to.x - from.x).abs().max((to.y - from.y).abs()) / DOT).ceil().max(1.0);
            (0..=steps as usize).for_each(|i| self.dot(from.towards(to, i as f64 / steps), colour));
        }
    }

    fn rule(&mut self, points: &[Point], colour: Rgb) {
        let last = Point::new(
            self.cols as f64 * Metrics::CELL.x - 1.0,
            self.rows as f64 * Metrics::CELL.y - 1.0,
        );
        for &[a, b] in points.array_windows() {
            let Rect { min, max } = Rect::new(a, b);
            let ends = [min, max]
                .map(|p| self.index(Point::new(p.x.clamp(0.0, last.x), p.y.clamp(0.0, last.y))));
            let [Some(first), Some(end)] = ends else { continue };
            let (step, back, onwards) = if a.y == b.y { (1, 1, 2) } else { (self.cols, 4, 8) };
            for i in (first..end).step_by(step) {
                for (i, arm) in [(i, onwards), (i + step, back)] {
                    self.spots[i].arms |= arm;
                    self.spots[i].dot_colour = colour;
                }
            }
        }
    }

    /// Paints the half blocks whose middles lie in an area. However thin it is, it gets one.
    fn flood(&mut self, area: Rect, paint_at: impl Fn(Point) -> Option<Paint>) {
        let span = |from: f64, to: f64, count: usize| {
            let first = (from / HALF + 0.51) as usize;
            first..((to / HALF + 0.51) as usize).max(first + usize::from(to > 0.0)).min(count)
        };
        let halves = span(area.min.y, area.max.y, 2 * self.rows);
        for half in halves.clone() {
            for col in span(area.min.x, area.max.x, self.cols) {
                let Some(paint) = paint_at(Point::new(col as f64 + 0.5, half as f64 + 0.5) * HALF)
                else {
                    continue;
                };
                let i = half / 2 * self.cols + col;
                let spot = &mut self.spots[i];
                spot.halves[half % 2] =
                    mix(spot.halves[half % 2], paint.rgb, (paint.opacity * 255.0) as u8);
                if paint.opacity == 1.0 {
                    spot.dots &= [0xe4, 0x1b][half % 2];
                    if halves.contains(&(half ^ 1)) {
                        (spot.sign, spot.arms) = (None, 0);
                        self.erase_letter(i);
                    }
                }
            }
        }
    }

    /// Erases all of a wide letter, as half of one cannot be shown.
    fn erase_letter(&mut self, mut i: usize) {
        let is_tail =
            |spot: Option<&Spot>| matches!(spot, Some(Spot { letter: Some(("", _)), .. }));
        while is_tail(self.spots.get(i)) {
            i -= 1;
        }
        while self.spots[i].letter.take().is_some() && is_tail(self.spots.get(i + 1)) {
            i += 1;
        }
    }

    /// Text that lands on other text replaces all of it: a mixture would read as something that neither says.
    fn write(&mut self, text: &'a TextMark) {
        let mut at = text.area.min + Metrics::CELL / 2.0;
        for letter in text.text.graphemes(true).filter(|letter| letter.width() > 0) {
            let width = letter.width();
            let end = at + Point::new((width - 1) as f64 * Metrics::CELL.x, 0.0);
            if let (Some(first), Some(last)) = (self.index(at), self.index(end)) {
                for i in first..=last {
                    if let Some((_, covered)) = self.spots[i].letter {
                        let row = self.spots[i - i % self.cols..][..self.cols].iter_mut();
                        row.for_each(|spot| {
                            spot.letter = spot.letter.filter(|(_, owner)| *owner != covered)
                        });
                    }
                    self.spots[i].letter =
                        Some((if i == first { letter } else { "" }, self.texts.len()));
                }
            }
            at = if text.upright {
                at + Point::new(0.0, Metrics::CELL.y)
            } else {
                end + Point::new(Metrics::CELL.x, 0.0)
            };
        }
        self.texts.push(text);
    }
}
