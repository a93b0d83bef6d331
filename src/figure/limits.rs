//! Bounds on text and dashes, where a little input can ask for endless work.

use crate::bail;
use crate::support::Result;
use crate::support::text::{counted, with_commas};

/// Several pages of print, and few enough to measure in milliseconds.
const MOST_LETTERS: usize = 20_000;
/// Each dash is a mark of its own, and freeing more would hold up Ctrl-C.
pub const MOST_DASHES: usize = 1_000_000;

pub fn check_dashes(count: usize) -> Result<()> {
    if count > MOST_DASHES {
        let most = with_commas(&MOST_DASHES.to_string());
        bail!("the dashed lines are too long to draw: the most is {most} dashes";
            "make them solid, or give a smaller `size`");
    }
    Ok(())
}

/// Refuses a text that is too long to be drawn whole. `what` names it, as in "the title".
pub fn check_length(what: &str, text: &str) -> Result<()> {
    if text.len() > MOST_LETTERS && text.chars().nth(MOST_LETTERS).is_some() {
        bail!("{what} is too long to draw: the most is {}", counted(MOST_LETTERS, "letter");
            "shorten it, or save it with write_text");
    }
    Ok(())
}
