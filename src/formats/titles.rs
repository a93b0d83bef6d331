//! The one rule for what stands above the data, in tables, edge lists and railway sheets.

use super::list;
use crate::bail;
use crate::support::Result;
use crate::support::text::shorten;

/// What a reader makes of a line near the top of its file.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Cannot be data.
    Title,
    /// Unlike the rows below it: a title, if a blank line or a heading follows.
    Odd,
    /// Reads as well one way as the other.
    Twofold,
    /// Certainly names the columns.
    Heading,
    Row,
}

/// How many of the lines with these numbers are titles. `cure` words the choice between a
/// doubtful line and the one at the index that it is given.
pub fn count(
    text: &str,
    numbers: &[usize],
    role: impl Fn(usize) -> Role,
    cure: impl Fn(usize, usize) -> String,
) -> Result<usize> {
    let is_start = |&i: &usize| matches!(role(i), Role::Heading | Role::Row);
    let start = (0..numbers.len()).find(is_start);
    let has_heading = start.is_some_and(|start| role(start) == Role::Heading);
    let start = start.unwrap_or(numbers.len());
    for i in 0..start {
        let is_set_apart = || (i + 1..=start).any(|below| has_gap_above(text, numbers, below));
        if role(i) == Role::Twofold || role(i) == Role::Odd && !has_heading && !is_set_apart() {
            bail!("line {}: {} could be a title, or part of the data",
                numbers[i], shown(text, numbers[i]); "{}", cure(i, start));
        }
    }
    Ok(start)
}

/// Where every line has a blank one above it, gaps mean nothing.
pub fn has_gap_above(text: &str, numbers: &[usize], i: usize) -> bool {
    let is_spaced = numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1] > pair[0] + 1);
    let above = || list::lines(text).nth(numbers[i] - 2).unwrap_or_default();
    let has_room = numbers.get(i).is_some_and(|&line| line > numbers[i - 1] + 1);
    // A lone `""` is an empty cell, and an odd quote closes a cell of several lines.
    !is_spaced
        && has_room
        && is_blank(above())
        && above() != "\"\""
        && above().matches('"').count() % 2 == 0
}

pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"'))
}

pub fn shown(text: &str, number: usize) -> String {
    format!("`{}`", shorten(list::lines(text).nth(number - 1).unwrap_or("").trim(), 40))
}

/// For what was copied from Markdown: the line of its opening code fence, and the text up to the
/// closing one. For any other text, 0 and all of it.
pub fn fenced(text: &str) -> (usize, &str) {
    let is_fence = |line: &&str| line.starts_with("```");
    let is_prose = |line: &&str| {
        is_blank(line) || line.starts_with("# ") || line.trim_end().ends_with([':', '.', '!'])
    };
    let opening = list::lines(text).take_while(is_prose).count();
    if list::lines(text).nth(opening).as_ref().is_some_and(is_fence)
        && let [_, closing] = list::lines(text).filter(is_fence).collect::<Vec<_>>()[..]
    {
        return (opening + 1, &text[..closing.as_ptr().addr() - text.as_ptr().addr()]);
    }
    (0, text)
}
