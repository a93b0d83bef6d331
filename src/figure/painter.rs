//! Turns items into marks.

use super::limits::MOST_DASHES;
use super::{
    Arrow, Bitmap, Colour, Dash, Mark, Marker, Measure, Metrics, Paint, Scene, Shape, Style, Theme,
    clip, is_square,
};
use crate::support::choice::Choice;
use crate::support::{Point, Rect, stop};

/// The pixels that a plate adds around its text.
pub const PLATE: Point = Point::new(6.0, 3.0);
const LOOP_LENGTH: f64 = 27.0;
/// An arrowhead takes at most this share of its arrow.
const LONGEST_HEAD: f64 = 0.6;
/// From an arrowhead's tip to its notch, and from its middle to a wing, as shares of its length.
const NOTCH: f64 = 0.75;
const WING: f64 = 0.4;

pub struct Painter {
    pub scene: Scene,
    pub metrics: Metrics,
    pub clip: Rect,
    /// How many have been asked for. Those past the limit are not made.
    pub dashes: usize,
}

impl Painter {
    /// Paints any shape but labels and insets, which need more than their own item.
    pub fn shape(&mut self, shape: &Shape, style: &Style) {
        let transform = self.scene.transform;
        match *shape {
            Shape::Path { ref points, closed } => {
                self.outline(
                    points.iter().map(|&p| transform.to_pixel(p)).collect(),
                    closed,
                    style,
                );
            }
            Shape::Rect(area) => self.rect(transform.area(area), style),
            Shape::Arc { centre, radius, start, sweep } => {
                self.arc(centre, radius, start, sweep, style)
            }
            Shape::Dot { at, radius, marker } => {
                self.dot(transform.to_pixel(at), radius, marker, style)
            }
            Shape::Arrow(ref arrow) => self.arrow(arrow, style),
            Shape::Loop { at, degrees, gap, head } => {
                let around = |t: f64| transform.to_pixel(at) + loop_at(degrees, gap, t);
                self.tipped(clip::flatten(around, self.clip), [gap; 2], [false, head], style);
            }
            Shape::Text(ref text) => {
                let at = transform.to_pixel(text.at);
                if self.clip.grown(1.0).contains(at) {
                    self.text(at, text, style);
                }
            }
            Shape::Measure(ref measure) => self.measure(measure, style),
            Shape::Bitmap(ref bitmap) => self.bitmap(bitmap),
            Shape::Label(_) | Shape::Inset { .. } => {}
        }
    }

    pub fn line_paint(&self, style: &Style) -> Paint {
        Paint {
            rgb: self.scene.theme.line(style.colour.unwrap_or(Colour::INK)),
            opacity: style.opacity,
        }
    }

    fn fill_paint(&self, style: &Style) -> Option<Paint> {
        style.fill.map(|fill| Paint { rgb: self.scene.theme.area(fill), opacity: style.opacity })
    }

    pub fn stroke(&mut self, points: Vec<Point>, style: &Style) {
        let is_faint_rule = style.colour == Some(Colour::GRID) && is_square(&points);
        let is_hidden = is_faint_rule && !self.metrics.shows_fine_detail();
        if points.len() < 2 || !style.has_outline() || is_hidden {
            return;
        }
        let (width, paint) = (style.width, self.line_paint(style));
        let pattern: &[f64] = match style.dash {
            Dash::Solid => &[],
            Dash::Dashed => &[3.5, 3.0],
            Dash::Dotted => &[0.1, 2.4],
            Dash::DashDot => &[4.5, 2.4, 0.1, 2.4],
        };
        let step = width.max(self.metrics.spacing().least_dash_unit);
        let pattern: Vec<f64> = pattern.iter().map(|length| length * step).collect();
        for part in clip::line(points, self.clip) {
            if stop::is_requested() {
                return;
            }
            let part = clip::thin(part);
            let mut add = |points| self.scene.marks.push(Mark::Stroke { points, width, paint });
            if pattern.is_empty() {
                add(part);
                continue;
            }
            let repeats = length_of(&part) / pattern.iter().sum::<f64>();
            self.dashes += repeats as usize * pattern.len() / 2;
            if self.dashes <= MOST_DASHES {
                clip::dashes(&part, &pattern, add);
            }
        }
    }

