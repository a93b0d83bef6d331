//! The edit table with its traceback, and the alignment beneath it.

use crate::algo::distance::table::{Costs, Edit, EditTable, Operation};
use crate::algo::distance::{Metric, Spelling};
use crate::figure::{Arrow, Colour, Figure, Grid, Sample, Steps, Style, Table, TableCell, font};
use crate::support::choice::Choice;
use crate::support::text::{brief, shorten};
use crate::support::{Point, Rect, Result};

/// Past this many letters a side, the numbers give way to colour.
pub const MOST_WRITTEN: usize = 60;
/// Pixels to a cell.
const UNIT: f64 = Table::UNIT * 1.25;
const TINT: f64 = 0.3;
const READ: Colour = Colour::MUTED.tint(0.12);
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

/// Letters as they head a row or a column.
pub fn heading(spelling: &Spelling, letters: &[char]) -> String {
    let text = spelling.text(letters);
    if text.trim_matches(' ').is_empty() { text.replace(' ', "␣") } else { shorten(&text, 20) }
}

/// A word cut to `columns`, or ε if it is empty.
pub fn short(spelling: &Spelling, word: &[char], columns: usize) -> String {
    if word.is_empty() { "ε".into() } else { shorten(&spelling.opening(word), columns) }
}

pub fn title(spelling: &Spelling, a: &[char], b: &[char]) -> Option<String> {
    Some(format!("{} → {}", short(spelling, a, 24), short(spelling, b, 24)))
}

fn written(table: &EditTable, cell: impl FnMut(usize, usize) -> TableCell) -> Result<Grid> {
    let side = |word: &[char]| {
        let letters = word.chunks(1).map(|letter| heading(&table.spelling, letter));
        ["ε".into()].into_iter().chain(letters).collect()
    };
    let mut grid = Table::named(side(&table.a), side(&table.b)).draw(cell)?;
    grid.figure.title = title(&table.spelling, &table.a, &table.b);
    grid.figure.caption = costs(table);
    grid.figure.unit = Some(UNIT);
    Ok(grid)
}

