//! What a value must offer to have a picture.

use super::prelude::*;
use crate::figure::{Colour, Figure, Steps, maths};
use crate::support::text::{counted, shorten};

/// A value that has a picture. It reads its own options; the caller reads the common ones (see
/// `look`) and refuses the rest.
pub trait Drawable {
    fn figure(&self, options: &Options) -> Res<Figure>;

    /// The frames for a GIF or for `panels`. The view and the labels are steadied afterwards.
    fn steps(&self, _options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(None)
    }

    /// One frame for each item of its `.steps`, for the option `step`.
    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        self.steps(options)
    }

    /// The frames for a page to step through, in the panes that `render::page` takes. There are
    /// none if it has no steps.
    fn panes(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        Ok(Vec::from_iter(self.steps(options)?))
    }

    /// The frames to go through on a screen, and then any that need less room.
    fn smaller_and_smaller(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        self.panes(options)
    }

    /// Whether it prints as a table that says what its picture says, in fewer columns.
    fn prints_alike(&self) -> bool {
        false
    }

    /// What `heatmap` gives, for a value that is a table of numbers.
    fn heatmap(&self) -> Res<Option<Figure>> {
        Ok(None)
    }
}

impl Object for Figure {
    const NAME: &str = "figure";

    fn summary(&self) -> String {
        let title = self
            .title
            .as_ref()
            .map(|title| format!(" \"{}\"", shorten(&maths::readable(title), 40)))
            .unwrap_or_default();
        format!("<figure{title} of {}>", counted(self.items.len(), "item"))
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

/// A name, a hex code, or the number of a colour in the palette.
impl FromValue for Colour {
    fn from_value(value: &Dynamic) -> crate::support::Result<Self> {
        if value.is_int() {
            usize::from_value(value).map(Self::series)
        } else {
            Self::named(&Text::from_value(value)?)
        }
    }
}
