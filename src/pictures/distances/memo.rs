//! A memoized edit distance, as its call tree or as the cells that it visited.

use super::call_tree::{CallTree, HIT, WORKED_OUT};
use super::edit_table::{MOST_WRITTEN, heading, short, title};
use crate::algo::distance::memo::MemoRun;
use crate::figure::{Colour, Figure, Sample, Style, Table, TableCell};
use crate::support::Result;
use crate::support::text::counted;

pub fn savings(run: &MemoRun) -> String {
    let plain = match run.plain_calls {
        calls if calls < 9e15 => counted(calls as usize, "call"),
        calls if calls.is_finite() => format!("{calls:.1e} calls"),
        _ => "over 1e308 calls".into(),
    };
    format!(
        "{} with {}; {plain} without the memory",
        counted(run.log.calls, "call"),
        counted(run.log.hits, "hit")
    )
}

pub fn tree(run: &MemoRun) -> CallTree {
    let label = |&(i, j): &(usize, usize)| {
        format!(
            "{}, {}",
            short(&run.spelling, &run.a[i..], 12),
            short(&run.spelling, &run.b[j..], 12)
        )
    };
    let mut tree = CallTree::new(&run.log, |&cell| cell, label, u32::to_string);
    (tree.title, tree.caption) = (title(&run.spelling, &run.a, &run.b), savings(run));
    tree
}

/// Each cell is the distance between what is left of the words from its row and column on.
/// With `newest`, only the calls up to that one have been made.
pub fn table(run: &MemoRun, newest: Option<usize>) -> Result<Figure> {
    let (rows, cols) = (run.a.len() + 1, run.b.len() + 1);
    let mut figure = if rows.max(cols) > MOST_WRITTEN + 1 {
        let made = newest.map(|newest| {
            run.log.recorded[..=newest]
                .iter()
                .map(|call| call.arguments)
                .collect::<rustc_hash::FxHashSet<_>>()
        });
        let is_visited =
            |i, j| made.as_ref().map_or(run.visited(i, j).is_some(), |made| made.contains(&(i, j)));
        Table::new(rows, cols)
            .bitmap(|i, j| if is_visited(i, j) { WORKED_OUT } else { Colour::PAPER })?
    } else {
        let mut cells = vec![TableCell::default(); rows * cols];
        let now = newest.unwrap_or(usize::MAX);
        for (number, call) in
            run.log.recorded.iter().enumerate().take_while(|&(number, _)| number <= now)
        {
            let answer = call.value.filter(|_| number + call.descendants <= now);
            cells[call.arguments.0 * cols + call.arguments.1] = TableCell {
                fill: Some(if call.hit { HIT } else { WORKED_OUT }),
                bold: number == now,
                ..TableCell::new(answer.map_or("?".into(), |distance| distance.to_string()))
            };
        }
        let side = |word: &[char]| {
            word.chunks(1)
                .map(|letter| heading(&run.spelling, letter))
                .chain(["ε".into()])
                .collect()
        };
        let mut figure = Table::named(side(&run.a), side(&run.b))
            .draw(|i, j| cells[i * cols + j].clone())?
            .figure;
        figure.key("asked again", Sample::Patch, Style::filled(HIT));
        figure
    };
    figure.key("worked out", Sample::Patch, Style::filled(WORKED_OUT));
    figure.legend.reverse();
    let visited = format!("{} of {} visited", run.log.misses(), counted(rows * cols, "cell"));
    Ok(Figure {
        title: title(&run.spelling, &run.a, &run.b),
        caption: Some(visited),
        caption_gives_answers: true,
        ..figure
    })
}
