//! A game's screen as a list of parts, which is laid out afresh for each window.

mod blocks;
mod buttons;
mod layout;
mod pen;
mod window;

pub use blocks::Blocks;
pub use window::Window;

use crate::figure::{Colour, Figure};

/// The id of a laid-out page's first item, which draws nothing.
const MARK: &str = "page";

#[derive(Default)]
pub struct GamePage {
    /// From the top down.
    pub parts: Vec<Part>,
    /// Along the bottom.
    pub buttons: Vec<Button>,
}

pub enum Part {
    Heading {
        text: String,
        colour: Colour,
    },
    Text(Words),
    Menu(Menu),
    /// The text on each side of the cursor.
    Line {
        before: String,
        after: String,
    },
    Timer {
        left: f64,
        seconds: f64,
        colour: Colour,
    },
    /// Gives up its last rows when room is short.
    List(Vec<Row>),
    /// Takes the room that is left. The list goes beside it, or below it on an upright screen.
    Picture {
        figure: Box<Figure>,
        list: Vec<Row>,
    },
}

#[derive(Clone)]
pub struct Words {
    pub text: String,
    pub colour: Colour,
    pub bold: bool,
}

pub struct Row {
    pub words: Words,
    /// Goes on the right.
    pub value: String,
}

pub struct Menu {
    pub label: Option<String>,
    pub choices: Vec<String>,
    pub index: usize,
    pub colour: Colour,
    /// This many choices stay together in a row.
    pub group: usize,
}

pub struct Button {
    pub key: String,
    pub label: String,
}

impl GamePage {
    pub fn saying(text: &str) -> Self {
        let words = Words { text: text.into(), colour: Colour::INK, bold: false };
        Self { parts: vec![Part::Text(words)], buttons: Vec::new() }
    }

    /// As wide as the window, and as tall unless the parts need more.
    pub fn figure(&self, window: Window) -> Figure {
        layout::lay_out(self, window)
    }
}

/// Whether a figure was made for its window, and has its own buttons.
pub fn is_page(figure: &Figure) -> bool {
    figure.items.first().is_some_and(|item| item.id.as_deref() == Some(MARK))
}
