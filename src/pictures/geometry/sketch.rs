use rustc_hash::FxHashSet;

use super::Marks;
use crate::algo::geometry::{Labelled, Shape, intersect};
use crate::figure::{self, Colour, Figure, Label, Style};
use crate::support::{Point, Rect, Result, stop};

/// How many pixels the longer side of a sketch has, unless the user sizes it.
const PIXELS: f64 = 640.0;
/// The pixels around shapes whose scale is fixed.
const MARGIN_AT_A_UNIT: f64 = 24.0;

fn bounds_of<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Rect {
    shapes.into_iter().map(Shape::bounds).reduce(Rect::union).unwrap_or_default()
}

/// A view with room around the shapes for their labels, and never a thin strip.
pub fn view_of<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Rect {
    let bounds = bounds_of(shapes);
    let size = bounds.size();
    let longest =
        if size.length() > 0.0 { size.x.max(size.y) } else { bounds.centre().length().max(2.0) };
    Rect::centred(bounds.centre(), Point::new(size.x.max(longest * 0.6), size.y.max(longest * 0.3)))
        .grown(longest * 0.13)
}

/// A figure with a fixed view, which shapes, labels and marks are added to.
pub struct Sketch {
    pub figure: Figure,
    pub view: Rect,
    /// The size of a pixel in the figure's units. Marks are measured in it.
    pub pixel: f64,
    /// Each label so far, with its pixel: a point and the shapes that end there may all name it.
    named: FxHashSet<(String, [i64; 2])>,
}

impl Sketch {
    pub fn new(view: Rect) -> Self {
        let figure = Figure { view: Some(view), ..Figure::default() };
        Self {
            figure,
            view,
            pixel: view.size().x.max(view.size().y) / PIXELS,
            named: FxHashSet::default(),
        }
    }

    pub fn shape(&mut self, shape: &Shape, style: Style) -> &mut figure::Item {
        match *shape {
            Shape::Point(p) => self.figure.dot(p, 2.0 + style.width, Style { fill: None, ..style }),
            Shape::Segment(a, b) => self.figure.line(a, b, Style { fill: None, ..style }),
            Shape::Line(start, _) | Shape::Ray(start, _) => {
                let inside = matches!(shape, Shape::Ray(..)) && self.view.contains(start);
                let ends =
                    inside.then_some(start).into_iter().chain(crossing_border(shape, self.view));
                self.figure.path(ends.collect(), Style { fill: None, ..style })
            }
            Shape::Circle { centre, radius } => self.figure.circle(centre, radius, style),
            Shape::Arc { centre, radius, start, sweep } => self.figure.add(
                figure::Shape::Arc { centre, radius, start, sweep },
                Style { fill: None, ..style },
            ),
            Shape::Polygon(ref corners) => self.figure.polygon(corners.clone(), style),
        }
    }

    /// Names a shape. A polygon whose label has a name for each corner, as in "ABC" or "P1 P2 P3",
    /// gets them there.
    pub fn label(&mut self, shape: &Shape, text: &str, style: Style) {
        let style = Style { fill: None, ..style };
        let centre = shape.centre();
        if let Some(corners) = shape.named_corners(text).filter(|_| !figure::maths::is_in(text)) {
            for (name, corner) in corners {
                self.label_at(corner, name, Some(corner - centre), style);
            }
            return;
        }
        let (at, towards) = match *shape {
            Shape::Point(p) => {
                (p, Some(p - self.view.centre()).filter(|away| away.length() > self.pixel))
            }
            Shape::Segment(a, b) => (centre, Some(self.outwards(centre, b - a))),
            Shape::Line(a, b) | Shape::Ray(a, b) => {
                let leaving = crossing_border(shape, self.view.grown(-14.0 * self.pixel)).pop();
                (leaving.unwrap_or(centre), Some((b - a).left()))
            }
            Shape::Circle { radius, .. } => {
                // On the side that faces away from the rest, where it is not taken for another
                // circle's.
                let way =
                    ((centre - self.view.centre()) / radius * 2.0 + Point::heading(55.0)).unit();
                (centre + way * radius, Some(way))
            }
            Shape::Arc { radius, start, sweep, .. } => {
                let middle = Point::heading(start + sweep / 2.0);
                (centre + middle * radius, Some(middle))
            }
            Shape::Polygon(_) => (centre, None),
        };
        self.label_at(at, text, towards, style);
    }

    pub(super) fn label_at(&mut self, at: Point, text: &str, towards: Option<Point>, style: Style) {
        let pixel = [at.x, at.y].map(|value| (value / self.pixel).round() as i64);
        if self.view.contains(at) && self.named.insert((text.into(), pixel)) {
            self.figure.add(
                Label { at, text: text.into(), gap: 6.0, towards: towards.map(Point::degrees) },
                style,
            );
        }
    }

    /// The side of a line through `at` that faces away from the middle of the view.
    fn outwards(&self, at: Point, along: Point) -> Point {
        if along.left().dot(at - self.view.centre()) < 0.0 { -along.left() } else { along.left() }
    }
}

fn crossing_border(shape: &Shape, area: Rect) -> Vec<Point> {
    intersect(shape, &Shape::Polygon(area.corners().into()))
}

/// Shapes in one figure: areas at the back, then marks, lines, and points in front.
pub fn textbook(shapes: &[Labelled], marks: &Marks) -> Result<Figure> {
    let outlines = || shapes.iter().map(|item| &item.shape);
    let view = marks.view.unwrap_or_else(|| match marks.unit {
        Some(unit) => bounds_of(outlines()).grown(MARGIN_AT_A_UNIT / unit),
        None => view_of(outlines()),
    });
    let mut sketch = Sketch::new(view);
    if let Some(unit) = marks.unit {
        sketch.pixel = 1.0 / unit;
    } else if let Some(page) = marks.page {
        let size = sketch.view.size();
        sketch.pixel = sketch.pixel.max(size.x / page.x.max(100.0)).max(size.y / page.y.max(100.0));
    }
    for shape in outlines().filter(|shape| matches!(shape, Shape::Polygon(_))) {
        stop::check()?;
        sketch.shape(shape, Style::filled(Colour::BLUE).opacity(0.1));
    }
    sketch.marks(outlines(), marks)?;
    for shape in outlines().filter(|shape| !shape.is_point()) {
        stop::check()?;
        let is_round = shape.circle().is_some();
        sketch.shape(
            shape,
            Style::coloured(if is_round { Colour::BLUE } else { Colour::INK }).width(1.8),
        );
    }
    for shape in outlines() {
        stop::check()?;
        let dots = match *shape {
            Shape::Point(p) | Shape::Ray(p, _) => vec![p],
            Shape::Segment(a, b) => vec![a, b],
            _ => Vec::new(),
        };
        for p in dots {
            sketch.shape(&Shape::Point(p), Style::default());
        }
    }
    for Labelled { shape, label } in shapes {
        stop::check()?;
        if let Some(text) = label {
            sketch.label(shape, text, Style::default().text_size(17.0));
        }
    }
    // A view that is not fixed grows for long labels, and for what a user draws on top.
    Ok(Figure { view: None, extent: Some(sketch.view), ..sketch.figure })
}
