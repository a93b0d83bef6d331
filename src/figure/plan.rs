//! The room that a figure needs, which frames and panels can pool.

use std::sync::Arc;

use super::labels::{Slot, Slots};
use super::limits::check_length;
use super::painter::{PLATE, loop_at};
use super::surround::Surround;
use super::{Figure, Metrics, Shape, Style, Transform};
use crate::bail;
use crate::support::outline::extremes_of_arc;
use crate::support::{Point, Rect, Result, stop};

const DRAWING: Point = Point::new(640.0, 520.0);
const CHART: Point = Point::new(560.0, 360.0);
/// Labels get this many times their own area, if the picture need not grow more than so much.
pub const LABEL_ROOM: f64 = 7.0;
const MOST_GROWTH: f64 = 3.0;
const FARTHEST: f64 = 1e100;
/// A chart with names down its side grows by this many pixels for each, up to a point.
const NAMED_ROW: f64 = 18.0;
const MOST_NAMED_ROWS: f64 = 200.0;
/// The pixels a side that labels may ask for around points that take no room themselves.
const MOST_ROOM_AROUND_HEAP: f64 = 200.0;
const SETTLING_ROUNDS: usize = 4;
/// Rounding must not cost a picture a whole row. In pixels, and in rows.
const PIXEL_SLACK: f64 = 0.01;
const ROW_SLACK: f64 = 0.001;

#[derive(Debug, Clone, Default)]
pub struct Plan {
    /// In the figure's coordinates, after any logarithms.
    pub(super) bounds: Option<Rect>,
    /// The pixels by which text and dots stick out, as a box around the origin.
    pub(super) overhang: Rect,
    pub(super) label_area: f64,
    /// The pixels to a unit of a diagram. In a terminal they make whole cells, so that rows are
    /// evenly spaced.
    pub(super) unit: Option<Point>,
    /// The least width of the page, and the heights of what lies above and below the picture.
    pub(super) width: f64,
    pub(super) header: f64,
    pub(super) footer: f64,
    pub(super) slots: Option<Arc<Slots>>,
}

impl Plan {
    pub fn union(&self, other: &Self) -> Self {
        Self {
            bounds: self.bounds.into_iter().chain(other.bounds).reduce(Rect::union),
            overhang: self.overhang.union(other.overhang),
            label_area: self.label_area.max(other.label_area),
            unit: self.unit,
            width: self.width.max(other.width),
            header: self.header.max(other.header),
            footer: self.footer.max(other.footer),
            slots: self.slots.clone().or(other.slots.clone()),
        }
    }

    /// For a page of the given size, or else of its natural size.
    pub(super) fn of(figure: &Figure, page: Option<Point>, surround: &Surround) -> Result<Self> {
        let reach = Reach::of(figure, surround.metrics)?;
        let unit = figure.unit.map(|unit| match surround.metrics.text_grid() {
            Some(cell) if unit >= cell.y && figure.view.is_none() => {
                Point::new((unit / cell.x).round() * cell.x, (unit / cell.y).round() * cell.y)
            }
            _ => Point::new(unit, unit),
        });
        let mut plan =
            Self { unit, bounds: reach.bounds, label_area: reach.label_area, ..Self::default() };
        if let Some(view) = figure.view {
            plan.bounds = Some(Rect::new(reach.logged(view.min)?, reach.logged(view.max)?));
        }
        // A smaller scale pushes more text over the edge, so the two are settled in turn.
        for _ in 0..SETTLING_ROUNDS {
            stop::check()?;
            let width =
                page.map_or_else(|| surround.width_for(&plan, plan.room(figure).x), |page| page.x);
            (plan.header, plan.footer) = surround.heights(width);
            plan.width = if page.is_some() { 0.0 } else { width };
            let room =
                page.map_or_else(|| plan.room(figure), |page| surround.inside(&plan, page).size());
            let scale = plan.scale(figure, room, surround.metrics);
            let overhang =
                plan.overhang.union(reach.overhang(plan.bounds.unwrap_or_default(), scale));
            if figure.view.is_some() || overhang == plan.overhang {
                break;
            }
            plan.overhang = overhang;
        }
        Ok(match &figure.shared {
            // What is shared was measured for a page that is then zoomed to fit.
            Some(_) if !surround.metrics.can_zoom() => plan,
            // A fixed view may move from frame to frame.
            Some(shared) if figure.view.is_some() => {
                Self { bounds: plan.bounds, ..plan.union(shared) }
            }
            Some(shared) => plan.union(shared),
            None => plan,
        })
    }

