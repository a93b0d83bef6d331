use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "The date", functions: FUNCTIONS, kinds: &[] };

natives!(
    /// The date where the computer is, as in `"2031-04-09"`. A replay gets the recording's date.
    ///
    /// ```rhai
    /// // The same word for everyone, all day.
    /// seed(parse_int(today().replaced("-", "")));
    /// assert(sample(dataset("english-common")).len() >= 3);
    /// ```
    fn today() -> Res<String> {
        Ok(host::current().today())
    }
);
