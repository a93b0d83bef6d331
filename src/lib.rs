//! A Rhai REPL and script runner in which every algorithm gives its answer, its steps and a picture.

pub mod algo;
pub mod bindings;
pub mod cli;
pub mod figure;
pub mod formats;
pub mod game;
pub mod interpreter;
pub mod pictures;
pub mod render;
pub mod repl;
pub mod screen;
pub mod support;
pub mod values;
