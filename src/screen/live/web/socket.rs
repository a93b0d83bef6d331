//! One tab's WebSocket: frames go out on one thread while events come in on another.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::frames::Frames;
use super::room::Visit;
use crate::game::Event;
use crate::game::browser::{frame, message};

/// In bytes. A longer message from the page closes its socket.
const LONGEST_MESSAGE: usize = 4096;
/// A seat's messages are read no faster than two fingers can send them, after a first burst. A
/// flood then waits in its sender's own connection.
const SEAT_INTERVAL: Duration = Duration::from_millis(4);
const SEAT_BURST: u32 = 64;

pub fn turn_away(stream: &TcpStream, reason: &str) -> io::Result<()> {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    socket.send(Message::text(frame::refusal(reason))).map_err(io::Error::other)?;
    // Closing with a message unread would reset the connection, and could lose the reason.
    stream.set_read_timeout(Some(Duration::from_secs(1)))?;
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(LONGEST_MESSAGE as u64), &mut io::sink()).map(drop)
}

/// Runs until the tab goes away. `read_ahead` is what came in with the request, after its end.
pub fn converse(stream: &TcpStream, read_ahead: Vec<u8>, visit: &Visit) -> io::Result<()> {
    let config = WebSocketConfig::default()
        .read_buffer_size(LONGEST_MESSAGE)
        .max_message_size(Some(LONGEST_MESSAGE))
        .max_frame_size(Some(LONGEST_MESSAGE));
    let shared = SharedStream { stream, writing: Mutex::new(()) };
    let incoming = WebSocket::from_partially_read(&shared, read_ahead, Role::Server, Some(config));
    let outgoing = WebSocket::from_raw_socket(&shared, Role::Server, Some(config));
    let is_closed = AtomicBool::new(false);
    thread::scope(|scope| {
        // Whichever direction ends first shuts the stream, and so ends the other.
        thread::Builder::new().spawn_scoped(scope, || {
            send_frames(outgoing, &visit.frames, &is_closed);
            stream.shutdown(Shutdown::Both)
        })?;
        receive_events(incoming, visit);
        visit.frames.close(&is_closed);
        stream.shutdown(Shutdown::Both)
    })
}

fn send_frames(mut socket: WebSocket<&SharedStream>, frames: &Frames, is_closed: &AtomicBool) {
    let mut shown = None;
    while let Some(frame) = frames.next(shown.as_ref(), is_closed) {
        if socket.send(Message::Text(frame.clone())).is_err() {
            return;
        }
        shown = Some(frame);
    }
}

fn receive_events(mut socket: WebSocket<&SharedStream>, visit: &Visit) {
    let mut is_touching = false;
    let mut paid_until = Instant::now();
    while let Ok(received) = socket.read() {
        if visit.seat.is_some() {
            paid_until = paid_until.max(Instant::now()) + SEAT_INTERVAL;
            let debt = paid_until.saturating_duration_since(Instant::now());
            thread::sleep(debt.saturating_sub(SEAT_INTERVAL * SEAT_BURST));
        }
        let Some(event) = received.to_text().ok().and_then(message::parse) else { continue };
        if let Event::Touch { touches, .. } = &event {
            is_touching = !touches.is_empty();
        }
        visit.send(event);
    }
    // A tab that goes away in mid-drag must not leave its finger down.
    if is_touching {
        visit.send(Event::Touch { touches: Vec::new(), item: None, pixels: Vec::new() });
    }
}

/// Both threads write, since the one that reads answers pings. Each write goes out whole, so an
/// answer never lands in the middle of a frame.
struct SharedStream<'a> {
    stream: &'a TcpStream,
    writing: Mutex<()>,
}

impl Read for &SharedStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut stream = self.stream;
        stream.read(buffer)
    }
}

impl Write for &SharedStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stream = self.stream;
        if let Err(error) = stream.write_all(bytes) {
            // Nothing may follow half a frame.
            let _ = stream.shutdown(Shutdown::Both);
            return Err(error);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
