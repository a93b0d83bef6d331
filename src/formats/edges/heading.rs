//! Tells the titles and the heading of an edge list from its edges.

use std::borrow::Cow;

use super::line::{Separator, is_number};
use super::{Row, SHAPE};
use crate::formats::titles::{self, Role};
use crate::support::Result;

const FROM: &str = "from source src start origin parent node1 nodea id1 fromnode fromnodeid \
    sourceid fromid package module caller user follower";
const TO: &str = "to target dst dest end destination child node2 nodeb id2 tonode tonodeid \
    targetid toid dependency dependson requires imports callee friend follows";

pub fn column(row: &Row, headings: &str) -> Option<usize> {
    let plain = |field: &str| field.to_lowercase().replace([' ', '_', '-'], "");
    row.iter().position(|field| headings.split(' ').any(|heading| heading == plain(field)))
}

pub fn ends(heading: &Row) -> Option<(usize, usize)> {
    column(heading, FROM).zip(column(heading, TO))
}

/// The index of the first row that is no title, and whether that is a heading.
pub fn start(text: &str, numbers: &[usize], rows: &[Row], by: Separator) -> Result<(usize, bool)> {
    let is_table = by.direction() != Some(true) && !by.is_arrow();
    let is_node = |name: &Cow<str>, i: usize| rows[i + 1..].iter().flatten().any(|n| n == name);
    let is_new = |i: usize| rows[i].iter().all(|name| is_number(name) || !is_node(name, i));
    let is_numeric = |row: &Row| row.iter().take(2).all(|field| is_number(field));
    let is_wordy = |i: usize| !rows[i].iter().take(2).any(|field| is_number(field));
    let above_numbers = |i: usize| rows.len() > 2 * i + 2 && rows[i + 1..].iter().all(is_numeric);
    let is_edge = |row: &Row| row.len() > 1 && (!is_table || row[2..].iter().all(|f| is_number(f)));
    // `start end` and `parent child` may well be edges.
    let is_everyday = |row: &Row| {
        let is_plain = by == Separator::Blanks && column(row, "from source src node1").is_none();
        is_edge(row) && (is_plain || column(row, "start").is_some())
    };
    let heading = (0..rows.len().min(10)).find(|&i| {
        let is_named = is_table && ends(&rows[i]).is_some() && !is_everyday(&rows[i]);
        is_named && is_new(i) || is_wordy(i) && above_numbers(i) && (is_table || rows[i].len() < 2)
    });
    let role = |i: usize| {
        let (row, has_gap) = (&rows[i], titles::has_gap_above(text, numbers, i + 1));
        let is_lone_word = matches!(&row[..], [word] if !word.contains(' '));
        match heading {
            Some(at) if at == i => Role::Heading,
            Some(at) if is_edge(row) && !((has_gap || above_numbers(at)) && is_new(i)) => {
                Role::Twofold
            }
            Some(_) => Role::Odd,
            None if is_table && ends(row).is_some() && is_everyday(row) == is_new(i) => {
                Role::Twofold
            }
            None if is_edge(row) || row.is_empty() || i + 1 == rows.len() => Role::Row,
            None if row.len() == 1 && (is_numeric(row) || !is_new(i)) => Role::Row,
            None if matches!(by, Separator::Colon(_)) => {
                let has_colon = titles::shown(text, numbers[i]).contains(':');
                if has_gap && !has_colon { Role::Odd } else { Role::Row }
            }
            None if is_lone_word && !has_gap => Role::Row,
            None if is_lone_word || !is_new(i) => Role::Twofold,
            None => Role::Odd,
        }
    };
    let cure = |i: usize, start: usize| {
        let line = numbers[if heading == Some(start) { start } else { i }];
        format!(
            "#{{header_line: {line}}} starts below line {line}, and #{{header_line: 0}} \
            reads every line as data; {SHAPE}"
        )
    };
    titles::count(text, numbers, role, cure).map(|at| (at, heading == Some(at)))
}
