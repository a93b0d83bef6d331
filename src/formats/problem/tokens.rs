use std::fmt;

use crate::bail;
use crate::support::text::shorten;
use crate::support::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub line: usize,
    column: usize,
}

impl Place {
    pub fn error(self, message: impl Into<String>, cure: impl Into<String>) -> Error {
        Error::new(message).hint(cure).at(self)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(f64),
    Quoted(String),
    Sign(char),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{}`", shorten(word, 30)),
            Self::Number(_) => f.write_str("a number"),
            Self::Quoted(text) => write!(f, "the text \"{}\"", shorten(text, 30)),
            Self::Sign(sign) => write!(f, "`{}`", shorten(&sign.to_string(), 4)),
            Self::End => f.write_str("the end of the text"),
        }
    }
}

pub struct Tokens<'a> {
    rest: &'a str,
    place: Place,
}

/// Word processors put in these quotes and this minus sign.
const OPENING_QUOTES: [char; 3] = ['"', '“', '\''];
const MINUS: char = '−';
const LARGEST: f64 = 1e9;

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}'), place: Place { line: 1, column: 1 } }
    }

    fn letter(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        let ends_line = letter == '\n' || (letter == '\r' && !self.rest.starts_with('\n'));
        let Place { line, column } = self.place;
        self.place = if ends_line {
            Place { line: line + 1, column: 1 }
        } else {
            Place { line, column: column + 1 }
        };
        Some(letter)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.rest;
        while self.rest.starts_with(&wanted) {
            self.letter();
        }
        &start[..start.len() - self.rest.len()]
    }

    pub fn take(&mut self) -> Result<(Place, Token<'a>)> {
        self.take_while(char::is_whitespace);
        while self.rest.starts_with('#') || self.rest.starts_with("//") {
            self.take_while(|c| !matches!(c, '\n' | '\r'));
            self.take_while(char::is_whitespace);
        }
        let place = self.place;
        let token = match self.rest.chars().next() {
            None => Ok(Token::End),
            Some('0'..='9' | '.' | '+' | '-' | MINUS) => self.number(),
            Some(quote) if OPENING_QUOTES.contains(&quote) => {
                self.quoted(if quote == '“' { '”' } else { quote })
            }
            Some(c) if c.is_alphabetic() => {
                Ok(Token::Word(self.take_while(|c| c.is_alphanumeric() || "_'′".contains(c))))
            }
            Some(_) => Ok(self.letter().map_or(Token::End, Token::Sign)),
        };
        Ok((place, token.map_err(|error| error.at(place))?))
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let written =
            self.take_while(|c| c.is_alphanumeric() || matches!(c, '.' | '+' | '-' | MINUS));
        match written.replace(MINUS, "-").parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST => Ok(Token::Number(number)),
            Ok(_) => {
                bail!("`{}` is out of range", shorten(written, 30); "numbers run from -1e9 to 1e9")
            }
            Err(_) => {
                bail!("`{}` is not a number", shorten(written, 30);
                    "write it like 3, -0.5 or 1e3, with no unit")
            }
        }
    }

    fn quoted(&mut self, closing: char) -> Result<Token<'a>> {
        self.letter();
        let mut text = String::new();
        loop {
            match self.letter() {
                Some(c) if c == closing => return Ok(Token::Quoted(text)),
                None | Some('\n' | '\r') => {
                    bail!("this quote is never closed";
                        "close it on the same line; \\n starts a new line in a text")
                }
                Some('\\') => match self.letter() {
                    Some('n') => text.push('\n'),
                    Some(c @ ('\\' | '"' | '\'')) => text.push(c),
                    _ => {
                        bail!("this text has a backslash that escapes nothing";
                            "write \\\\, \\\" or \\n")
                    }
                },
                Some(c) => text.push(c),
            }
        }
    }
}
