//! Standard input, from a person or from another program.

use crate::support::Error;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Input", functions: FUNCTIONS, kinds: &[] };

natives!(
    /// The next line of standard input, without its line end, or `()` when there is no more.
    ///
    /// ```rhai
    /// assert_eq(read_line(), ()); // with nothing piped in
    /// ```
    fn read_line() -> Res<Option<String>> {
        Ok(host::current().console.read_line()?)
    }

    /// Lets a lesson's reader catch up: on a terminal it waits for Enter, and elsewhere it does
    /// nothing.
    ///
    /// ```rhai
    /// print("Part one.");
    /// wait_for_enter();
    /// ```
    fn wait_for_enter() -> Res<()> {
        Ok(host::current().console.wait_for_enter()?)
    }

    /// The value that a JSON text stands for. A map's `to_json()` goes the other way.
    ///
    /// ```rhai
    /// assert_eq(from_json(`{"at": [1, 2.5], "name": null}`), #{at: [1, 2.5], name: ()});
    /// ```
    fn from_json(text: Text) -> Res<Dynamic> {
        let text = text.trim_start_matches('\u{feff}');
        Ok(serde_json::from_str(text)
            .map_err(|error| Error::new(format!("this is not JSON: {error}")))?)
    }
);
