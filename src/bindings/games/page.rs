//! `page`: a screen as a list of parts.

use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use crate::figure::{Colour, Figure, Style};
use crate::game::page::{Blocks, Button, GamePage, Menu, Part, Row, Window, Words};
use crate::game::{Browser, Event};
use crate::support::text::{brief, counted, shorten};
use crate::support::{Error, Result, choice, stop};
use crate::values::picture::{figure_of, words};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Pages", functions: FUNCTIONS, kinds: &[Kind::of::<GamePage>()] };

/// Of a page's parts, of its buttons, and of a menu's choices.
const MOST_ITEMS: usize = 500;
/// In bytes: more than a screen can hold.
const LONGEST_TEXT: usize = 4000;
const HIGH_SCORES_SHOWN: usize = 5;
/// In units of a `screen`.
const WIDEST_BANNER: usize = 76;

impl Object for GamePage {
    const NAME: &str = "page";

    fn summary(&self) -> String {
        format!("<page of {}>", counted(self.parts.len(), "part"))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for GamePage {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let touch = options.or("touch", false)?;
        let window = match options.get::<Point>("size")? {
            Some(Point { x, y }) => {
                Window::browser(Browser { width: x as u16, height: y as u16, touch })
            }
            None => Window { has_keyboard: !touch, ..Window::USUAL },
        };
        Ok(self.figure(window))
    }
}

fn text_of(value: &Dynamic) -> String {
    let mut text = if value.is_unit() { String::new() } else { words(value) };
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    text
}

fn text_in(fields: &Options, name: &'static str) -> Result<String> {
    Ok(text_of(&fields.or(name, Dynamic::UNIT)?))
}

fn check_count(count: usize, noun: &str) -> Result<()> {
    if count > MOST_ITEMS {
        bail!("{} are too many for a page", counted(count, noun); "give at most {MOST_ITEMS}");
    }
    Ok(())
}

fn words_in(fields: &Options) -> Result<Words> {
    let (colour, bold) = (fields.or("colour", Colour::INK)?, fields.or("bold", false)?);
    Ok(Words { text: text_in(fields, "text")?, colour, bold })
}

fn plain(text: String) -> Words {
    Words { text, colour: Colour::INK, bold: false }
}

fn row(value: &Dynamic) -> Result<Row> {
    stop::check()?;
    let Ok(map) = Map::from_value(value) else {
        return Ok(Row { words: plain(text_of(value)), value: String::new() });
    };
    let fields = Options::new(map);
    let row = Row { words: words_in(&fields)?, value: text_in(&fields, "value")? };
    fields.finish()?;
    Ok(row)
}

fn rows_in(fields: &Options) -> Result<Vec<Row>> {
    fields.or("list", Array::new())?.iter().map(row).collect()
}

fn menu(fields: &Options) -> Result<Part> {
    let choices = fields.or("choices", Array::new())?;
    check_count(choices.len(), "choice")?;
    Ok(Part::Menu(Menu {
        label: fields.get("label")?,
        // As `handle` writes them, which knows a tapped choice by its text.
        choices: choices.iter().map(|choice| text_of(&choice.to_string().into())).collect(),
        index: fields.or("index", 0)?,
        colour: fields.or("colour", Colour::ORANGE)?,
        group: fields.within("group", 1..=MOST_ITEMS)?.unwrap_or(1),
    }))
}

fn line(fields: &Options) -> Result<Part> {
    let (text, cursor) = (text_in(fields, "text")?, fields.or("cursor", 0)?);
    let at = text.grapheme_indices(true).nth(cursor).map_or(text.len(), |(at, _)| at);
    let is_masked = fields.or("masked", false)?;
    let shown = |text: &str| match is_masked {
        true => "•".repeat(text.graphemes(true).count()),
        false => text.into(),
    };
    let before = [shown(&text[..at]), shown(&text_in(fields, "draft")?)].concat();
    Ok(Part::Line { before, after: shown(&text[at..]) })
}

/// A widget is the game's own map, and may have any other fields.
fn widget(kind: &str, fields: &Options) -> Result<Part> {
    match kind {
        "menu" => menu(fields),
        "line" => line(fields),
        "timer" => Ok(Part::Timer {
            left: fields.within("left", -1e9..=1e9)?.unwrap_or(0.0).max(0.0),
            seconds: fields.within("seconds", -1e9..=1e9)?.unwrap_or(0.0),
            colour: fields.or("colour", Colour::GREEN)?,
        }),
        _ => Err(choice::unknown("widget", kind, ["menu", "line", "timer"])),
    }
}

fn high_scores(value: &Dynamic) -> Result<Part> {
    let event = rhai::serde::from_dynamic(&crate::vm::sharing::detached(value.clone()));
    let Ok(Event::Scores { scores, rank, unsaved }) = event else {
        return Err(expected("a scores event, as `update` got it", value));
    };
    let (text, colour) = match unsaved {
        true => ("Your score could not be saved", Colour::RED),
        false => ("HIGH SCORES", Colour::MUTED),
    };
    let mut rows =
        vec![Row { words: Words { colour, ..plain(text.into()) }, value: String::new() }];
    for (place, entry) in scores.iter().enumerate().take(HIGH_SCORES_SHOWN) {
        let is_new = rank == Some(place);
        let colour = if is_new { Colour::ORANGE } else { Colour::INK };
        let text = format!("{}. {}", place + 1, shorten(&entry.name, 60));
        rows.push(Row { words: Words { text, colour, bold: is_new }, value: brief(entry.score) });
    }
    Ok(Part::List(rows))
}

fn picture(value: &Dynamic, list: Vec<Row>) -> Res<Part> {
    let figure = Rc::unwrap_or_clone(figure_of(value, &Options::default())?).nested()?;
    Ok(Part::Picture { figure: Box::new(figure), list })
}

fn part(value: &Dynamic) -> Res<Part> {
    if Text::from_value(value).is_ok() || value.is_int() || value.is_float() {
        return Ok(Part::Text(plain(text_of(value))));
    }
    let Ok(map) = Map::from_value(value) else { return picture(value, Vec::new()) };
    let kinds = ["widget", "scores", "heading", "picture", "list", "text"];
    let kind = kinds.into_iter().find(|&kind| map.contains_key(kind));
    let fields = Options::new(map);
    let part = match kind {
        Some("widget") => return Ok(widget(&text_in(&fields, "widget")?, &fields)?),
        Some("scores") => return Ok(high_scores(value)?),
        Some("heading") => Part::Heading {
            text: text_in(&fields, "heading")?,
            colour: fields.or("colour", Colour::ORANGE)?,
        },
        Some("picture") => picture(&fields.or("picture", Dynamic::UNIT)?, rows_in(&fields)?)?,
        Some("list") => Part::List(rows_in(&fields)?),
        Some(_) => Part::Text(words_in(&fields)?),
        None => bail!("this map is no part of a page";
            "give it a heading, a text, a list or a picture, as in #{{text: \"Hello\"}}"),
    };
    fields.finish()?;
    Ok(part)
}

fn button(value: &Dynamic) -> Result<Button> {
    let pair = Vec::<String>::from_value(value).ok().and_then(|pair| pair.try_into().ok());
    let [key, label]: [String; 2] = pair.ok_or_else(|| {
        Error::new("a button is a key and a label").hint("write it as [\"enter\", \"Start\"]")
    })?;
    if !Event::is_key(&key) {
        return Err(choice::unknown("key", &key, Event::KEYS.iter().copied()));
    }
    Ok(Button { key, label: shorten(&label, 100) })
}

natives!(
    /// A game's screen that fits itself to a terminal, a phone or a large window. Return it from
    /// `view`.
    ///
    /// The parts go from the top down. Each is one of these, or () for nothing:
    /// - a string, or `#{text, colour, bold}`; or `#{heading, colour}`, in block capitals
    /// - a `menu`, a `line_editor`, a `timer`, or a `scores` event
    /// - `#{list}`, whose rows are strings or `#{text, value, colour, bold}`
    /// - a figure, which takes the room that is left; or `#{picture, list}`, for both together
    ///
    /// Each button is `[key, label]`, and a tap on it arrives as that key or letter. To see a page
    /// as a phone would, draw it with `#{size: [390, 700], touch: true}`.
    ///
    /// ```rhai
    /// let question = page(["Tea?", menu(["yes", "no"])], [["escape", "Quit"]]);
    /// assert_eq(draw(question).texts.map(|t| t.text), ["Tea?", "yes", "no", "Esc: Quit"]);
    /// ```
    fn page(parts: List, buttons: Option<Array>) -> Res<GamePage> {
        let buttons = buttons.unwrap_or_default();
        check_count(parts.len(), "part")?;
        check_count(buttons.len(), "button")?;
        let mut page = GamePage::default();
        for value in parts.iter().filter(|value| !value.is_unit()) {
            page.parts.push(part(value)?);
        }
        for (i, value) in buttons.iter().enumerate().filter(|(_, value)| !value.is_unit()) {
            page.buttons.push(button(value).map_err(|error| error.at(format_args!("button {i}")))?);
        }
        Ok(page)
    }

    /// Block capitals five units high, centred on `[x, y]` of a `screen`. Text too wide for it, or
    /// with letters beyond A to Z, is written in bold.
    ///
    /// ```rhai
    /// let fig = screen("");
    /// fig.add(banner("Round 1", [0, 10], "orange"));
    /// fig.save("round.png");
    /// ```
    fn banner(text: &Dynamic, at: Point, colour: Colour) -> Res<Figure> {
        let (text, mut figure) = (text_of(text), Figure::default());
        match Blocks::of(&text).filter(|blocks| blocks.width() <= WIDEST_BANNER) {
            Some(blocks) => {
                let to_corner = Point::new(-((blocks.width() / 2) as f64), 3.0);
                blocks.draw(&mut figure, at + to_corner, 1.0, colour);
            }
            None => {
                figure.text(at, shorten(&text, 40), Style::coloured(colour).bold().text_size(22.0));
            }
        }
        Ok(figure)
    }
);
