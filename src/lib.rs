//! A Rhai REPL and script runner in which every algorithm gives its answer, its steps and a
//! picture.

pub mod algo;
pub mod bindings;
pub mod figure;
pub mod files;
pub mod formats;
pub mod game;
pub mod host;
pub mod interpreter;
pub mod pictures;
pub mod render;
pub mod support;
pub mod values;
pub mod vm;

#[cfg(target_family = "wasm")]
pub mod player;

// What a browser has no use for.
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod repl;
#[cfg(not(target_family = "wasm"))]
pub mod screen;
#[cfg(not(target_family = "wasm"))]
pub mod system;
