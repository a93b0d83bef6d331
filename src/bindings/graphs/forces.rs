use std::rc::Rc;

use crate::algo::distance::DistanceMatrix;
use crate::algo::layout::GuesserRule;
use crate::algo::layout::forces::{self, Weights};
use crate::support::text::counted;
use crate::support::{Result, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Force steps", functions: FUNCTIONS, kinds: &[] };

fn weights_for(count: usize, given: &Dynamic) -> Result<Weights> {
    let check = |what: &str, found: usize| -> Result<()> {
        if found != count {
            bail!(
                "{what} {found} entries, for {}", counted(count, "point");
                "give a row and a column for each point"
            );
        }
        Ok(())
    };
    if let Ok(matrix) = Rc::<DistanceMatrix>::from_value(given) {
        check("a column has", matrix.row_words().len())
            .and(check("a row has", matrix.col_words().len()))?;
        let mut weights = Weights::zeros(count, stop::watch())?;
        for row in 0..count {
            stop::check()?;
            weights.set_row(row, (0..count).map(|col| matrix.get(row, col)));
        }
        return Ok(weights);
    }
    let rows = List::of(given).map_err(|_| expected("a matrix or an array of rows", given))?;
    check("a column has", rows.len())?;
    let mut weights = Weights::zeros(count, stop::watch())?;
    for (i, row) in rows.iter().enumerate() {
        stop::check()?;
        let row = Vec::<f64>::from_value(row).map_err(|error| error.at(format_args!("row {i}")))?;
        check(&format!("row {i} has"), row.len())?;
        weights.set_row(i, row.into_iter());
    }
    Ok(weights)
}

fn finite(points: Vec<Point>) -> Res<Vec<Point>> {
    if !points.iter().all(|point| point.x.is_finite() && point.y.is_finite()) {
        bail!(
            "a point was pushed beyond the largest number";
            "use smaller coordinates, weights or strength"
        );
    }
    Ok(points)
}

natives!(
    /// The points after one step in which each is pushed away from all the old positions.
    ///
    /// With `d = p - q`, each `q` moves `p` by `strength * d / (|d|² + 1)`. Options: `strength`
    /// (7), and `in_turn` (true: `p` moves after each `q`; false: the moves are summed, so that
    /// order does not matter).
    ///
    /// ```rhai
    /// let moved = repulse([[1, 2], [3, 7]]);
    /// assert_near(moved[0].x, 0.533333, 1e-6);
    /// ```
    fn repulse(points: Vec<Point>, options: Options) -> Res<Vec<Point>> {
        let strength = options.or("strength", GuesserRule::default().strength)?;
        let in_turn = options.or("in_turn", true)?;
        options.finish()?;
        finite(forces::repulse(&points, strength, in_turn, stop::watch())?)
    }

    /// The points after one step in which each is pulled towards the old positions, by its weight
    /// for each.
    ///
    /// With `d = p - q`, each `q` moves `p` by `-d * weight / (|d| + 1)`. `weights` is a matrix or
    /// an array of rows. Option: `in_turn` (true), as for `repulse`.
    ///
    /// ```rhai
    /// let weights = distance_matrix(["foo", "root"], #{metric: "similarity"});
    /// assert_near(attract([[1, 2], [3, 7]], weights)[0].x, 1.156613, 1e-6);
    /// ```
    fn attract(points: Vec<Point>, weights: &Dynamic, options: Options) -> Res<Vec<Point>> {
        let in_turn = options.or("in_turn", true)?;
        options.finish()?;
        let weights =
            weights_for(points.len(), weights).map_err(|error| error.at("`weights` of attract"))?;
        finite(forces::attract(&points, &weights, 1.0, in_turn, stop::watch())?)
    }
);
