//! The gesture machine's state diagram, drawn from its own table.

use crate::algo::geometry::workspace::{Mode, State};
use crate::figure::{Arrow, Colour, Figure, Sample, Style};
use crate::support::choice::Choice;
use crate::support::{Point, Rect};

const BOX: Point = Point::new(132.0, 32.0);
const COLUMN: f64 = 290.0;
const ROW: f64 = 46.0;

pub fn gesture_diagram(current: Option<State>) -> Figure {
    let mut figure = Figure::diagram(1.0);
    let mut places = Vec::new();
    let mut arrows = Vec::new();
    let mut row = 0.0;
    let at = |column: f64, row: f64| Point::new(column * COLUMN, -row * ROW);
    let modes =
        [(Mode::Ruler, Colour::BLUE), (Mode::Object, Colour::ORANGE), (Mode::Draw, Colour::GREEN)];
    for (mode, colour, rules) in
        modes.into_iter().filter_map(|(mode, colour)| Some((mode, colour, mode.rules()?)))
    {
        figure.key(
            format!("{} mode", mode.name()),
            Sample::Patch,
            Style::coloured(colour).fill(colour.tint(0.2)),
        );
        if let Some(state) = rules.two_fingers {
            places.push((state, at(1.0, row), colour));
            arrows.push((State::NoTouches, state, "two fingers"));
            row += 1.0;
        }
        let shares_start = rules.at_start == rules.along;
        places.push((rules.at_start, at(if shares_start { 2.0 } else { 1.0 }, row), colour));
        places.push((rules.at_end, at(1.0, row + 1.0), colour));
        places.extend((!shares_start).then_some((rules.along, at(2.0, row), colour)));
        places.push((rules.across, at(2.0, row + 1.0), colour));
        arrows.push((State::NoTouches, rules.at_start, "at the start"));
        arrows.push((State::NoTouches, rules.at_end, "at the end"));
        arrows.push((
            rules.at_end,
            rules.along,
            if mode == Mode::Object { "along, if scalable" } else { "along" },
        ));
        arrows.push((
            rules.at_end,
            rules.across,
            if mode == Mode::Object { "otherwise" } else { "across" },
        ));
        row += 2.6;
    }
    places.push((State::NoTouches, at(0.0, (row - 1.6) / 2.0), Colour::MUTED));
    let place = |state| {
        places.iter().find(|(known, ..)| *known == state).map_or(Point::ZERO, |&(_, at, _)| at)
    };
    let (pen, half) = (Style::coloured(Colour::MUTED).width(1.2), Point::new(BOX.x / 2.0, 0.0));
    for (from, to, text) in arrows {
        let (start, end) = (place(from) + half, place(to) - half);
        let bend = Point::new(start.x + 30.0, end.y);
        figure.path(vec![start, Point::new(bend.x, start.y), bend], pen);
        figure.add(Arrow::new(bend, end), pen);
        figure.text(Point::new(bend.x + 62.0, end.y + 11.0), text, pen.text_size(12.0));
    }
    for &(state, at, colour) in &places {
        let is_current = current == Some(state);
        let style = Style::coloured(colour).fill(colour.tint(if is_current { 0.45 } else { 0.2 }));
        figure.rect(Rect::centred(at, BOX), style.width(if is_current { 4.0 } else { 1.2 }));
        figure.text(at, state.name(), Style { bold: is_current, ..Style::default() });
    }
    figure.title = Some("The gesture machine".into());
    figure.caption = Some(
        "A state lasts while the same fingers are down. Any change leads back to NoTouches.".into(),
    );
    figure
}
