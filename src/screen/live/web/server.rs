//! Two routes, the page and its socket, both behind the host's token or the code for joining.
//!
//! Each connection has a thread of its own, so one that is slow or silent holds up no other.

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::request::Request;
use super::room::{Room, Ticket};
use super::socket;

/// How long a connection may be silent before its request is complete.
const READ_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a tab may take in nothing of a frame. If it is alive after all, it connects again.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// Connections that have yet to show the token. Beyond this, the oldest makes room.
const MOST_STRANGERS: usize = 64;
/// Accepting fails for as long as the process has no file to spare.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// All that the server shares with the rest of the program.
pub struct Link {
    pub token: String,
    pub join_code: String,
    pub room: Arc<Room>,
}

pub fn start(listener: TcpListener, link: Link) -> io::Result<()> {
    thread::Builder::new().spawn(move || accept_all(&listener, &Arc::new(link)))?;
    Ok(())
}

fn accept_all(listener: &TcpListener, link: &Arc<Link>) {
    let mut strangers: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in listener.incoming() {
        let Ok(stream) = stream else {
            thread::sleep(PAUSE_AFTER_FAILURE);
            continue;
        };
        strangers.retain(|stranger| stranger.strong_count() > 0);
        if strangers.len() >= MOST_STRANGERS
            && let Some(oldest) = strangers.pop_front().and_then(|oldest| oldest.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        let stranger = Arc::new(stream);
        strangers.push_back(Arc::downgrade(&stranger));
        let link = link.clone();
        // A connection that fails, or gets no thread, is closed. The page then tries again.
        let _ = thread::Builder::new().spawn(move || answer(stranger, &link));
    }
}

fn answer(stranger: Arc<TcpStream>, link: &Link) -> io::Result<()> {
    let mut stream = stranger.try_clone()?;
    // Without this, small frames wait for each other and a drag stutters.
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    let mut reader = BufReader::new(&stream);
    let Some(request) = Request::read(&mut reader)? else {
        return refuse(&stream, "400 Bad Request");
    };
    let is_host = request.is_welcome("token", &link.token);
    if !is_host && !request.is_welcome("join", &link.join_code) {
        return refuse(&stream, "403 Forbidden");
    }
    // A guest counts as a stranger until it has a seat, so that guests cannot use up the threads.
    let stranger = Some(stranger).filter(|_| !is_host);
    match (request.method.as_str(), request.path.as_str()) {
        ("GET", "/") => send_page(&stream),
        ("GET", "/socket") => {
            let Some(key) = request.websocket_key() else {
                return refuse(&stream, "400 Bad Request");
            };
            let read_ahead = reader.buffer().to_vec();
            stream.write_all(handshake(key).as_bytes())?;
            // A player may think for as long as they like.
            stream.set_read_timeout(None)?;
            let ticket = (!is_host).then(|| Ticket {
                tab: request.parameter("tab").into(),
                device: request.parameter("device").into(),
            });
            match link.room.admit(ticket, stream.try_clone()?) {
                Ok(visit) => {
                    drop(stranger);
                    socket::converse(&stream, read_ahead, &visit)
                }
                Err(reason) => socket::turn_away(&stream, reason),
            }
        }
        ("GET", _) => refuse(&stream, "404 Not Found"),
        _ => refuse(&stream, "405 Method Not Allowed"),
    }
}

/// Each of the `headers` ends its own line.
fn respond(mut stream: &TcpStream, status: &str, headers: &str, body: &str) -> io::Result<()> {
    let length = body.len();
    let response = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    );
    stream.write_all(response.as_bytes())
}

fn refuse(stream: &TcpStream, status: &str) -> io::Result<()> {
    let advice = "Open the whole address that algoslate printed.";
    respond(stream, status, "Content-Type: text/plain; charset=utf-8\r\n", advice)
}

fn send_page(stream: &TcpStream) -> io::Result<()> {
    let nonce = format!("{:032x}", rand::random::<u128>());
    let headers = format!(
        "Content-Type: text/html; charset=utf-8\r\n\
         Content-Security-Policy: default-src 'none'; script-src 'nonce-{nonce}'; \
         style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'\r\n\
         Referrer-Policy: no-referrer\r\n\
         Cache-Control: no-store\r\n"
    );
    respond(stream, "200 OK", &headers, &super::html(&nonce))
}

/// The answer that opens a WebSocket, as RFC 6455 lays it down.
fn handshake(key: &str) -> String {
    const SALT: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    let digest = sha1_smol::Sha1::from(format!("{key}{SALT}")).digest();
    format!(
        "HTTP/1.1 101 Switching Protocols\r\n\
         Connection: Upgrade\r\n\
         Upgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        BASE64_STANDARD.encode(digest.bytes())
    )
}
