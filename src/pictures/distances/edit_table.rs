//! The edit table with its traceback, and the alignment beneath it.

use crate::algo::distance::Metric;
use crate::algo::distance::table::{Costs, Edit, EditTable, Operation};
use crate::figure::{Arrow, Colour, Figure, Grid, Sample, Steps, Style, Table, TableCell, font};
use crate::support::choice::Choice;
use crate::support::text::{brief, shorten};
use crate::support::{Point, Rect, Result};

/// Past this many letters a side, the numbers give way to colour.
pub const MOST_WRITTEN: usize = 60;
const TINT: f64 = 0.3;
/// The pixels that an arrow keeps clear: above a number's middle, and beside its end.
const ABOVE_NUMBER: f64 = 9.0;
const BESIDE_NUMBER: f64 = 4.0;

fn colour(operation: Operation) -> Colour {
    match operation {
        Operation::Keep => Colour::MUTED,
        Operation::Substitute => Colour::ORANGE,
        Operation::Insert => Colour::BLUE,
        Operation::Delete => Colour::RED,
        Operation::Transpose => Colour::GREEN,
    }
}

/// Says what colour says, for print and for those who cannot tell the colours apart.
fn sign(operation: Operation) -> &'static str {
    match operation {
        Operation::Keep => "=",
        Operation::Substitute => "≠",
        Operation::Insert => "+",
        Operation::Delete => "−",
        Operation::Transpose => "⇄",
    }
}

pub fn heading(letter: char) -> String {
    if letter == ' ' { "␣".into() } else { letter.into() }
}

/// A word cut to `columns`, or ε if it is empty.
pub fn short(word: &[char], columns: usize) -> String {
    if word.is_empty() {
        "ε".into()
    } else {
        shorten(&String::from_iter(word.iter().take(100)), columns)
    }
}

pub fn title(a: &[char], b: &[char]) -> Option<String> {
    Some(format!("{} → {}", short(a, 24), short(b, 24)))
}

fn written(table: &EditTable, cell: impl FnMut(usize, usize) -> TableCell) -> Result<Grid> {
    let side = |word: &[char]| {
        ["ε".into()].into_iter().chain(word.iter().map(|&letter| heading(letter))).collect()
    };
    let mut grid = Table::named(side(&table.a), side(&table.b)).draw(cell)?;
    grid.figure.title = title(&table.a, &table.b);
    grid.figure.caption = costs(table);
    grid.figure.unit = Some(Table::UNIT * 1.25);
    Ok(grid)
}

/// Unless every edit costs 1.
fn costs(table: &EditTable) -> Option<String> {
    let Costs { insert, delete, substitute, transpose } = table.costs;
    let all = [
        ("insert", insert),
        ("delete", delete),
        ("substitute", substitute),
        ("transpose", transpose),
    ];
    let count = match table.metric {
        Metric::Indel => 2,
        Metric::Levenshtein => 3,
        Metric::Osa | Metric::Damerau => 4,
        // These have no edit table.
        Metric::Hamming
        | Metric::LcsLength
        | Metric::Jaro
        | Metric::JaroWinkler
        | Metric::Similarity => return None,
    };
    let listed: Vec<String> =
        all[..count].iter().map(|(edit, cost)| format!("{edit} {}", brief(*cost))).collect();
    (table.costs != Costs::UNIT).then(|| format!("Costs: {}", listed.join(", ")))
}

fn is_large(table: &EditTable) -> bool {
    table.a.len().max(table.b.len()) > MOST_WRITTEN
}

/// Without the path, as an exercise needs it.
pub fn numbers(table: &EditTable) -> Result<Figure> {
    let figure = written(table, |i, j| TableCell::new(brief(table.get(i, j))))?.figure;
    Ok(Figure {
        caption: Some(format!(
            "{} distance{}",
            table.metric.name(),
            costs(table).map_or(String::new(), |costs| format!(". {costs}"))
        )),
        ..figure
    })
}

