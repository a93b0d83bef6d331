use super::prelude::*;
use crate::figure::{Figure, Steps};

pub const TOPICS: &[Topic] = &[Topic { title: "Figures", functions: &[], kinds: &[Kind::of::<Figure>()] }];

/// A value that has a picture. It reads its own options; the caller reads the common ones (`title`, `caption`,
/// `theme`, `size`, `scale`, `view`, `blank`) and refuses the rest.
pub trait Drawable {
    fn figure(&self, options: &Options) -> Res<Figure>;

    /// The frames for a GIF or for `panels`. The view and the labels are steadied afterwards.
    fn steps(&self, _options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(None)
    }
}

impl Object for Figure {
    const NAME: &str = "figure";

    fn summary(&self) -> String {
        format!("<figure of {}>", crate::support::text::counted(self.items.len(), "item"))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Figure {
    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(self.clone())
    }
}

/// Shows a value in the terminal, if it is a figure and there is one.
pub fn present(_value: &Dynamic) -> Res<bool> {
    Ok(false)
}
