use std::rc::Rc;

use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Points", functions: FUNCTIONS, kinds: &[Kind::of::<Point>()] };

fn finite(p: Point) -> Res<Point> {
    if !(p.x.is_finite() && p.y.is_finite()) {
        bail!("the result is not a finite point"; "check for a division by zero or a huge factor");
    }
    Ok(p)
}

natives!(
    /// A point, with y upwards. Points add, subtract and scale, and `[x, y]` serves wherever one
    /// does.
    ///
    /// ```rhai
    /// let p = (point(1, 2) + [2, 2]) * 2;
    /// assert_eq([p.x, p.y], [6, 8]);
    /// ```
    fn point(x: f64, y: f64) -> Res<Point> {
        Ok(Point::new(x, y))
    }

    /// The coordinate to the right.
    #[script = ".x"]
    fn x(point: Rc<Point>) -> Res<f64> {
        Ok(point.x)
    }

    /// The coordinate upwards.
    #[script = ".y"]
    fn y(point: Rc<Point>) -> Res<f64> {
        Ok(point.y)
    }

    /// "point", as a shape has its kind.
    #[script = ".kind"]
    fn kind(_point: Rc<Point>) -> Res<&'static str> {
        Ok(Point::NAME)
    }

    /// The point alone, as a shape has its corners.
    #[script = ".vertices"]
    fn vertices(point: Rc<Point>) -> Res<Vec<Point>> {
        Ok(vec![*point])
    }

    /// The sum of two vectors.
    #[script = "+"]
    fn add(point: Rc<Point>, other: Point) -> Res<Point> {
        finite(*point + other)
    }

    /// The vector from `other` to the point.
    #[script = "-"]
    fn subtract(point: Rc<Point>, other: Point) -> Res<Point> {
        finite(*point - other)
    }

    /// The vector, scaled.
    #[script = "*"]
    fn multiply(point: Rc<Point>, factor: f64) -> Res<Point> {
        finite(*point * factor)
    }

    /// The vector, divided.
    #[script = "/"]
    fn divide(point: Rc<Point>, divisor: f64) -> Res<Point> {
        finite(*point / divisor)
    }

    /// Whether both coordinates are exactly equal.
    #[script = "=="]
    fn equals(point: Rc<Point>, other: &Dynamic) -> Res<bool> {
        Ok(Point::from_value(other) == Ok(*point))
    }
);
