//! Long names, cut to fit.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::maths;
use crate::support::stop;
use crate::support::text::shorten;

/// More than the longest emoji takes for each of its columns.
const MOST_BYTES_IN_A_COLUMN: usize = 32;
/// A name is resumed at the start of the word in which it differs, if that is this near.
const MOST_BYTES_BACK: usize = 8;

/// A text cut to some columns, even if it is an endless run of letters that have no width. A
/// formula is never cut.
pub fn abbreviated(text: &str, columns: usize) -> String {
    let head = |text: &str, columns: usize| {
        let end = text.floor_char_boundary((columns + 1) * MOST_BYTES_IN_A_COLUMN);
        shorten(&text[..end], columns)
    };
    if !maths::is_in(text) {
        return head(text, columns);
    }
    let (mut short, mut left) = (String::new(), columns);
    for piece in maths::pieces(text) {
        if left == 0 && !short.is_empty() {
            return if short.ends_with('…') { short } else { short + "…" };
        }
        let kept = if maths::is_formula(piece) { piece.into() } else { head(piece, left) };
        left = left.saturating_sub(maths::readable(&kept).width().max(1));
        short += &kept;
    }
    short
}

/// Names cut to some columns. Those that would then look alike lose their middles instead.
pub fn told_apart<'a>(names: impl IntoIterator<Item = &'a str>, columns: usize) -> Vec<String> {
    let mut short = Vec::new();
    let mut alike: BTreeMap<String, BTreeMap<&str, Vec<usize>>> = BTreeMap::new();
    for (i, name) in names.into_iter().enumerate().take_while(|_| !stop::is_requested()) {
        let cut = abbreviated(name, columns);
        if cut != name && !maths::is_in(name) {
            alike.entry(cut.clone()).or_default().entry(name).or_default().push(i);
        }
        short.push(cut);
    }
    for group in alike.into_values().filter(|group| group.len() > 1) {
        let sorted: Vec<&str> = group.keys().copied().collect();
        for (rank, (name, places)) in group.iter().enumerate() {
            if stop::is_requested() {
                return short;
            }
            let neighbours = [rank.wrapping_sub(1), rank + 1].map(|rank| sorted.get(rank));
            let shared = neighbours.into_iter().flatten().map(|other| shared_start(name, other));
            let resumed = resumed_at(name, shared.max().unwrap_or(0), columns);
            for &i in places {
                short[i].clone_from(&resumed);
            }
        }
    }
    short
}

/// The bytes at the start of a name that another has too.
fn shared_start(name: &str, other: &str) -> usize {
    let same = name.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    name.floor_char_boundary(same)
}

fn resumed_at(name: &str, difference: usize, columns: usize) -> String {
    let earliest = name.floor_char_boundary(difference.saturating_sub(MOST_BYTES_BACK));
    let word = name[earliest..difference].rfind(' ').map_or(earliest, |space| earliest + space + 1);
    let end = abbreviated(&name[word..], columns * 2 / 3);
    abbreviated(name, columns.saturating_sub(end.width())) + end.as_str()
}
