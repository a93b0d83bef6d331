use serde::{Deserialize, Serialize};

use super::scores::Score;
use crate::figure::Scene;
use crate::support::Point;

/// All that a game can learn of the world. Scripts and recordings see these same fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum Event {
    Key {
        key: String,
        #[serde(default)]
        ctrl: bool,
        #[serde(default)]
        alt: bool,
        #[serde(default)]
        shift: bool,
    },
    Text {
        text: String,
    },
    /// The fingers, or the mouse button, now down. `item` is the id of what lies under the first.
    Touch {
        touches: Vec<Touch>,
        #[serde(default)]
        item: Option<String>,
    },
    Tick {
        dt: f64,
    },
    Resize {
        cols: u16,
        rows: u16,
    },
    Reload,
    /// The answer to saving a score: the table, best first, and the new score's place in it.
    Scores {
        scores: Vec<Score>,
        #[serde(default)]
        rank: Option<usize>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Touch {
    pub id: i64,
    pub x: f64,
    pub y: f64,
}

impl Event {
    pub const KEYS: &[&str] = &[
        "enter",
        "escape",
        "tab",
        "backspace",
        "delete",
        "left",
        "right",
        "up",
        "down",
        "home",
        "end",
        "pageup",
        "pagedown",
    ];

    /// One of [`Self::KEYS`], or a letter that goes with Ctrl or Alt.
    pub fn is_key(name: &str) -> bool {
        Self::KEYS.contains(&name) || name.chars().count() == 1 && !name.contains(char::is_control)
    }

    /// Fingers given in a scene's pixels, as the figure sees them.
    pub fn touching(scene: &Scene, fingers: &[Touch]) -> Self {
        let pixel = |finger: &Touch| Point::new(finger.x, finger.y);
        let in_figure = |finger: &Touch| {
            let Point { x, y } = scene.transform.to_figure(pixel(finger));
            (x.is_finite() && y.is_finite()).then_some(Touch { id: finger.id, x, y })
        };
        let item = fingers.first().and_then(|first| scene.item_at(pixel(first))).map(Into::into);
        Self::Touch { touches: fingers.iter().filter_map(in_figure).collect(), item }
    }
}
