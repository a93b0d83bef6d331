//! What the page is sent: a line of JSON that says how to show a picture, and then the picture.

use serde_json::{Value, json};

use crate::figure::{Figure, Mark, Scene, TextMark};
use crate::game::{controls, page};
use crate::render;
use crate::support::{Rect, Result};

/// A figure to look at.
pub fn of_figure(scene: &Scene) -> Result<String> {
    Ok(joined(&json!({"kind": "figure"}), &render::svg(scene, 1.0)?))
}

/// A game's screen. Only the host's has the `invitation`.
pub fn of_game(figure: &Figure, scene: &Scene, invitation: Option<&Value>) -> Result<String> {
    let mut buttons = Vec::new();
    let mut typing = None;
    for (id, area) in &scene.targets {
        if let Some(event) = controls::event_of(id) {
            let label = words_seen(*area, scene);
            buttons.push(json!({"label": label, "event": event, "box": shares(*area, scene)}));
        } else if &**id == controls::TYPING {
            typing = Some(shares(*area, scene));
        }
    }
    let kind = if page::is_page(figure) { "page" } else { "game" };
    let head =
        json!({"kind": kind, "buttons": buttons, "typing": typing, "invitation": invitation});
    Ok(joined(&head, &render::svg(scene, 1.0)?))
}

/// A game's last frame, once it takes no more events.
pub fn ended(last: &str) -> String {
    let picture = last.split_once('\n').unwrap_or_default().1;
    joined(&json!({"kind": "ended", "notice": "The game has ended."}), picture)
}

/// Words in place of a picture.
pub fn refusal(notice: &str) -> String {
    joined(&json!({"kind": "refusal", "notice": notice}), "")
}

/// The texts in an area, but for any that a block has been painted over.
fn words_seen(within: Rect, scene: &Scene) -> String {
    let mut seen: Vec<&TextMark> = Vec::new();
    for mark in &scene.marks {
        if let Mark::Text(text) = mark
            && within.contains(text.area.centre())
        {
            seen.push(text);
        } else if let Mark::Block { area, paint } = mark
            && paint.opacity >= 1.0
        {
            seen.retain(|text| !area.contains(text.area.centre()));
        }
    }
    seen.iter().map(|text| text.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn joined(head: &Value, picture: &str) -> String {
    format!("{head}\n{picture}")
}

/// Left, top, width and height, as shares of the scene's.
fn shares(area: Rect, scene: &Scene) -> [f64; 4] {
    let (size, whole) = (area.size(), scene.size);
    [area.min.x / whole.x, area.min.y / whole.y, size.x / whole.x, size.y / whole.y]
}
