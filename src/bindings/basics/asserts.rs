use crate::support::Error;
use crate::values::compare::{Difference, difference};
use crate::values::display::inline;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Assertions", functions: FUNCTIONS, kinds: &[] };

fn report(
    headline: &str,
    left: &Dynamic,
    right: &Dynamic,
    difference: Option<Difference>,
) -> Res<()> {
    let Some(Difference { path, detail }) = difference else { return Ok(()) };
    let place = match (path.as_str(), detail.as_str()) {
        ("", "") => String::new(),
        ("", _) => format!("\n{detail}"),
        _ => format!("\nfirst difference at {path}: {detail}"),
    };
    bail!(
        "assertion failed: {headline}\n left: {}\nright: {}{place}",
        inline(left, 200),
        inline(right, 200)
    )
}

natives!(
    /// Ends in an error, as `throw` does, with a `hint` that names the cure.
    ///
    /// A `catch` gets one string: the message, and then the hint on a line of its own.
    ///
    /// ```rhai
    /// let caught = ();
    /// try { fail("there are no names", "write one on each line"); } catch (e) { caught = e; }
    /// assert_eq(caught, "there are no names\nhint: write one on each line");
    /// ```
    fn fail(message: String, hint: Option<String>) -> Res<()> {
        Err(Error::Invalid { message, hint }.into())
    }

    /// Fails unless the condition is true.
    ///
    /// ```rhai
    /// assert(2 < 3, "two should be less than three");
    /// ```
    fn assert(condition: bool, message: Option<Text>) -> Res<()> {
        match message {
            _ if condition => Ok(()),
            Some(message) => bail!("assertion failed: {message}"),
            None => bail!("assertion failed"),
        }
    }

    /// Fails unless two values are equal, and shows where they differ.
    ///
    /// Arrays and maps are compared item by item. 1 equals 1.0, and 'a' equals "a".
    ///
    /// ```rhai
    /// assert_eq([1, #{x: 2}], [1.0, #{x: 2.0}]);
    /// ```
    fn assert_eq(
        context: Context,
        left: &Dynamic,
        right: &Dynamic,
        message: Option<Text>,
    ) -> Res<()> {
        let headline = message.as_ref().map_or("the values differ", |message| message.as_str());
        report(headline, left, right, difference(context, left, right, 0.0)?)
    }

    /// Fails unless numbers differ by at most `tolerance` (default 1e-9).
    ///
    /// It takes points too, and arrays and maps of either.
    ///
    /// ```rhai
    /// assert_near(0.1 + 0.2, 0.3);
    /// assert_near([3.14, 2.72], [PI(), E()], 0.01);
    /// ```
    fn assert_near(
        context: Context,
        left: &Dynamic,
        right: &Dynamic,
        tolerance: Option<f64>,
    ) -> Res<()> {
        let tolerance = tolerance.unwrap_or(1e-9);
        if tolerance < 0.0 {
            bail!(
                "the tolerance {tolerance} is negative";
                "give the largest difference to allow, such as 0.001"
            );
        }
        let headline = format!("the values differ by more than {tolerance:?}");
        report(&headline, left, right, difference(context, left, right, tolerance)?)
    }
);
