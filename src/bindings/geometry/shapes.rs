use std::rc::Rc;

use crate::algo::geometry::{Curve, Shape};
use crate::support::stop;
use crate::support::{Error, Result};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Shapes", functions: FUNCTIONS, kinds: &[Kind::of::<Shape>()] };

fn radius_of(centre: Point, value: &Dynamic) -> Result<f64> {
    if value.is_int() || value.is_float() {
        return f64::from_value(value);
    }
    Point::from_value(value)
        .map(|p| p.distance(centre))
        .map_err(|_| expected("a radius or a point", value))
}

fn lacks(shape: &Shape, property: &str, owners: &str) -> Error {
    Error::new(format!("this {} has no `{property}`", shape.kind()))
        .hint(format!("only {owners} have one"))
}

fn start_and_sweep(shape: &Shape, property: &str) -> Result<(f64, f64)> {
    match shape.curves().next() {
        Some(Curve::Round { start, sweep, .. }) => Ok((start, sweep)),
        _ => Err(lacks(shape, property, "arcs and circles")),
    }
}

natives!(
    /// The straight piece between two points.
    ///
    /// ```rhai
    /// assert_eq(segment([0, 0], [3, 4]).length, 5);
    /// ```
    fn segment(p: Point, q: Point) -> Res<Shape> {
        Ok(Shape::Segment(p, q).checked()?)
    }

    /// The endless line through two points.
    ///
    /// ```rhai
    /// assert(line([0, 0], [1, 1]).contains([-5, -5]));
    /// ```
    fn line(p: Point, q: Point) -> Res<Shape> {
        Ok(Shape::Line(p, q).checked()?)
    }

    /// The half line that starts at `p` and runs through `q`.
    ///
    /// ```rhai
    /// assert_eq(intersect(ray([0, 0], [1, 0]), circle([0, 0], 5)), [[5, 0]]);
    /// ```
    fn ray(p: Point, q: Point) -> Res<Shape> {
        Ok(Shape::Ray(p, q).checked()?)
    }

    /// A circle, from its centre and either its radius or a point on it.
    ///
    /// ```rhai
    /// assert_eq(circle([0, 0], [3, 4]), circle([0, 0], 5));
    /// ```
    fn circle(centre: Point, radius_or_point: &Dynamic) -> Res<Shape> {
        Ok(Shape::Circle { centre, radius: radius_of(centre, radius_or_point)? }.checked()?)
    }

    /// Part of a circle, anticlockwise from one angle to another.
    ///
    /// ```rhai
    /// assert_eq(arc([0, 0], 2, 0, 90).vertices, [[2, 0], [0, 2]]);
    /// assert_eq(arc([0, 0], 2, 350, 10).sweep, 20);
    /// ```
    fn arc(centre: Point, radius_or_point: &Dynamic, from: f64, to: f64) -> Res<Shape> {
        let to = if to < from { from + (to - from).rem_euclid(360.0) } else { to };
        Ok(Shape::arc(centre, radius_of(centre, radius_or_point)?, from, to).checked()?)
    }

    /// A closed shape through three or more corners.
    ///
    /// ```rhai
    /// assert_eq(polygon([[0, 0], [4, 0], [0, 3]]).area, 6);
    /// ```
    fn polygon(corners: Vec<Point>) -> Res<Shape> {
        Ok(Shape::Polygon(corners).checked()?)
    }

    /// "segment", "line", "ray", "circle", "arc" or "polygon".
    #[script = ".kind"]
    fn kind(shape: Rc<Shape>) -> Res<&'static str> {
        Ok(shape.kind())
    }

    /// Its corners, its ends, or the two points that define it. A circle has none.
    #[script = ".vertices"]
    fn vertices(shape: Rc<Shape>) -> Res<Vec<Point>> {
        Ok(shape.vertices())
    }

    /// A polygon's sides, as segments.
    #[script = ".sides"]
    fn sides(shape: Rc<Shape>) -> Res<Vec<Shape>> {
        if !matches!(*shape, Shape::Polygon(_)) {
            return Err(lacks(&shape, "sides", "polygons").into());
        }
        Ok(shape.pieces())
    }

    /// A polygon's inner angle at each corner.
    #[script = ".angles"]
    fn angles(shape: Rc<Shape>) -> Res<Vec<f64>> {
        shape.check_simple("inner angles", stop::watch())?;
        shape.check_corners()?;
        Ok(Some(shape.angles())
            .filter(|angles| !angles.is_empty())
            .ok_or_else(|| lacks(&shape, "angles", "polygons"))?)
    }

    /// The length of its outline.
    #[script = ".length"]
    fn length(shape: Rc<Shape>) -> Res<f64> {
        let length = Some(shape.length()).filter(|length| length.is_finite());
        Ok(length.ok_or_else(|| lacks(&shape, "length", "shapes that end or close"))?)
    }

    /// What a circle or a polygon encloses. For other shapes it is 0. A polygon that crosses itself
    /// has no area, centre or angles.
    #[script = ".area"]
    fn area(shape: Rc<Shape>) -> Res<f64> {
        shape.check_simple("area", stop::watch())?;
        Ok(shape.area())
    }

    /// The centre of a circle or an arc, the centroid of a polygon, or the midpoint of a segment.
    #[script = ".centre"]
    fn centre(shape: Rc<Shape>) -> Res<Point> {
        if shape.length().is_infinite() {
            return Err(lacks(&shape, "centre", "shapes that end or close").into());
        }
        shape.check_simple("centre", stop::watch())?;
        let centre = shape.centre_watched(stop::watch());
        stop::check()?;
        Ok(centre)
    }

    /// Of a circle or an arc.
    #[script = ".radius"]
    fn radius(shape: Rc<Shape>) -> Res<f64> {
        Ok(shape.circle().ok_or_else(|| lacks(&shape, "radius", "arcs and circles"))?.1)
    }

    /// The angle at which an arc starts, above -180 and up to 180.
    #[script = ".start"]
    fn start(shape: Rc<Shape>) -> Res<f64> {
        Ok(start_and_sweep(&shape, "start")?.0)
    }

    /// How many degrees an arc covers, anticlockwise from its start.
    #[script = ".sweep"]
    fn sweep(shape: Rc<Shape>) -> Res<f64> {
        Ok(start_and_sweep(&shape, "sweep")?.1)
    }

    /// The direction of a segment, a line or a ray, in degrees from the x axis.
    #[script = ".angle"]
    fn heading(shape: Rc<Shape>) -> Res<f64> {
        let (a, b) =
            shape.straight().ok_or_else(|| lacks(&shape, "angle", "segments, lines and rays"))?;
        Ok((b - a).degrees())
    }

    /// Whether two shapes have exactly the same definition.
    #[script = "=="]
    fn equals(shape: Rc<Shape>, other: &Dynamic) -> Res<bool> {
        Ok(Shape::from_value(other).is_ok_and(|other| other == *shape))
    }
);
