//! The words and signs of DOT.

use std::borrow::Cow;

use crate::bail;
use crate::support::Result;
use crate::support::text::shorten;

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    /// A keyword, or a name or a number without quotes.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    /// What stands between `<` and `>`.
    Html(&'a str),
    Sign(&'static str),
    End,
}

const SIGNS: [&str; 11] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// What was left before the last token.
    from_last: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, from_last: text }
    }

    /// The line on which the last token starts.
    pub fn line(&self) -> usize {
        let before = &self.text[..self.text.len() - self.from_last.len()];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        breaks + 1
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_remarks()?;
        if let Some(sign) = SIGNS.into_iter().find(|sign| self.rest.starts_with(sign)) {
            self.take(sign.len());
            return Ok(Token::Sign(sign));
        }
        match self.rest.chars().next() {
            None => Ok(Token::End),
            Some('"') => self.quoted(),
            Some('<') => self.html(),
            Some('-' | '.' | '0'..='9') => self.number(),
            Some('“' | '”' | '„' | '‘' | '’' | '\'') => {
                bail!("only straight double quotes can hold a name"; "write it as \"New York\"")
            }
            Some(first) if is_letter(first) => {
                Ok(Token::Word(self.take(self.rest.find(|c| !is_letter(c)).unwrap_or(usize::MAX))))
            }
            Some(other) => {
                bail!("{other:?} cannot stand here"; "put a name that holds it in double quotes")
            }
        }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn skip_remarks(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            self.from_last = self.rest;
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take(self.rest.find(['\n', '\r']).unwrap_or(usize::MAX));
            } else if let Some(remark) = self.rest.strip_prefix("/*") {
                let Some((_, after)) = remark.split_once("*/") else {
                    bail!("a remark is never closed"; "end it with */");
                };
                self.rest = after;
            } else {
                return Ok(());
            }
        }
    }

    /// Graphviz reads `2nd` as the two names `2` and `nd`, which nobody means.
    fn number(&mut self) -> Result<Token<'a>> {
        let length = self.rest[1..].find(|c| !is_letter(c) && c != '.');
        let word = self.take(length.map_or(usize::MAX, |length| length + 1));
        if word.contains(char::is_alphabetic) || word.parse::<f64>().is_err() {
            bail!("`{}` is neither a number nor a name", shorten(word, 40);
                "put a name in double quotes if it starts with a digit or holds - or .");
        }
        Ok(Token::Word(word))
    }

    /// A backslash stays, unless it comes before a quote or a line end.
    fn quoted(&mut self) -> Result<Token<'a>> {
        self.take(1);
        let mut text = String::new();
        while let Some(at) = self.rest.find(['"', '\\']) {
            let plain = self.take(at);
            if self.take(1) == "\"" {
                let whole = if text.is_empty() { plain.into() } else { (text + plain).into() };
                return Ok(Token::Quoted(whole));
            }
            text += plain;
            let (escaped, meaning) = [("\"", "\""), ("\\", "\\\\"), ("\r\n", ""), ("\n", "")]
                .into_iter()
                .find(|(escaped, _)| self.rest.starts_with(escaped))
                .unwrap_or(("", "\\"));
            self.take(escaped.len());
            text += meaning;
        }
        bail!("a quote is never closed"; "end the name with \"")
    }

    fn html(&mut self) -> Result<Token<'a>> {
        let mut depth = 0;
        for (at, bracket) in self.rest.match_indices(['<', '>']) {
            depth += if bracket == "<" { 1 } else { -1 };
            if depth == 0 {
                return Ok(Token::Html(&self.take(at + 1)[1..at]));
            }
        }
        bail!("a `<` is never closed";
            "an arrow is written a -> b, and HTML stands between < and >")
    }
}

pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && !c.is_whitespace()
}

pub fn is_keyword(word: &str) -> bool {
    let keywords = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}
