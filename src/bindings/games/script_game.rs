//! A map of closures as a game.

use std::cell::Cell;
use std::rc::Rc;

use rhai::FnPtr;

use crate::figure::Figure;
use crate::game::Event;
use crate::game::{Game, Requests};
use crate::support::{Error, Result};
use crate::values::picture::figure_of;
use crate::values::prelude::*;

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
    pace: Pace<'a>,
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
            pace,
            keeps_last_state: Cell::new(false),
            updates: Cell::new(0),
        })
    }

    pub fn init(&self) -> Res<Dynamic> {
        self.init.call([])
    }
}

impl Game for ScriptGame<'_> {
    type State = Dynamic;
    type Error = Box<rhai::EvalAltResult>;

    fn update(&self, state: &mut Dynamic, event: &Event) -> Res<Requests> {
        let had_state = !state.is_unit();
        let old =
            if self.keeps_last_state.get() { self.update.copy_of(state) } else { state.take() };
        let next = self.update.call([old, rhai::serde::to_dynamic(event)?])?;
        if next.is_unit() && had_state {
            bail!("the game's `update` returned nothing";
                "end it with the state, also for the events that it ignores");
        }
        let next = Request::of(next);
        self.updates.set(self.updates.get() + 1);
        *state = next.state;
        Ok(next.requests)
    }

    fn view(&self, state: &mut Dynamic) -> Res<Rc<Figure>> {
        let picture = leaving_random_alone(|| self.view.call([self.view.copy_of(state)]))?;
        if picture.is_unit() {
            bail!("the game's `view` returned nothing";
                "end it with the figure: drawing verbs such as `text` return ()");
        }
        figure_of(&picture, &Options::default())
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
