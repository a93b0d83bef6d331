use std::rc::Rc;

use crate::algo::geometry::{self, Motion, Shape};
use crate::support::Result;
use crate::support::text::with_commas;
use crate::values::prelude::*;
use crate::values::shapes::shape_value;

pub const TOPIC: Topic =
    Topic { title: "Measuring and moving shapes", functions: FUNCTIONS, kinds: &[] };

/// Each side of one shape is compared with each of the other, too quickly to need interrupting.
const MOST_PAIRS_OF_SIDES: usize = 1_000_000;

fn check_sizes(a: &Shape, b: &Shape) -> Result<()> {
    let [m, n] = [a, b].map(|shape| shape.curves().count());
    if m * n > MOST_PAIRS_OF_SIDES {
        let [m, n] = [m, n].map(|count| with_commas(&count.to_string()));
        bail!(
            "polygons of {m} and {n} sides are too large to compare";
            "the two counts may multiply to a million"
        );
    }
    Ok(())
}

fn after(motion: Motion, shape: &Shape) -> Res<Dynamic> {
    Ok(shape_value(motion.shape(shape).checked()?))
}

fn arm(shape: &Shape) -> Result<Point> {
    let Some((a, b)) = shape.straight() else {
        bail!(
            "this {} has no direction", shape.kind();
            "give two segments, lines or rays, or three points"
        );
    };
    Ok(b - a)
}

natives!(
    /// The points where two shapes' outlines cross or touch.
    ///
    /// They come in order along the first straight shape, or else around the first polygon. Of two
    /// circles, the point left of the line from the first centre to the second comes first. A
    /// shared stretch gives no points.
    ///
    /// ```rhai
    /// assert_near(intersect(circle([0, 0], 5), circle([8, 0], 5)), [[4, 3], [4, -3]]);
    /// assert_eq(intersect(line([0, 1], [1, 1]), circle([0, 0], 1)), [[0, 1]]);
    /// ```
    fn intersect(a: Shape, b: Shape) -> Res<Vec<Point>> {
        check_sizes(&a, &b)?;
        Ok(geometry::intersect(&a, &b))
    }

    /// The shortest distance between two points or outlines.
    ///
    /// ```rhai
    /// assert_eq(distance([0, 0], [3, 4]), 5);
    /// assert_eq(distance(circle([0, 5], 2), line([0, 0], [1, 0])), 3);
    /// ```
    fn distance(a: Shape, b: Shape) -> Res<f64> {
        check_sizes(&a, &b)?;
        Ok(a.distance(&b))
    }

    /// The point of a shape's outline that is closest to `point`.
    ///
    /// ```rhai
    /// assert_eq(line([0, 0], [1, 0]).closest_point([7, 3]), [7, 0]);
    /// ```
    fn closest_point(shape: Shape, point: Shape) -> Res<Point> {
        let Shape::Point(p) = point else {
            bail!("expected a point, got this {}", point.kind(); "`distance` takes two shapes")
        };
        Ok(shape.nearest(p))
    }

    /// The angle at `vertex`, from 0 to 180 degrees.
    ///
    /// ```rhai
    /// assert_near(angle([1, 0], [0, 0], [1, 1]), 45);
    /// ```
    fn angle(a: Point, vertex: Point, b: Point) -> Res<f64> {
        Ok(geometry::angle(
            arm(&Shape::Ray(vertex, a).checked()?)?,
            Point::ZERO,
            arm(&Shape::Ray(vertex, b).checked()?)?,
        ))
    }

    /// The angle between the directions of two segments, lines or rays, from 0 to 180 degrees.
    ///
    /// ```rhai
    /// assert_near(angle(ray([0, 0], [1, 0]), ray([5, 5], [4, 6])), 135);
    /// ```
    #[script = "angle"]
    fn angle_between(a: Shape, b: Shape) -> Res<f64> {
        Ok(geometry::angle(arm(&a)?, Point::ZERO, arm(&b)?))
    }

    /// Whether all of `other` lies on the shape, or inside it if it is a circle or a polygon.
    ///
    /// ```rhai
    /// assert(circle([0, 0], 5).contains(segment([0, 0], [3, 4])));
    /// assert([9, 9] !in polygon([[0, 0], [4, 0], [0, 3]]));
    /// ```
    fn contains(shape: Rc<Shape>, other: Shape) -> Res<bool> {
        check_sizes(&shape, &other)?;
        if !other.is_point() && check_sizes(&shape, &shape).is_err() {
            bail!(
                "this polygon has too many sides to test a whole shape against";
                "above 1,000 sides, test points"
            );
        }
        Ok(shape.contains(&other))
    }

    /// Whether one shape can be moved, turned and mirrored onto the other.
    ///
    /// ```rhai
    /// let triangle = polygon([[0, 0], [4, 0], [0, 3]]);
    /// assert(congruent(triangle, triangle.turned(40)));
    /// assert(!congruent(triangle, triangle.scaled(2)));
    /// ```
    fn congruent(a: Shape, b: Shape) -> Res<bool> {
        check_sizes(&a, &b)?;
        Ok(a.is_congruent(&b))
    }

    /// Whether one shape can be scaled to be congruent with the other.
    ///
    /// ```rhai
    /// assert(similar(polygon([[0, 0], [4, 0], [0, 3]]), polygon([[0, 0], [6, 0], [6, 8]])));
    /// ```
    fn similar(a: Shape, b: Shape) -> Res<bool> {
        check_sizes(&a, &b)?;
        Ok(a.ratio_to(&b).is_some())
    }

    /// A copy of a shape or a point, moved by a vector.
    ///
    /// ```rhai
    /// assert_eq(circle([0, 0], 1).moved([2, 3]).centre, [2, 3]);
    /// ```
    fn moved(shape: Shape, by: Point) -> Res<Dynamic> {
        after(Motion::shift(by), &shape)
    }

    /// A copy, turned anticlockwise about a point, or else about the origin.
    ///
    /// ```rhai
    /// assert_eq(point(2, 1).turned(90, [1, 1]), [1, 2]);
    /// ```
    fn turned(shape: Shape, degrees: f64, about: Option<Point>) -> Res<Dynamic> {
        after(Motion::turn(degrees, about.unwrap_or_default()), &shape)
    }

    /// A copy, scaled from a point, or else from the origin.
    ///
    /// ```rhai
    /// assert_eq(segment([1, 0], [2, 0]).scaled(3, [1, 0]).vertices, [[1, 0], [4, 0]]);
    /// ```
    fn scaled(shape: Shape, factor: f64, about: Option<Point>) -> Res<Dynamic> {
        if factor == 0.0 {
            bail!(
                "a factor of 0 leaves no shape";
                "a factor of 1 keeps the size, and 0.5 halves it"
            );
        }
        after(Motion::scale(factor, about.unwrap_or_default()), &shape)
    }

    /// A copy, mirrored in a line, or through a point.
    ///
    /// ```rhai
    /// assert_eq(point(3, 1).mirrored(line([0, 0], [1, 1])), [1, 3]);
    /// ```
    fn mirrored(shape: Shape, mirror: Shape) -> Res<Dynamic> {
        match (mirror.straight(), &mirror) {
            (Some((a, b)), _) => after(Motion::mirror(a, b), &shape),
            (_, &Shape::Point(p)) => after(Motion::scale(-1.0, p), &shape),
            _ => {
                bail!(
                    "this {} cannot be a mirror", mirror.kind();
                    "give a line, a segment, a ray or a point"
                )
            }
        }
    }
);
