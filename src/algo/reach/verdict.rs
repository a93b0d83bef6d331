//! Why a layout is not APR, in linear time.

use super::components::Components;
use super::railway::{End, Railway, opposite, segment_of};
use crate::support::Result;
use crate::support::Watch;
use crate::support::text::counted;

pub enum Flaw {
    DeadEnds(Vec<End>),
    Pieces {
        count: usize,
        /// A segment in each of two pieces.
        apart: [usize; 2],
    },
    /// Points that a train cannot leave. Where they form one loop they are in the order of travel.
    Trap {
        points: Vec<End>,
        is_loop: bool,
        missed: End,
    },
}

/// Whether all points are reachable from every point.
pub fn is_apr(railway: &Railway, watch: &Watch) -> Result<bool> {
    Ok(Components::new(&railway.first_marks(), watch)?.count() == 1)
}

/// `None` for a layout that is APR.
pub fn flaw(railway: &Railway, watch: &Watch) -> Result<Option<Flaw>> {
    let moves = &railway.first_marks();
    let dead_ends: Vec<End> =
        railway.points().filter(|&end| moves.of(opposite(end)).is_empty()).collect();
    if !dead_ends.is_empty() {
        return Ok(Some(Flaw::DeadEnds(dead_ends)));
    }
    let components = Components::new(moves, watch)?;
    // The first component to be completed leads to no other.
    let is_trapped = |point: &End| components.of(*point) == 0;
    let Some(missed) = railway.points().find(|point| !is_trapped(point)) else { return Ok(None) };
    let pieces = railway.pieces(watch)?;
    if let Some(other) =
        (0..railway.segment_count() as u32).find(|&segment| pieces.of(segment) != pieces.of(0))
    {
        return Ok(Some(Flaw::Pieces { count: pieces.count(), apart: [0, other as usize] }));
    }
    let mut points: Vec<End> = railway.points().filter(is_trapped).collect();
    let is_loop = points.iter().all(|&point| moves.of(point).len() == 1);
    if is_loop {
        let first = railway.switches().as_flattened().iter().copied().find(is_trapped);
        points = std::iter::successors(first, |&point| Some(moves.of(point)[0]))
            .take(points.len())
            .collect();
    }
    Ok(Some(Flaw::Trap { points, is_loop, missed }))
}

/// Some points by name, and the number of the rest.
pub fn listed(railway: &Railway, points: &[End]) -> String {
    const MOST: usize = 12;
    let names: Vec<String> = points.iter().take(MOST).map(|&point| railway.name(point)).collect();
    match points.len().saturating_sub(MOST) {
        0 => names.join(", "),
        rest => format!("{} and {}", names.join(", "), counted(rest, "other")),
    }
}

impl Flaw {
    pub fn in_words(&self, railway: &Railway) -> String {
        match self {
            Self::DeadEnds(ends) if ends.len() == 1 => {
                let end = railway.name(ends[0]);
                let point = railway.name(opposite(ends[0]));
                format!(
                    "{end} is a dead end: no switch uses it, \
                     so from {point} the train gets no further"
                )
            }
            Self::DeadEnds(ends) => {
                format!("{} are dead ends: no switch uses them", listed(railway, ends))
            }
            Self::Pieces { count, apart } => {
                let [a, b] = apart.map(|segment| railway.segment_name(segment));
                format!("the layout is in {count} separate pieces: no track joins {a} to {b}")
            }
            Self::Trap { points, is_loop, missed } => {
                let first = railway.name(points[0]);
                let all = listed(railway, points);
                let missed = railway.name(*missed);
                let segments = points.iter().map(|&point| segment_of(point));
                if *is_loop {
                    format!(
                        "from {first} the train circles {all} for ever, and never reaches {missed}"
                    )
                } else if segments.eq(0..railway.segment_count()) {
                    format!(
                        "the train can never turn round: from {first} it keeps to {all}, \
                         and never reaches {missed}"
                    )
                } else {
                    format!(
                        "from {first} the train is trapped among {all}, and never reaches {missed}"
                    )
                }
            }
        }
    }
}
