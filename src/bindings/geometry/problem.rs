use std::path::PathBuf;
use std::rc::Rc;

use crate::algo::geometry::problem::{Note, Problem};
use crate::figure::Figure;
use crate::formats::problem as language;
use crate::pictures::geometry::problem_figure;
use crate::support::text::{abridged, counted, printable};
use crate::values::prelude::*;
use crate::values::shapes::shape_value;

pub const TOPIC: Topic =
    Topic { title: "Geometry problems", functions: FUNCTIONS, kinds: &[Kind::of::<Problem>()] };

impl Object for Problem {
    const NAME: &str = "problem";

    fn summary(&self) -> String {
        format!("<problem of {}>", counted(self.statements.len(), "shape"))
    }

    fn describe(&self) -> String {
        let text = self.to_string();
        let lines: Vec<&str> = text.lines().collect();
        abridged(lines.len(), 200, |i| printable(lines[i]).into()).join("\n")
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Problem {
    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(problem_figure(self))
    }
}

pub fn note_value(note: &Note) -> Map {
    record! { "pos": note.pos, "text": note.text.as_str() }
}

natives!(
    /// Reads statements of the problem language, such as `Circle { pos = (0, 0), r = 2 }`.
    ///
    /// ```rhai
    /// let p = problem("Triangle { pos = (5, 3), angle = 5, b = 6, s = 10, theta = 50 }");
    /// assert_near(p.shapes[0].vertices[2], [3.9061, 10.5940], 0.0001);
    /// ```
    fn problem(text: Text) -> Res<Problem> {
        Ok(language::parse(&text)?)
    }

    /// Reads a problem from a file.
    ///
    /// ```rhai
    /// write_text("disc.geom", "Circle { pos = (-3, -3), r = 2 }");
    /// assert_eq(read_problem("disc.geom").shapes[0].radius, 2);
    /// ```
    fn read_problem(path: PathBuf) -> Res<Problem> {
        Ok(host::files().parse(&path, language::parse)?)
    }

    /// Writes a problem, a statement to a line.
    ///
    /// ```rhai
    /// write_problem("dot.geom", problem("point{pos=(1,2),label=A}"));
    /// assert_eq(read_lines("dot.geom"), [`Point { pos = (1, 2), label = "A" }`]);
    /// ```
    fn write_problem(path: PathBuf, problem: Rc<Problem>) -> Res<()> {
        Ok(host::files().write(&path, problem.to_string().as_bytes())?)
    }

    /// Its shapes, in order. A `Line` is a segment.
    #[script = ".shapes"]
    fn shapes(problem: Rc<Problem>) -> Res<Array> {
        Ok(problem.statements.iter().map(|statement| shape_value(statement.shape())).collect())
    }

    /// Its `Text` statements, each `#{pos, text}`.
    #[script = ".texts"]
    fn texts(problem: Rc<Problem>) -> Res<Vec<Map>> {
        Ok(problem.notes.iter().map(note_value).collect())
    }

    /// The problem in its language, a statement to a line.
    #[script = ".text"]
    fn text(problem: Rc<Problem>) -> Res<String> {
        Ok(problem.to_string())
    }

    /// Whether two problems have the same statements.
    #[script = "=="]
    fn equals(problem: Rc<Problem>, other: &Dynamic) -> Res<bool> {
        Ok(Rc::<Problem>::from_value(other).is_ok_and(|other| other == problem))
    }
);
