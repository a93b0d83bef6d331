//! One tab's WebSocket: frames go out on one thread while events come in on another.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, PoisonError};
use std::thread;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::frames::Frames;
use super::message;
use super::server::Link;
use crate::game::Event;

/// In bytes. A longer message from the page closes its socket.
const LONGEST_MESSAGE: usize = 4096;

/// Runs until the tab goes away. `read_ahead` is what came in with the request, after its end.
pub fn converse(stream: &TcpStream, read_ahead: Vec<u8>, link: &Link) -> io::Result<()> {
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
            send_frames(outgoing, &link.frames, &is_closed);
            stream.shutdown(Shutdown::Both)
        })?;
        receive_events(incoming, &link.events);
        link.frames.close(&is_closed);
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

fn receive_events(mut socket: WebSocket<&SharedStream>, events: &SyncSender<Event>) {
    let mut is_touching = false;
    while let Ok(received) = socket.read() {
        let Some(event) = received.to_text().ok().and_then(message::parse) else { continue };
        if let Event::Touch { touches, .. } = &event {
            is_touching = !touches.is_empty();
        }
        let _ = events.try_send(event);
    }
    // A tab that goes away in mid-drag must not leave its finger down.
    if is_touching {
        let _ = events.try_send(Event::Touch { touches: Vec::new(), item: None });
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
