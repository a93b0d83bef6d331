use algoslate::figure::{Align, Colour, Figure, Style, Text, Theme};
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

#[test]
fn without_colour_paper_is_blank_and_ink_is_solid_in_every_theme() {
    for theme in [Theme::Light, Theme::Dark, Theme::Print] {
        let mut figure = Figure { theme, ..screen(6.0, 1.0) };
        let block = |from, to, top| Rect::new(Point::new(from, 0.0), Point::new(to, top));
        figure.rect(block(0.0, 1.0, 1.0), Style::filled(Colour::INK));
        figure.rect(block(1.0, 2.0, 0.5), Style::filled(Colour::INK));
        figure.rect(block(2.0, 3.0, 1.0), Style::filled(Colour::INK.tint(0.1)));
        figure.add(Text::new(Point::new(3.0, 0.5), "a").aligned(Align::Left), Style::default());
        assert_eq!(lines(&Cells::paint(&figure, 6, 1).unwrap()), ["█▄░a  "], "{theme:?}");
    }
}

/// By the formula of WCAG, for the first letter that a terminal would show.
fn luminance_of_ink(written: &str) -> Option<f64> {
    let codes = written.strip_prefix("\x1b[38;")?.split('m').next()?;
    let codes: Vec<usize> = codes.split(';').map(|code| code.parse().unwrap()).collect();
    let rgb = match codes[..] {
        [2, r, g, b] => [r, g, b],
        [5, grey @ 232..=255] => [8 + 10 * (grey - 232); 3],
        [5, index] => [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][(index - 16) / step % 6]),
        _ => panic!("{written:?}"),
    };
    let [r, g, b] = rgb.map(|part| match part as f64 / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    Some(0.2126 * r + 0.7152 * g + 0.0722 * b)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_ink_can_be_read_on_black_and_on_white(
        name in "#[0-9a-f]{6}|(light )?(blue|orange|green|red|yellow|muted|black|white)",
    ) {
        let style = Style::coloured(Colour::named(&name).unwrap());
        let mut figure = screen(1.0, 2.0);
        figure.add(Text::new(Point::new(0.5, 1.5), "a"), style);
        figure.line(Point::new(0.0, 0.2), Point::new(1.0, 0.8), style);
        for row in Cells::paint(&figure, 1, 2).unwrap().rows() {
            for colours in [Colours::Full, Colours::Palette] {
                let light = luminance_of_ink(&colours.write(row)).unwrap() + 0.05;
                prop_assert!(light / 0.05 >= 4.5 && 1.05 / light >= 3.0);
            }
        }
    }

    #[test]
    fn every_row_is_exactly_as_wide_as_the_grid(
        things in vec((point(12.0), point(12.0), "[a語\u{301}😀\u{1b} ]{0,6}"), 0..12),
        cols in 1..30_usize,
        rows in 1..9_usize,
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