/// Unless every edit costs 1.
fn costs(table: &EditTable) -> Option<String> {
    let Costs { insert, delete, substitute, transpose, by_letter } = &table.costs;
    let substitute = if by_letter.is_some() { "by letter".into() } else { brief(*substitute) };
    let mut listed = format!("Costs: insert {}, delete {}", brief(*insert), brief(*delete));
    if table.metric != Metric::Indel {
        listed += &format!(", substitute {substitute}");
    }
    if table.metric == Metric::Osa {
        listed += &format!(", transpose {}", brief(*transpose));
    }
    (!table.costs.are_unit()).then_some(listed)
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

fn shaded_with_path(table: &EditTable, path: &[Edit]) -> Result<Figure> {
    let mut figure = shaded(table, usize::MAX)?;
    let corner = |(i, j): (usize, usize)| Point::new(j as f64, -(i as f64));
    let cells =
        path.first().map(|edit| edit.from).into_iter().chain(path.iter().map(|edit| edit.to));
    let points: Vec<Point> = cells.map(corner).collect();
    let line = Style::coloured(Colour::RED).width(2.0);
    figure.path(points.clone(), Style::coloured(Colour::PAPER).width(4.0));
    figure.path(points, line);
    figure.key(format!("cheapest path: distance {}", brief(table.distance())), Sample::Line, line);
    Ok(figure)
}

fn written_with_path(table: &EditTable, path: &[Edit]) -> Result<Grid> {
    let start = path.first().map_or((0, 0), |edit| edit.from);
    let mut grid = written(table, |i, j| {
        let arrival = path.iter().find(|edit| edit.to == (i, j)).map(|edit| edit.operation);
        let on_path = arrival.or(((i, j) == start).then_some(Operation::Keep));
        TableCell {
            fill: on_path.map(|operation| colour(operation).tint(TINT)),
            bold: on_path.is_some(),
            ..TableCell::new(brief(table.get(i, j)))
        }
    })?;
    for &edit in path {
        add_arrow(&mut grid, table, edit, colour(edit.operation));
    }
    Ok(grid)
}

pub fn finished(table: &EditTable) -> Result<Figure> {
    let path = table.path();
    if is_large(table) {
        return shaded_with_path(table, &path);
    }
    let mut grid = written_with_path(table, &path)?;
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

/// `newest` counts the cells row by row.
fn shaded(table: &EditTable, newest: usize) -> Result<Figure> {
    let value =
        |i, j| if i * (table.b.len() + 1) + j <= newest { table.get(i, j) } else { f64::NAN };
    let figure = Table::new(table.a.len() + 1, table.b.len() + 1).heatmap(value)?;
    Ok(Figure { title: title(&table.spelling, &table.a, &table.b), ..figure })
}

/// An arrow between two cells that keeps clear of their numbers.
fn add_arrow(grid: &mut Grid, table: &EditTable, edit: Edit, colour: Colour) {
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
    let style = Style::coloured(colour);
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
    let texts = |edit: &Edit| {
        [&table.a[edit.from.0..edit.to.0], &table.b[edit.from.1..edit.to.1]]
            .map(|letters| heading(&table.spelling, letters))
    };
    let width = |edit: &Edit| {
        let pixels = texts(edit).map(|text| font::width(&text, Style::PLAIN.text_size, true));
        let count = (edit.to.0 - edit.from.0).max(edit.to.1 - edit.from.1);
        (LETTER * count as f64).max(pixels[0].max(pixels[1]) / UNIT + LETTER / 2.0)
    };
    let mut left = bottom.centre().x - path.iter().map(width).sum::<f64>() / 2.0;
    let middle = bottom.min.y - 0.5 - 1.5 * LINE;
    let first_item = grid.figure.items.len();
    for edit in path {
        let centre = Point::new(left + width(edit) / 2.0, middle);
        let area = Rect::centred(centre, Point::new(width(edit) - 0.06, 3.0 * LINE + 0.1));
        grid.figure.rect(area, Style::filled(colour(edit.operation).tint(TINT)));
        for (letters, up) in texts(edit).into_iter().zip([LINE, -LINE]) {
            grid.figure.text(centre + Point::new(0.0, up), letters, Style::default().bold());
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

/// A cell being filled, with the cells that it reads. All before it are filled already.
fn filling(table: &EditTable, newest: usize) -> Result<Figure> {
    let cols = table.b.len() + 1;
    if is_large(table) {
        return shaded(table, newest);
    }
    let edit = table.move_into(newest / cols, newest % cols);
    let read = table.cells_read(edit.to.0, edit.to.1);
    let mut grid = written(table, |i, j| TableCell {
        // An unfilled cell keeps its number, unseen, so that the columns keep their widths.
        colour: (i * cols + j > newest).then_some(Colour::PAPER),
        fill: match (i, j) == edit.to {
            true => Some(colour(edit.operation).tint(TINT)),
            false => read.contains(&(i, j)).then_some(READ),
        },
        bold: (i, j) == edit.to,
        ..TableCell::new(brief(table.get(i, j)))
    })?;
    grid.figure.items.retain(|item| item.style.colour != Some(Colour::PAPER));
    if newest > 0 {
        for &from in read.iter().filter(|&&from| from != edit.from) {
            let operation = match (from.0 < edit.to.0, from.1 < edit.to.1) {
                (true, true) => Operation::Substitute,
                (true, false) => Operation::Delete,
                (false, _) => Operation::Insert,
            };
            add_arrow(&mut grid, table, Edit { operation, from, ..edit }, Colour::MUTED.tint(0.5));
        }
        add_arrow(&mut grid, table, edit, colour(edit.operation));
        let sum = format!(
            "{} + {} = {}",
            brief(table.get(edit.from.0, edit.from.1)),
            brief(table.cost(edit)),
            brief(table.get(edit.to.0, edit.to.1))
        );
        add_words(&mut grid, table, edit, &format!("{}: {sum}", in_words(table, edit)));
    }
    Ok(grid.figure)
}

/// The walk back, as far as the start of `path`.
fn walking_back(table: &EditTable, path: &[Edit]) -> Result<Figure> {
    if is_large(table) {
        return shaded_with_path(table, path);
    }
    let mut grid = written_with_path(table, path)?;
    if let Some(&edit) = path.first() {
        add_words(&mut grid, table, edit, &format!("walk back: {}", in_words(table, edit)));
    }
    Ok(grid.figure)
}

fn in_words(table: &EditTable, edit: Edit) -> String {
    let (from, to) = table.letters(edit);
    let letters = match edit.operation {
        Operation::Keep | Operation::Delete => from,
        Operation::Insert => to,
        Operation::Substitute | Operation::Transpose => format!("{from} → {to}"),
    };
    format!("{} {letters}", edit.operation.name())
}

fn add_words(grid: &mut Grid, table: &EditTable, edit: Edit, words: &str) {
    let (last_row, last_col) = (table.a.len(), table.b.len());
    let bottom = grid.cell(last_row, 0).union(grid.cell(last_row, last_col));
    let below = bottom.centre() - Point::new(0.0, 1.1);
    grid.figure.text(below, words, Style::default()).cell = Some(edit.to);
}

/// Each cell in turn, and then each edit of the walk back. The last is the finished picture.
pub fn steps(table: &EditTable, finished: fn(&EditTable) -> Result<Figure>) -> Steps<'_> {
    let (cells, path) = (table.filling_steps(), table.path());
    let count = cells + path.len();
    Steps::new(count, move |step| match step.checked_sub(cells) {
        _ if step + 1 == count => finished(table),
        Some(walked) => walking_back(table, &path[path.len() - walked - 1..]),
        None => filling(table, step),
    })
}

/// As [`steps`]. Where those are many, the table fills by rows, which leaves room for the walk.
pub fn frames(table: &EditTable, finished: fn(&EditTable) -> Result<Figure>) -> Steps<'_> {
    const MOST_CELLS_ONE_BY_ONE: usize = 150;
    const MOST_WALKED: usize = 30;
    let (mut steps, cells, cols) =
        (steps(table, finished), table.filling_steps(), table.b.len() + 1);
    if cells <= MOST_CELLS_ONE_BY_ONE && !is_large(table) {
        return steps;
    }
    let stride = cols * (cells / cols).div_ceil(MOST_WRITTEN + 1);
    let filled = (1..=cells.div_ceil(stride)).map(|part| (part * stride).min(cells) - 1);
    let walked = (cells..steps.count).rev().step_by((steps.count - cells).div_ceil(MOST_WALKED));
    let chosen: Vec<usize> = filled.chain(walked.rev()).collect();
    Steps::new(chosen.len(), move |frame| (steps.frame)(chosen[frame]))
}
