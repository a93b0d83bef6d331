//! Who is connected, and what each has said: all that the server's threads share with a game.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::frames::Frames;
use crate::game::{Event, Input, Seat};

/// Events that may wait for a busy game, from the host or from one seat. Later ones are dropped.
const MOST_WAITING: usize = 4096;
/// A phone that lost the network leaves a dead connection behind. Beyond this, the oldest goes.
const MOST_CONNECTIONS_TO_A_SEAT: usize = 3;
/// In bytes. A shorter name for a tab or a device could be guessed.
const SHORTEST_KEY: usize = 16;

/// The secret names that a guest's browser has made up for itself.
#[derive(Default)]
pub struct Ticket {
    /// Lasts through a reload.
    pub tab: String,
    /// Lasts when the tab is closed, and is the same in all tabs.
    pub device: String,
}

/// The host's screen, or a seat.
#[derive(Default)]
struct Place {
    ticket: Ticket,
    frames: Arc<Frames>,
    connections: Vec<Arc<TcpStream>>,
    inbox: VecDeque<Event>,
    /// The fingers of the latest touch, and whether it only moved them.
    fingers: Vec<i64>,
    has_only_moved: bool,
    /// The latest resize, which a game that starts later needs too.
    size: Option<Event>,
    is_size_new: bool,
    /// Whether the game takes someone to be here. `None` until it has heard of the seat.
    seems_present: Option<bool>,
}

#[derive(Default)]
struct Places {
    host: Place,
    seats: Vec<Place>,
    /// How many seats the game has.
    limit: usize,
    /// Places are heard in turn, so that a talkative one delays the others by one event at most.
    last_heard: usize,
}

#[derive(Default)]
pub struct Room {
    places: Mutex<Places>,
    changed: Condvar,
}

/// One connection's stay at a place.
pub struct Visit<'a> {
    room: &'a Room,
    connection: Arc<TcpStream>,
    pub seat: Option<Seat>,
    pub frames: Arc<Frames>,
}

impl Room {
    /// Only the host comes without a ticket. A refusal is in words for the guest.
    pub fn admit(
        &self,
        ticket: Option<Ticket>,
        connection: TcpStream,
    ) -> Result<Visit<'_>, &'static str> {
        let mut places = self.lock();
        let seat = ticket.map(|ticket| places.seat_for(ticket)).transpose()?;
        let place = places.at(seat);
        if seat.is_some() && place.connections.len() == MOST_CONNECTIONS_TO_A_SEAT {
            let _ = place.connections.remove(0).shutdown(Shutdown::Both);
        }
        let connection = Arc::new(connection);
        place.connections.push(connection.clone());
        self.changed.notify_all();
        Ok(Visit { room: self, connection, seat, frames: place.frames.clone() })
    }

    pub fn frames(&self, seat: Option<Seat>) -> Arc<Frames> {
        self.lock().at(seat).frames.clone()
    }

    /// The host's, and every seat's.
    pub fn all_frames(&self) -> Vec<Arc<Frames>> {
        let places = self.lock();
        places.seats.iter().chain([&places.host]).map(|place| place.frames.clone()).collect()
    }

    /// Readies the room for a game that knows nobody, and has no seats yet.
    pub fn begin_game(&self) {
        let Places { host, seats, .. } = &mut *self.lock();
        for place in seats.iter_mut().chain([host]) {
            // What was typed before the game began was not meant for it.
            place.inbox.clear();
            place.is_size_new = true;
            place.seems_present = None;
        }
    }

    pub fn set_limit(&self, seats: usize) {
        self.lock().limit = seats;
    }

    pub fn next_input(&self, wait: Duration) -> Option<Input> {
        let mut input = None;
        let is_silent = |places: &mut Places| {
            input = places.next_input();
            input.is_none()
        };
        drop(self.changed.wait_timeout_while(self.lock(), wait, is_silent));
        input
    }

    fn lock(&self) -> MutexGuard<'_, Places> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Places {
    fn at(&mut self, seat: Option<Seat>) -> &mut Place {
        seat.map_or(&mut self.host, |seat| &mut self.seats[usize::from(seat)])
    }

