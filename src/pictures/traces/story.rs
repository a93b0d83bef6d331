//! A step in words.

use std::cmp::Ordering;

use crate::algo::trace::{Access, Happening, Replay, Value};

/// The columns for one value, and how many things a sentence lists.
const COLUMNS: usize = 32;
const MOST_LISTED: usize = 3;

pub fn call(name: &str, arguments: &[Value]) -> String {
    let arguments: Vec<String> = arguments.iter().map(|value| value.written(COLUMNS)).collect();
    format!("{name}({})", arguments.join(", "))
}

/// As in `table[2][3]`.
fn place(access: &Access) -> String {
    let mut text = access.name().to_string();
    for (depth, key) in access.keys.iter().enumerate() {
        match depth < access.site().fields {
            true => text.push_str(&format!(".{}", key.in_cell(COLUMNS))),
            false => text.push_str(&format!("[{}]", key.written(COLUMNS))),
        }
    }
    text
}

/// Whether a comparison holds, where that can be told from what the trace has kept.
pub fn verdict(operator: &str, [left, right]: &[Value; 2]) -> Option<bool> {
    let is_opaque = |side: &Value| matches!(side, Value::Other(_) | Value::Function);
    let order = left.order(right);
    let is_equal = order.map_or(left == right, Ordering::is_eq);
    let is_known = !is_opaque(left) && !is_opaque(right) || [left, right].contains(&&Value::Unit);
    match operator {
        "==" => is_known.then_some(is_equal),
        "!=" => is_known.then_some(!is_equal),
        "<" => order.map(Ordering::is_lt),
        "<=" => order.map(Ordering::is_le),
        ">" => order.map(Ordering::is_gt),
        _ => order.map(Ordering::is_ge),
    }
}

/// The last comparisons of items, or else the last of any, as questions with their answers.
fn questions(happenings: &[Happening]) -> Vec<String> {
    let (mut of_items, mut of_others) = (Vec::new(), None);
    for (index, happening) in happenings.iter().enumerate() {
        let Happening::Compare { listing, site, sides } = happening else { continue };
        let site = &listing.sites[*site];
        let mut reads: Vec<&Access> =
            happenings[..index].iter().rev().map_while(Happening::as_read).take(2).collect();
        let mut has_item = false;
        let [right, left] = [1, 0].map(|side| {
            let read = reads.iter().position(|read| read.value == sides[side]);
            match (site.sides[side], read) {
                (Some(variable), _) => listing.variables[variable].clone(),
                (None, Some(read)) => {
                    has_item = true;
                    place(reads.remove(read))
                }
                (None, None) => sides[side].written(COLUMNS),
            }
        });
        let answer = match verdict(&site.operator, sides) {
            Some(true) => " Yes.",
            Some(false) => " No.",
            None => "",
        };
        let question = format!("{left} {} {right}?{answer}", site.operator);
        if has_item {
            of_items.push(question);
        } else if happenings[..index].iter().any(|earlier| earlier.as_read().is_some()) {
            of_others = Some(question);
        }
    }
    of_items.extend(of_others.filter(|_| of_items.is_empty()));
    of_items.split_off(of_items.len().saturating_sub(2))
}

/// If the step does no more than exchange two items.
fn exchange(happenings: &[Happening]) -> Option<String> {
    let writes = happenings.iter().filter_map(Happening::as_write);
    let [one, other] = writes.filter(|write| !write.keys.is_empty()).collect::<Vec<_>>()[..] else {
        return None;
    };
    let has_moved = |from: &Access, to: &Access| {
        let mut reads = happenings.iter().filter_map(Happening::as_read);
        reads.any(|read| place(read) == place(from) && read.value == to.value)
    };
    let is_exchange = one.site().verb == "swap" || has_moved(one, other) && has_moved(other, one);
    is_exchange.then(|| format!("Swap {} and {}.", place(one), place(other)))
}

fn changes(happenings: &[Happening]) -> Vec<String> {
    let is_item = |access: &Access| !access.keys.is_empty() || access.value.is_container();
    let change = |happening: &Happening| match happening {
        Happening::Write(access) if access.site().verb.starts_with("push") => {
            Some(format!("{} joins {}", access.value.written(COLUMNS), access.name()))
        }
        Happening::Write(access) if access.site().changes_items && is_item(access) => {
            Some(format!("{} = {}", place(access), access.value.written(COLUMNS)))
        }
        Happening::Remove(access) => {
            Some(format!("{} leaves {}", access.value.written(COLUMNS), access.name()))
        }
        _ => None,
    };
    happenings.iter().filter_map(change).collect()
}

fn listed(mut parts: Vec<String>) -> String {
    let last = parts.split_off(parts.len().saturating_sub(MOST_LISTED));
    format!("{}{}.", if parts.is_empty() { "" } else { "…, " }, last.join(", "))
}

pub fn of_step(replay: &Replay) -> String {
    let happenings = &replay.happenings[..];
    let running = replay.frames.last().map_or("", |frame| frame.listing.title());
    let valued = |access: &Access| format!("{} = {}", place(access), access.value.written(COLUMNS));
    match happenings.last() {
        Some(Happening::Call { listing, arguments }) => {
            return format!("Call {}.", call(listing.title(), arguments));
        }
        Some(Happening::Remembered { name, arguments, answer }) => {
            let call = call(&name.in_cell(COLUMNS), arguments);
            return format!("{call} is remembered: {}.", answer.written(COLUMNS));
        }
        Some(Happening::Return(Value::Unit)) => return format!("{running} is done."),
        Some(Happening::Return(result)) => {
            return format!("{running} returns {}.", result.written(2 * COLUMNS));
        }
        _ => {}
    }
    let mut sentences = questions(happenings);
    let is_change = !matches!(happenings.last(), Some(Happening::Compare { .. }));
    let changes = changes(happenings);
    if is_change && !changes.is_empty() {
        sentences.drain(..sentences.len().saturating_sub(1));
        sentences.push(exchange(happenings).unwrap_or_else(|| listed(changes)));
    } else if sentences.is_empty() {
        let reads: Vec<String> =
            happenings.iter().filter_map(Happening::as_read).map(valued).collect();
        let writes: Vec<String> =
            happenings.iter().filter_map(Happening::as_write).map(valued).collect();
        sentences.push(match (&reads[..], &writes[..]) {
            ([], []) => format!("{running} goes on."),
            ([], _) => listed(writes),
            _ => format!("Read {}", listed(reads)),
        });
    }
    sentences.join(" ")
}
