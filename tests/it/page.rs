//! The server behind `--web`, with a client that no page would be. See also tests/browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use crate::common::Desk;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Shows all that was typed, and how many fingers are down.
const ECHO: &str = r#"play(#{
    init: || ["", 0],
    update: |s, e| [s[0] + (e.text ?? ""), e.touches?.len() ?? s[1]],
    view: |s| [[`typed ${s[0]}.`, `${s[1]} down`]],
})"#;

struct Server {
    child: Child,
    host: String,
    query: String,
    notices: Receiver<String>,
}

struct Tab(WebSocket<TcpStream>);

impl Server {
    fn start(desk: &Desk, args: &[&str]) -> Self {
        let mut command = desk.command(&[&["--web"], args].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let line = lines.next().unwrap();
        let (host, query) = line.strip_prefix("Open http://").unwrap().split_once("/?").unwrap();
        let (sender, notices) = channel();
        std::thread::spawn(move || {
            for line in lines {
                eprintln!("{line}");
                let _ = sender.send(line);
            }
        });
        Self { child, host: host.into(), query: query.into(), notices }
    }

    /// The rest of the next line of standard error that has this in it.
    fn notice_after(&self, start: &str) -> String {
        loop {
            if let Some((_, rest)) = self.notices.recv_timeout(PATIENCE).unwrap().split_once(start)
            {
                return rest.into();
            }
        }
    }

    fn guest(&self, code: &str, tab: usize, device: usize) -> Tab {
        self.socket(&format!("join={code}&tab={tab:016}&device={device:016}"))
    }

    fn connect(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn request(&self, method_and_path: &str, headers: &str) -> TcpStream {
        let Self { host, query, .. } = self;
        self.connect(&format!(
            "{method_and_path}?{query} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n"
        ))
    }

    fn tab(&self) -> Tab {
        self.socket(&self.query)
    }

    fn socket(&self, query: &str) -> Tab {
        // The key and its answer are the example in RFC 6455.
        let mut stream = self.connect(&format!(
            "GET /socket?{query} HTTP/1.1\r\nHost: {}\r\n\
             Connection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
            self.host
        ));
        assert!(head(&mut stream).contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
        Tab(WebSocket::from_raw_socket(stream, Role::Client, None))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Tab {
    fn send(&mut self, event: Value) -> &mut Self {
        self.0.send(Message::text(event.to_string())).expect("the game has ended");
        self
    }

    fn type_in(&mut self, text: &str) -> &mut Self {
        self.send(json!({"type": "text", "text": text}))
    }

    #[track_caller]
    fn see(&mut self, text: &str) -> &mut Self {
        self.frame_with(text);
        self
    }

    #[track_caller]
    fn frame_with(&mut self, text: &str) -> String {
        loop {
            let frame = self.0.read().expect(text).to_text().unwrap().to_string();
            if frame.contains(text) {
                return frame;
            }
        }
    }
}

fn head(stream: &mut TcpStream) -> String {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        head.push(byte[0].into());
    }
    head
}

#[test]
fn tabs_share_a_game_and_one_that_leaves_lifts_its_fingers() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["-e", ECHO]);
    let (mut first, mut second) = (server.tab(), server.tab());
    first.see("typed .").type_in("a").see("typed a.");
    second.see("typed a.").send(json!({"type": "touch", "touches": [{"id": 1, "x": 1, "y": 1}]}));
    first.see("1 down");
    drop(second);
    first.see("0 down").0.send(Message::Ping("still there?".into())).unwrap();
    first.see("still there?");
    server.tab().see("typed a.");
}

#[test]
fn silent_connections_hold_up_nobody_and_push_out_no_tab() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["-e", ECHO]);
    let mut early = server.tab();
    early.see("typed .");
    let mut silent: Vec<TcpStream> =
        (0..100).map(|i| server.connect(["", "GET / HT"][i % 2])).collect();
    server.tab().type_in("b");
    early.see("typed b.");
    assert_eq!(silent[0].read(&mut [0]).unwrap(), 0);
}

#[test]
fn odd_requests_are_refused() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["-e", ECHO]);
    for (mut stream, status) in [
        (server.connect("nonsense\r\n\r\n"), "400"),
        (server.request("GET /socket", ""), "400"),
        (server.request("GET /", "Origin: null\r\n"), "403"),
        (server.request("GET /other", ""), "404"),
        (server.request("POST /", ""), "405"),
        (server.request("GET /", &format!("Cookie: {}\r\n", "a".repeat(20_000))), "200"),
    ] {
        assert_eq!(head(&mut stream).split(' ').nth(1), Some(status));
    }
}

/// Any message but Escape, which quits.
fn odd_message(random: &mut ChaCha8Rng) -> Value {
    let places = [0.0, -0.0, 1e-300, 20.0, 200.0, 320.0, 400.0, 99_999.0, -99_999.0, 1e300];
    let sides = [0, 1, 19, 80, 80, 65_535, 70_000];
    let keys = ["enter", "tab", "backspace", "delete", "left", "up", "z", "İ", "\u{301}", ""];
    let texts = ["nan", "inf", "1e999", "İ", "\u{202e}", "\u{fffe}", "<&", " ", "\u{301}"];
    match random.random_range(0..12) {
        0 => json!({"type": "resize", "cols": sides.choose(random), "rows": sides.choose(random)}),
        1 => json!({"type": "key", "key": keys.choose(random), "ctrl": random.random_bool(0.3)}),
        2 => json!({"type": "key", "key": "enter"}),
        3 => json!({"type": "text", "text": texts.choose(random)}),
        4 | 5 => {
            let command = char::from(*b"123456uynclpmxf.orta+-0".choose(random).unwrap());
            json!({"type": "text", "text": command})
        }
        _ => {
            let ids = [0, 1, 1, -1, i64::MAX, i64::MIN];
            let mut touches = Vec::new();
            for _ in 0..*[0, 0, 1, 1, 1, 2, 3, 11].choose(random).unwrap() {
                let (x, y) = (places.choose(random), places.choose(random));
                touches.push(json!({"id": ids.choose(random), "x": x, "y": y}));
            }
            json!({"type": "touch", "touches": touches, "item": "bar escape"})
        }
    }
}

