//! What the page may say. It can only do what a person at a screen could.

use super::super::Event;

const MOST_FINGERS: usize = 10;
/// In the scene's pixels. A drag may leave the picture, but not by more than this.
const FARTHEST: f64 = 1e5;

pub fn parse(message: &str) -> Option<Event> {
    let event = serde_json::from_str(message).ok()?;
    let is_allowed = match &event {
        Event::Key { key, .. } => Event::is_key(key),
        Event::Text { text } => !text.is_empty() && !text.contains(char::is_control),
        Event::Touch { touches, .. } => {
            touches.len() <= MOST_FINGERS
                && touches.iter().all(|touch| touch.x.abs().max(touch.y.abs()) < FARTHEST)
        }
        Event::Resize { .. } => true,
        Event::Tick { .. } | Event::Reload | Event::Scores { .. } => false,
    };
    is_allowed.then_some(event)
}
