use serde::{Deserialize, Serialize};

use super::controls;
use super::scores::Score;
use crate::figure::Scene;
use crate::support::Point;

/// The number of a device that has joined, from 0 in the order of joining.
pub type Seat = u16;

/// An event, and the seat that it comes from. The host's own screen and the clock have none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    #[serde(flatten)]
    pub event: Event,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
}

impl From<Event> for Input {
    fn from(event: Event) -> Self {
        Self { event, seat: None }
    }
}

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
    /// Letters that a keyboard is still putting together. They come as text once they are final.
    Compose {
        draft: String,
    },
    /// The field is not `key`, so that a test for a press is never true of a release.
    Release {
        released: String,
    },
    /// A click or a tap on a menu's choice.
    Tap {
        item: String,
    },
    /// The fingers, or the mouse button, now down. `item` is the id of what lies under the first.
    Touch {
        touches: Vec<Touch>,
        #[serde(default)]
        item: Option<String>,
        /// The same fingers from the picture's top left, which hold still while its view moves.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pixels: Vec<[f64; 2]>,
    },
    /// The wheel is turned over a place, by notches that count up towards the user.
    Wheel {
        x: f64,
        y: f64,
        notches: f64,
    },
    Tick {
        dt: f64,
    },
    Resize {
        cols: u16,
        rows: u16,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        browser: Option<Browser>,
    },
    /// A device takes its seat, or comes back to it.
    Join,
    Leave,
    Reload,
    /// The answer to saving a score: the table, best first, and the new score's place in it.
    Scores {
        scores: Vec<Score>,
        #[serde(default)]
        rank: Option<usize>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unsaved: bool,
    },
}

/// The pixels that a browser has for the game, and whether it is worked by fingers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Browser {
    pub width: u16,
    pub height: u16,
    #[serde(default)]
    pub touch: bool,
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
        let item = fingers.first().and_then(|first| scene.item_at(pixel(first)));
        let item = item.filter(|&id| id != controls::TYPING).map(Into::into);
        let pixels = fingers.iter().map(|finger| [finger.x, finger.y]).collect();
        Self::Touch { touches: fingers.iter().filter_map(in_figure).collect(), item, pixels }
    }

    /// The wheel over one of a scene's pixels, as the figure sees it.
    pub fn wheeling(scene: &Scene, pixel: Point, notches: f64) -> Option<Self> {
        let Point { x, y } = scene.transform.to_figure(pixel);
        (x.is_finite() && y.is_finite()).then_some(Self::Wheel { x, y, notches })
    }
}
