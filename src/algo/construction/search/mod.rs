//! The search for every way to reach an aim in an exact number of moves.
//!
//! Moves are listed in the order in which they become possible, each curve once, and a branch takes
//! only moves further down the list than its last. So each set of curves is visited once, whatever
//! order it could be drawn in, with no table of states. A move is free if it is not one that the
//! aim [needs](Need): only those branch widely, and the last of them is tried only if a needed move
//! could follow it.

mod aim;
mod board;
mod curve;
mod lookout;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

pub use aim::Aim;
use aim::Need;
use board::Mark;
pub use board::{Board, Kit, Move};
pub use curve::{Curve, Stroke};
use fearless_simd::{Level, Simd, dispatch};
use lookout::Lookout;
use rustc_hash::FxHashSet;

/// Threads share the work by the branches at this depth.
const SPLIT_DEPTH: usize = 3;
/// How many moves are weighed between reports.
const REPORT_EVERY: u64 = 50_000;

pub struct Search<'a> {
    pub board: &'a Board,
    pub aim: &'a Aim,
    pub kit: &'a Kit,
    pub moves: usize,
    /// Shortcuts from the goal backwards. Tests turn them off, to show that they lose no answer.
    pub looks_ahead: bool,
}

/// Hears from every thread. Branches are numbered in the order in which one thread would take them.
pub trait Listener: Sync {
    fn found(&self, branch: usize, board: &Board, moves: &[Move<u16>]);
    /// Whether to go on with a branch, one of `total`.
    fn wants(&self, branch: usize, total: usize) -> bool;
}

impl Search<'_> {
    /// Searches on all cores, and gives the number of moves weighed.
    pub fn run(&self, listener: &impl Listener) -> u64 {
        let mut need = Need::default();
        need.assess(self.aim, self.board);
        let Some(free) = self.moves.checked_sub(need.moves()) else { return 0 };
        let next = AtomicUsize::new(0);
        let weighed = AtomicU64::new(0);
        let whole = self.board.strokes.iter().filter(|stroke| stroke.is_whole());
        let givens: FxHashSet<u64> = whole.map(|stroke| stroke.curve.fingerprint()).collect();
        // Without a total, a walk claims no branch, and only counts them.
        let walk = |total: Option<usize>| {
            let claimed = if total.is_some() { next.fetch_add(1, Relaxed) } else { usize::MAX };
            let mut walk = Walk {
                search: self,
                listener,
                level: Level::new(),
                board: self.board.clone(),
                listed: givens.clone(),
                options: Vec::new(),
                path: Vec::new(),
                need: Need::default(),
                lookout: Lookout::default(),
                split: free.saturating_sub(1).min(SPLIT_DEPTH),
                next: &next,
                total: total.unwrap_or(0),
                claimed,
                passed: 0,
                weighed: 0,
                weighed_alone: 0,
                report_at: REPORT_EVERY,
            };
            walk.visit(0, Mark::default());
            weighed.fetch_add(walk.weighed_alone, Relaxed);
            walk.passed
        };
        let total = walk(None);
        if total <= 1 {
            walk(Some(1));
        } else {
            rayon::broadcast(|_| walk(Some(total)));
        }
        weighed.into_inner()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Free,
    /// It passes through a needed point.
    Crossing,
    Needed,
}

#[derive(Clone, Copy)]
struct Choice {
    curve: Curve,
    how: Move<u16>,
    role: Role,
}

/// One thread's way through the tree.
struct Walk<'a, L> {
    search: &'a Search<'a>,
    listener: &'a L,
    level: Level,
    board: Board,
    options: Vec<Choice>,
    /// The fingerprints of the givens and of `options`.
    listed: FxHashSet<u64>,
    path: Vec<Move<u16>>,
    need: Need,
    lookout: Lookout,
    /// Every thread walks the tree above this depth, and goes below only in the branches that it
    /// claims.
    split: usize,
    next: &'a AtomicUsize,
    total: usize,
    claimed: usize,
    passed: usize,
    weighed: u64,
    /// In its own branches, so that the sum does not depend on the number of threads.
    weighed_alone: u64,
    report_at: u64,
}

