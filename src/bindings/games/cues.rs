//! The events that a script test writes.

use unicode_segmentation::UnicodeSegmentation;

use crate::game::scripted::Cue;
use crate::game::{Event, Input, Seat};
use crate::support::{Error, Result, choice, stop};
use crate::values::prelude::*;

pub fn read(items: &[Dynamic]) -> Result<Vec<Cue>> {
    let mut cues = Vec::new();
    for (i, item) in items.iter().enumerate() {
        add(item, &mut cues).map_err(|error| error.at(format_args!("event {i}")))?;
    }
    Ok(cues)
}

fn add(item: &Dynamic, cues: &mut Vec<Cue>) -> Result<()> {
    if let Ok(seconds @ 0.0..=1e6) = f64::from_value(item) {
        cues.push(Cue::Wait(seconds));
    } else if let Ok(text) = Text::from_value(item) {
        add_typing(&text, None, cues)?;
    } else if let Ok(map) = Map::from_value(item)
        && map.contains_key("keys")
    {
        let fields = Options::new(map);
        let keys: String = fields.or("keys", String::new())?;
        let seat = fields.within("seat", 0..=usize::from(Seat::MAX))?;
        fields.finish()?;
        add_typing(&keys, seat.map(|seat| seat as Seat), cues)?;
    } else if item.is_map() {
        let event = rhai::serde::from_dynamic(&crate::vm::sharing::detached(item.clone()))
            .map_err(|error| Error::new(error.to_string()));
        cues.push(Cue::Input(event.map_err(|error| error.hint("docs/games.md lists the events"))?));
    } else {
        return Err(expected("an event's map, seconds to wait, or a string to type", item));
    }
    Ok(())
}

fn add_typing(mut rest: &str, seat: Option<Seat>, cues: &mut Vec<Cue>) -> Result<()> {
    while let Some(letter) = rest.graphemes(true).next() {
        stop::check()?;
        let named = rest.strip_prefix('<').and_then(|rest| Some(rest.split_once('>')?.0));
        let event = named.map_or_else(|| Ok(Event::Text { text: letter.into() }), key)?;
        cues.push(Cue::Input(Input { event, seat }));
        rest = &rest[named.map_or(letter.len(), |name| name.len() + 2)..];
    }
    Ok(())
}

fn key(written: &str) -> Result<Event> {
    let name = ["ctrl-", "alt-", "shift-"]
        .iter()
        .fold(written, |name, held| name.trim_start_matches(held));
    if !Event::KEYS.contains(&name) && (name == written || name.chars().count() != 1) {
        return Err(choice::unknown("key", name, Event::KEYS.iter().copied()));
    }
    let held = |modifier| written.contains(modifier);
    Ok(Event::Key {
        key: name.into(),
        ctrl: held("ctrl-"),
        alt: held("alt-"),
        shift: held("shift-"),
    })
}
