//! A cost for each way to replace a letter of one word by a letter of another.

use super::words::Alphabet;
use crate::support::{Error, Watch};

#[derive(Debug, Clone)]
pub struct Substitutions {
    from: Alphabet,
    to: Alphabet,
    costs: Vec<f64>,
    are_whole: bool,
}

impl Substitutions {
    /// Asks once for each pair of different letters.
    pub fn new<E: From<Error>>(
        a: &[char],
        b: &[char],
        mut cost: impl FnMut(char, char) -> Result<f64, E>,
        watch: &Watch,
    ) -> Result<Self, E> {
        let (from, to) = (Alphabet::of(a), Alphabet::of(b));
        let count = from.size().saturating_mul(to.size());
        watch.reserve("the table of substitutions", count, size_of::<f64>())?;
        let mut table = Self { from, to, costs: vec![0.0; count], are_whole: true };
        let [xs, ys] = [a, b].map(|word| {
            let mut letters = word.to_vec();
            letters.sort_unstable();
            letters.dedup();
            letters
        });
        for &x in &xs {
            watch.check()?;
            for &y in ys.iter().filter(|&&y| y != x) {
                let place = table.place(x, y);
                table.costs[place] = cost(x, y)?;
                table.are_whole &= table.costs[place].fract() == 0.0;
            }
        }
        Ok(table)
    }

    #[inline]
    fn place(&self, x: char, y: char) -> usize {
        self.from.symbol(x) as usize * self.to.size() + self.to.symbol(y) as usize
    }

    #[inline]
    pub fn cost(&self, x: char, y: char) -> f64 {
        self.costs[self.place(x, y)]
    }

    pub fn are_whole(&self) -> bool {
        self.are_whole
    }
}
