//! Users' files and small languages to values, and back.

pub mod csv;
pub mod edges;
pub mod file;
pub mod list;
pub mod railway;
pub mod yaml;
