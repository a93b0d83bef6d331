//! Word maps and graph drawings: dots for a large network, and a diagram for a small graph.

mod diagram;
mod dots;
mod emphasis;
mod look;
mod placement;

pub use diagram::{Diagram, NoteRoom};
pub use dots::Drawing;
pub use emphasis::Emphasis;
pub use look::{Direction, Look, Manner};
pub use placement::Placement;

use crate::algo::layout::Layout;
use crate::figure::Figure;
use crate::support::{Point, Result};

/// A layout, ready to be drawn many times in whichever manner suits it.
pub enum Picture {
    Dots(Drawing),
    Textbook(Diagram),
}

impl Picture {
    pub fn new(layout: &Layout, look: &Look, room: &NoteRoom) -> Result<Self> {
        Ok(match look.manner_for(layout) {
            Manner::Dots => Self::Dots(Drawing::new(layout, look.clone())?),
            Manner::Textbook => Self::Textbook(Diagram::new(layout, look, room)?),
        })
    }

    /// The layout that it was made from.
    pub fn figure(&self, layout: &Layout, emphasis: &Emphasis) -> Result<Figure> {
        match self {
            Self::Dots(drawing) => drawing.figure(layout, layout.positions(), emphasis),
            Self::Textbook(diagram) => Ok(diagram.figure(emphasis)),
        }
    }

    /// The same layout at an earlier step, with its items at `positions`.
    pub fn earlier(&self, past: &Layout, positions: &[Point], with: &Emphasis) -> Result<Figure> {
        match self {
            Self::Dots(drawing) => drawing.figure(past, positions, with),
            Self::Textbook(diagram) => Ok(diagram.earlier(past, positions)?.figure(with)),
        }
    }
}