#[test]
fn no_message_ends_geom() {
    // A finger may well land on Quit, so the game is told to stay.
    let game = r#"
        import "algoslate/geom" as geom;
        let game = geom::game(());
        let update = game.update;
        game.update = |state, event| {
            if event.text == "the end" { return geom::start(state.w) + #{message: "still here"}; }
            update.call(state + #{way_out: "Stay"}, event)
        };
        play(game)"#;
    for seed in 0..4 {
        let desk = Desk::new();
        let server = Server::start(&desk, &["-e", game]);
        let mut tab = server.tab();
        tab.see("Ruler");
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..300 {
            tab.send(odd_message(&mut random));
        }
        tab.send(json!({"type": "resize", "cols": 100, "rows": 40}));
        tab.type_in("the end").see("still here");
    }
}

/// Three seats, each of which sees what it has typed. Some letters misbehave.
const SEATED: &str = r#"play(#{
    init: || #{typed: [], away: []},
    update: |state, event| {
        if event.text == "q" { return quit(state); }
        if event.seat == () { return state; }
        if event.seat == state.typed.len() { state.typed.push(""); state.away.push(false); }
        state.away[event.seat] = event.type == "leave";
        state.typed[event.seat] += event.text ?? event.item ?? "";
        if event.text == "w" { write_text("from-a-seat.txt", ""); }
        if event.text == "!" { throw "broken"; }
        state
    },
    view: |state| page([`host ${state.away} ${state.typed.map(|text| text.sub_string(-12))}`, menu(["secret"])]),
    seat_view: |state, seat| {
        if state.typed[seat].ends_with("?") { throw "no view"; }
        page([`seat ${seat}: ${state.typed[seat].sub_string(-9)}.`])
    },
    seats: 3,
}).typed"#;

#[test]
fn a_seat_sees_only_its_own_view_and_comes_back_to_it() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["-e", SEATED]);
    let code = server.notice_after("?join=");
    let mut host = server.tab();
    assert!(host.frame_with("host").contains(&code));
    let mut first = server.guest(&code, 1, 1);
    first.see("seat 0").type_in("mine").see("mine.");
    let mut second = server.guest(&code, 2, 2);
    let frame = second.see("seat 1").type_in("b").frame_with("b.");
    assert!(["mine", "host", &code, "token"].iter().all(|word| !frame.contains(word)), "{frame}");

    // A dropped connection that the server has not noticed, and then a tab that was closed.
    server.guest(&code, 1, 1).see("seat 0: mine.");
    drop(first);
    host.see("[true, false]");
    let mut again = server.guest(&code, 7, 1);
    again.see("seat 0: mine.");
    host.see("[false, false]");

    server.guest(&code, 8, 1).see("seat 2");
    server.guest(&code, 9, 9).see("The game is full");
    for query in [format!("token={code}"), server.query.replace("token", "join"), "join=".into()] {
        let request = format!("GET /?{query} HTTP/1.1\r\nHost: {}\r\n\r\n", server.host);
        assert!(head(&mut server.connect(&request)).contains("403"));
    }
}

#[test]
fn a_seat_can_neither_end_the_game_nor_write_and_its_events_replay() {
    let desk = Desk::new();
    let mut server = Server::start(&desk, &["-e", SEATED, "--record", "r.yaml"]);
    let mut guest = server.guest(&server.notice_after("?join="), 1, 1);
    guest.see("seat 0").type_in("q").type_in("w").type_in("!");
    guest.send(json!({"type": "text", "text": "forged", "seat": 1}));
    guest.send(json!({"type": "tap", "item": "choice secret"})).send(json!({"type": "leave"}));
    guest.type_in("?").see("cannot draw").type_in("a").see("seat 0: ?a.");
    assert!(server.notice_after("a seat cannot save").contains("from-a-seat.txt"));
    server.tab().type_in("q");
    assert!(server.child.wait().unwrap().success() && !desk.path("from-a-seat.txt").exists());
    let replayed = desk.run(&["--replay", "r.yaml"]);
    assert_eq!((replayed.status, &*replayed.out), (Some(0), "[\"?a\"]\n"));
}

#[test]
fn a_seat_that_floods_and_reads_nothing_holds_up_nobody() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["-e", SEATED]);
    let code = server.notice_after("?join=");
    let mut flooder = server.guest(&code, 1, 1);
    flooder.see("seat 0");
    let mut other = server.guest(&code, 2, 2);
    other.see("seat 1");
    std::thread::spawn(move || {
        let message = Message::text(json!({"type": "text", "text": "x"}).to_string());
        while flooder.0.send(message.clone()).is_ok() {}
    });
    let mut host = server.tab();
    host.see("xxxxxxxxxx");
    other.type_in("b").see("seat 1: b.");
}
