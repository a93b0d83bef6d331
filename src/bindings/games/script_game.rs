//! A map of closures as a game.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rhai::FnPtr;

use crate::figure::Figure;
use crate::game::live::Needs;
use crate::game::page::{GamePage, Window};
use crate::game::{Event, Game, Input, Requests, Seat};
use crate::support::text::shorten;
use crate::support::{Error, Result, stop};
use crate::values::picture::figure_of;
use crate::values::prelude::*;

const USUAL_SEATS: usize = 60;
/// Each has two threads and a few open files, of which a process may be allowed only 1,024.
const MOST_SEATS: usize = 100;
/// A seat could otherwise fill the terminal with faults.
const MOST_WARNINGS: usize = 10;

/// A state, with what `update` asks of the loop.
#[derive(Clone)]
pub struct Request {
    state: Dynamic,
    requests: Requests,
}

impl Request {
    pub fn of(value: Dynamic) -> Self {
        value
            .try_cast_result::<Rc<Self>>()
            .map_or_else(|state| Self { state, requests: Requests::default() }, Rc::unwrap_or_clone)
    }

    pub fn also(self, more: Requests) -> Self {
        Self {
            requests: Requests {
                quit: self.requests.quit || more.quit,
                save: more.save.or(self.requests.save),
            },
            ..self
        }
    }
}

impl Object for Request {
    const NAME: &str = "request";

    fn summary(&self) -> String {
        "<a request to the game loop: return it from `update`>".into()
    }
}

pub struct ScriptGame<'a> {
    init: Callback<'a>,
    update: Callback<'a>,
    view: Callback<'a>,
    seat_view: Option<Callback<'a>>,
    pace: Pace<'a>,
    pub needs: Needs,
    /// Whether pages are laid out for the windows that events tell of. A film keeps one size.
    pub follows_resizes: Cell<bool>,
    pub windows: RefCell<HashMap<Option<Seat>, Window>>,
    /// Whether an error on behalf of a seat is only a warning. A test wants the error.
    pub outlives_seat_faults: Cell<bool>,
    warnings: RefCell<HashSet<String>>,
    /// Whether the state is still wanted after `update` has failed. If not, it is changed in place.
    pub keeps_last_state: Cell<bool>,
    /// How many events have had their effect.
    pub updates: Cell<usize>,
}

enum Pace<'a> {
    Steady(Option<f64>),
    Varying(Callback<'a>),
}

fn seconds(value: &Dynamic) -> Result<Option<f64>> {
    match f64::from_value(value) {
        Ok(seconds @ 0.001..=3600.0) => Ok(Some(seconds)),
        _ if value.is_unit() => Ok(None),
        _ => Err(expected("seconds from 0.001 to 3600, or ()", value).at("the game's `tick`")),
    }
}

/// Frames differ between a game and its replay, so drawing must not use up random numbers.
fn leaving_random_alone<T>(work: impl FnOnce() -> T) -> T {
    host::current().random.aside(work)
}

impl<'a> ScriptGame<'a> {
    pub fn new(context: Context<'a>, parts: Map) -> Result<Self> {
        let parts = Options::new(parts);
        let (init, update, view) = (parts.get("init")?, parts.get("update")?, parts.get("view")?);
        let tick: Dynamic = parts.or("tick", Dynamic::UNIT)?;
        let seat_view: Option<FnPtr> = parts.get("seat_view")?;
        let seats = parts.within("seats", 1..=MOST_SEATS)?.unwrap_or(USUAL_SEATS);
        let needs = Needs {
            seats: if seat_view.is_some() { seats } else { 0 },
            releases: parts.or("releases", false)?,
        };
        parts.finish()?;
        let needed = |name: &str, function: Option<FnPtr>| {
            let missing = || {
                Error::new(format!("the game has no `{name}`"))
                    .hint("a game is #{init: || …, update: |state, event| …, view: |state| …}")
            };
            function.map(|function| Callback::new(context, function)).ok_or_else(missing)
        };
        let pace = match FnPtr::from_value(&tick) {
            Ok(function) => Pace::Varying(Callback::new(context, function)),
            Err(_) => Pace::Steady(seconds(&tick)?),
        };
        Ok(Self {
            init: needed("init", init)?,
            update: needed("update", update)?,
            view: needed("view", view)?,
            seat_view: seat_view.map(|function| Callback::new(context, function)),
            pace,
            needs,
            follows_resizes: Cell::new(false),
            windows: RefCell::default(),
            outlives_seat_faults: Cell::new(false),
            warnings: RefCell::default(),
            keeps_last_state: Cell::new(false),
            updates: Cell::new(0),
        })
    }