pub fn finished(table: &EditTable) -> Result<Figure> {
    let path = table.path();
    if is_large(table) {
        let mut figure = shaded(table, table.a.len())?;
        let corner = |(i, j): (usize, usize)| Point::new(j as f64, -(i as f64));
        let points: Vec<Point> =
            [(0, 0)].into_iter().chain(path.iter().map(|edit| edit.to)).map(corner).collect();
        figure.path(points.clone(), Style::coloured(Colour::PAPER).width(4.0));
        figure.path(points, Style::coloured(Colour::RED).width(2.0));
        figure.key(
            format!("cheapest path: distance {}", brief(table.distance())),
            Sample::Line,
            Style::coloured(Colour::RED).width(2.0),
        );
        return Ok(figure);
    }
    let mut grid = written(table, |i, j| {
        let arrival = path.iter().find(|edit| edit.to == (i, j)).map(|edit| edit.operation);
        let on_path = arrival.or(((i, j) == (0, 0)).then_some(Operation::Keep));
        TableCell {
            fill: on_path.map(|operation| colour(operation).tint(TINT)),
            bold: on_path.is_some(),
            ..TableCell::new(brief(table.get(i, j)))
        }
    })?;
    for &edit in &path {
        add_arrow(&mut grid, table, edit);
    }
    add_alignment(&mut grid, table, &path);
    for &(name, operation) in Operation::ALL {
        if path.iter().any(|edit| edit.operation == operation) {
            grid.figure.key(
                format!("{} {name}", sign(operation)),
                Sample::Patch,
                Style::filled(colour(operation).tint(TINT)),
            );
        }
    }
    Ok(grid.figure)
}

fn shaded(table: &EditTable, last_row: usize) -> Result<Figure> {
    let value = |i, j| if i <= last_row { table.get(i, j) } else { f64::NAN };
    let figure = Table::new(table.a.len() + 1, table.b.len() + 1).heatmap(value)?;
    Ok(Figure { title: title(&table.a, &table.b), ..figure })
}

/// An arrow between two cells that keeps clear of their numbers.
fn add_arrow(grid: &mut Grid, table: &EditTable, edit: Edit) {
    let centre = |(i, j)| grid.cell(i, j).centre();
    let half_width =
        |(i, j)| font::width(&brief(table.get(i, j)), Style::PLAIN.text_size, true) / 2.0;
    let gap = |cell| match edit.operation {
        Operation::Delete => ABOVE_NUMBER,
        Operation::Insert => half_width(cell) + BESIDE_NUMBER,
        Operation::Keep | Operation::Substitute | Operation::Transpose => {
            half_width(cell) + ABOVE_NUMBER
        }
    };
    let (from, to, gaps) = (centre(edit.from), centre(edit.to), [gap(edit.from), gap(edit.to)]);
    let style = Style::coloured(colour(edit.operation));
    let first_item = grid.figure.items.len();
    if edit.operation == Operation::Transpose {
        // A swap passes other cells, so it goes round them on the rules.
        let (leaves, enters) = (
            grid.cell(edit.from.0, edit.from.1).corners()[1],
            grid.cell(edit.to.0, edit.to.1).corners()[3],
        );
        grid.figure.add(
            Arrow { gaps: [gaps[0], 0.0], heads: [false; 2], ..Arrow::new(from, leaves) },
            style,
        );
        grid.figure.path(vec![leaves, Point::new(enters.x, leaves.y), enters], style);
        grid.figure.add(Arrow { gaps: [0.0, gaps[1]], ..Arrow::new(enters, to) }, style);
    } else {
        grid.figure.add(Arrow { gaps, ..Arrow::new(from, to) }, style);
    }
    grid.figure.tie_to_cell(first_item, edit.to);
}

