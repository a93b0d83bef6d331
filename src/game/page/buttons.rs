//! Menus and buttons: things to tap, in as many rows as they need.

use super::pen::{BODY, Pen};
use super::{Button, Menu};
use crate::figure::{Align, Colour, Style};
use crate::game::controls::{CHOICE, KEY};
use crate::support::{Point, Rect};

/// The room for a menu's label, so that the menus of a form line up.
const LABEL_WIDTH: f64 = 176.0;

struct Key {
    id: String,
    text: String,
    /// Its fill, if it stands out.
    lit: Option<Colour>,
    /// Within its row.
    left: f64,
    width: f64,
}

pub struct Keys {
    rows: Vec<Vec<Key>>,
    label: Option<Label>,
}

struct Label {
    text: String,
    style: Style,
    is_beside: bool,
}

impl Keys {
    pub fn of_buttons(pen: &Pen, buttons: &[Button]) -> Self {
        let key = |button: &Button| {
            let text = match pen.window.has_keyboard {
                true => format!("{}: {}", key_name(&button.key), button.label),
                false => button.label.clone(),
            };
            let lit = (button.key == "enter").then_some(Colour::BLUE);
            Key::new(pen, format!("{KEY}{}", button.key), &text, lit)
        };
        Self { rows: flowed(pen, buttons.iter().map(key).collect(), 1), label: None }
    }

    pub fn of_menu(pen: &Pen, menu: &Menu) -> Self {
        let prefix = menu.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let key = |(i, choice): (usize, &String)| {
            let lit = (i == menu.index).then_some(menu.colour);
            Key::new(pen, format!("{CHOICE}{prefix}{choice}"), choice, lit)
        };
        let rows = flowed(pen, menu.choices.iter().enumerate().map(key).collect(), menu.group);
        let label = menu.label.as_ref().map(|text| {
            let style = Style { colour: Some(menu.colour), ..BODY };
            let has_room = pen.column_width() >= 3.0 * LABEL_WIDTH
                && rows.iter().all(|row| LABEL_WIDTH + width_of(row) <= pen.column_width());
            let is_beside = has_room && pen.width(text, &style) < LABEL_WIDTH;
            Label { text: pen.cut(text, &style, pen.column_width()), style, is_beside }
        });
        Self { rows, label }
    }

    pub fn height(&self, pen: &Pen) -> f64 {
        let rows = self.rows.len() as f64 * (pen.sizes.target + pen.sizes.row_gap);
        self.heading_height(pen) + (rows - pen.sizes.row_gap).max(0.0)
    }

    fn heading_height(&self, pen: &Pen) -> f64 {
        if self.label.as_ref().is_some_and(|label| !label.is_beside) { pen.sizes.line } else { 0.0 }
    }

    pub fn draw(&self, pen: &mut Pen, top: f64) {
        let mut fixed_left = None;
        if let Some(Label { text, style, is_beside }) = &self.label {
            let height = if *is_beside { pen.sizes.target } else { pen.sizes.line };
            let area = pen.centred(top, Point::new(pen.column_width(), height));
            pen.write(area, text, if *is_beside { Align::Left } else { Align::Centre }, *style);
            fixed_left = is_beside.then_some(area.min.x + LABEL_WIDTH);
        }
        let mut top = top + self.heading_height(pen);
        for row in &self.rows {
            let left = fixed_left.unwrap_or(pen.centred(top, Point::new(width_of(row), 0.0)).min.x);
            for key in row {
                let corner = Point::new(left + key.left, top);
                key.draw(pen, Rect::new(corner, corner + Point::new(key.width, pen.sizes.target)));
            }
            top += pen.sizes.target + pen.sizes.row_gap;
        }
    }
}

impl Key {
    fn new(pen: &Pen, id: String, text: &str, lit: Option<Colour>) -> Self {
        let padding = 2.0 * pen.sizes.padding;
        let text = pen.cut(text, &BODY, pen.column_width() - padding);
        let width = (pen.width(&text, &BODY) + padding).ceil().max(pen.sizes.target);
        Self { id, text, lit, left: 0.0, width }
    }

    fn draw(&self, pen: &mut Pen, area: Rect) {
        pen.plate(area, self.lit.unwrap_or(Colour::GRID), Some(&self.id));
        let colour = if self.lit.is_some() { Colour::PAPER } else { Colour::INK };
        pen.write(area, &self.text, Align::Centre, Style { colour: Some(colour), ..BODY });
    }
}

fn width_of(row: &[Key]) -> f64 {
    row.last().map_or(0.0, |last| last.left + last.width)
}

/// Fills rows from the left. A group starts a new row unless all of it fits.
fn flowed(pen: &Pen, keys: Vec<Key>, group: usize) -> Vec<Vec<Key>> {
    let spacing = pen.sizes.spacing;
    let widths: Vec<f64> = keys.iter().map(|key| key.width + spacing).collect();
    let mut rows: Vec<Vec<Key>> = Vec::new();
    for (i, key) in keys.into_iter().enumerate() {
        let starts_group = group > 1 && i % group == 0;
        let together = if starts_group { group } else { 1 };
        let needed = widths[i..].iter().take(together).sum::<f64>() - spacing;
        let before = spacing + if starts_group { pen.sizes.padding } else { 0.0 };
        match rows.last_mut() {
            Some(row) if width_of(row) + before + needed <= pen.full_width() => {
                row.push(Key { left: width_of(row) + before, ..key });
            }
            _ => rows.push(vec![key]),
        }
    }
    rows
}

fn key_name(key: &str) -> String {
    match key {
        "escape" => "Esc".into(),
        " " => "Space".into(),
        "left" => "←".into(),
        "right" => "→".into(),
        "up" => "↑".into(),
        "down" => "↓".into(),
        _ => {
            let mut letters = key.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
    }
}