impl<L: Listener> Walk<'_, L> {
    /// False when the whole walk is called off.
    fn visit(&mut self, first: usize, since: Mark) -> bool {
        if self.path.len() != self.split {
            return self.expand(first, since);
        }
        self.passed += 1;
        if self.passed - 1 != self.claimed {
            return true;
        }
        let before = self.weighed;
        let goes_on = self.listener.wants(self.claimed, self.total) && self.expand(first, since);
        self.weighed_alone += self.weighed - before;
        self.claimed = self.next.fetch_add(1, Relaxed);
        goes_on
    }

    fn expand(&mut self, first: usize, since: Mark) -> bool {
        self.need.assess(self.search.aim, &self.board);
        let left = self.search.moves - self.path.len();
        let Some(free) = left.checked_sub(self.need.moves()) else { return true };
        if self.need.moves() == 0 {
            if left == 0 {
                self.listener.found(self.claimed, &self.board, &self.path);
            }
            return true;
        }
        let inherited = self.options.len();
        let mark = self.board.mark();
        let worth_trying = dispatch!(self.level, simd => self.list_moves(simd, first, since, free));
        let mut goes_on = self.weighed < self.report_at || self.report();
        for i in worth_trying {
            if !goes_on {
                break;
            }
            let choice = self.options[i];
            self.path.push(choice.how);
            self.board.draw(Stroke::whole(choice.curve));
            goes_on = self.visit(i + 1, mark);
            self.board.rewind(mark);
            self.path.pop();
        }
        for choice in self.options.drain(inherited..) {
            self.listed.remove(&choice.curve.fingerprint());
        }
        goes_on
    }

    fn report(&mut self) -> bool {
        self.report_at = self.weighed + REPORT_EVERY;
        self.listener.wants(self.passed.saturating_sub(1), self.total)
    }

    /// Lists the moves that have just become possible, and picks the options from `first` on that
    /// may succeed.
    #[inline(always)]
    fn list_moves<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        since: Mark,
        free: usize,
    ) -> Vec<usize> {
        let Self { search, board, need, options, listed, lookout, weighed, .. } = self;
        let inherited = options.len();
        let kit = search.kit;
        let last_waiting =
            |options: &[Choice]| options.iter().rposition(|choice| choice.role != Role::Free);

        // The last free move must make a needed one possible, unless one is waiting further down
        // the list.
        let has_circle = || need.curves.iter().any(|curve| curve.normal().is_none());
        let is_simple = !kit.carries_lengths() || (need.points.is_empty() && !has_circle());
        let looks_ahead = free == 1 && search.looks_ahead && is_simple && !kit.larger_steps;
        if looks_ahead {
            lookout.watch(need, board);
        }
        // If only a foothold can help, the other moves need not even be listed.
        let needs_foothold = looks_ahead
            && need.points.is_empty()
            && !need.is_helped_by(board.points_since(since))
            && last_waiting(&options[first..]).is_none();
        board.moves(
            kit,
            since,
            #[inline(always)]
            |p, q| !needs_foothold || lookout.pair_has_foothold(simd, p, q),
            #[inline(always)]
            |curve, how| {
                *weighed += 1;
                if needs_foothold && !lookout.has_foothold(simd, curve) {
                    return;
                }
                let role = if need.curves.iter().any(|needed| needed.coincides(curve)) {
                    Role::Needed
                } else if need.points.iter().any(|&p| curve.passes(p)) {
                    Role::Crossing
                } else {
                    Role::Free
                };
                if (free > 0 || role != Role::Free) && listed.insert(curve.fingerprint()) {
                    options.push(Choice { curve, how, role });
                }
            },
        );
        *weighed += (inherited - first + board.points.len()) as u64;

        let unsifted = if looks_ahead {
            last_waiting(&options[first..]).map_or(0, |i| first + i + 1)
        } else {
            usize::MAX
        };
        let mut worth_trying = Vec::new();
        for (i, choice) in options.iter().enumerate().skip(first) {
            if (free > 0 || choice.role != Role::Free)
                && (i < unsifted || lookout.sights(simd, choice.curve, board))
            {
                worth_trying.push(i);
            }
            // A branch that passed over a needed curve could never come back to it.
            if choice.role == Role::Needed {
                break;
            }
        }
        worth_trying
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Mutex;

    use rand::seq::IndexedRandom;

    use super::*;
    use crate::algo::construction::task::{nudge, seeded};

    /// Each answer, as the set of its curves.
    #[derive(Default)]
    struct Answers(Mutex<Vec<BTreeSet<u64>>>);

    impl Listener for Answers {
        fn found(&self, _: usize, board: &Board, _: &[Move<u16>]) {
            self.0
                .lock()
                .unwrap()
                .push(board.strokes.iter().map(|stroke| stroke.curve.fingerprint()).collect());
        }

        fn wants(&self, _: usize, _: usize) -> bool {
            true
        }
    }

    #[test]
    fn looking_ahead_loses_no_answer_and_none_comes_twice() {
        let mut random = seeded();
        let kit = Kit::default();
        let mut answered = 0;
        for round in 0..150 {
            let mut board = Board::default();
            let [a, b] = [(); 2].map(|()| nudge(&mut random));
            board.add_point(a);
            board.add_point(b);
            board.draw(if round % 2 == 0 { Stroke::segment(a, b) } else { Stroke::ray(a, b) });

            // Four random moves make a goal that is known to be within reach.
            let mut drawn = board.clone();
            for _ in 0..4 {
                let mut curves = Vec::new();
                drawn.moves(&kit, Mark::default(), |_, _| true, |curve, _| curves.push(curve));
                curves.retain(|&curve| {
                    drawn.strokes.iter().all(|stroke| !stroke.curve.coincides(curve))
                });
                drawn.draw(Stroke::whole(*curves.choose(&mut random).unwrap()));
            }
            let curves: Vec<Curve> =
                drawn.strokes.iter().rev().take(round % 3).map(|stroke| stroke.curve).collect();
            let centre = |curve: &Curve| {
                if let Curve::Circle { centre, .. } = *curve { Some(centre) } else { None }
            };
            let newest = drawn.points.last().copied().filter(|_| round % 3 == 0 || round % 5 == 0);
            let aim =
                Aim { points: curves.iter().filter_map(centre).chain(newest).collect(), curves };

            let answers = |moves, looks_ahead| {
                let answers = Answers::default();
                Search { board: &board, aim: &aim, kit: &kit, moves, looks_ahead }.run(&answers);
                let mut sets = answers.0.into_inner().unwrap();
                sets.sort();
                sets
            };
            let fewest = (0..=4)
                .find(|&moves| !answers(moves, false).is_empty())
                .expect("the goal was drawn in four");
            let plain = answers(fewest, false);
            assert_eq!(answers(fewest, true), plain, "round {round}");
            assert!(plain.windows(2).all(|pair| pair[0] != pair[1]), "round {round}");
            answered += usize::from(fewest == 4);
        }
        assert!(answered >= 10, "only {answered} goals were deep");
    }
}
