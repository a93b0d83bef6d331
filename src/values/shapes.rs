//! Points and shapes as script values, alone or gathered in arrays and maps.

use std::rc::Rc;

use super::maths::Words;
use super::prelude::*;
use super::print::Unit;
use crate::algo::geometry::{Labelled, Shape};
use crate::figure::{Figure, maths};
use crate::pictures::geometry::{Marks, textbook};
use crate::support::text::{abridged, brief, shorten};
use crate::support::{Error, Rect, Result};

const DEEPEST: usize = 16;
const MOST_MARKS: usize = 200;

impl Object for Point {
    const NAME: &str = "point";

    fn summary(&self) -> String {
        // Beside the other coordinate, what rounding leaves of a zero is not worth showing.
        let shown = |value: f64| {
            brief(if value.abs() < self.x.abs().max(self.y.abs()) * 1e-14 { 0.0 } else { value })
        };
        format!("({}, {})", shown(self.x), shown(self.y))
    }
}

impl Object for Shape {
    const NAME: &str = "shape";

    fn summary(&self) -> String {
        let points = self.vertices();
        let listed = abridged(points.len(), 8, |i| points[i].summary());
        match *self {
            Self::Circle { centre, radius } => {
                format!("circle about {}, radius {}", centre.summary(), brief(radius))
            }
            Self::Arc { centre, radius, start, sweep } => {
                let (radius, from, to) = (brief(radius), brief(start), brief(start + sweep));
                format!("arc about {}, radius {radius}, from {from}° to {to}°", centre.summary())
            }
            _ => format!("{} {}", self.kind(), listed.join(" ")),
        }
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

/// A shape, a point, or `[x, y]`.
impl FromValue for Shape {
    fn from_value(value: &Dynamic) -> Result<Self> {
        match value.read_lock::<Rc<Self>>() {
            Some(shape) => Ok(Self::clone(&shape)),
            None => Point::from_value(value)
                .map_err(|_| expected("a shape, a point or [x, y]", value))
                .and_then(|p| Self::Point(p).checked()),
        }
    }
}

/// A shape as scripts hold it, where a point is a type of its own.
pub fn shape_value(shape: Shape) -> Dynamic {
    match shape {
        Shape::Point(p) => p.into_value(),
        shape => shape.into_value(),
    }
}

impl Drawable for Shape {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let shape = Labelled { shape: self.clone(), label: Words::option(options, "label")? };
        Ok(textbook(&[shape], &read_marks(options)?)?)
    }
}

/// The shapes in a value: a shape, an array, or a map whose keys label them, nested in any way.
pub fn labelled_shapes(value: &Dynamic) -> Result<Vec<Labelled>> {
    let mut shapes = Vec::new();
    gather(value, None, 0, &mut shapes)?;
    Ok(shapes)
}

fn gather(
    value: &Dynamic,
    label: Option<&str>,
    depth: usize,
    shapes: &mut Vec<Labelled>,
) -> Result<()> {
    if depth > DEEPEST {
        bail!(
            "the shapes are nested too deep";
            "arrays and maps of shapes may nest {DEEPEST} deep"
        );
    }
    if let Ok(map) = value.as_map_ref() {
        for (key, item) in map.iter() {
            gather(item, Some(key), depth + 1, shapes)
                .map_err(|error| error.at(format_args!("`{}`", shorten(key, 40))))?;
        }
        return Ok(());
    }
    match (Shape::from_value(value), List::of(value)) {
        (Ok(shape), _) => {
            shapes.push(Labelled { shape, label: label.map(|key| maths::plain(key).into()) })
        }
        (Err(error), Err(_)) => return Err(error),
        (_, Ok(items)) => {
            for (i, item) in items.iter().enumerate() {
                gather(item, None, depth + 1, shapes)
                    .map_err(|error| error.at(format_args!("item {i}")))?;
            }
        }
    }
    Ok(())
}

/// Whether a value is an array or a map with a shape in it, or a map of points, which [`sketch_of`]
/// should draw.
pub fn is_geometry(value: &Dynamic) -> bool {
    let is_shape = |item: &Dynamic| item.is::<Rc<Shape>>();
    let names_shapes = |item: &Dynamic| {
        item.as_map_ref()
            .is_ok_and(|map| map.values().any(|item| is_shape(item) || item.is::<Rc<Point>>()))
    };
    names_shapes(value) || value.as_array_ref().is_ok_and(|items| items.iter().any(is_shape))
}

pub fn sketch_of(shapes: &Dynamic, options: &Options) -> Res<Figure> {
    Ok(textbook(&labelled_shapes(shapes)?, &read_marks(options)?)?)
}

fn read_marks(options: &Options) -> Result<Marks> {
    Ok(Marks {
        automatic: options.or("marks", true)?,
        measures: options.or("measures", false)?,
        angles: groups(options, "angles", "[[a, vertex, b]]")?,
        lengths: groups(options, "lengths", "[[a, m], [m, b]]")?,
        view: read_view(options),
        page: options.get("size")?,
        unit: options.get::<Unit>("unit")?.map(|unit| unit.pixels),
    })
}

/// The common option `view`. One that is no rectangle is refused where the common options are read.
pub fn read_view(options: &Options) -> Option<Rect> {
    let [a, b] = options.get::<Vec<Point>>("view").ok()??.try_into().ok()?;
    Shape::Polygon(Rect::new(a, b).corners().into()).check().is_ok().then(|| Rect::new(a, b))
}

/// An option that lists groups of `N` points, each different from the next.
fn groups<const N: usize>(
    options: &Options,
    name: &'static str,
    example: &str,
) -> Result<Vec<[Point; N]>> {
    let misfit = || {
        Error::new(format!(
            "option `{name}` takes up to {MOST_MARKS} groups of {N} different points"
        ))
        .hint(format!("write it like #{{{name}: {example}}}"))
    };
    let given: Vec<Vec<Point>> = options.or(name, Vec::new()).map_err(|_| misfit())?;
    let is_sound = |group: &Vec<Point>| {
        group.windows(2).all(|pair| Shape::Segment(pair[0], pair[1]).check().is_ok())
    };
    if given.len() > MOST_MARKS || !given.iter().all(is_sound) {
        return Err(misfit());
    }
    given.into_iter().map(|group| group.try_into().map_err(|_| misfit())).collect()
}
