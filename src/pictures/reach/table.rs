//! The table of marks, with its legends on the sides.

use crate::algo::graph::{Adjacency, Node};
use crate::algo::reach::closure::Closure;
use crate::algo::reach::rounds::Rounds;
use crate::figure::{Colour, Figure, Sample, Steps, Style, Table, TableCell};
use crate::support::text::{counted, shorten, with_commas};
use crate::support::{Point, Result};

/// A larger table is a bitmap.
const MOST_WRITTEN: usize = 48;
/// No larger bitmap has room for names.
const MOST_NAMED: usize = 64;
/// A bitmap of a larger table leaves rows and columns out.
const MOST_SHOWN: usize = 1024;

pub type Names<'a> = &'a dyn Fn(Node) -> String;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    First,
    Later,
    New,
}

impl Mark {
    /// Each kind has its own sign too, so that a grey copy still tells them apart.
    fn cell(self) -> TableCell {
        match self {
            Self::First => {
                TableCell { colour: Some(Colour::RED), bold: true, ..TableCell::new("✔") }
            }
            Self::Later => TableCell { colour: Some(Colour::INK), ..TableCell::new("✓") },
            Self::New => {
                TableCell { colour: Some(Colour::BLUE), bold: true, ..TableCell::new("✚") }
            }
        }
    }

    fn colour(self) -> Colour {
        match self {
            Self::First => Colour::RED,
            Self::Later => Colour::INK.tint(0.35),
            Self::New => Colour::BLUE,
        }
    }
}

fn marks(
    size: usize,
    name: Names,
    pivot: Option<Node>,
    mark: impl Fn(Node, Node) -> Option<Mark> + Sync,
) -> Result<Figure> {
    let names: Vec<String> =
        if size <= MOST_NAMED { (0..size as Node).map(name).collect() } else { Vec::new() };
    let table = Table { row_names: names.clone(), col_names: names, ..Table::new(size, size) };
    if size > MOST_WRITTEN {
        return table
            .bitmap(|row, col| mark(row as Node, col as Node).map_or(Colour::PAPER, Mark::colour));
    }
    let cell = |row: Node, col: Node| {
        let mark = mark(row, col);
        let fill = match mark {
            Some(Mark::New) => Some(Colour::BLUE.tint(0.2)),
            _ => pivot
                .filter(|&pivot| pivot == row || pivot == col)
                .map(|_| Colour::ORANGE.tint(0.2)),
        };
        TableCell { fill, ..mark.map(Mark::cell).unwrap_or_default() }
    };
    let mut figure = table.draw(|row, col| cell(row as Node, col as Node))?.figure;
    figure.caption_gives_answers = true;
    // The first marks are what an exercise starts from, so it cannot blank them.
    for item in &mut figure.items {
        if let Some((row, col)) = item.cell
            && mark(row as Node, col as Node) == Some(Mark::First)
        {
            item.cell = None;
        }
    }
    Ok(figure)
}

fn add_keys(figure: &mut Figure, size: usize, keys: &[(Mark, &str)]) {
    for &(mark, meaning) in keys {
        let TableCell { text, colour, bold, .. } = mark.cell();
        match text.chars().next().filter(|_| size <= MOST_WRITTEN) {
            Some(sign) => {
                figure.key(meaning, Sample::Sign(sign), Style { colour, bold, ..Style::default() })
            }
            None => figure.key(meaning, Sample::Patch, Style::filled(mark.colour())),
        }
    }
}

/// "20 of 36 cells".
pub fn share(marked: usize, size: usize) -> String {
    format!("{} of {}", with_commas(&marked.to_string()), counted(size * size, "cell"))
}

pub fn finished(graph: &Adjacency, closure: &Closure, name: Names) -> Result<Figure> {
    let size = graph.node_count();
    let kind = |row, col| if graph.of(row).contains(&col) { Mark::First } else { Mark::Later };
    let mut figure =
        marks(size, name, None, |row, col| closure.reaches(row, col).then(|| kind(row, col)))?;
    add_keys(&mut figure, size, &[(Mark::First, "one step"), (Mark::Later, "more steps")]);
    let sampled = if size > MOST_SHOWN { ", of which an even sample is shown" } else { "" };
    figure.caption = Some(format!("Row to column: {}{sampled}", share(closure.count(), size)));
    Ok(figure)
}

/// The table after a round, without a legend.
fn after(rounds: &Rounds, round: usize, name: Names) -> Result<Figure> {
    let kind = |when| match when {
        0 => Some(Mark::First),
        _ if when == round => Some(Mark::New),
        _ => (when < round).then_some(Mark::Later),
    };
    let pivot = rounds.rounds[round].pivot;
    let mut figure = marks(rounds.size, name, pivot, |row, col| {
        kind(rounds.marked_in(row as usize, col as usize)?)
    })?;
    figure.title = Some(match (round, pivot) {
        (0, _) => "First marks".into(),
        (_, None) => format!("Round {round}"),
        (_, Some(pivot)) => format!("Round {round}, through {}", shorten(&name(pivot), 16)),
    });
    let added = with_commas(&rounds.rounds[round].added.to_string());
    let total = share(rounds.count_after(round), rounds.size);
    figure.caption = Some(if round == 0 { total } else { format!("{added} new, {total}") });
    Ok(figure)
}

fn with_legend(mut figure: Figure, rounds: &Rounds) -> Figure {
    let keys = [
        (Mark::First, "first marks"),
        (Mark::New, "new this round"),
        (Mark::Later, "added earlier"),
    ];
    add_keys(&mut figure, rounds.size, &keys[..keys.len().min(rounds.last() + 1)]);
    figure
}

pub fn round(rounds: &Rounds, round: usize, name: Names) -> Result<Figure> {
    after(rounds, round, name).map(|figure| with_legend(figure, rounds))
}

/// The rounds side by side. Of many, an even spread from the first to the last.
pub fn all_rounds(rounds: &Rounds, name: Names, page: Option<Point>) -> Result<Figure> {
    const MOST_PANELS: usize = 12;
    let shown =
        Steps::new(rounds.rounds.len(), |round| after(rounds, round, name)).thinned(MOST_PANELS);
    let count = shown.count;
    let mut figure = with_legend(Figure::panels(shown.all()?, None, page)?, rounds);
    if count <= rounds.last() {
        figure.caption = Some(format!("{} of the {} rounds", count - 1, rounds.last()));
    }
    Ok(figure)
}
