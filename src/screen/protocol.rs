//! Which kind of image a terminal can show.
//!
//! This goes by the environment, since asking the terminal would swallow whatever the user has
//! typed ahead. A terminal inherits the variables of the one that it was started from, and an image
//! that it cannot show vanishes without a trace. So in any doubt the answer is text.

use std::io::{IsTerminal, stdout};

use crate::choice;
use crate::support::Result;
use crate::support::choice::Choice;

const SETTING: &str = "ALGOSLATE_IMAGES";
/// Set by multiplexers and editors, which stand between us and the terminal.
const GO_BETWEENS: [&str; 6] = ["TMUX", "STY", "ZELLIJ", "NVIM", "VIM_TERMINAL", "INSIDE_EMACS"];
/// Set by terminals that call themselves xterm, and show no images unless they are set up to.
const PLAIN_TERMINALS: [&str; 6] = [
    "XTERM_VERSION",
    "VTE_VERSION",
    "ALACRITTY_WINDOW_ID",
    "TERMINAL_EMULATOR",
    "TERMINOLOGY",
    "WT_SESSION",
];
/// Konsole shows images from 22.04 on.
const FIRST_KONSOLE: u32 = 220_400;

choice! {
    pub enum Protocol as "kind of image" {
        Kitty = "kitty",
        Iterm = "iterm",
        Sixel = "sixel",
        Text = "text",
    }
}

impl Protocol {
    pub fn of_stdout() -> Result<Self> {
        match variable(SETTING).as_str() {
            "" if stdout().is_terminal() => Ok(Self::detected()),
            "" => Ok(Self::Text),
            name => Self::named(name).map_err(|error| error.at(SETTING)),
        }
    }

    /// Takes the signs in order, from those that each terminal sets afresh to those that linger.
    pub fn detected() -> Self {
        let is_set = |name: &str| !variable(name).is_empty();
        let term = variable("TERM");
        if GO_BETWEENS.into_iter().any(is_set) || term.contains("tmux") || term.contains("screen") {
            return Self::Text;
        }
        if let Some(protocol) = Self::of_terminal_called(&term) {
            return protocol;
        }
        let is_generic = term.is_empty() || term.starts_with("xterm") || term.contains("konsole");
        if !is_generic || PLAIN_TERMINALS.into_iter().any(is_set) {
            return Self::Text;
        }
        if let Some(name) = ["TERM_PROGRAM", "LC_TERMINAL"].into_iter().find(|name| is_set(name)) {
            return Self::of_terminal_called(&variable(name)).unwrap_or(Self::Text);
        }
        match variable("KONSOLE_VERSION").parse() {
            Ok(FIRST_KONSOLE..) => Self::Iterm,
            _ => Self::Text,
        }
    }

    fn of_terminal_called(name: &str) -> Option<Self> {
        let known: [(Self, &[&str]); 3] = [
            (Self::Kitty, &["kitty", "ghostty"]),
            (Self::Iterm, &["iterm", "wezterm", "mintty"]),
            (Self::Sixel, &["sixel", "foot", "mlterm", "contour", "yaft"]),
        ];
        let is_named = |terminal: &&str| name.contains(terminal);
        let (protocol, _) = known.iter().find(|(_, terminals)| terminals.iter().any(is_named))?;
        Some(*protocol)
    }
}

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default().to_lowercase()
}
