//! The terminal's alternate screen, put back however the game ends.

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossterm::event::{
    self as input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, KeyboardEnhancementFlags,
    MouseButton, MouseEventKind,
};
use crossterm::{cursor, execute, queue, style, terminal};

use crate::bail;
use crate::figure::{Figure, Metrics, Scene, Style};
use crate::game::live::{Needs, Screen};
use crate::game::{Event, Input, Touch, controls};
use crate::screen::output;
use crate::screen::{Cells, Colours};
use crate::support::stop::{self, Reason};
use crate::support::{Error, Point, Result, Watch};

/// Columns and rows. Below this no game can be read.
const SMALLEST: (u16, u16) = (30, 8);
/// No game may ask for more than this; a larger view is shrunk to fit.
const USUAL: (u16, u16) = (80, 24);
/// How often a wait for input looks whether it should end.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Terminal {
    size: (u16, u16),
    /// The rows on the screen now, so that only changed ones are sent.
    shown: Vec<String>,
    scene: Scene,
    /// The mouse went down on a button, so its drag and lift are not the game's.
    is_on_control: bool,
    reports_releases: bool,
    inputs: Receiver<input::Event>,
    closing: Arc<AtomicBool>,
    reader: Option<JoinHandle<()>>,
}

fn is_attended() -> bool {
    stdin().is_terminal() && stdout().is_terminal()
}

fn broken(error: io::Error) -> Error {
    Error::new(format!("the terminal failed: {error}"))
}

impl Terminal {
    pub fn open() -> Result<Self> {
        if !is_attended() {
            bail!("`play` needs a terminal, and there is none";
                "run it in one, or use --web, --replay FILE or simulate(game, events)");
        }
        let size = terminal::size().map_err(broken)?;
        let (sender, inputs) = channel();
        let _ = sender.send(input::Event::Resize(size.0, size.1));
        // Made first, so that its drop undoes whatever part of the rest succeeds.
        let mut screen = Self {
            size,
            shown: Vec::new(),
            scene: Scene::default(),
            is_on_control: false,
            reports_releases: false,
            inputs,
            closing: Arc::default(),
            reader: None,
        };
        output::hold();
        terminal::enable_raw_mode().map_err(broken)?;
        execute!(
            stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            input::EnableMouseCapture
        )
        .map_err(broken)?;
        let closing = screen.closing.clone();
        let watch = stop::watch();
        screen.reader = Some(thread::spawn(move || drop(read_inputs(&sender, &closing, watch))));
        Ok(screen)
    }

    fn translate(&mut self, input: input::Event) -> Option<Event> {
        match input {
            input::Event::Key(key) if key.is_release() => {
                let released = match from_key(key).filter(|_| self.reports_releases)? {
                    Event::Key { key, .. } => key,
                    _ => key.code.as_char()?.to_lowercase().collect(),
                };
                Some(Event::Release { released })
            }
            input::Event::Key(key) => from_key(key),
            input::Event::Mouse(mouse) => {
                self.point(mouse.kind, Cells::pixel(mouse.column.into(), mouse.row.into()))
            }
            input::Event::Resize(cols, rows) => {
                // On Windows the event's own numbers are one too large.
                let (cols, rows) = terminal::size().unwrap_or((cols, rows));
                // A terminal that does not know its size says zero.
                self.size = if cols.min(rows) == 0 { USUAL } else { (cols, rows) };
                self.shown.clear();
                Some(Event::Resize { cols: self.size.0, rows: self.size.1, browser: None })
            }
            _ => None,
        }
    }

    fn point(&mut self, kind: MouseEventKind, at: Point) -> Option<Event> {
        let finger = [Touch { id: 0, x: at.x, y: at.y }];
        match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let pressed = self.scene.item_at(at).and_then(controls::event_of);
                self.is_on_control = pressed.is_some();
                pressed.or_else(|| Some(Event::touching(&self.scene, &finger)))
            }
            MouseEventKind::ScrollUp => Event::wheeling(&self.scene, at, -1.0),
            MouseEventKind::ScrollDown => Event::wheeling(&self.scene, at, 1.0),
            _ if self.is_on_control => None,
            MouseEventKind::Drag(MouseButton::Left) => Some(Event::touching(&self.scene, &finger)),
            MouseEventKind::Up(MouseButton::Left) => Some(Event::touching(&self.scene, &[])),
            _ => None,
        }
    }

    fn send(&mut self, rows: Vec<String>) -> io::Result<()> {
        let mut changes = Vec::new();
        for (y, row) in rows.iter().enumerate().filter(|&(y, row)| self.shown.get(y) != Some(row)) {
            queue!(changes, cursor::MoveTo(0, y as u16), style::Print(row))?;
        }
        self.shown = rows;
        if changes.is_empty() {
            return Ok(());
        }
        let mut out = stdout().lock();
        queue!(out, terminal::BeginSynchronizedUpdate)?;
        out.write_all(&changes)?;
        execute!(out, terminal::EndSynchronizedUpdate)
    }
}

