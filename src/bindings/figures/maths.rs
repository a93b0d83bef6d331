use std::any::TypeId;
use std::rc::Rc;

use crate::figure::maths;
use crate::support::{Result, memory};
use crate::values::maths::{Tex, words};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Maths", functions: FUNCTIONS, kinds: &[Kind::of::<Tex>()] };

/// A string on the left of `+`. Rhai would otherwise join it to the formula's spelling.
struct Opening(Text);

impl FromValue for Opening {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Text::from_value(value).map(Self)
    }

    fn receiver() -> TypeId {
        TypeId::of::<Text>()
    }
}

fn joined(first: &str, second: &str) -> Res<Tex> {
    memory::reserve("the text", first.len() + second.len(), 1)?;
    Ok(Tex([first, second].concat()))
}

natives!(
    /// A formula written in TeX, which serves wherever a figure takes text.
    ///
    /// Write what would go between dollar signs in LaTeX. Between backticks, a backslash needs no
    /// second one. `+` joins formulas and words. In a terminal, and in a string, a formula is spelt
    /// out in ordinary letters.
    ///
    /// ```rhai
    /// let area = tex(`\pi r^2`);
    /// assert_eq(`${area}`, "πr²");
    /// line_chart([1, 4, 9], #{title: "The area is " + area}).save("area.pdf");
    /// ```
    fn tex(source: Text) -> Res<Tex> {
        Ok(Tex(maths::embedded(&source)?))
    }

    /// A formula with words, a number or another formula after it.
    #[script = "+"]
    fn append(formula: Rc<Tex>, more: &Dynamic) -> Res<Tex> {
        joined(&formula.0, &words(more))
    }

    /// Words with a formula after them.
    #[script = "+"]
    fn prepend(words: Opening, formula: Rc<Tex>) -> Res<Tex> {
        joined(&maths::plain(&words.0), &formula.0)
    }

    /// Whether two formulas are written alike.
    #[script = "=="]
    fn equals(formula: Rc<Tex>, other: &Dynamic) -> Res<bool> {
        Ok(Rc::<Tex>::from_value(other).is_ok_and(|other| other.0 == formula.0))
    }
);
