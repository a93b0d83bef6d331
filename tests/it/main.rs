//! One test binary, so that it links once.

mod builtins;
mod common;
mod completions;
mod constructions;
mod distances;
mod errors;
mod figures;
mod files;
mod games;
mod geometry;
mod hosts;
mod in_process;
mod layout;
mod lost_work;
mod own_files;
mod page;
mod phonetics;
mod reach;
mod readers;
mod repl;
mod robustness;
mod runner;
mod scripts;
mod structure;
mod terminal;
