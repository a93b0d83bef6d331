//! A scene's marks, painted at the coarse grain of a terminal's cells.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::figure::{Mark, Metrics, Paint, Rgb, TextMark, is_square, mix};
use crate::support::outline::winding;
use crate::support::{Point, Rect};

/// The pixels along the side of a half block, and between two braille dots.
const HALF: f64 = Metrics::CELL.x;
const DOT: f64 = HALF / 2.0;
/// In pixels. Half blocks would lose the shape of a smaller polygon, so it is outlined.
const SMALLEST_FILLED: f64 = 3.0 * HALF;
/// The radius in pixels from which a dot gets a character of its own.
const SMALLEST_DISC: f64 = 3.0;
/// The bit of each braille dot, by row and column.
const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The bits of all the dots in the top half of a cell, and in the bottom half.
const DOTS_IN_HALF: [u8; 2] = [0x1b, 0xe4];
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;

/// What has been painted in one cell.
#[derive(Clone, Default)]
pub struct Spot<'a> {
    pub halves: [Rgb; 2],
    pub dots: u8,
    /// The directions in which thin rules leave it.
    pub arms: u8,
    /// Of the dots and the rules.
    pub line_colour: Rgb,
    pub disc: Option<Rgb>,
    pub letter: Option<Letter<'a>>,
}

#[derive(Clone, Copy)]
pub struct Letter<'a> {
    /// Empty in the cells that a wide letter runs into.
    pub text: &'a str,
    pub mark: &'a TextMark,
}

pub struct Sheet<'a> {
    cols: usize,
    rows: usize,
    /// Row by row.
    pub spots: Vec<Spot<'a>>,
}

impl<'a> Sheet<'a> {
    pub fn new(cols: usize, rows: usize, paper: Rgb) -> Self {
        let blank = Spot { halves: [paper; 2], ..Spot::default() };
        Self { cols, rows, spots: vec![blank; cols * rows] }
    }