    fn fill(&mut self, points: Vec<Point>, paint: Paint) {
        let points = clip::polygon(points, self.clip);
        if points.len() > 2 {
            self.scene.marks.push(Mark::Fill { points, paint });
        }
    }

    fn outline(&mut self, mut points: Vec<Point>, closed: bool, style: &Style) {
        if let Some(paint) = self.fill_paint(style) {
            self.fill(points.clone(), paint);
        }
        if closed && let Some(&first) = points.first() {
            points.push(first);
        }
        self.stroke(points, style);
    }

    pub fn rect(&mut self, area: Rect, style: &Style) {
        if let (Some(paint), Some(area)) = (self.fill_paint(style), clip::rect(area, self.clip)) {
            self.scene.marks.push(Mark::Block { area, paint });
        }
        if style.has_outline() {
            self.stroke(area.corners().into_iter().chain([area.min]).collect(), style);
        }
    }

    fn arc(&mut self, centre: Point, radius: f64, start: f64, sweep: f64, style: &Style) {
        let transform = self.scene.transform;
        let whole = sweep.abs() >= 360.0;
        let is_round = transform.scale.x == transform.scale.y && transform.log == [false; 2];
        let (middle, pixels) = (transform.to_pixel(centre), radius * transform.scale.x);
        let is_inside = self.clip.encloses(Rect::new(middle, middle).grown(pixels));
        if whole && is_round && is_inside && style.dash == Dash::Solid {
            return self.circle(middle, pixels, style);
        }
        let sweep = sweep.clamp(-360.0, 360.0);
        let along =
            |t: f64| transform.to_pixel(centre + Point::heading(start + sweep * t) * radius);
        let mut points = clip::flatten(along, self.clip);
        if let Some(paint) = self.fill_paint(style) {
            self.fill(points.iter().copied().chain((!whole).then_some(middle)).collect(), paint);
        }
        points.dedup();
        self.stroke(points, style);
    }

    fn circle(&mut self, centre: Point, radius: f64, style: &Style) {
        if let Some(paint) = self.fill_paint(style) {
            self.scene.marks.push(Mark::Circle { centre, radius, ring: None, paint });
        }
        if style.has_outline() {
            self.scene.marks.push(Mark::Circle {
                centre,
                radius,
                ring: Some(style.width),
                paint: self.line_paint(style),
            });
        }
    }

    pub fn dot(&mut self, at: Point, radius: f64, marker: Marker, style: &Style) {
        if !self.clip.grown(1.0).contains(at) {
            return;
        }
        let style = &match style.series {
            Some(series) if self.scene.theme == Theme::Print && is_second_round(series) => {
                style.fill(Colour::PAPER).width(1.2)
            }
            Some(_) => *style,
            None => style.themed(self.scene.theme),
        };
        let solid = self.fill_paint(style).unwrap_or(self.line_paint(style));
        let is_ringed = style.fill.is_some() && style.has_outline();
        let marker = if self.metrics.shows_fine_detail() { marker } else { Marker::Circle };
        // Each reaches as far as makes it look as large as the circle.
        let (sides, turn, reach) = match marker {
            Marker::Square => (4, 45.0, 1.25),
            Marker::Diamond => (4, 0.0, 1.3),
            Marker::Triangle => (3, -90.0, 1.45),
            Marker::Circle if is_ringed => return self.circle(at, radius, style),
            Marker::Circle => {
                let disc = Mark::Circle { centre: at, radius, ring: None, paint: solid };
                return self.scene.marks.push(disc);
            }
        };
        let corner = |i: i32| {
            at + Point::heading(turn + 360.0 * f64::from(i) / f64::from(sides)) * radius * reach
        };
        self.fill((0..sides).map(corner).collect(), solid);
        if is_ringed {
            self.stroke((0..=sides).map(corner).collect(), style);
        }
    }

    fn arrow(&mut self, arrow: &Arrow, style: &Style) {
        let [from, to] = [arrow.from, arrow.to].map(|p| self.scene.transform.to_pixel(p));
        let control = from.towards(to, 0.5) - (to - from).left() * (2.0 * arrow.bend);
        let curve = |t| from.towards(control, t).towards(control.towards(to, t), t);
        let points =
            if arrow.bend == 0.0 { vec![from, to] } else { clip::flatten(curve, self.clip) };
        self.tipped(points, arrow.gaps, arrow.heads, style);
    }

