//! Screens that stay up, show one figure after another, and send events back.

mod terminal;
pub mod web;

pub use terminal::{Terminal, wait_for_enter};