pub fn wait_for_enter() -> Result<()> {
    if !is_attended() {
        return Ok(());
    }
    output::notice("\n(Enter goes on)");
    loop {
        stop::check()?;
        if let Some(input::Event::Key(key)) = next_input().map_err(broken)?
            && key.code == KeyCode::Enter
            && !key.is_release()
        {
            drop_unread_input();
            return Ok(());
        }
    }
}

/// Waits a moment for input. Windows reports each key's release, asked or not.
fn next_input() -> io::Result<Option<input::Event>> {
    if !input::poll(POLL_INTERVAL)? {
        return Ok(None);
    }
    input::read().map(Some)
}

fn drop_unread_input() {
    // With no time at all, crossterm would not look.
    while input::poll(Duration::from_millis(1)).unwrap_or(false) && input::read().is_ok() {}
}

/// Runs beside the game: raw mode makes Ctrl-C a key, which a stuck script would never read.
fn read_inputs(
    inputs: &Sender<input::Event>,
    closing: &AtomicBool,
    watch: &Watch,
) -> io::Result<()> {
    while !closing.load(Relaxed) {
        match next_input()? {
            Some(input::Event::Key(KeyEvent {
                code: KeyCode::Char('c'),
                modifiers: KeyModifiers::CONTROL,
                kind: KeyEventKind::Press,
                ..
            })) => watch.request_stop(Reason::Interrupted),
            Some(other) => drop(inputs.send(other)),
            None => {}
        }
    }
    Ok(())
}

/// A screen laid out at a fixed scale would lose text if it were squeezed.
fn room_for(figure: &Figure) -> (u16, u16) {
    let pixels =
        figure.view.zip(figure.unit).map_or(Point::ZERO, |(view, unit)| view.size() * unit);
    let cells = |pixels: f64, cell: f64, usual: u16| ((pixels / cell).round() as u16).min(usual);
    (
        cells(pixels.x, Metrics::CELL.x, USUAL.0).max(SMALLEST.0),
        cells(pixels.y, Metrics::CELL.y, USUAL.1).max(SMALLEST.1),
    )
}

fn from_key(key: KeyEvent) -> Option<Event> {
    let held = |modifier| key.modifiers.contains(modifier);
    let (ctrl, alt, shift) =
        (held(KeyModifiers::CONTROL), held(KeyModifiers::ALT), held(KeyModifiers::SHIFT));
    let plain = |key: &str| Some(Event::Key { key: key.into(), ctrl: false, alt: false, shift });
    let name = match key.code {
        // Ctrl and Alt together are how Windows reports AltGr.
        KeyCode::Char(letter) if ctrl == alt => return Some(Event::Text { text: letter.into() }),
        // A line feed and the old backspace arrive as these.
        KeyCode::Char('j') if ctrl => return plain("enter"),
        KeyCode::Char('h') if ctrl => return plain("backspace"),
        KeyCode::Char(letter) => letter.to_lowercase().collect(),
        KeyCode::Esc => "escape".into(),
        KeyCode::BackTab => "tab".into(),
        other => Some(format!("{other:?}").to_lowercase())
            .filter(|name| Event::KEYS.contains(&name.as_str()))?,
    };
    Some(Event::Key { key: name, ctrl, alt, shift })
}

impl Screen for Terminal {
    fn provide(&mut self, needs: Needs) {
        if needs.releases {
            self.reports_releases = true;
            let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
            // A terminal without kitty's keyboard protocol passes over this.
            let _ = execute!(stdout(), input::PushKeyboardEnhancementFlags(flags));
        }
    }

    fn show(&mut self, figure: &Figure) -> Result<()> {
        let (cols, rows) = self.size;
        let needed = room_for(figure);
        let cells = if cols < needed.0 || rows < needed.1 {
            let mut plea = Figure::default();
            plea.text(
                Point::ZERO,
                format!("Enlarge\nthe window\nto {} × {}", needed.0, needed.1),
                Style::default(),
            );
            Cells::paint(&plea, cols.into(), rows.into())?
        } else {
            Cells::paint(figure, cols.into(), rows.into())?
        };
        let colours = Colours::of_stdout();
        self.send(cells.rows().map(|row| colours.write(row)).collect()).map_err(broken)?;
        self.scene = cells.scene;
        Ok(())
    }

    fn next_input(&mut self, wait: Duration) -> Result<Option<Input>> {
        match self.inputs.recv_timeout(wait) {
            Ok(input) => Ok(self.translate(input).map(Input::from)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(broken(io::ErrorKind::UnexpectedEof.into())),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.reports_releases {
            let _ = execute!(stdout(), input::PopKeyboardEnhancementFlags);
        }
        let _ = execute!(
            stdout(),
            input::DisableMouseCapture,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        self.closing.store(true, Relaxed);
        if let Some(reader) = self.reader.take() {
            let _ = reader.join();
        }
        // Keys meant for the game must not reach the shell.
        drop_unread_input();
        let _ = terminal::disable_raw_mode();
        output::release();
    }
}
