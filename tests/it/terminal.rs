//! Drives the binary on a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::common::{BINARY, Desk};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    /// Everything the program has written, escape codes included.
    pub raw: Vec<u8>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    pub fn open(desk: &Desk, args: &[&str]) -> Self {
        Self::with_env(desk, args, &[])
    }

    pub fn with_env(desk: &Desk, args: &[&str], env: &[(&str, &str)]) -> Self {
        Self::with_size(desk, args, env, PtySize { rows: 40, cols: 110, ..PtySize::default() })
    }

    pub fn with_size(desk: &Desk, args: &[&str], env: &[(&str, &str)], size: PtySize) -> Self {
        let pty = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(args);
        command.cwd(desk.path(""));
        command.env_clear();
        command.env("TERM", "xterm-256color");
        command.env("ALGOSLATE_DATA", desk.path("data"));
        for (name, value) in env {
            command.env(name, value);
        }
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let keys = pty.master.take_writer().unwrap();
        Self {
            child,
            master: pty.master,
            parser: vt100::Parser::new(
                size.rows.try_into().unwrap(),
                size.cols.try_into().unwrap(),
                0,
            ),
            raw: Vec::new(),
            keys,
            output,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Closes the terminal for real, as a window does. `keys` must make the program write, which
    /// ends the thread that reads.
    pub fn close_after(&mut self, keys: &str) {
        self.output = channel().1;
        self.send(keys);
        self.keys = Box::new(std::io::sink());
        self.master = native_pty_system().openpty(PtySize::default()).unwrap().master;
    }

    fn take_output(&mut self, wait: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(wait) else { return false };
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        true
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self.parser.screen()) {
            let more = self.take_output(PATIENCE.saturating_sub(start.elapsed()));
            assert!(more, "never saw {what:?} on:\n{}", self.parser.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits for the program to end, and gives its exit status.
    pub fn finish(&mut self) -> u32 {
        while self.take_output(PATIENCE) {}
        self.child
            .try_wait()
            .unwrap()
            .or_else(|| {
                std::thread::sleep(Duration::from_secs(1));
                self.child.try_wait().unwrap()
            })
            .expect("the program is still running")
            .exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
