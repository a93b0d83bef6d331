//! Edit distance from the top down, remembering each answer: the recursion that teaches
//! memoization.

use super::{Metric, Spelling};
use crate::algo::calls::CallLog;
use crate::bail;
use crate::support::Result;
use crate::support::Watch;
use crate::support::choice::Choice;

const UNKNOWN: u32 = u32::MAX;
/// The recursion is as deep as both words together.
pub const MOST_LETTERS: usize = 20_000;

/// A call `(i, j)` asks for the distance between `a[i..]` and `b[j..]`.
#[derive(Debug)]
pub struct MemoRun {
    pub a: Vec<char>,
    pub b: Vec<char>,
    pub metric: Metric,
    pub spelling: Spelling,
    pub log: CallLog<(usize, usize), u32>,
    /// The calls that the recursion would make with no memory. Exact up to 2^53.
    pub plain_calls: f64,
    memory: Vec<(u32, f64)>,
}

impl MemoRun {
    pub fn new(a: Vec<char>, b: Vec<char>, metric: Metric, watch: &Watch) -> Result<Self> {
        if !matches!(metric, Metric::Indel | Metric::Levenshtein) {
            bail!(
                "`{}` has no memoized recursion here", metric.name();
                "use the metric \"indel\" or \"levenshtein\""
            );
        }
        if a.len() + b.len() > MOST_LETTERS {
            bail!(
                "the recursion takes up to {MOST_LETTERS} letters in all";
                "use edit_distance(a, b) for longer texts"
            );
        }
        let cells = (a.len() + 1) * (b.len() + 1);
        watch.reserve("the memo table", cells, size_of::<(u32, f64)>())?;
        let mut run = Self {
            a,
            b,
            metric,
            spelling: Spelling::default(),
            log: CallLog::default(),
            plain_calls: 0.0,
            memory: vec![(UNKNOWN, 0.0); cells],
        };
        run.plain_calls = run.call(0, 0, watch)?.1;
        Ok(run)
    }

    /// The distance, and the size of the plain recursion's tree from here.
    fn call(&mut self, i: usize, j: usize, watch: &Watch) -> Result<(u32, f64)> {
        let cell = i * (self.b.len() + 1) + j;
        if self.memory[cell].0 != UNKNOWN {
            self.log.hit(|| ((i, j), self.memory[cell].0));
            return Ok(self.memory[cell]);
        }
        watch.check()?;
        let call = self.log.enter(|| (i, j));
        let (distance, below) = match (self.a.get(i), self.b.get(j)) {
            (None, _) => ((self.b.len() - j) as u32, 0.0),
            (_, None) => ((self.a.len() - i) as u32, 0.0),
            (x, y) if x == y => self.call(i + 1, j + 1, watch)?,
            _ => {
                let moves = [(i, j + 1), (i + 1, j), (i + 1, j + 1)];
                // Indel has no substitution, which is the last move.
                let allowed = if self.metric == Metric::Indel { &moves[..2] } else { &moves[..] };
                let mut least = UNKNOWN;
                let mut below = 0.0;
                for &(i, j) in allowed {
                    let (distance, calls) = self.call(i, j, watch)?;
                    least = least.min(distance);
                    below += calls;
                }
                (least + 1, below)
            }
        };
        self.memory[cell] = (distance, below + 1.0);
        self.log.leave(call, || Some(distance));
        Ok(self.memory[cell])
    }

    /// The remembered distance, if the recursion ever asked for it.
    pub fn visited(&self, i: usize, j: usize) -> Option<u32> {
        let (distance, _) = self.memory[i * (self.b.len() + 1) + j];
        (distance != UNKNOWN).then_some(distance)
    }

    pub fn distance(&self) -> u32 {
        self.memory[0].0
    }
}
