use algoslate::figure::{Align, Colour, Figure, Style, Text};
use algoslate::screen::{Cells, Colours};
use algoslate::support::{Point, Rect};
use proptest::collection::vec;
use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::scenes::point;
use crate::common::seeded;

/// A unit to a cell, with the origin at the bottom left.
fn screen(cols: f64, rows: f64) -> Figure {
    Figure {
        view: Some(Rect::new(Point::ZERO, Point::new(cols, rows))),
        stretch: true,
        ..Figure::default()
    }
}

fn lines(cells: &Cells) -> Vec<String> {
    cells.rows().map(|row| Colours::None.write(row)).collect()
}

#[test]
fn text_keeps_the_background_and_a_cell_maps_back() {
    let mut figure = screen(8.0, 2.0);
    figure.rect(Rect::new(Point::ZERO, Point::new(6.0, 1.0)), Style::filled(Colour::BLUE)).id =
        Some("button".into());
    figure.add(Text::new(Point::new(1.0, 0.5), "a語b").aligned(Align::Left), Style::default());
    let cells = Cells::paint(&figure, 8, 2).unwrap();
    assert_eq!(lines(&cells), ["        ", "█a語b█  "]);
    let letter = &cells.cells[9];
    assert_eq!((letter.colour, letter.background), (Some([255; 3]), Some([0x00, 0x72, 0xb2])));
    assert_eq!(cells.scene.transform.to_figure(Cells::pixel(3, 1)), Point::new(3.5, 0.5));
    assert_eq!([5, 6].map(|col| cells.scene.item_at(Cells::pixel(col, 1))), [Some("button"), None]);
}

#[test]
fn later_text_replaces_what_it_lands_on_and_lines_do_not() {
    let mut figure = screen(8.0, 1.0);
    figure.add(Text::new(Point::new(0.0, 0.5), "1234").aligned(Align::Left), Style::default());
    figure.add(Text::new(Point::new(3.0, 0.5), "56").aligned(Align::Left), Style::default());
    figure.line(Point::new(0.0, 0.9), Point::new(8.0, 0.9), Style::default());
    assert_eq!(lines(&Cells::paint(&figure, 8, 1).unwrap()), ["⠉⠉⠉56⠉⠉⠉"]);
}

#[test]
fn a_thin_box_is_drawn_in_box_characters() {
    let mut figure = screen(4.0, 3.0);
    figure.rect(Rect::new(Point::ZERO, Point::new(4.0, 3.0)), Style::default().width(1.0));
    assert_eq!(lines(&Cells::paint(&figure, 4, 3).unwrap()), ["┌──┐", "│  │", "└──┘"]);
}

#[test]
fn a_view_with_a_unit_keeps_whole_cells_on_any_larger_grid() {
    let mut figure = Figure { unit: Some(8.0), stretch: false, ..screen(3.0, 2.0) };
    for (x, y) in [(0.5, 1.5), (1.5, 0.5), (2.5, 1.5)] {
        figure.rect(
            Rect::centred(Point::new(x, y), Point::new(1.0, 1.0)),
            Style::filled(Colour::INK),
        );
    }
    for (cols, rows) in [(3, 1), (4, 2), (80, 24), (81, 25)] {
        assert_eq!(lines(&Cells::paint(&figure, cols, rows).unwrap()).concat().trim(), "▀▄▀");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_row_is_exactly_as_wide_as_the_grid(
        things in vec((point(12.0), point(12.0), "[a語\u{301}😀\u{1b} ]{0,6}"), 0..12), cols in 1..30_usize, rows in 1..9_usize,
    ) {
        let mut figure = screen(10.0, 3.0);
        for (a, b, text) in things {
            figure.text(Point::new(a.x.abs(), a.y.abs() / 4.0), text, Style::default());
            figure.rect(Rect::new(a, b), Style::filled(Colour::RED));
            figure.circle(b, a.x.abs(), Style::default());
        }
        for row in Cells::paint(&figure, cols, rows).unwrap().rows() {
            prop_assert_eq!(row.iter().map(|cell| cell.text.width()).sum::<usize>(), cols);
            prop_assert!(row.iter().all(|cell| !cell.text.contains(char::is_control)));
        }
    }
}