    pub(super) fn span(&self) -> Point {
        let size = self.bounds.unwrap_or_default().size();
        let solid = |side: f64| if side < 1.0 / FARTHEST { 0.0 } else { side };
        Point::new(solid(size.x), solid(size.y))
    }

    /// The natural size of the picture itself.
    pub(super) fn room(&self, figure: &Figure) -> Point {
        let span = self.span();
        if let Some(unit) = self.unit {
            return Point::new(span.x * unit.x, span.y * unit.y) + self.overhang.size();
        }
        let rows = figure.axes.as_ref().map(|axes| axes.y.categories.len() as f64);
        let frame = rows.map_or(DRAWING, |rows| {
            Point::new(CHART.x, CHART.y.max(NAMED_ROW * rows.min(MOST_NAMED_ROWS)))
        });
        let fitted = if figure.stretch || figure.axes.is_some() {
            frame
        } else if span == Point::ZERO {
            span
        } else {
            span * (frame.x / span.x).min(frame.y / span.y)
        };
        if figure.view.is_some() {
            return fitted;
        }
        let wanted = self.label_area * LABEL_ROOM;
        let grown =
            fitted * (wanted / (fitted.x * fitted.y).max(1.0)).sqrt().clamp(1.0, MOST_GROWTH);
        // Points in a line or a heap still need space around them for their labels.
        let least = wanted.sqrt().min(MOST_ROOM_AROUND_HEAP);
        Point::new(grown.x.max(least), grown.y.max(least)) + self.overhang.size()
    }

    /// The pixels to a unit, along x and y, at which the picture fits a room.
    pub(super) fn scale(&self, figure: &Figure, room: Point, metrics: Metrics) -> Point {
        let (span, free) = (self.span(), room - self.overhang.size());
        let fit = Point::new(free.x.max(1.0) / span.x, free.y.max(1.0) / span.y);
        let even = Some(fit.x.min(fit.y)).filter(|scale| scale.is_finite()).unwrap_or(1.0);
        let or_even = |scale: f64| if scale.is_finite() { scale } else { even };
        match self.unit {
            Some(unit) if metrics.can_zoom() => unit,
            // Where text cannot shrink, each direction gives up only what it must, and in whole
            // rows.
            Some(unit) if figure.view.is_none() => {
                let row = metrics.line_height(&Style::PLAIN);
                let down = if (row..unit.y).contains(&(fit.y + PIXEL_SLACK)) {
                    (fit.y / row + ROW_SLACK).floor() * row
                } else {
                    fit.y
                };
                Point::new(fit.x.min(unit.x), down.min(unit.y))
            }
            Some(unit) if !figure.stretch && even >= unit.x => unit,
            _ if figure.stretch || figure.axes.is_some() => {
                Point::new(or_even(fit.x), or_even(fit.y))
            }
            _ => Point::new(even, even),
        }
    }
}

/// How far a figure's items go.
struct Reach {
    log: [bool; 2],
    bounds: Option<Rect>,
    /// Boxes of a fixed size in pixels, each fastened to a point.
    pinned: Vec<(Point, Rect)>,
    label_area: f64,
}

