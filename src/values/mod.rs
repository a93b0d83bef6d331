//! Where script values meet Rust: declaring functions, and converting, comparing and displaying
//! values. The topics in `bindings` all build on this, and it knows none of them.

pub mod assignment;
pub mod compare;
pub mod convert;
pub mod display;
mod drawable;
pub mod identity;
pub mod items;
pub mod key;
pub mod look;
pub mod maths;
pub mod native;
pub mod nodes;
pub mod object;
pub mod options;
pub mod own_metric;
pub mod params;
pub mod picture;
pub mod pieces;
pub mod place;
pub mod print;
pub mod shapes;
pub mod stand_in;
pub mod word_pair;
pub mod words;
pub mod writing;

use crate::bail;
use crate::support::{Result, stop};

/// What every topic's file needs.
pub mod prelude {
    pub use rhai::{Array, Dynamic, Map};

    pub(crate) use super::convert::record;
    pub use super::convert::{
        FromValue, Index, IntoValue, OneOrMore, Text, expected, field, position,
    };
    pub use super::drawable::Drawable;
    pub(crate) use super::native::natives;
    pub use super::native::{Res, Topic};
    pub use super::object::{Kind, Object};
    pub use super::options::Options;
    pub use super::params::{Callback, Context, List, Mut};
    pub use super::stand_in::StandIn;
    pub use crate::support::Point;
    pub use crate::{bail, host};
}

/// How far walks follow nested arrays and maps. It is also what a YAML file can hold.
const DEEPEST: usize = 120;

/// The depth one level further in, if the walk may go on.
pub fn descend(depth: usize) -> Result<usize> {
    if depth >= DEEPEST {
        bail!(
            "the value is nested more than {DEEPEST} deep";
            "flatten it: keep the parts in one array, linked by index"
        );
    }
    stop::check()?;
    Ok(depth + 1)
}
