use std::rc::Rc;

use crate::algo::phonetic::{Code, Step, Steps};
use crate::figure::{self, Figure};
use crate::pictures::phonetics;
use crate::support::choice::Choice;
use crate::support::text::{columns, counted, ends, shorten};
use crate::values::look::is_exercise;
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Phonetic steps", functions: FUNCTIONS, kinds: &[Kind::of::<Steps>()] };

impl Object for Steps {
    const NAME: &str = "phonetic_steps";

    fn summary(&self) -> String {
        let code = if self.code.is_empty() { "empty".into() } else { shorten(&self.code, 40) };
        let (name, steps) = (shorten(&self.name, 40), counted(self.steps.len(), "step"));
        format!("{} of {name} is {code}, in {steps}", self.method.name())
    }

    fn describe(&self) -> String {
        let row = |index: Option<usize>| match index.map(|index| &self.steps[index]) {
            Some(step) => {
                vec![shorten(step.letters(), 12), step.rule.clone(), shorten(&step.code, 30)]
            }
            None => vec!["…".into()],
        };
        let heading = ["letters", "rule", "code"].map(String::from).to_vec();
        let rows: Vec<_> =
            [heading].into_iter().chain(ends(self.steps.len(), 60).into_iter().map(row)).collect();
        format!("{}\n{}", self.summary(), columns(&rows))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Steps {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, options: &Options) -> Res<Figure> {
        let figure = phonetics::steps(self, self.steps.len())?;
        Ok(if is_exercise(options)? {
            Figure { title: Some(phonetics::question(self)), ..figure }
        } else {
            figure
        })
    }

    fn steps(&self, _: &Options) -> Res<Option<figure::Steps<'_>>> {
        Ok(Some(figure::Steps::new(self.steps.len().max(1), |step| {
            phonetics::steps(self, step + 1)
        })))
    }

    fn numbered_steps(&self, options: &Options) -> Res<Option<figure::Steps<'_>>> {
        self.steps(options)
    }
}

fn step_record(step: &Step) -> Map {
    record! {
        "letters": step.letters(),
        "rule": step.rule.as_str(),
        "adds": step.added(),
        "code": step.code.as_str(),
    }
}

natives!(
    /// Each rule that fires while `"soundex"`, `"nysiis"` or `"metaphone"` codes a name.
    ///
    /// It prints as a table and draws as a figure, or as a GIF with a frame for each rule.
    ///
    /// ```rhai
    /// let trace = phonetic_steps("Knight", "metaphone");
    /// assert_eq(trace.code, "NT");
    /// assert_eq(trace.steps[0].rule, "an opening KN, GN or PN becomes N");
    /// ```
    fn phonetic_steps(name: Text, code: Code) -> Res<Steps> {
        Ok(Steps::new(&name, code)?)
    }

    /// The finished code.
    #[script = ".code"]
    fn finished_code(phonetic_steps: Rc<Steps>) -> Res<String> {
        Ok(phonetic_steps.code.clone())
    }

    /// An array of `#{letters, rule, adds, code}`: what each rule read, what it added, and the code
    /// so far.
    #[script = ".steps"]
    fn step_records(phonetic_steps: Rc<Steps>) -> Res<Vec<Map>> {
        Ok(phonetic_steps.steps.iter().map(step_record).collect())
    }
);
