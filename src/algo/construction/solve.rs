//! Deepening searches side by side: by single moves, which find the fewest, and by larger steps,
//! which reach further; each with no arbitrary point, with one, and so on. Whichever is expected to
//! be cheapest goes one move deeper.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::replay::{Choices, Replay};
use super::search::{Aim, Board, Listener, Move, Search};
use super::start::Start;
use super::{Construction, Task, check};
use crate::support::{Error, Progress, Rect, Watch};

macro_rules! labels {
    ($($moves:literal)*) => { [$(concat!("searching at depth ", $moves)),*] };
}
const LABELS: &[&str] = &labels!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
const DEEPEST: usize = LABELS.len() - 1;

/// After an answer, this many more branches are searched for one that makes a clearer picture.
const SECOND_LOOK: usize = 60;
/// Single moves go first until a depth is expected to weigh this many.
const HEAD_START: f64 = 5e7;
/// With an answer in hand, a depth is begun only if it is expected to take at most this many times
/// the time left.
const OPTIMISM: f64 = 4.0;
/// The ticks of progress in one search.
const TICKS: usize = 1000;
/// A depth is expected to outweigh the last by as much as that outweighed the one before, within
/// these limits: the first depths are too small to go by.
const LEAST_GROWTH: f64 = 30.0;
const MOST_GROWTH: f64 = 300.0;

pub struct Limits<'a> {
    pub seconds_left: &'a (dyn Fn() -> f64 + Sync),
    /// The seconds to leave unused if there is an answer, though perhaps not the shortest.
    pub seconds_spared: f64,
    pub most_moves: Option<usize>,
    pub larger_steps: bool,
    /// How many arbitrary points may be added to the givens.
    pub arbitrary: Option<usize>,
}

pub struct Outcome {
    pub best: Option<Construction>,
    /// No construction within the rules has fewer moves.
    pub lower_bound: usize,
    pub stopped: Option<Error>,
}

/// One of the searches.
struct Deepening<'a> {
    /// The givens, with the same number of arbitrary points in each.
    boards: &'a [Board],
    larger_steps: bool,
    depth: usize,
    /// The moves weighed at the last two depths.
    work: [f64; 2],
}

impl Deepening<'_> {
    fn expected_work(&self) -> f64 {
        let [before, last] = self.work;
        let expected = last * (last / before.max(1.0)).clamp(LEAST_GROWTH, MOST_GROWTH);
        if self.larger_steps { expected + HEAD_START } else { expected }
    }
}

pub fn solve(task: &Task, limits: &Limits, watch: &Watch) -> Outcome {
    let start = Start::new(task);
    let tiers = start.boards(limits.arbitrary);
    let mut solver = Solver { task, aims: start.aims(), start, limits, watch, spared: 0.0 };
    let kits: &[bool] = if limits.larger_steps { &[false, true] } else { &[false] };
    let mut searches = Vec::new();
    for &larger_steps in kits {
        for boards in &tiers {
            searches.push(Deepening { boards, larger_steps, depth: 0, work: [0.0; 2] });
        }
    }
    let deepest = limits.most_moves.unwrap_or(DEEPEST).min(DEEPEST);
    let seconds = (limits.seconds_left)();
    let mut all_work = HEAD_START;
    let mut best: Option<Construction> = None;
    loop {
        // Larger steps are made of single moves, so they cannot beat a limit that those have
        // failed.
        let is_hopeless = limits.most_moves.is_some_and(|most| lower_bound(&searches) > most);
        let is_open = |search: &&mut Deepening| match &best {
            Some(best) => !search.larger_steps && search.depth < best.moves().min(deepest + 1),
            None => search.depth <= deepest && !is_hopeless,
        };
        let cheapest = searches
            .iter_mut()
            .filter(is_open)
            .min_by(|a, b| a.expected_work().total_cmp(&b.expected_work()));
        let Some(search) = cheapest else { break };
        let left = (limits.seconds_left)();
        let expected_seconds = search.expected_work() / all_work * (seconds - left);
        if best.is_some() && expected_seconds > OPTIMISM * (left - solver.spared) {
            break;
        }
        let (found, work) = solver.search(search);
        all_work += work;
        if found.is_some() {
            best = found;
            solver.spared = limits.seconds_spared;
        } else if solver.is_out_of_time() {
            break;
        } else {
            search.depth += 1;
            search.work = [search.work[1], work];
        }
    }
    let lower_bound =
        lower_bound(&searches).min(best.as_ref().map_or(usize::MAX, Construction::moves));
    let best = best.map(|best| Construction { lower_bound: Some(lower_bound), ..best });
    Outcome { best, lower_bound, stopped: watch.check().err() }
}

fn lower_bound(searches: &[Deepening]) -> usize {
    searches
        .iter()
        .filter(|search| !search.larger_steps)
        .map(|search| search.depth)
        .min()
        .unwrap_or(0)
}

struct Solver<'a> {
    task: &'a Task,
    start: Start<'a>,
    aims: Vec<Aim>,
    spared: f64,
    limits: &'a Limits<'a>,
    watch: &'a Watch,
}

