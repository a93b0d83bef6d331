//! Bounds on text, which is measured many times over as a page is laid out.

use crate::bail;
use crate::support::Result;
use crate::support::text::{counted, shorten};

/// Several pages of print, and few enough to measure in milliseconds.
const MOST_LETTERS: usize = 20_000;
/// More than the longest emoji takes for each of its columns.
const MOST_BYTES_IN_A_COLUMN: usize = 32;

/// Refuses a text that is too long to be drawn whole. `what` names it, as in "the title".
pub fn check_length(what: &str, text: &str) -> Result<()> {
    if text.len() > MOST_LETTERS && text.chars().nth(MOST_LETTERS).is_some() {
        bail!("{what} is too long to draw: the most is {}", counted(MOST_LETTERS, "letter");
            "shorten it, or save it with write_text");
    }
    Ok(())
}

/// A text cut to some columns, even if it is an endless run of letters that have no width.
pub fn abbreviated(text: &str, columns: usize) -> String {
    let end = text.floor_char_boundary((columns + 1) * MOST_BYTES_IN_A_COLUMN);
    shorten(&text[..end], columns)
}
