//! Texts as their tokens, the parts between spaces.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Kernel;
use super::pair::Pattern;
use super::share::Share;
use crate::support::{Result, Watch};

fn split(text: &[char]) -> impl Iterator<Item = &[char]> {
    text.split(|letter| letter.is_whitespace()).filter(|token| !token.is_empty())
}

/// Appends the tokens in order, with one space between them.
pub(super) fn push_sorted(text: &[char], each_once: bool, letters: &mut Vec<char>) {
    let mut tokens: SmallVec<[&[char]; 8]> = split(text).collect();
    tokens.sort_unstable();
    if each_once {
        tokens.dedup();
    }
    for (i, token) in tokens.into_iter().enumerate() {
        letters.extend((i > 0).then_some(' '));
        letters.extend_from_slice(token);
    }
}

/// Of two texts whose tokens are sorted, each once. Each is respelt as the common tokens and then
/// its own. The score is the best among those two and the common tokens alone.
pub(super) fn set_share(a: &[char], b: &[char], watch: &Watch) -> Result<Share> {
    if a.is_empty() || b.is_empty() {
        return Ok(Share::NONE);
    }
    // Here every token is followed by a space.
    let mut own: [SmallVec<[char; 64]>; 2] = Default::default();
    let mut sides = [split(a).peekable(), split(b).peekable()];
    loop {
        let side = match sides.each_mut().map(|tokens| tokens.peek().copied()) {
            [None, None] => break,
            [Some(x), Some(y)] => match x.cmp(y) {
                Ordering::Less => 0,
                Ordering::Greater => 1,
                Ordering::Equal => {
                    sides[0].next();
                    sides[1].next();
                    continue;
                }
            },
            [first, _] => usize::from(first.is_none()),
        };
        own[side].extend_from_slice(sides[side].next().unwrap_or_default());
        own[side].push(' ');
    }
    let fewest = own[0].len().min(own[1].len());
    if fewest == 0 {
        return Ok(Share::ALL);
    }
    let edits = Pattern::new(&own[0]).count_edits(Kernel::Indel, &own[1], watch)?;
    let both = Share { edits, letters: 0 };
    let common = a.len().saturating_sub(own[0].len());
    let with_common = Share { edits: fewest, letters: 2 * common + fewest };
    let all = (a.len() + b.len()) as f64;
    Ok(if with_common.score(all) > both.score(all) { with_common } else { both })
}

/// Which words of a lexicon hold each token.
#[derive(Debug, Default)]
pub(super) struct TokenIndex {
    slots: FxHashMap<Box<[char]>, SmallVec<[u32; 2]>>,
}

impl TokenIndex {
    pub fn of<'a>(words_by_slot: impl Iterator<Item = &'a [char]>) -> Self {
        let mut index = Self::default();
        for (slot, word) in words_by_slot.enumerate() {
            for token in split(word) {
                index.slots.entry(token.into()).or_default().push(slot as u32);
            }
        }
        index
    }

    /// The slots whose words share a token with a text, once for each such token.
    pub fn sharing(&self, text: &[char], within: Range<usize>) -> impl Iterator<Item = usize> {
        split(text).filter_map(|token| self.slots.get(token)).flat_map(move |slots| {
            let [first, end] = [within.start, within.end]
                .map(|bound| slots.partition_point(|&slot| (slot as usize) < bound));
            slots[first..end].iter().map(|&slot| slot as usize)
        })
    }
}
