//! Pure algorithms: no scripts, files or drawing.

pub mod calls;
pub mod construction;
pub mod distance;
pub mod geometry;
pub mod graph;
pub mod growth;
pub mod layout;
pub mod memo_table;
pub mod phonetic;
pub mod reach;
pub mod sort;
pub mod sum;
pub mod trace;
