//! Reading TeX, and saying what is wrong with it.

use ratex_parser::{ParseError, ParseNode};

use crate::bail;
use crate::support::text::{counted, shorten};
use crate::support::{Error, Result};

/// Far more than a page of maths needs.
const MOST_LETTERS: usize = 4000;
const UNDEFINED: &str = "Undefined control sequence";
/// What an ordinary string makes of `\t`, `\r` and `\n`, and the fewest letters after each that are
/// taken for the rest of a command. A real line may well start with `e` or `u`.
const ESCAPES: [(char, char, usize); 3] = [('\t', 't', 1), ('\r', 'r', 1), ('\n', 'n', 2)];

/// Refuses what TeX would silently read in a way that was not meant.
pub fn check(tex: &str) -> Result<()> {
    if tex.chars().nth(MOST_LETTERS).is_some() {
        bail!("the formula is too long: the most is {}", counted(MOST_LETTERS, "letter");
            "split it into several");
    }
    for (escape, letter, fewest) in ESCAPES {
        for after in tex.split(escape).skip(1) {
            let rest: String = after.chars().take_while(char::is_ascii_alphabetic).collect();
            if rest.len() >= fewest && is_command(&format!("\\{letter}{rest}")) {
                bail!("the string has swallowed the backslash of `\\{letter}{rest}`";
                    "write the formula between backticks, or double each backslash");
            }
        }
    }
    if tex.replace("\\\\", "").replace("\\%", "").contains('%') {
        bail!("`%` would hide the rest of the formula"; "write \\% for a per cent sign");
    }
    if let Some(control) = tex.chars().find(|c| c.is_control() && !c.is_whitespace()) {
        bail!("the formula holds the control character U+{:04X}", control as u32; "remove it");
    }
    Ok(())
}

fn is_command(name: &str) -> bool {
    !ratex_parser::parse(name).is_err_and(|error| error.message.contains(UNDEFINED))
}

pub fn parse(tex: &str) -> Result<Vec<ParseNode>> {
    ratex_parser::parse(tex).map_err(|error| explained(&error, tex))
}

fn explained(error: &ParseError, tex: &str) -> Error {
    let rest = error.loc.as_ref().and_then(|place| tex.get(place.start..));
    let place = match rest.filter(|rest| !rest.is_empty()) {
        Some(rest) if rest != tex => format!(" at `{}`", shorten(rest, 20)),
        _ => String::new(),
    };
    let cure = if error.message.contains(UNDEFINED) {
        "check its spelling; the commands are those of KaTeX"
    } else {
        "write it as you would between dollar signs in LaTeX, and check that the braces match"
    };
    let (formula, reason) = (shorten(tex, 40), shorten(&error.message, 120));
    Error::new(format!("cannot read the formula `{formula}`{place}: {reason}")).hint(cure)
}