    fn seat_for(&mut self, ticket: Ticket) -> Result<Seat, &'static str> {
        if ticket.tab.len().min(ticket.device.len()) < SHORTEST_KEY {
            return Err("Open the link for joining in a browser.");
        }
        let is_own = |place: &Place| place.ticket.tab == ticket.tab;
        let was_left =
            |place: &Place| place.ticket.device == ticket.device && place.connections.is_empty();
        let known = self.seats.iter().position(is_own).or(self.seats.iter().position(was_left));
        let seat = known.unwrap_or(self.seats.len());
        match self.limit {
            0 if known.is_none() => return Err("No game is taking players just now."),
            limit @ 1.. if seat >= limit => return Err("The game is full: every seat is taken."),
            _ => {}
        }
        if known.is_none() {
            self.seats.push(Place::default());
        }
        self.seats[seat].ticket = ticket;
        Ok(seat as Seat)
    }

    fn next_input(&mut self) -> Option<Input> {
        let seats = self.seats.len().min(self.limit);
        // Seats join in their order, so that a game can keep them in an array.
        if let Some(seat) = self.seats[..seats].iter().position(|at| at.seems_present.is_none()) {
            self.seats[seat].seems_present = Some(true);
            return Some(Input { event: Event::Join, seat: Some(seat as Seat) });
        }
        for _ in 0..=seats {
            self.last_heard = (self.last_heard + 1) % (seats + 1);
            let seat = (self.last_heard < seats).then_some(self.last_heard as Seat);
            if let Some(event) = self.at(seat).next_event() {
                return Some(Input { event, seat });
            }
        }
        None
    }
}

impl Place {
    /// A finger's newer place replaces one that still waits, so that a busy game never trails a
    /// drag. Where each finger went down is kept.
    fn drop_outdated_move(&mut self, newer: &Event) {
        let Event::Touch { touches, .. } = newer else { return };
        let fingers: Vec<i64> = touches.iter().map(|touch| touch.id).collect();
        let only_moves = fingers == self.fingers;
        let touch_waits = matches!(self.inbox.back(), Some(Event::Touch { .. }));
        if only_moves && self.has_only_moved && touch_waits {
            self.inbox.pop_back();
        }
        (self.fingers, self.has_only_moved) = (fingers, only_moves);
    }

    fn next_event(&mut self) -> Option<Event> {
        let is_present = !self.connections.is_empty() || !self.inbox.is_empty();
        if self.seems_present == Some(!is_present) {
            self.seems_present = Some(is_present);
            return Some(if is_present { Event::Join } else { Event::Leave });
        }
        if is_present && std::mem::take(&mut self.is_size_new) && self.size.is_some() {
            return self.size.clone();
        }
        self.inbox.pop_front()
    }
}

impl Visit<'_> {
    pub fn send(&self, event: Event) {
        let mut places = self.room.lock();
        let place = places.at(self.seat);
        if let Event::Resize { .. } = event {
            (place.size, place.is_size_new) = (Some(event), true);
        } else if place.inbox.len() < MOST_WAITING {
            if self.seat.is_some() {
                place.drop_outdated_move(&event);
            }
            place.inbox.push_back(event);
        }
        self.room.changed.notify_all();
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let mut places = self.room.lock();
        places.at(self.seat).connections.retain(|other| !Arc::ptr_eq(other, &self.connection));
        self.room.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Touch;

    fn fingers_at(places: &[f64]) -> Event {
        let touches = (0..).zip(places).map(|(id, &x)| Touch { id, x, y: 0.0 }).collect();
        Event::Touch { touches, item: None, pixels: Vec::new() }
    }

    #[test]
    fn a_waiting_drag_keeps_only_its_ends() {
        let mut place = Place::default();
        let sent: [&[f64]; 8] =
            [&[1.0], &[2.0], &[3.0], &[3.0, 9.0], &[4.0, 8.0], &[5.0, 7.0], &[], &[6.0]];
        for event in sent.map(fingers_at) {
            place.drop_outdated_move(&event);
            place.inbox.push_back(event);
        }
        assert_eq!(place.inbox, [0, 2, 3, 5, 6, 7].map(|kept| fingers_at(sent[kept])));
    }
}
