//! Each domain value as a figure.

pub mod distances;
pub mod graphs;
pub mod phonetics;
pub mod reach;
