use super::prelude::*;

pub const TOPICS: &[Topic] = &[];

/// A value that has a picture.
pub trait Drawable {}
