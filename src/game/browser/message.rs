//! What the page may say. It can only do what a person at a screen could, so that a game which
//! copes with people copes with any message.

use std::ops::RangeInclusive;

use crate::game::{Event, Touch};

const MOST_FINGERS: usize = 10;
/// In the scene's pixels. A drag may leave the picture, but not by more than this.
const FARTHEST: f64 = 1e5;
/// In columns or rows. A hidden tab reports none, and no screen has more than this.
const SIDES: RangeInclusive<u16> = 1..=1000;
/// In pixels.
const BROWSER_SIDES: RangeInclusive<u16> = 100..=10_000;
/// In bytes. The page sends what is typed a letter at a time, and a draft is a word or two.
const LONGEST_TEXT: usize = 256;

/// The event that a message stands for, or `None` for one that is to be ignored.
pub fn parse(message: &str) -> Option<Event> {
    let mut event = serde_json::from_str(message).ok()?;
    let is_allowed = match &mut event {
        Event::Key { key, .. } | Event::Release { released: key } => Event::is_key(key),
        Event::Text { text } => !text.is_empty() && could_be_typed(text),
        Event::Compose { draft } => could_be_typed(draft),
        // The screen checks that it shows such a thing.
        Event::Tap { .. } => true,
        Event::Touch { touches, .. } => could_be_fingers(touches),
        Event::Wheel { x, y, notches } => x.abs().max(y.abs()).max(notches.abs()) < FARTHEST,
        Event::Resize { cols, rows, browser } => {
            for side in [cols, rows] {
                *side = (*side).clamp(*SIDES.start(), *SIDES.end());
            }
            for side in browser.iter_mut().flat_map(|size| [&mut size.width, &mut size.height]) {
                *side = (*side).clamp(*BROWSER_SIDES.start(), *BROWSER_SIDES.end());
            }
            true
        }
        Event::Tick { .. } | Event::Join | Event::Leave | Event::Reload | Event::Scores { .. } => {
            false
        }
    };
    is_allowed.then_some(event)
}

fn could_be_typed(text: &str) -> bool {
    text.len() <= LONGEST_TEXT && !text.contains(char::is_control)
}

fn could_be_fingers(touches: &[Touch]) -> bool {
    let is_near = |touch: &Touch| touch.x.abs().max(touch.y.abs()) < FARTHEST;
    let is_repeated = |i: usize| touches[..i].iter().any(|earlier| earlier.id == touches[i].id);
    touches.len() <= MOST_FINGERS
        && touches.iter().all(is_near)
        && !(0..touches.len()).any(is_repeated)
}
