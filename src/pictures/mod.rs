//! Each domain value as a figure.

pub mod constructions;
pub mod distances;
pub mod geometry;
pub mod graphs;
pub mod phonetics;
pub mod reach;
pub mod traces;