    /// A line with gaps and heads at its ends.
    fn tipped(&mut self, mut points: Vec<Point>, gaps: [f64; 2], heads: [bool; 2], style: &Style) {
        for gap in gaps {
            points.reverse();
            clip::shorten(&mut points, gap);
        }
        let length = length_of(&points);
        let head_length = self.metrics.arrowhead_length(style.width).min(length * LONGEST_HEAD);
        for has_head in heads {
            points.reverse();
            let Some(&tip) = points.last().filter(|_| has_head) else { continue };
            clip::shorten(&mut points, head_length * NOTCH);
            let Some(&notch) = points.last() else { return };
            let back = (notch - tip).unit() * head_length;
            let wing = back.left() * WING;
            self.fill(
                vec![tip, tip + back + wing, notch, tip + back - wing],
                self.line_paint(style),
            );
        }
        self.stroke(points, &Style { fill: None, ..*style });
    }

    fn measure(&mut self, measure: &Measure, style: &Style) {
        let transform = self.scene.transform;
        let drawn = measure.drawn(|p| transform.to_pixel(p), self.metrics, style);
        let pen = Style { fill: None, ..*style };
        for line in drawn.lines {
            self.stroke(line, &pen);
        }
        if let Some(ends) = drawn.arrow {
            self.tipped(ends.into(), [0.0; 2], [true; 2], &pen);
        }
        if self.clip.contains(drawn.text.at) {
            self.text(drawn.text.at, &drawn.text, style);
        }
    }

    fn bitmap(&mut self, bitmap: &Bitmap) {
        let whole = self.scene.transform.area(bitmap.area);
        let Some(area) = clip::rect(whole, self.clip).filter(|_| !bitmap.cells.is_empty()) else {
            return;
        };
        let visible = |from: f64, to: f64, length: f64, count: usize| {
            let first = ((from / length * count as f64).round() as usize).min(count - 1);
            first..((to / length * count as f64).round() as usize).clamp(first + 1, count)
        };
        let (part, size) = (area.moved(-whole.min), whole.size());
        let cols = visible(part.min.x, part.max.x, size.x, bitmap.cols);
        let rows = visible(part.min.y, part.max.y, size.y, bitmap.cells.len() / bitmap.cols);
        let cells = rows.flat_map(|row| &bitmap.cells[row * bitmap.cols..][cols.clone()]);
        let pixels = cells.map(|&colour| self.scene.theme.area(colour)).collect();
        self.scene.marks.push(Mark::Pixels { area, cols: cols.len(), pixels });
    }
}

impl Style {
    fn has_outline(&self) -> bool {
        (self.colour.is_some() || self.fill.is_none()) && self.width > 0.0
    }

    /// In print, the lines of a chart differ by their dashes, and a coloured area has an outline in
    /// case its grey is lost in copying.
    pub(super) fn themed(&self, theme: Theme) -> Self {
        match (self.fill, self.series) {
            _ if theme != Theme::Print => *self,
            (Some(fill), _) if fill.is_hue() && self.colour.is_none() => {
                Self { colour: Some(Colour::INK), width: 1.0, ..*self }
            }
            (_, Some(series)) => {
                let width = if is_second_round(series) { self.width / 2.5 } else { self.width };
                self.dash(Dash::ALL[series % Dash::ALL.len()].1).width(width)
            }
            _ => *self,
        }
    }
}

fn length_of(line: &[Point]) -> f64 {
    line.array_windows().map(|[a, b]| a.distance(*b)).sum()
}

/// Four dashes and four markers go round twice in eight series: thin and hollow the second time.
fn is_second_round(series: usize) -> bool {
    series / 4 % 2 == 1
}

/// From a dot to a point along its loop, in pixels. The loop is one petal of a rose curve.
pub fn loop_at(degrees: f64, gap: f64, t: f64) -> Point {
    Point::heading(90.0 * (t - 0.5) - degrees) * (LOOP_LENGTH + gap) * Point::heading(180.0 * t).y
}
