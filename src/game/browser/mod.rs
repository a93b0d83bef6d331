//! What passes between a game and `page.js`, whether a server or an exported page carries it.

pub mod frame;
pub mod message;

use super::Event;
use super::live::Needs;
use crate::figure::Scene;
use crate::support::Point;

/// An event from a page that shows this scene, as the game is to get it, if at all.
pub fn for_game(event: Event, scene: &Scene, needs: Needs) -> Option<Event> {
    match event {
        Event::Touch { touches, .. } => Some(Event::touching(scene, &touches)),
        Event::Wheel { x, y, notches } => Event::wheeling(scene, Point::new(x, y), notches),
        Event::Tap { item } if scene.targets.iter().all(|(id, _)| **id != item) => None,
        Event::Release { .. } if !needs.releases => None,
        other => Some(other),
    }
}
