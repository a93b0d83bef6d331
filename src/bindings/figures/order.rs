//! One order for the names along an axis, when each series has only some of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::support::{Result, stop};

const MONTHS: &[&str] = &[
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: &[&str] =
    &["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const SHORTEST_ABBREVIATION: usize = 3;

/// The indices of the names, in an order that keeps that of every series if any can. Each series
/// lists the indices that it has, once each.
pub fn merged(names: &[&str], series: &[Vec<usize>]) -> Result<Vec<usize>> {
    match [MONTHS, WEEKDAYS].into_iter().find_map(|cycle| by_calendar(cycle, names, series)) {
        Some(order) => Ok(order),
        None => by_precedence(names.len(), series),
    }
}

/// A school's year starts in September, so each start is tried.
fn by_calendar(cycle: &[&str], names: &[&str], series: &[Vec<usize>]) -> Option<Vec<usize>> {
    let place = |name: &&str| {
        let name = name.trim_end_matches('.').to_lowercase();
        cycle.iter().position(|full| name.len() >= SHORTEST_ABBREVIATION && full.starts_with(&name))
    };
    let places: Vec<usize> = names.iter().map(place).collect::<Option<_>>()?;
    let rank = |start: usize, name: usize| (places[name] + cycle.len() - start) % cycle.len();
    let start = (0..cycle.len())
        .find(|&start| series.iter().all(|own| own.is_sorted_by_key(|&name| rank(start, name))))?;
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&name| rank(start, name));
    Some(order)
}

/// Of the names that nothing has to precede, the first to have been seen goes next. Where series
/// disagree, so does the first that is left.
fn by_precedence(count: usize, series: &[Vec<usize>]) -> Result<Vec<usize>> {
    let (mut followers, mut waiting_for) = (vec![Vec::new(); count], vec![0_usize; count]);
    for &[before, after] in series.iter().flat_map(|own| own.array_windows()) {
        stop::check()?;
        followers[before].push(after);
        waiting_for[after] += 1;
    }
    let mut ready: BinaryHeap<_> =
        (0..count).filter(|&name| waiting_for[name] == 0).map(Reverse).collect();
    let (mut order, mut is_placed, mut unseen) = (Vec::new(), vec![false; count], 0..count);
    while let Some(name) = ready.pop().map(|next| next.0).or_else(|| unseen.next()) {
        stop::check()?;
        if std::mem::replace(&mut is_placed[name], true) {
            continue;
        }
        order.push(name);
        for &follower in &followers[name] {
            waiting_for[follower] -= 1;
            if waiting_for[follower] == 0 {
                ready.push(Reverse(follower));
            }
        }
    }
    Ok(order)
}