impl Solver<'_> {
    fn is_out_of_time(&self) -> bool {
        self.watch.is_stopped() || (self.limits.seconds_left)() <= self.spared
    }

    /// An answer at the search's depth if one is found, and the number of moves weighed.
    fn search(&self, deepening: &Deepening) -> (Option<Construction>, f64) {
        let kit = &self.start.kit(deepening.larger_steps);
        let progress = self
            .watch
            .progress(LABELS[deepening.depth], deepening.boards.len() * self.aims.len() * TICKS);
        let mut work = 0;
        for (board, aim) in
            deepening.boards.iter().flat_map(|board| self.aims.iter().map(move |aim| (board, aim)))
        {
            let judge = Judge {
                solver: self,
                progress: &progress,
                ticks: AtomicUsize::new(0),
                first: AtomicUsize::new(usize::MAX),
                answers: Mutex::default(),
            };
            work +=
                Search { board, aim, kit, moves: deepening.depth, looks_ahead: true }.run(&judge);
            judge.tick(TICKS);
            let last = judge.last_branch();
            let answers = judge.answers.into_inner().unwrap_or_else(PoisonError::into_inner);
            let best = answers
                .into_iter()
                .take_while(|&(branch, _)| branch <= last)
                .map(|(_, answer)| answer)
                .min_by(|(a, _), (b, _)| a.total_cmp(b));
            if best.is_some() || self.is_out_of_time() {
                return (best.map(|(_, construction)| construction), work as f64);
            }
        }
        (None, work as f64)
    }

    /// The moves as a construction on the task's own figure.
    fn construction(&self, board: &Board, moves: &[Move<u16>]) -> Option<Construction> {
        let found = self.start.construction(board, moves).ok()?;
        let own = Replay::new(&found, &self.task.cases[0]).construction(Choices::default());
        let is_complete = own.steps.len() == found.steps.len();
        let is_short_enough = self.limits.most_moves.is_none_or(|most| own.moves() <= most);
        (is_complete && is_short_enough).then_some(own)
    }
}

/// Keeps the best answer of each branch that passes the check. The same one wins however the
/// threads are timed.
struct Judge<'a> {
    solver: &'a Solver<'a>,
    progress: &'a Progress<'a>,
    ticks: AtomicUsize,
    /// The first branch with an answer.
    first: AtomicUsize,
    answers: Mutex<BTreeMap<usize, (f64, Construction)>>,
}

impl Judge<'_> {
    fn last_branch(&self) -> usize {
        self.first.load(Relaxed).saturating_add(SECOND_LOOK)
    }

    /// Whether there is time to go on.
    fn tick(&self, ticks: usize) -> bool {
        let news = ticks.saturating_sub(self.ticks.fetch_max(ticks, Relaxed));
        self.progress.advance(news).is_ok() && !self.solver.is_out_of_time()
    }
}

impl Listener for Judge<'_> {
    fn found(&self, branch: usize, board: &Board, moves: &[Move<u16>]) {
        let Some(answer) = self.solver.construction(board, moves) else { return };
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        // Clutter adds less than one move, so it only breaks ties.
        let cost = answer.moves() as f64 + 1.0 - 1.0 / clutter(&answer);
        let is_better = answers().get(&branch).is_none_or(|(best, _)| cost < *best);
        if is_better
            && check(self.solver.task, &answer, self.solver.watch).is_ok_and(|verdict| verdict.ok)
        {
            answers().insert(branch, (cost, answer));
            self.first.fetch_min(branch, Relaxed);
        }
    }

    fn wants(&self, branch: usize, total: usize) -> bool {
        self.tick((branch * TICKS).checked_div(total).unwrap_or(0)) && branch <= self.last_branch()
    }
}

/// The size of the picture, in units of the smallest gap between its points: at least 1.
fn clutter(construction: &Construction) -> f64 {
    let points: Vec<_> = construction.points().map(|(_, p)| p).collect();
    let gaps =
        points.iter().enumerate().flat_map(|(i, p)| points[..i].iter().map(|q| p.distance(*q)));
    let least =
        gaps.filter(|&gap| gap > construction.case.slack).fold(construction.case.size, f64::min);
    (Rect::around(points).unwrap_or_default().size().length() / least).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algo::construction::{Case, Tools};
    use crate::algo::geometry::Shape;
    use crate::support::Point;

    type Goal = fn([Point; 3]) -> Shape;

    /// Goals in a triangle, each with the number of larger steps that reach it.
    const GOALS: [(usize, Goal); 5] = [
        (4, |[a, b, c]| Shape::Point(Point::mean(&[a, b, c]))),
        (1, |[a, b, c]| Shape::Line(a, a + (b - a).unit() + (c - a).unit())),
        (2, |[a, b, c]| Shape::Line(a.towards(b, 0.5), a.towards(b, 0.5) + (c - b))),
        (2, |[a, b, c]| Shape::Circle { centre: c, radius: Shape::Line(a, b).distance_to(c) }),
        (1, |[a, b, c]| Shape::Circle { centre: c, radius: a.distance(b) }),
    ];

    #[test]
    fn larger_steps_are_spelled_out_as_right_constructions() {
        let watch = Watch::idle();
        let corners = [Point::new(0.0, 0.0), Point::new(7.0, 0.0), Point::new(2.0, 5.0)];
        for (depth, goal) in GOALS {
            let case = |p: &[Point]| {
                Case::new(
                    vec![Shape::Polygon(p.into()).into()],
                    vec![vec![goal([p[0], p[1], p[2]])]],
                )
            };
            let cases = Task::cases(&corners, case, watch).unwrap();
            let task = &Task {
                name: None,
                text: String::new(),
                par: None,
                school_par: None,
                tools: Tools::default(),
                cases,
            };
            let limits = &Limits {
                seconds_left: &|| 1.0,
                seconds_spared: 0.0,
                most_moves: None,
                larger_steps: true,
                arbitrary: None,
            };
            let start = Start::new(task);
            let boards = &start.boards(Some(0))[0];
            let solver = Solver { task, aims: start.aims(), start, limits, watch, spared: 0.0 };
            let (found, _) =
                solver.search(&Deepening { boards, larger_steps: true, depth, work: [0.0; 2] });
            let found = found.unwrap_or_else(|| panic!("no answer for {:?}", goal(corners)));
            assert!(check(task, &found, watch).unwrap().ok && found.moves() > depth);
        }
    }
}