fn add_alignment(grid: &mut Grid, table: &EditTable, path: &[Edit]) {
    const LETTER: f64 = 0.7;
    const LINE: f64 = 0.55;
    let last = (table.a.len(), table.b.len());
    let bottom = grid.cell(last.0, 0).union(grid.cell(last.0, last.1));
    let width =
        |edit: &Edit| LETTER * (edit.to.0 - edit.from.0).max(edit.to.1 - edit.from.1) as f64;
    let mut left = bottom.centre().x - path.iter().map(width).sum::<f64>() / 2.0;
    let middle = bottom.min.y - 0.5 - 1.5 * LINE;
    let first_item = grid.figure.items.len();
    for edit in path {
        let centre = Point::new(left + width(edit) / 2.0, middle);
        let area = Rect::centred(centre, Point::new(width(edit) - 0.06, 3.0 * LINE + 0.1));
        grid.figure.rect(area, Style::filled(colour(edit.operation).tint(TINT)));
        let (from, to) = table.letters(*edit);
        for (letters, up) in [(from, LINE), (to, -LINE)] {
            grid.figure.text(
                centre + Point::new(0.0, up),
                letters.chars().map(heading).collect::<String>(),
                Style::default().bold(),
            );
        }
        grid.figure.text(centre, sign(edit.operation), Style::default());
        left += width(edit);
    }
    let verdict = format!("{} distance {}", table.metric.name(), brief(table.distance()));
    grid.figure.text(
        Point::new(bottom.centre().x, middle - 1.5 * LINE - 0.55),
        verdict,
        Style::default(),
    );
    // All of this gives the answer away, so it goes when an exercise blanks the last cell.
    grid.figure.tie_to_cell(first_item, last);
}

/// The table filling in, cell by cell when small and otherwise by rows, and then the finished
/// picture.
pub fn filling(table: &EditTable, finished: fn(&EditTable) -> Result<Figure>) -> Steps<'_> {
    const MOST_FRAMES: usize = 150;
    let (rows, cols) = (table.a.len() + 1, table.b.len() + 1);
    let stride = if rows * cols <= MOST_FRAMES && !is_large(table) {
        1
    } else {
        cols * rows.div_ceil(MOST_WRITTEN + 1)
    };
    let frames = (rows * cols).div_ceil(stride);
    Steps::new(frames + 1, move |frame| {
        let newest = ((frame + 1) * stride).min(rows * cols) - 1;
        if frame == frames {
            return finished(table);
        }
        if is_large(table) {
            return shaded(table, newest / cols);
        }
        let edit = table.move_into(newest / cols, newest % cols);
        let mut grid = written(table, |i, j| TableCell {
            // An unfilled cell keeps its number, unseen, so that the columns keep their widths.
            colour: (i * cols + j > newest).then_some(Colour::PAPER),
            fill: ((i, j) == edit.to).then(|| colour(edit.operation).tint(TINT)),
            ..TableCell::new(brief(table.get(i, j)))
        })?;
        grid.figure.items.retain(|item| item.style.colour != Some(Colour::PAPER));
        if newest > 0 {
            add_arrow(&mut grid, table, edit);
            let sum = format!(
                "{} + {} = {}",
                brief(table.get(edit.from.0, edit.from.1)),
                brief(table.cost(edit)),
                brief(table.get(edit.to.0, edit.to.1))
            );
            let (from, to) = table.letters(edit);
            let letters = match edit.operation {
                Operation::Keep | Operation::Delete => from,
                Operation::Insert => to,
                Operation::Substitute | Operation::Transpose => format!("{from} → {to}"),
            };
            let below = grid.cell(rows - 1, 0).union(grid.cell(rows - 1, cols - 1)).centre()
                - Point::new(0.0, 1.1);
            grid.figure
                .text(
                    below,
                    format!("{} {letters}: {sum}", edit.operation.name()),
                    Style::default(),
                )
                .cell = Some(edit.to);
        }
        Ok(grid.figure)
    })
}
