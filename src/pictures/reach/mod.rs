//! Reachability tables, track and trains.

pub mod table;
pub mod track;
pub mod train;
