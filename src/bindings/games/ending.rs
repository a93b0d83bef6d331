//! A game's last state as one number, by which a replay knows that it got there too.

use crc32fast::Hasher;

use crate::values::object::{as_object, type_name};
use crate::values::prelude::*;

/// The same for equal states, in any process and at any width of terminal.
pub fn checksum(state: &Dynamic) -> u32 {
    let mut hasher = Hasher::new();
    add(state, &mut hasher);
    hasher.finalize()
}

fn add(value: &Dynamic, hasher: &mut Hasher) {
    hasher.update(type_name(value).as_bytes());
    if let Ok(items) = value.as_array_ref() {
        hasher.update(&(items.len() as u64).to_le_bytes());
        for item in items.iter() {
            add(item, hasher);
        }
    } else if let Ok(entries) = value.as_map_ref() {
        for (key, item) in entries.iter() {
            hasher.update(key.as_bytes());
            add(item, hasher);
        }
    } else if let Some(object) = as_object(value) {
        hasher.update(object.summarised().as_bytes());
    } else if !value.is_fnptr() {
        hasher.update(value.flatten_clone().to_string().as_bytes());
    }
}