    pub fn init(&self) -> Res<Dynamic> {
        self.init.call([])
    }

    fn apply(&self, state: &mut Dynamic, event: &Event, seat: Option<Seat>) -> Res<Requests> {
        if let Event::Resize { cols, rows, browser } = *event
            && self.follows_resizes.get()
        {
            let window = browser.map_or(Window::terminal(cols, rows), Window::browser);
            self.windows.borrow_mut().insert(seat, window);
        }
        let had_state = !state.is_unit();
        let is_kept = self.keeps_last_state.get() || seat.is_some();
        let old = if is_kept { self.update.copy_of(state) } else { state.take() };
        let event = rhai::serde::to_dynamic(Input { event: event.clone(), seat })?;
        let next = self.update.call([old, event])?;
        if next.is_unit() && had_state {
            bail!("the game's `update` returned nothing";
                "end it with the state, also for the events that it ignores");
        }
        let next = Request::of(next);
        self.updates.set(self.updates.get() + 1);
        *state = next.state;
        Ok(next.requests)
    }

    fn figure(&self, picture: &Dynamic, seat: Option<Seat>) -> Res<Rc<Figure>> {
        if picture.is_unit() {
            let name = if seat.is_some() { "seat_view" } else { "view" };
            bail!("the game's `{name}` returned nothing";
                "end it with the figure: drawing verbs such as `text` return ()");
        }
        let Ok(page) = Rc::<GamePage>::from_value(picture) else {
            return figure_of(picture, &Options::default());
        };
        let window = self.windows.borrow().get(&seat).copied().unwrap_or(Window::USUAL);
        Ok(Rc::new(page.figure(window)))
    }

    /// `None` after a fault, which must not end the game for everyone else.
    fn for_seat<T>(&self, work: impl FnOnce() -> Res<T>) -> Res<Option<T>> {
        let host = host::current();
        match host.for_seat(work) {
            Err(fault) if self.outlives_seat_faults.get() && !stop::is_requested() => {
                let mut warnings = self.warnings.borrow_mut();
                let fault = shorten(&fault.to_string().replace('\n', "; "), 400);
                if warnings.len() < MOST_WARNINGS && warnings.insert(fault.clone()) {
                    host.warn(&format!("the game goes on after a fault at a seat: {fault}"));
                }
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}

impl Game for ScriptGame<'_> {
    type State = Dynamic;
    type Error = Box<rhai::EvalAltResult>;

    fn update(&self, state: &mut Dynamic, event: &Event) -> Res<Requests> {
        self.apply(state, event, None)
    }

    fn seat_update(&self, state: &mut Dynamic, event: &Event, seat: Seat) -> Res<()> {
        if self.for_seat(|| self.apply(state, event, Some(seat)))?.is_none() {
            self.updates.set(self.updates.get() + 1);
        }
        Ok(())
    }

    fn view(&self, state: &mut Dynamic) -> Res<Rc<Figure>> {
        self.figure(&leaving_random_alone(|| self.view.call([self.view.copy_of(state)]))?, None)
    }

    fn seat_view(&self, state: &mut Dynamic, seat: Seat) -> Res<Rc<Figure>> {
        let Some(view) = &self.seat_view else { return Ok(Rc::default()) };
        let figure = self.for_seat(|| {
            let arguments = [view.copy_of(state), Dynamic::from_int(seat.into())];
            self.figure(&leaving_random_alone(|| view.call(arguments))?, Some(seat))
        })?;
        let apology = || GamePage::saying("The game cannot draw this screen.").into_value();
        figure.map_or_else(|| self.figure(&apology(), Some(seat)), Ok)
    }

    fn pace(&self, state: &mut Dynamic) -> Res<Option<f64>> {
        match &self.pace {
            Pace::Steady(pace) => Ok(*pace),
            Pace::Varying(pace) => {
                Ok(seconds(&leaving_random_alone(|| pace.call([pace.copy_of(state)]))?)?)
            }
        }
    }
}