    pub fn add(&mut self, mark: &'a Mark) {
        let bounds = mark.bounds();
        match *mark {
            Mark::Stroke { ref points, width: ..=1.0, paint } if is_square(points) => {
                self.rule(points, paint.rgb)
            }
            Mark::Stroke { ref points, paint, .. } => self.trace(points, paint.rgb),
            Mark::Fill { ref points, paint }
                if bounds.size().x.max(bounds.size().y) < SMALLEST_FILLED =>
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
                Some(i) if radius >= SMALLEST_DISC => self.spots[i].disc = Some(paint.rgb),
                _ => self.dot(centre, paint.rgb),
            },
            Mark::Circle { centre, radius, paint, .. } => self.ring(centre, radius, paint.rgb),
            Mark::Block { area, paint } => self.flood(area, |_| Some(paint)),
            Mark::Pixels { area, cols, ref pixels } => self.stretch(area, cols, pixels),
            Mark::Text(ref text) => self.write(text),
        }
    }

    fn index(&self, p: Point) -> Option<usize> {
        let (col, row) = ((p.x / Metrics::CELL.x) as usize, (p.y / Metrics::CELL.y) as usize);
        (p.x >= 0.0 && p.y >= 0.0 && col < self.cols && row < self.rows)
            .then(|| row * self.cols + col)
    }

    fn dot(&mut self, p: Point, colour: Rgb) {
        /// In pixels. It gives a line along the far edge of the page to the last cell.
        const NUDGE: f64 = 0.02;
        /// A line along the near edge is nudged off the page, and is brought back from this far.
        const SLACK: f64 = 0.1;
        let mut p = p - Point::new(NUDGE, NUDGE);
        if p.x > -SLACK && p.y > -SLACK {
            p = Point::new(p.x.max(0.0), p.y.max(0.0));
        }
        if let Some(i) = self.index(p) {
            self.spots[i].dots |= DOT_BITS[(p.y / DOT) as usize % 4][(p.x / DOT) as usize % 2];
            self.spots[i].line_colour = colour;
        }
    }

    fn trace(&mut self, points: &[Point], colour: Rgb) {
        for &[from, to] in points.array_windows() {
            let steps = ((to.x - from.x).abs().max((to.y - from.y).abs()) / DOT).ceil().max(1.0);
            for i in 0..=steps as usize {
                self.dot(from.towards(to, i as f64 / steps), colour);
            }
        }
    }

    /// A ring within one cell would be a blot, and is left out.
    fn ring(&mut self, centre: Point, radius: f64, colour: Rgb) {
        if radius <= HALF {
            return;
        }
        // The steps are then π pixels long, a little less than from one dot to the next.
        let steps = (radius * 2.0) as usize;
        for i in 0..steps {
            self.dot(centre + Point::heading(360.0 * i as f64 / steps as f64) * radius, colour);
        }
    }

    fn rule(&mut self, points: &[Point], colour: Rgb) {
        let last = Point::new(
            self.cols as f64 * Metrics::CELL.x - 1.0,
            self.rows as f64 * Metrics::CELL.y - 1.0,
        );
        let on_page = |p: Point| Point::new(p.x.clamp(0.0, last.x), p.y.clamp(0.0, last.y));
        for &[a, b] in points.array_windows() {
            let Rect { min, max } = Rect::new(a, b);
            let ends = [min, max].map(|p| self.index(on_page(p)));
            let [Some(first), Some(end)] = ends else { continue };
            let (step, back, onwards) =
                if a.y == b.y { (1, LEFT, RIGHT) } else { (self.cols, UP, DOWN) };
            for i in (first..end).step_by(step) {
                for (i, arm) in [(i, onwards), (i + step, back)] {
                    self.spots[i].arms |= arm;
                    self.spots[i].line_colour = colour;
                }
            }
        }
    }

    fn stretch(&mut self, area: Rect, cols: usize, pixels: &[Rgb]) {
        let along = |offset: f64, side: f64, count: usize| {
            ((offset / side * count as f64) as usize).min(count - 1)
        };
        self.flood(area, |p| {
            let row = along(p.y - area.min.y, area.size().y, pixels.len() / cols);
            let col = along(p.x - area.min.x, area.size().x, cols);
            Some(Paint { rgb: pixels[row * cols + col], opacity: 1.0 })
        });
    }

    /// Paints the half blocks whose middles lie in an area. However thin it is, it gets one.
    fn flood(&mut self, area: Rect, paint_at: impl Fn(Point) -> Option<Paint>) {
        /// Over a half, so that an edge through the very middle always rounds the same way.
        const ROUNDING: f64 = 0.51;
        let span = |from: f64, to: f64, count: usize| {
            let [first, end] = [from, to].map(|edge| (edge / HALF + ROUNDING) as usize);
            first..end.max(first + usize::from(to > 0.0)).min(count)
        };
        let halves = span(area.min.y, area.max.y, 2 * self.rows);
        for half in halves.clone() {
            for col in span(area.min.x, area.max.x, self.cols) {
                let middle = Point::new(col as f64 + 0.5, half as f64 + 0.5) * HALF;
                let Some(paint) = paint_at(middle) else { continue };
                let i = half / 2 * self.cols + col;
                let spot = &mut self.spots[i];
                spot.halves[half % 2] =
                    mix(spot.halves[half % 2], paint.rgb, (paint.opacity * 255.0) as u8);
                if paint.opacity < 1.0 {
                    continue;
                }
                spot.dots &= !DOTS_IN_HALF[half % 2];
                let other_half = half ^ 1;
                if halves.contains(&other_half) {
                    (spot.disc, spot.arms) = (None, 0);
                    self.erase_letter(i);
                }
            }
        }
    }

    /// Erases all of a wide letter, as half of one cannot be shown.
    fn erase_letter(&mut self, mut i: usize) {
        let is_tail = |spot: Option<&Spot>| {
            spot.and_then(|spot| spot.letter).is_some_and(|letter| letter.text.is_empty())
        };
        while is_tail(self.spots.get(i)) {
            i -= 1;
        }
        while self.spots[i].letter.take().is_some() && is_tail(self.spots.get(i + 1)) {
            i += 1;
        }
    }

    /// Erases, along its row, the text that has a letter in a cell.
    fn erase_text(&mut self, i: usize) {
        let Some(covered) = self.spots[i].letter else { return };
        for spot in &mut self.spots[i - i % self.cols..][..self.cols] {
            spot.letter.take_if(|letter| std::ptr::eq(letter.mark, covered.mark));
        }
    }

    /// Text replaces all of any text that it lands on: a mixture would say what neither does.
    fn write(&mut self, mark: &'a TextMark) {
        let mut at = mark.area.min + Metrics::CELL / 2.0;
        for letter in mark.text.graphemes(true).filter(|letter| letter.width() > 0) {
            let end = at + Point::new((letter.width() - 1) as f64 * Metrics::CELL.x, 0.0);
            if let (Some(first), Some(last)) = (self.index(at), self.index(end)) {
                for i in first..=last {
                    self.erase_text(i);
                    let text = if i == first { letter } else { "" };
                    self.spots[i].letter = Some(Letter { text, mark });
                }
            }
            at = if mark.vertical {
                at + Point::new(0.0, Metrics::CELL.y)
            } else {
                end + Point::new(Metrics::CELL.x, 0.0)
            };
        }
    }
}
