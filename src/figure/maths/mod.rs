//! Formulas within text.
//!
//! A figure's texts are plain strings, in which a formula is its TeX between two of the code points
//! that Unicode keeps for a program's own use. Users' strings lose those on the way in, so only
//! [`embedded`] makes maths.

mod formula;
mod readable;
mod source;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

pub use formula::Formula;
use unicode_segmentation::UnicodeSegmentation;

use super::font::{self, Typeface};
use crate::support::Result;
use crate::support::text::printable;

const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';
/// Stands for white space in the source, so that no line breaks within a formula.
const SPACE: &str = "\u{fdd2}";
/// Formulas that stay laid out, since a figure measures each text many times.
const MOST_KEPT: usize = 2000;
/// TeX's letters are small for their size, so they are enlarged to match those around them.
const TEX_X_HEIGHT: f64 = 0.431;
const MOST_ENLARGED: f64 = 1.2;

pub enum Run<'a> {
    Words(&'a str),
    Maths(Arc<Formula>),
}

/// A formula as a figure's text holds it.
pub fn embedded(tex: &str) -> Result<String> {
    source::check(tex)?;
    let joined = plain(tex).replace(char::is_whitespace, SPACE);
    laid_out(&joined)?;
    Ok(format!("{OPEN}{joined}{CLOSE}"))
}

/// A user's string as a figure's text holds it.
pub fn plain(text: &str) -> Cow<'_, str> {
    if is_in(text) { text.replace(OPEN, "\u{fffd}").into() } else { text.into() }
}

pub fn is_in(text: &str) -> bool {
    text.contains(OPEN)
}

/// The text with its formulas in ordinary letters, for a terminal.
pub fn readable(text: &str) -> Cow<'_, str> {
    if !is_in(text) {
        return text.into();
    }
    let mut written = String::new();
    for run in runs(text) {
        match run {
            Run::Words(words) => written += words,
            Run::Maths(formula) => written += &formula.readable,
        }
    }
    written.into()
}

pub fn runs(text: &str) -> impl Iterator<Item = Run<'_>> {
    pieces(text).map(|piece| {
        let formula = source_in(piece).and_then(|source| laid_out(source).ok());
        formula.map_or(Run::Words(piece), Run::Maths)
    })
}

/// The text cut before and after each formula.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let halves = |part| {
        let start = str::rfind(part, OPEN).filter(|_| part.ends_with(CLOSE));
        <[&str; 2]>::from(part.split_at(start.unwrap_or(0)))
    };
    text.split_inclusive(CLOSE).flat_map(halves).filter(|piece| !piece.is_empty())
}

/// The least parts between which a line may break: letters, and whole formulas.
pub fn atoms(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).flat_map(|piece| {
        let (whole, words) = if is_formula(piece) { (Some(piece), "") } else { (None, piece) };
        whole.into_iter().chain(words.graphemes(true))
    })
}

pub fn is_formula(piece: &str) -> bool {
    source_in(piece).is_some()
}

/// The size of a formula, as a multiple of that of the text around it.
pub fn enlargement(typeface: Option<Typeface>) -> f64 {
    let x_height = typeface.and_then(Typeface::x_height);
    x_height.map_or(MOST_ENLARGED, |height| (height / TEX_X_HEIGHT).clamp(1.0, MOST_ENLARGED))
}

/// The width of one line, as a multiple of the text size.
pub fn width(line: &str, typeface: Option<Typeface>, bold: bool) -> f64 {
    runs(line).map(|run| run.width(typeface, bold)).sum()
}

impl Run<'_> {
    pub fn width(&self, typeface: Option<Typeface>, bold: bool) -> f64 {
        match self {
            Self::Words(words) => font::set(&printable(words), typeface, bold, |_, _| ()),
            Self::Maths(formula) => formula.width * enlargement(typeface),
        }
    }
}

fn source_in(piece: &str) -> Option<&str> {
    piece.strip_prefix(OPEN)?.strip_suffix(CLOSE)
}

fn laid_out(source: &str) -> Result<Arc<Formula>> {
    static KEPT: Mutex<BTreeMap<String, Arc<Formula>>> = Mutex::new(BTreeMap::new());
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(formula) = kept().get(source) {
        return Ok(formula.clone());
    }
    let formula = Arc::new(Formula::new(&source.replace(SPACE, " "))?);
    let mut kept = kept();
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.insert(source.into(), formula.clone());
    Ok(formula)
}
