//! Users' files and small languages to values, and back.

pub mod csv;
pub mod dot;
pub mod edges;
pub mod list;
pub mod problem;
pub mod railway;
mod titles;
pub mod versioned;
pub mod workspace;
pub mod yaml;
