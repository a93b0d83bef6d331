//! The textbook ways to fill the table, round by round.

use fearless_simd::{Level, dispatch};

use super::sets::{WORD_BITS, add_bits, count_ones, has_bit, ones};
use crate::algo::graph::{Adjacency, Node};
use crate::support::Result;
use crate::support::Watch;
use crate::support::text::counted;
use crate::{bail, choice};

/// The work grows with the cube of this.
const MOST_NODES: usize = 10_000;
/// Two for the round that marked it, and one to cover its bits in the tables.
const BYTES_PER_CELL: usize = 3;

choice! {
    pub enum Method as "method" {
        InPlace = "in_place",
        Previous = "previous",
        Warshall = "warshall",
    }
}

pub struct Round {
    pub added: usize,
    /// In Warshall's method.
    pub pivot: Option<Node>,
}

/// Round 0 makes the first marks. After it, only the rounds that changed the table are counted.
pub struct Rounds {
    pub method: Method,
    pub rounds: Vec<Round>,
    pub size: usize,
    /// For each cell, one more than the round that marked it, or 0.
    marks: Vec<u16>,
}

#[derive(Clone)]
struct BitTable {
    words: usize,
    bits: Vec<u64>,
}

impl BitTable {
    #[inline(always)]
    fn row(&self, i: usize) -> &[u64] {
        &self.bits[i * self.words..][..self.words]
    }
}

impl Rounds {
    pub fn new(graph: &Adjacency, method: Method, watch: &Watch) -> Result<Self> {
        let size = graph.node_count();
        if size > MOST_NODES {
            let nodes = counted(size, "node");
            bail!(
                "{nodes} are too many to follow round by round: the most is {MOST_NODES}";
                "reachability gives the finished table at any size"
            );
        }
        watch.reserve("the table of rounds", size * size, BYTES_PER_CELL)?;
        let words = size.div_ceil(WORD_BITS);
        let mut table = BitTable { words, bits: vec![0; size * words] };
        let mut marks = vec![0; size * size];
        for (from, to) in graph.arcs().map(|(from, to)| (from as usize, to as usize)) {
            table.bits[from * words + to / WORD_BITS] |= 1 << (to % WORD_BITS);
            marks[from * size + to] = 1;
        }
        let added = count_ones(table.bits.iter().copied());
        let mut rounds = Self { method, rounds: vec![Round { added, pivot: None }], size, marks };
        dispatch!(Level::new(), _simd => rounds.fill(&mut table, watch))?;
        Ok(rounds)
    }

    #[inline(always)]
    fn fill(&mut self, table: &mut BitTable, watch: &Watch) -> Result<()> {
        if self.method == Method::Warshall {
            let progress = watch.progress("closure", self.size);
            for pivot in 0..self.size {
                self.pivot_round(table, pivot);
                progress.advance(1)?;
            }
        } else {
            while self.sweep_round(table, watch)? {}
        }
        Ok(())
    }

    /// Adds to each row the rows of its marked columns, and tells whether anything changed.
    #[inline(always)]
    fn sweep_round(&mut self, table: &mut BitTable, watch: &Watch) -> Result<bool> {
        let previous = (self.method == Method::Previous).then(|| table.clone());
        let progress = watch.progress("a round of the closure", self.size);
        let mut row = vec![0; table.words];
        let mut added = 0;
        for i in 0..self.size {
            row.copy_from_slice(table.row(i));
            let source = previous.as_ref().unwrap_or(table);
            for j in 0..self.size {
                if has_bit(if previous.is_some() { source.row(i) } else { &row }, j) {
                    add_bits(&mut row, source.row(j));
                }
            }
            added += self.record(table, i, &row);
            progress.advance(1)?;
        }
        if added > 0 {
            self.rounds.push(Round { added, pivot: None });
        }
        Ok(added > 0)
    }

    #[inline(always)]
    fn pivot_round(&mut self, table: &mut BitTable, pivot: usize) {
        let row = table.row(pivot).to_vec();
        let mut added = 0;
        for i in 0..self.size {
            if has_bit(table.row(i), pivot) {
                added += self.record(table, i, &row);
            }
        }
        if added > 0 {
            self.rounds.push(Round { added, pivot: Some(pivot as Node) });
        }
    }

    /// Adds marks to row `i`, notes the new ones as this round's, and counts them.
    #[inline(always)]
    fn record(&mut self, table: &mut BitTable, i: usize, more: &[u64]) -> usize {
        let row = &mut table.bits[i * table.words..][..table.words];
        let added = count_ones(row.iter().zip(more).map(|(old, more)| more & !old));
        if added > 0 {
            for (word, (old, more)) in row.iter().zip(more).enumerate() {
                for j in ones(more & !old, WORD_BITS * word) {
                    self.marks[i * self.size + j] = self.rounds.len() as u16 + 1;
                }
            }
            add_bits(row, more);
        }
        added
    }

    /// The number of the last round that changed the table.
    pub fn last(&self) -> usize {
        self.rounds.len() - 1
    }

    /// The round that marked a cell, if any did.
    pub fn marked_in(&self, row: usize, column: usize) -> Option<usize> {
        usize::from(self.marks[row * self.size + column]).checked_sub(1)
    }

    pub fn count_after(&self, round: usize) -> usize {
        self.rounds[..=round].iter().map(|round| round.added).sum()
    }
}
