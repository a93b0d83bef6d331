//! What leads where, in any directed graph and on a railway.

pub mod census;
pub mod closure;
pub mod components;
mod elastic;
pub mod path;
pub mod railway;
pub mod reduction;
pub mod rounds;
mod sets;
pub mod shortest;
pub mod track;
pub mod train;
pub mod verdict;
