//! The head of an HTTP request, and whether it comes from our own page.

use std::io::{self, BufRead, Read};
use std::net::SocketAddr;

/// In bytes. A browser sends the cookies of every other server on this computer too.
const LONGEST_HEAD: u64 = 64 * 1024;
const MOST_HEADERS: usize = 100;

pub struct Request {
    pub method: String,
    pub path: String,
    query: String,
    headers: Vec<(String, String)>,
}

impl Request {
    /// Reads up to the empty line, and no further. `None` is a head that is malformed or too long.
    pub fn read(stream: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut stream = stream.take(LONGEST_HEAD);
        let mut head = Vec::new();
        while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
            if stream.read_until(b'\n', &mut head)? == 0 {
                return Ok(None);
            }
        }
        Ok(Self::parse(&head))
    }

    fn parse(head: &[u8]) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(head).ok()?.is_partial() {
            return None;
        }
        let target = request.path?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let owned = |header: &httparse::Header| {
            (header.name.into(), String::from_utf8_lossy(header.value).into())
        };
        Some(Self {
            method: request.method?.into(),
            path: path.into(),
            query: query.into(),
            headers: request.headers.iter().map(owned).collect(),
        })
    }

    fn header(&self, name: &str) -> Option<&str> {
        let (_, value) = self.headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// Empty if there is none.
    pub fn parameter(&self, name: &str) -> &str {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|&(given, _)| given == name).map_or("", |(_, value)| value)
    }

    /// Whether it is from our own page, and has the secret as this parameter.
    pub fn is_welcome(&self, name: &str, secret: &str) -> bool {
        let given = self.parameter(name);
        let host = self.header("host").unwrap_or_default();
        let is_own_origin =
            self.header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        equal_in_constant_time(given, secret) && is_address(host) && is_own_origin
    }

    /// The key of a request that asks for a WebSocket in due form.
    pub fn websocket_key(&self) -> Option<&str> {
        let lists = |header: &str, word: &str| {
            let mut words = self.header(header).unwrap_or_default().split(',');
            words.any(|listed| listed.trim().eq_ignore_ascii_case(word))
        };
        let is_upgrade = lists("connection", "upgrade")
            && lists("upgrade", "websocket")
            && lists("sec-websocket-version", "13");
        self.header("sec-websocket-key").filter(|_| is_upgrade)
    }
}

fn equal_in_constant_time(a: &str, b: &str) -> bool {
    let differences = a.bytes().zip(b.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
    a.len() == b.len() && differences == 0
}

/// Any name but `localhost` could be a foreign site's, pointed at this computer.
fn is_address(host: &str) -> bool {
    let with_and_without_port = [host.into(), format!("{host}:80")];
    with_and_without_port
        .iter()
        .any(|host| host.replace("localhost:", "127.0.0.1:").parse::<SocketAddr>().is_ok())
}
