//! Deep equality of script values.

use std::rc::Rc;

use rhai::EvalAltResult;

use super::descend;
use super::display::inline;
use super::object::type_name;
use super::prelude::*;
use crate::support::text::{counted, shorten};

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
    Comparison { context, tolerance }.values(left, right, 0)
}

pub fn equal(context: Context, left: &Dynamic, right: &Dynamic) -> Res<bool> {
    let comparison = Comparison { context, tolerance: 0.0 };
    if left.is_array() || left.is_map() || left.is_variant() {
        return Ok(comparison.values(left, right, 0)?.is_none());
    }
    comparison.leaves_match(left, right)
}

struct Comparison<'a> {
    context: Context<'a>,
    tolerance: f64,
}

fn here(detail: String) -> Res<Option<Difference>> {
    Ok(Some(Difference { path: String::new(), detail }))
}

fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|n| n as f64)).ok()
}

fn as_text(value: &Dynamic) -> Option<Text> {
    (value.is_string() || value.is_char()).then(|| Text::from_value(value).ok())?
}

impl Comparison<'_> {
    fn values(&self, left: &Dynamic, right: &Dynamic, depth: usize) -> Res<Option<Difference>> {
        if let Some(left) = List::find(left)
            && let Some(right) = List::find(right)
        {
            return self.arrays(&left, &right, descend(depth)?);
        }
        if let (Ok(left), Ok(right)) = (left.as_map_ref(), right.as_map_ref()) {
            return self.maps(&left, &right, descend(depth)?);
        }
        if self.leaves_match(left, right)? {
            return Ok(None);
        }
        let (left_type, right_type) = (type_name(left), type_name(right));
        here(match (as_text(left), as_text(right)) {
            (Some(left), Some(right)) if left.len().min(right.len()) > 30 => parting(&left, &right),
            _ if depth > 0 => format!("{} against {}", inline(left, 60), inline(right, 60)),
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
                return here(format!("only the {side} has the key `{}`", shorten(key, 60)));
            }
        }
        for ((key, left), right) in left.iter().zip(right.values()) {
            if let Some(Difference { path, detail }) = self.values(left, right, depth)? {
                return Ok(Some(Difference {
                    path: format!(".{}{path}", shorten(key, 60)),
                    detail,
                }));
            }
        }
        Ok(None)
    }

    fn leaves_match(&self, left: &Dynamic, right: &Dynamic) -> Res<bool> {
        if let (Ok(left), Ok(right)) = (left.as_int(), right.as_int()) {
            return Ok(left.abs_diff(right) as f64 <= self.tolerance);
        }
        if let (Some(left), Some(right)) = (as_number(left), as_number(right)) {
            return Ok(left == right || (left - right).abs() <= self.tolerance);
        }
        if let (Some(left), Some(right)) = (as_text(left), as_text(right)) {
            return Ok(left == right);
        }
        if left.is::<Rc<Point>>() || right.is::<Rc<Point>>() {
            let (Ok(p), Ok(q)) = (Point::from_value(left), Point::from_value(right)) else {
                return Ok(false);
            };
            return Ok((p.x - q.x).abs().max((p.y - q.y).abs()) <= self.tolerance);
        }
        let name = type_name(left);
        if name != type_name(right) {
            return Ok(false);
        }
        match self.context.call_native_fn("==", (left.flatten_clone(), right.flatten_clone())) {
            Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => {
                bail!("one {name} cannot be compared with another"; "compare their properties instead")
            }
            equal => equal,
        }
    }
}

/// Where two long strings part.
fn parting(left: &str, right: &str) -> String {
    let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let rest =
        |text: &str| inline(&text.chars().skip(shared).take(30).collect::<String>().into(), 60);
    format!("from letter {shared}, {} against {}", rest(left), rest(right))
}
