mod cells;
mod errors;
mod files;
mod scenes;
mod sixel;
mod terminal;
