use std::rc::Rc;

use crate::algo::geometry::{Labelled, Shape};
use crate::bindings::figures::{Drawable, Look};
use crate::bindings::prelude::*;
use crate::figure::Figure;
use crate::pictures::geometry::{Marks, textbook};
use crate::support::text::shorten;
use crate::support::{Error, Rect, Result};

pub const TOPIC: Topic = Topic { title: "Drawing shapes", functions: FUNCTIONS, kinds: &[] };

const DEEPEST: usize = 16;
const MOST_MARKS: usize = 200;

impl Drawable for Shape {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let shape = Labelled { shape: self.clone(), label: options.get("label")? };
        Ok(textbook(&[shape], &read_marks(options)?))
    }
}

/// The shapes in a value: a shape, an array, or a map whose keys label them, nested in any way.
pub fn labelled_shapes(value: &Dynamic) -> Result<Vec<Labelled>> {
    let mut shapes = Vec::new();
    gather(value, None, 0, &mut shapes).map(|()| shapes)
}

fn gather(
    value: &Dynamic,
    label: Option<&str>,
    depth: usize,
    shapes: &mut Vec<Labelled>,
) -> Result<()> {
    if depth > DEEPEST {
        bail!("the shapes are nested too deep"; "arrays and maps of shapes may nest {DEEPEST} deep");
    }
    if let Ok(map) = value.as_map_ref() {
        return map.iter().try_for_each(|(key, item)| {
            gather(item, Some(key), depth + 1, shapes)
                .map_err(|error| error.at(format_args!("`{}`", shorten(key, 40))))
        });
    }
    match (Shape::from_value(value), List::of(value)) {
        (Ok(shape), _) => shapes.push(Labelled { shape, label: label.map(Into::into) }),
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

/// Whether a value is an array or a map with a shape in it, or a map of points, which [`sketch_of`] should draw.
pub fn is_geometry(value: &Dynamic) -> bool {
    let is_shape = |item: &Dynamic| item.is::<Rc<Shape>>();
    let names_shapes = |item: &Dynamic| {
        item.as_map_ref()
            .is_ok_and(|map| map.values().any(|item| is_shape(item) || item.is::<Rc<Point>>()))
    };
    names_shapes(value) || value.as_array_ref().is_ok_and(|items| items.iter().any(is_shape))
}

pub fn sketch_of(shapes: &Dynamic, options: &Options) -> Res<Figure> {
    Ok(textbook(&labelled_shapes(shapes)?, &read_marks(options)?))
}

fn read_marks(options: &Options) -> Result<Marks> {
    Ok(Marks {
        automatic: options.or("marks", true)?,
        measures: options.or("measures", false)?,
        angles: groups(options, "angles", "[[a, vertex, b]]")?,
        lengths: groups(options, "lengths", "[[a, m], [m, b]]")?,
        view: read_view(options),
        page: options.get("size")?,
    })
}

/// The common option `view`. One that is no rectangle is refused where the common options are read.
pub(super) fn read_view(options: &Options) -> Option<Rect> {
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

natives!(
    /// Shapes in one figure, as a textbook draws them. Give an array, or a map whose keys label the shapes.
    ///
    /// A key such as `ABC` names a polygon's corners. Equal sides get ticks, equal corners arcs, and right
    /// angles a square. Options: `marks` (false leaves those out), `measures` (true writes lengths and angles),
    /// `angles` (more to mark, each `[a, vertex, b]`) and `lengths` (more to tick if equal, each `[p, q]`); and those of `draw`.
    ///
    /// ```rhai
    /// let triangle = polygon([[0, 0], [6, 0], [3, 4]]);
    /// sketch(#{ABC: triangle, M: [3, 0], h: segment([3, 0], [3, 4])}).save("height.svg");
    /// assert(read_text("height.svg").contains(">M<"));
    /// ```
    fn sketch(shapes: &Dynamic, options: Options) -> Res<Figure> {
        let (look, figure) = (Look::read(&options)?, sketch_of(shapes, &options)?);
        options.finish()?;
        look.dress(figure)
    }
);
