//! Finds each label a place where it covers nothing.

use rustc_hash::FxHashMap;

use super::painter::Painter;
use super::{Colour, Label, Mark, Style, Text};
use crate::support::{Point, Rect, Result, stop};

/// Above, below, right, left and then the corners, in degrees.
const SIDES: [f64; 8] = [90.0, 270.0, 0.0, 180.0, 45.0, 135.0, 315.0, 225.0];
/// Turns from a preferred side.
const TURNS: [f64; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
/// Extra pixels from the point. Past the second, a line leads back to it.
const RINGS: [f64; 5] = [0.0, 4.0, 12.0, 24.0, 40.0];
const FIRST_LED_RING: usize = 2;
/// What a slot costs: for its ring, for each side that is preferred to it, and for lying by
/// another label's point.
const RING_COSTS: [f64; 5] = [0.0, 12.0, 40.0, 55.0, 70.0];
const SIDE_COST: f64 = 0.4;
const AMBIGUITY_COST: f64 = 24.0;
/// The cost of lines beneath a label, which stops growing at `MOST_CROSSED`. A label with a side of
/// its own stands among a few lines, and can afford to shun them.
const LINE_COST: f64 = 3.0;
const LINE_COST_WITH_SIDE: f64 = 9.0;
const MOST_CROSSED: f64 = 6.0;
/// On a huge page the squares of a [`Raster`] grow, so that a side has about this many.
const MOST_SQUARES: f64 = 4096.0;
/// A dot or a disc no larger than this is not to be covered.
const LARGEST_DOT: f64 = 20.0;

/// Where a label lies, as seen from its point.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    degrees: f64,
    ring: usize,
}

/// The slots of the labels with each text, in their order. A label that was left out has none.
pub type Slots = FxHashMap<String, Vec<Option<Slot>>>;

impl Slot {
    pub fn beside(degrees: f64) -> Self {
        Self { degrees, ring: 0 }
    }

    /// The label's box when its point is the origin.
    pub fn area(self, gap: f64, size: Point) -> Rect {
        let way = Point::heading(-self.degrees);
        let to_edge = way / way.x.abs().max(way.y.abs());
        // A label that is wholly above or below needs no gap to the side as well.
        let sideways = if to_edge.y.abs() > 0.99 { 0.2 * gap } else { gap };
        let centre =
            Point::new(to_edge.x * (sideways + size.x / 2.0), to_edge.y * (gap + size.y / 2.0));
        Rect::centred(centre + way * RINGS[self.ring], size)
    }
}

/// Places labels among the marks from `first_mark` on. With `frozen` slots, each keeps its own or
/// is left out.
pub fn place(
    painter: &mut Painter,
    labels: &[(&Label, &Style)],
    first_mark: usize,
    frozen: Option<&Slots>,
) -> Result<Slots> {
    let mut chosen = Slots::default();
    if labels.is_empty() {
        return Ok(chosen);
    }
    let mut room = Room::around(painter, first_mark, frozen.is_none())?;
    for (label, _) in labels {
        room.points.set(painter.scene.transform.to_pixel(label.at), true);
    }
    let mut placed = Vec::new();
    for &(label, style) in labels {
        stop::check()?;
        let at = painter.scene.transform.to_pixel(label.at);
        let earlier = chosen.entry(label.text.clone()).or_default();
        if !painter.clip.grown(1.0).contains(at) || label.text.is_empty() {
            earlier.push(None);
            continue;
        }
        let size = painter.metrics.size(&label.text, style);
        let gap = painter.metrics.label_gap(label.gap);
        let area = |slot: Slot| painter.metrics.snap(slot.area(gap, size).moved(at));
        let slot = match frozen.and_then(|slots| slots.get(&label.text)?.get(earlier.len())) {
            Some(kept) => kept.filter(|&slot| room.is_free(area(slot))),
            None => {
                room.points.set(at, false);
                let best = room.best(label.towards, gap, area);
                room.points.set(at, true);
                best
            }
        };
        earlier.push(slot);
        match slot {
            Some(slot) => {
                room.taken.fill(area(slot));
                placed.push((label, style, at, area(slot), slot.ring >= FIRST_LED_RING));
            }
            None => painter.scene.labels_left_out += 1,
        }
    }
    for &(label, _, at, area, _) in placed.iter().filter(|(.., is_led)| *is_led) {
        let nearest =
            Point::new(at.x.clamp(area.min.x, area.max.x), at.y.clamp(area.min.y, area.max.y));
        let start = at + (nearest - at).unit() * (label.gap - 1.0).max(0.0);
        painter.stroke(vec![start, nearest], &Style::coloured(Colour::INK).width(0.7).opacity(0.7));
    }
    for (label, style, _, area, _) in placed {
        stop::check()?;
        if painter.metrics.shows_fine_detail() && room.lines.count(area) > 0 {
            painter.rect(area.grown(-1.0), &Style::filled(Colour::PAPER).opacity(0.75));
        }
        painter.text(area.centre(), &Text::new(Point::ZERO, &label.text), style);
    }
    Ok(chosen)
}

struct Room {
    within: Rect,
    /// Between a label and anything else.
    spacing: Point,
    taken: Raster,
    lines: Raster,
    /// The points that have labels.
    points: Raster,
}

