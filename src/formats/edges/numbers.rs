//! Tells weights from numbers that are nodes, or parts of names.

use rustc_hash::FxHashSet;

use super::Row;
use super::line::is_number;
use crate::bail;
use crate::support::text::shorten;
use crate::support::{Result, stop};

/// The name and the number in `b 3`, `b: 3` or `b (3)`.
pub fn name_and_number(field: &str) -> Option<(&str, &str)> {
    let (name, last) = field.rsplit_once(char::is_whitespace)?;
    let number = last.trim_matches(['(', ')']);
    is_number(number).then(|| (name.trim_end().trim_end_matches(':'), number))
}

fn before_number(field: &str) -> Option<&str> {
    name_and_number(field).map(|(name, _)| name)
}

/// `a -> b 3` has a weight if `b` is a node elsewhere, and `Group 1` and `Group 2` are names.
pub fn follow_arrows<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<bool> {
    let rows: Vec<Row> = stop::collect(rows)?;
    let names: FxHashSet<&str> = rows.iter().flatten().map(|name| &**name).collect();
    let edges = || rows.iter().filter(|row| row.len() > 1);
    let ends = || edges().map(|row| &*row[row.len() - 1]);
    let Some(sample) = ends().find(|end| before_number(end).is_some()) else { return Ok(false) };
    let stems: FxHashSet<_> = ends().filter_map(before_number).collect();
    let is_known = stems.iter().any(|stem| names.contains(stem));
    let is_always = ends().all(|end| before_number(end).is_some());
    let merges = stems.len() < ends().collect::<FxHashSet<_>>().len();
    if edges().any(|row| before_number(&row[0]).is_some()) && !is_known {
        return Ok(false);
    }
    if is_always && (is_known || sample.contains(": ") || !merges && sample.contains('.')) {
        return Ok(true);
    }
    if is_known || is_always && !merges {
        bail!("`{}` could be one name, or a name and a weight", shorten(sample, 40);
            "#{{weights: false}} keeps the number in the name, and \
            #{{weights: true}} reads a weight");
    }
    Ok(false)
}

/// After a colon come neighbours, but `a b: 3` may be meant otherwise.
pub fn follow_colons(rows: &[Row]) -> Result<bool> {
    let is_doubtful =
        |row: &Row| matches!(&row[..], [pair, n] if pair.contains(' ') && is_number(n));
    if !rows.is_empty() && rows.iter().all(is_doubtful) {
        bail!("the number after each colon could be a weight, or a node";
            "take the colon out before a weight; #{{weights: false}} reads it as a node");
    }
    Ok(false)
}

/// Refuses rows that may be a matrix, or nodes with their neighbours: no two of those start alike.
pub fn check_columns(rows: &[Row], is_headed: bool) -> Result<()> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_numeric = |row: &Row| row.iter().skip(1).all(|field| is_number(field));
    // A matrix may have names above its columns, and before its rows.
    let rows = &rows[usize::from(rows.len() > 2 && !is_numeric(&rows[0]))..];
    let is_binary = |row: &Row| row.iter().skip(1).all(|field| field == "0" || field == "1");
    let label = usize::from(rows.iter().all(|row| row.first().is_some_and(|f| !is_number(f))));
    let has_diagonal = |(i, row): (usize, &Row)| row.get(i + label).is_some_and(|f| f == "0");
    if width < 3 || !rows.iter().all(is_numeric) {
        return Ok(());
    }
    if rows.len() == (width - label).min(super::SAMPLE)
        && (width > 3 || rows.iter().all(is_binary) || rows.iter().enumerate().all(has_diagonal))
    {
        bail!("this could be a matrix, or edges with weights";
            "write a matrix as an edge a line; #{{weights: true}} reads edges with weights");
    }
    let starts: FxHashSet<_> = rows.iter().map(|row| row.first()).collect();
    let is_whole = rows.iter().flatten().all(|field| field.parse::<u64>().is_ok());
    if !is_headed && is_whole && starts.len() == rows.len() {
        bail!("the numbers after the first two on a line could be weights, or more neighbours";
            "#{{weights: true}} reads weights, and \
            #{{weights: false}} joins the first node to each");
    }
    Ok(())
}