impl Reach {
    fn of(figure: &Figure, metrics: Metrics) -> Result<Self> {
        let mut reach =
            Self { log: figure.log(), bounds: None, pinned: Vec::new(), label_area: 0.0 };
        let square = |radius: f64| Rect::default().grown(radius);
        if let Some(area) = figure.extent {
            reach.cover([area.min, area.max])?;
        }
        for item in figure.shown() {
            stop::check()?;
            let style = &item.style;
            match item.shape {
                Shape::Path { ref points, .. } => reach.cover(points.iter().copied())?,
                Shape::Rect(area) | Shape::Inset { area, .. } => {
                    reach.cover([area.min, area.max])?
                }
                Shape::Bitmap(ref bitmap) => reach.cover([bitmap.area.min, bitmap.area.max])?,
                Shape::Arc { centre, radius, start, sweep } => {
                    let extremes = extremes_of_arc(centre, radius, start, sweep);
                    reach.cover(extremes.chain(style.fill.map(|_| centre)))?;
                }
                Shape::Arrow(arrow) => {
                    let bow = (arrow.to - arrow.from).left() * (4.0 * arrow.bend);
                    let along = |t: f64| arrow.from.towards(arrow.to, t) + bow * (t * (1.0 - t));
                    reach.cover([0.0, 0.25, 0.5, 0.75, 1.0].map(along))?;
                }
                Shape::Dot { at, radius, .. } => reach.pin(at, square(radius))?,
                Shape::Loop { at, degrees, gap, .. } => {
                    let along = (0..=8).map(|i| loop_at(degrees, gap, f64::from(i) / 8.0));
                    reach.pin(at, Rect::around(along).unwrap_or_default().grown(2.0))?;
                }
                Shape::Text(ref text) => {
                    check_length("a text", &text.text)?;
                    let area = metrics.text_box(text, style);
                    let plate = if style.fill.is_some() { PLATE } else { Point::ZERO };
                    reach.pin(text.at, Rect { min: area.min - plate, max: area.max + plate })?;
                }
                Shape::Measure(ref measure) => {
                    check_length("a mark's text", &measure.text)?;
                    for (anchor, area) in measure.reach(metrics, style) {
                        reach.pin(anchor, area)?;
                    }
                }
                Shape::Label(ref label) => {
                    check_length("a label", &label.text)?;
                    let size = metrics.size(&label.text, style);
                    let beside = |degrees| Slot::beside(degrees).area(label.gap + 2.0, size);
                    reach.pin(
                        label.at,
                        label.towards.map_or(beside(90.0).union(beside(270.0)), beside),
                    )?;
                    reach.label_area += size.x * size.y;
                }
            }
        }
        Ok(reach)
    }

    fn logged(&self, p: Point) -> Result<Point> {
        let logged = Transform::take_logs(self.log, p);
        if p.x.is_nan() || p.y.is_nan() || logged.x.abs().max(logged.y.abs()) > FARTHEST {
            bail!("cannot draw at ({:e}, {:e})", p.x, p.y;
                "coordinates must be finite, and no larger than {FARTHEST:e}");
        }
        Ok(logged)
    }

    fn cover(&mut self, points: impl IntoIterator<Item = Point>) -> Result<()> {
        for p in points {
            stop::check()?;
            let logged = self.logged(p)?;
            if (p.x > 0.0 || !self.log[0]) && (p.y > 0.0 || !self.log[1]) {
                let spot = Rect { min: logged, max: logged };
                self.bounds = Some(self.bounds.map_or(spot, |bounds| bounds.union(spot)));
            }
        }
        Ok(())
    }

    fn pin(&mut self, at: Point, area: Rect) -> Result<()> {
        self.pinned.push((self.logged(at)?, area));
        self.cover([at])
    }

    fn overhang(&self, bounds: Rect, scale: Point) -> Rect {
        let pixels = |from: Point, to: Point| {
            Point::new((to.x - from.x) * scale.x, (from.y - to.y) * scale.y)
        };
        let [_, bottom_right, _, top_left] = bounds.corners();
        let beyond = |&(at, area): &(Point, Rect)| {
            let (before, after) =
                (pixels(top_left, at) + area.min, pixels(bottom_right, at) + area.max);
            Rect {
                min: Point::new(before.x.min(0.0).floor(), before.y.min(0.0).floor()),
                max: Point::new(after.x.max(0.0).ceil(), after.y.max(0.0).ceil()),
            }
        };
        self.pinned
            .iter()
            .take_while(|_| !stop::is_requested())
            .filter(|(at, _)| bounds.contains(*at))
            .map(beyond)
            .fold(Rect::default(), Rect::union)
    }
}
