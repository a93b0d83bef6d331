//! Deep equality of script values.

use rhai::EvalAltResult;

use super::descend;
use super::display::inline;
use super::identity::{Identity, Strictness};
use super::object::type_name;
use super::prelude::*;
use crate::support::stop;
use crate::support::text::{counted, shorten};

/// The columns for one value in a message, so that two fit on a wide line.
const WIDTH: usize = 60;
/// The letters shown of a long string.
const EXCERPT: usize = 30;

pub struct Difference {
    /// As a script would reach it: `[2].name`.
    pub path: String,
    pub detail: String,
}

/// The first place where two values differ, with numbers allowed to be `tolerance` apart.
pub fn difference(
    context: Context,
    left: &Dynamic,
    right: &Dynamic,
    tolerance: f64,
) -> Res<Option<Difference>> {
    Comparison { context, tolerance, explains: true }.values(left, right, 0)
}

pub fn equal(context: Context, left: &Dynamic, right: &Dynamic) -> Res<bool> {
    Ok(Comparison { context, tolerance: 0.0, explains: false }.values(left, right, 0)?.is_none())
}

struct Comparison<'a> {
    context: Context<'a>,
    tolerance: f64,
    /// Whether anyone will read how two items differ, which is slow to put into words.
    explains: bool,
}

fn here(detail: String) -> Res<Option<Difference>> {
    Ok(Some(Difference { path: String::new(), detail }))
}

fn as_number(identity: &Identity) -> Option<f64> {
    match *identity {
        Identity::Whole(n) => Some(n as f64),
        Identity::Float(x) => Some(x),
        _ => None,
    }
}

impl Comparison<'_> {
    fn values(&self, left: &Dynamic, right: &Dynamic, depth: usize) -> Res<Option<Difference>> {
        stop::check()?;
        let [a, b] = [left, right].map(|value| Identity::of(value, Strictness::ByValue));
        let is_same = match (&a, &b) {
            (Identity::List(a), Identity::List(b)) => return self.arrays(a, b, descend(depth)?),
            (Identity::Record(a), Identity::Record(b)) => return self.maps(a, b, descend(depth)?),
            (Identity::Nothing, Identity::Nothing) => true,
            (Identity::Truth(a), Identity::Truth(b)) => a == b,
            (Identity::Text(a), Identity::Text(b)) => a == b,
            // Beside a float, a large integer is rounded first, as it is by `==`.
            (Identity::Whole(a), Identity::Whole(b)) if left.is_int() && right.is_int() => {
                a.abs_diff(*b) as f64 <= self.tolerance
            }
            (Identity::Point(_), _) | (_, Identity::Point(_)) => self.points_match(left, right),
            (Identity::Other, Identity::Other) => self.others_match(left, right)?,
            _ => match (as_number(&a), as_number(&b)) {
                (Some(a), Some(b)) => a == b || (a - b).abs() <= self.tolerance,
                _ => false,
            },
        };
        if is_same {
            return Ok(None);
        }
        if !self.explains {
            return here(String::new());
        }
        let (left_type, right_type) = (type_name(left), type_name(right));
        here(match (a, b) {
            (Identity::Text(a), Identity::Text(b)) if a.len().min(b.len()) > EXCERPT => {
                parting(&a, &b)
            }
            _ if depth > 0 => format!("{} against {}", inline(left, WIDTH), inline(right, WIDTH)),
            _ if left_type != right_type => format!("the types are {left_type} and {right_type}"),
            _ => String::new(),
        })
    }

    fn arrays(&self, left: &[Dynamic], right: &[Dynamic], depth: usize) -> Res<Option<Difference>> {
        for (i, (left, right)) in left.iter().zip(right).enumerate() {
            if let Some(Difference { path, detail }) = self.values(left, right, depth)? {
                return Ok(Some(Difference { path: format!("[{i}]{path}"), detail }));
            }
        }
        if left.len() == right.len() {
            return Ok(None);
        }
        here(format!("{} against {}", counted(left.len(), "item"), right.len()))
    }

    fn maps(&self, left: &Map, right: &Map, depth: usize) -> Res<Option<Difference>> {
        for (side, one, other) in [("left", left, right), ("right", right, left)] {
            if let Some(key) = one.keys().find(|key| !other.contains_key(*key)) {
                return here(format!("only the {side} has the key `{}`", shorten(key, WIDTH)));
            }
        }
        for ((key, left), right) in left.iter().zip(right.values()) {
            if let Some(Difference { path, detail }) = self.values(left, right, depth)? {
                return Ok(Some(Difference {
                    path: format!(".{}{path}", shorten(key, WIDTH)),
                    detail,
                }));
            }
        }
        Ok(None)
    }

    fn points_match(&self, left: &Dynamic, right: &Dynamic) -> bool {
        let (Ok(p), Ok(q)) = (Point::from_value(left), Point::from_value(right)) else {
            return false;
        };
        (p.x - q.x).abs().max((p.y - q.y).abs()) <= self.tolerance
    }

    fn others_match(&self, left: &Dynamic, right: &Dynamic) -> Res<bool> {
        let name = type_name(left);
        if name != type_name(right) {
            return Ok(false);
        }
        match self.context.call_native_fn("==", (left.flatten_clone(), right.flatten_clone())) {
            Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => {
                bail!(
                    "one {name} cannot be compared with another";
                    "compare their properties instead"
                )
            }
            equal => equal,
        }
    }
}

/// Where two long strings part.
fn parting(left: &str, right: &str) -> String {
    let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let rest = |text: &str| {
        inline(&text.chars().skip(shared).take(EXCERPT).collect::<String>().into(), WIDTH)
    };
    format!("from letter {shared}, {} against {}", rest(left), rest(right))
}
