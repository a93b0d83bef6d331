//! Whose screen to draw next. Whoever has just acted comes first, and the rest follow at leisure.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Event, Input, Seat};

/// The least time between two frames that show only what others, or the clock, have done.
const HOST_INTERVAL: Duration = Duration::from_millis(30);
const SEAT_INTERVAL: Duration = Duration::from_millis(80);
/// No screen shows frames faster than this, so a seat that floods gets no more of them.
const SEAT_ANSWER_INTERVAL: Duration = Duration::from_millis(16);

#[derive(Default)]
struct Viewer {
    /// From when its oldest event without a frame could have had one.
    acted: Option<Duration>,
    is_stale: bool,
    next_answer: Duration,
    next_refresh: Duration,
}

/// The host's screen, and each seat that has a device at it.
pub struct Viewers(BTreeMap<Option<Seat>, Viewer>);

impl Viewers {
    pub fn new(now: Duration) -> Self {
        Self([(None, Viewer { acted: Some(now), ..Viewer::default() })].into())
    }

    pub fn note(&mut self, input: &Input, now: Duration) {
        for viewer in self.0.values_mut() {
            viewer.is_stale = true;
        }
        if input.event == Event::Leave {
            self.0.remove(&input.seat);
        } else {
            let viewer = self.0.entry(input.seat).or_default();
            viewer.acted.get_or_insert(now.max(viewer.next_answer));
        }
    }

    pub fn shown(&mut self, seat: Option<Seat>, now: Duration) {
        let (next_answer, next_refresh) = match seat {
            Some(_) => (now + SEAT_ANSWER_INTERVAL, now + SEAT_INTERVAL),
            None => (now, now + HOST_INTERVAL),
        };
        self.0.insert(seat, Viewer { acted: None, is_stale: false, next_answer, next_refresh });
    }

    /// When the next frame for someone who has acted is due, and whose it is.
    pub fn to_answer(&self) -> Option<(Duration, Option<Seat>)> {
        self.0.iter().filter_map(|(&seat, viewer)| Some((viewer.acted?, seat))).min()
    }

    /// When the next frame for an onlooker is due, and whose it is.
    pub fn to_refresh(&self) -> Option<(Duration, Option<Seat>)> {
        let onlookers =
            self.0.iter().filter(|(_, viewer)| viewer.is_stale && viewer.acted.is_none());
        onlookers.map(|(&seat, viewer)| (viewer.next_refresh, seat)).min()
    }
}
