//! Items of a figure that a screen treats as buttons, by their ids.

use super::Event;

/// The place to tap for a phone's keyboard.
pub const TYPING: &str = "typing";
/// `key enter` acts as that key, and `key n` as that letter.
pub const KEY: &str = "key ";
/// One of a menu's choices.
pub const CHOICE: &str = "choice ";

/// What a tap on an item does, if it is a button.
pub fn event_of(id: &str) -> Option<Event> {
    if id.starts_with(CHOICE) {
        return Some(Event::Tap { item: id.into() });
    }
    let key = id.strip_prefix(KEY).filter(|key| Event::is_key(key))?;
    Some(match Event::KEYS.contains(&key) {
        true => Event::Key { key: key.into(), ctrl: false, alt: false, shift: false },
        false => Event::Text { text: key.into() },
    })
}
