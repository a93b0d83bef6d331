//! `play`, and what games need that a script cannot do itself.

mod cues;
mod ending;
mod page;
mod saved;
mod script_game;
mod venue;

use crate::game::scores::{Score, TableName};
use crate::game::scripted::Scripted;
use crate::game::{self, Requests};
use crate::support::text::shorten;
use crate::values::prelude::*;
use script_game::{Request, ScriptGame};

pub const TOPICS: &[Topic] = &[
    Topic { title: "Games", functions: FUNCTIONS, kinds: &[Kind::of::<Request>()] },
    page::TOPIC,
    saved::TOPIC,
];

natives!(
    /// Runs a game until its `update` returns `quit(state)`, and gives the last state.
    ///
    /// The game is a map of functions: `init()` gives the first state, `update(state, event)` the
    /// next, and `view(state)` a `page` or a figure. docs/games.md lists the events. The rest is
    /// optional:
    /// - `tick`: the seconds between tick events, or a function from the state to that, or to ()
    ///   while nothing moves
    /// - `seat_view(state, seat)`: what a device sees that has joined under `--web`
    /// - `seats`: how many may join (60)
    /// - `releases`: true, to be told when a key is let go
    ///
    /// ```rhai
    /// let counter = #{
    ///     init: || 0,
    ///     update: |n, event| if event.key == "escape" { quit(n) } else { n + 1 },
    ///     view: |n| banner(`${n}`, [0, 0], "blue"),
    /// };
    /// if ARGS == ["now"] { print(play(counter)); }
    /// assert_eq(simulate(counter, ["ab<escape>"]), 2);
    /// ```
    fn play(context: Context, game: Map) -> Res<Dynamic> {
        venue::play(&ScriptGame::new(context, game)?)
    }

    /// Plays a game with no screen, as a test does, and gives the last state. It saves nothing.
    ///
    /// Each event is a map, as `update` gets it; or a number of seconds to let pass; or a string to
    /// type, with keys in angle brackets, as in `"cat<ctrl-left><enter>"`. A seat types with
    /// `#{seat: 0, keys: "cat<enter>"}`. The option `from` is a state to go on from.
    ///
    /// ```rhai
    /// let update = |t, event| t + (event.dt ?? 0);
    /// let clock = #{init: || 0.0, update: update, view: |t| figure(), tick: 0.25};
    /// assert_eq(simulate(clock, [2, "<enter>", #{type: "tick", dt: 1}], #{from: 10}), 13);
    /// ```
    fn simulate(context: Context, game: Map, events: List, options: Options) -> Res<Dynamic> {
        let game = ScriptGame::new(context, game)?;
        let cues = cues::read(&events)?;
        let from = options.get("from")?;
        options.finish()?;
        host::current().saved.rehearse(|| {
            let mut state = from.map_or_else(|| game.init(), Ok)?;
            game::run(&game, &mut state, &mut Scripted::new(cues))?;
            Ok(state)
        })
    }

    /// What `update` returns to end the game in this state.
    ///
    /// ```rhai
    /// let game = #{init: || "start", update: |state, event| quit("over"), view: |state| figure()};
    /// assert_eq(simulate(game, ["x"]), "over");
    /// ```
    fn quit(state: Dynamic) -> Res<Request> {
        Ok(Request::of(state).also(Requests { quit: true, save: None }))
    }

    /// What `update` returns to go on in this state and enter a score in a table, which is kept in
    /// the user's data folder. The next event is `#{type: "scores", scores, rank}`.
    ///
    /// ```rhai
    /// let update = |state, event| {
    ///     if event.type == "scores" { event.scores } else { save_score(state, "mine", "Me", 7) }
    /// };
    /// let game = #{init: || 0, update: update, view: |state| figure()};
    /// assert_eq(simulate(game, ["x"]), [#{name: "Me", score: 7}]);
    /// ```
    fn save_score(state: Dynamic, table: Text, name: Text, score: f64) -> Res<Request> {
        host::current().check_may_save("a score")?;
        let save = Some((TableName::new(&table)?, Score { name: shorten(&name, 60), score }));
        Ok(Request::of(state).also(Requests { quit: false, save }))
    }

    /// A saved table of scores, best first. Inside a game, use the `scores` event, which replays
    /// keep.
    ///
    /// ```rhai
    /// assert_eq(high_scores("never played"), []);
    /// ```
    fn high_scores(table: Text) -> Res<Dynamic> {
        rhai::serde::to_dynamic(TableName::new(&table)?.read(&*host::files())?)
    }
);