impl Room {
    fn around(painter: &Painter, first_mark: usize, avoids_dots: bool) -> Result<Self> {
        let blank = Raster::new(painter.scene.size);
        let spacing = Point::new(painter.metrics.spacing().beside_label, 0.0);
        let mut room = Self {
            within: painter.clip,
            spacing,
            taken: blank.clone(),
            lines: blank.clone(),
            points: blank,
        };
        for mark in &painter.scene.marks[first_mark..] {
            stop::check()?;
            match *mark {
                Mark::Text(ref text) => room.taken.fill(text.area),
                Mark::Stroke { ref points, .. } => room.lines.trace(points)?,
                Mark::Circle { centre, radius, ring: Some(_), .. } if radius > LARGEST_DOT => {
                    let around =
                        (0..=72).map(|i| centre + Point::heading(5.0 * f64::from(i)) * radius);
                    room.lines.trace(&around.collect::<Vec<_>>())?;
                }
                Mark::Circle { .. } | Mark::Fill { .. } if avoids_dots => {
                    let bounds = mark.bounds();
                    if bounds.size().x.max(bounds.size().y) <= 2.0 * LARGEST_DOT {
                        room.taken.fill(bounds.grown(-1.0));
                    }
                }
                _ => {}
            }
        }
        Ok(room)
    }

    fn is_free(&self, area: Rect) -> bool {
        let spaced = Rect { min: area.min - self.spacing, max: area.max + self.spacing };
        self.within.grown(0.01).encloses(area) && self.taken.count(spaced) == 0
    }

    /// The free slot that best weighs being near against crossing lines, and against seeming to
    /// name another point.
    fn best(&self, towards: Option<f64>, gap: f64, area: impl Fn(Slot) -> Rect) -> Option<Slot> {
        let sides = towards.map_or(SIDES, |side| TURNS.map(|turn| side + turn));
        let mut best: Option<(f64, Slot)> = None;
        let line_cost = if towards.is_some() { LINE_COST_WITH_SIDE } else { LINE_COST };
        for ring in 0..RINGS.len() {
            for (rank, &degrees) in sides.iter().enumerate() {
                let least = rank as f64 * SIDE_COST + RING_COSTS[ring];
                if best.is_some_and(|(cost, _)| cost <= least) {
                    return best.map(|(_, slot)| slot);
                }
                let slot = Slot { degrees, ring };
                if self.is_free(area(slot)) {
                    let crossed = f64::from(self.lines.count(area(slot))).sqrt().min(MOST_CROSSED);
                    let others =
                        self.points.count(area(slot).grown(gap + RINGS[ring.min(1)] + 2.0)).min(1);
                    let cost = least + line_cost * crossed + AMBIGUITY_COST * f64::from(others);
                    if best.is_none_or(|(lowest, _)| cost < lowest) {
                        best = Some((cost, slot));
                    }
                }
            }
        }
        best.map(|(_, slot)| slot)
    }
}

/// One bit for each small square of the page.
#[derive(Clone)]
struct Raster {
    squares_per_pixel: f64,
    cols: usize,
    rows: usize,
    bits: Vec<u64>,
}

impl Raster {
    fn new(page: Point) -> Self {
        let squares_per_pixel = (MOST_SQUARES / (page.x * page.y).sqrt()).min(0.5);
        let [cols, rows] = [page.x, page.y].map(|side| (side * squares_per_pixel) as usize + 1);
        Self { squares_per_pixel, cols, rows, bits: vec![0; cols.div_ceil(64) * rows] }
    }

    /// The words that an area touches, each with the mask of its bits.
    fn words(&self, area: Rect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (min, max) = (area.min * self.squares_per_pixel, area.max * self.squares_per_pixel);
        let (left, right) = (min.x as usize, (max.x.ceil() as usize).min(self.cols));
        let (rows, stride) =
            (min.y as usize..(max.y.ceil() as usize).min(self.rows), self.cols.div_ceil(64));
        (left / 64..right.div_ceil(64)).flat_map(move |word| {
            let from =
                |edge: usize| u64::MAX.unbounded_shl(edge.saturating_sub(word * 64).min(64) as u32);
            let mask = from(left) & !from(right);
            rows.clone().map(move |row| (row * stride + word, mask))
        })
    }

    fn fill(&mut self, area: Rect) {
        for (word, mask) in self.words(area) {
            self.bits[word] |= mask;
        }
    }

    fn count(&self, area: Rect) -> u32 {
        self.words(area).map(|(word, mask)| (self.bits[word] & mask).count_ones()).sum()
    }

    fn set(&mut self, p: Point, on: bool) {
        let square = |pixels: f64, count: usize| {
            ((pixels * self.squares_per_pixel) as u32 as usize).min(count - 1)
        };
        let (col, row) = (square(p.x, self.cols), square(p.y, self.rows));
        let word = &mut self.bits[row * self.cols.div_ceil(64) + col / 64];
        *word = *word & !(1 << (col % 64)) | u64::from(on) << (col % 64);
    }

    fn trace(&mut self, points: &[Point]) -> Result<()> {
        for &[from, to] in points.array_windows() {
            stop::check()?;
            let way = to - from;
            let steps = (way.x.abs().max(way.y.abs()) * self.squares_per_pixel).ceil().max(1.0);
            let step = way / steps;
            for i in 0..steps as u32 {
                self.set(from + step * f64::from(i), true);
            }
        }
        Ok(())
    }
}
