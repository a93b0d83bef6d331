//! Pure algorithms: no scripts, files or drawing.

pub mod calls;
pub mod construction;
pub mod distance;
pub mod geometry;
pub mod graph;
pub mod layout;
pub mod phonetic;
pub mod reach;
