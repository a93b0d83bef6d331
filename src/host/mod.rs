//! Everything outside a script that it can reach. Each interpreter has one host.
//!
//! The terminal, a replay and a test differ only in the parts that their hosts are made of, and no
//! other code asks which it has.

mod random;
mod read_only;
mod transcript;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

pub use random::Random;
use read_only::ReadOnly;
use rhai::Dynamic;
pub use transcript::Transcript;

use crate::figure::Figure;
use crate::files::{Files, InMemory};
use crate::game::live::{Live, Screen, Surroundings};
use crate::game::page::Window;
use crate::game::recording::Log;
use crate::game::saved::Saved;
use crate::game::scores::{self, Score, TableName};
use crate::game::scripted::Scripted;
use crate::game::{Event, Seat};
use crate::support::stop::{self, Obeying, PATIENCE};
use crate::support::{Result, Watch};

/// Where text and figures go, and where a person answers.
pub trait Console {
    /// A line of the results.
    fn print(&self, text: &str);

    /// A line that is not a result.
    fn notice(&self, text: &str);

    /// The columns that a printed value may take.
    fn width(&self) -> usize;

    /// The next line of input, without its line end.
    fn read_line(&self) -> Result<Option<String>>;

    /// Lets a reader catch up, if there is one.
    fn wait_for_enter(&self) -> Result<()>;

    /// Whether someone would see a figure that they have not asked for.
    fn has_screen(&self) -> bool;

    /// Whether pictures have a place of their own, where one is never in the way of the text.
    fn has_page(&self) -> bool {
        false
    }

    /// Whether a diagram would be shown smaller than it can be read.
    fn would_squeeze(&self, figure: &Figure) -> Result<bool>;

    /// Shows a figure, and returns what the user should know about it.
    fn show(&self, figure: &Figure) -> Result<Vec<String>>;

    /// What shows a whole HTML page among the output, if anything can.
    fn page_viewer(&self) -> Option<fn(&str)> {
        None
    }

    /// A screen for one game.
    fn open_screen(&self) -> Result<Box<dyn Screen>>;
}

pub trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// The local date, as in `2031-04-09`.
    fn today(&self) -> String;

    fn pause(&self, duration: Duration);

    /// Stops the watch's work after a time, unless the result is dropped first.
    fn set_alarm(&self, after: Duration, watch: &'static Watch) -> Box<dyn Any>;
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub memory: usize,
    pub time: Option<Duration>,
}

impl Limits {
    pub const NONE: Self = Self { memory: usize::MAX, time: None };
}

/// How `play` plays.
#[derive(Default)]
pub struct Venue {
    /// Events in place of a screen.
    pub replay: Option<Scripted>,
    /// Collects what a recording needs.
    pub log: Option<Log>,
    /// Whether a game that is cut short hands its state to the next one.
    pub keeps_state: bool,
    pub kept_state: Option<Dynamic>,
    pub waiting: Option<WaitingGame>,
}

/// A game whose screen could not wait for a person. The next `play` goes on with it.
pub struct WaitingGame {
    pub state: Dynamic,
    pub stage: Live<'static>,
    pub windows: HashMap<Option<Seat>, Window>,
}

pub struct Host {
    pub console: Rc<dyn Console>,
    pub clock: &'static dyn Clock,
    pub watch: &'static Watch,
    pub random: Random,
    /// Borrowed for as long as a game runs.
    pub venue: RefCell<Venue>,
    pub saved: Saved,
    /// A recorded run and its replay stay on one day.
    pub fixed_date: RefCell<Option<String>>,
    files: RefCell<Rc<dyn Files>>,
    is_serving_seat: Cell<bool>,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Host>>> = const { RefCell::new(None) };
}

/// The host of the interpreter that is running on this thread. Native functions run only there.
pub fn current() -> Rc<Host> {
    CURRENT.with_borrow(Clone::clone).expect("a native function runs inside Host::enter")
}

/// The current host's files.
pub fn files() -> Rc<dyn Files> {
    current().files()
}

impl Host {
    pub fn new(
        console: Rc<dyn Console>,
        files: Rc<dyn Files>,
        clock: &'static dyn Clock,
        watch: &'static Watch,
    ) -> Rc<Self> {
        Rc::new(Self {
            console,
            clock,
            watch,
            random: Random::new(),
            venue: RefCell::default(),
            saved: Saved::default(),
            fixed_date: RefCell::default(),
            files: RefCell::new(files),
            is_serving_seat: Cell::new(false),
        })
    }

    pub fn files(&self) -> Rc<dyn Files> {
        self.files.borrow().clone()
    }

    /// Runs `work` with all that it writes thrown away at its end.
    pub fn without_writing<T>(&self, work: impl FnOnce() -> T) -> T {
        let real = self.files.replace(Rc::new(InMemory::over(self.files())));
        let result = work();
        self.files.replace(real);
        result
    }

    /// Runs `work` on behalf of someone at another device, for whom nothing may be written.
    pub fn for_seat<T>(&self, work: impl FnOnce() -> T) -> T {
        let real = self.files.replace(Rc::new(ReadOnly(self.files())));
        let outer = self.is_serving_seat.replace(true);
        let result = work();
        self.is_serving_seat.set(outer);
        self.files.replace(real);
        result
    }

    /// For what is saved later, or not at all in a test, and so never meets the files' own refusal.
    pub fn check_may_save(&self, what: &str) -> Result<()> {
        if self.is_serving_seat.get() { Err(read_only::refusal(what)) } else { Ok(()) }
    }

    pub fn today(&self) -> String {
        self.fixed_date.borrow().clone().unwrap_or_else(|| self.clock.today())
    }

    pub fn warn(&self, warning: &str) {
        self.console.notice(&format!("warning: {warning}"));
    }

    pub fn sleep(&self, duration: Duration) -> Result<()> {
        let end = self.clock.now().saturating_add(duration);
        while self.clock.now() < end {
            self.watch.check()?;
            self.clock.pause(end.saturating_sub(self.clock.now()).min(PATIENCE));
        }
        Ok(())
    }

    /// Makes this the thread's host, under some limits, until the result is dropped.
    #[must_use]
    pub fn enter(self: &Rc<Self>, limits: Limits) -> Entered {
        self.watch.begin(limits.memory);
        Entered {
            watch: self.watch,
            alarm: limits.time.map(|time| self.clock.set_alarm(time, self.watch)),
            outer: CURRENT.replace(Some(self.clone())),
            _obeying: stop::obey(self.watch),
        }
    }
}

pub struct Entered {
    watch: &'static Watch,
    alarm: Option<Box<dyn Any>>,
    outer: Option<Rc<Host>>,
    _obeying: Obeying,
}

impl Drop for Entered {
    fn drop(&mut self) {
        self.alarm = None;
        self.watch.end();
        CURRENT.set(self.outer.take());
    }
}

impl Surroundings for Host {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn save_score(&self, table: &TableName, score: Score) -> Event {
        scores::save(&*self.files(), table, score, &|warning| self.warn(&warning))
    }
}
