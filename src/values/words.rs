//! Lists of words, and how they are compared.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::prelude::*;
use crate::algo::distance::{Lexicon, Metric, Words};
use crate::support::text::{self, counted};
use crate::support::{Result, stop};

pub struct Prepared {
    pub words: Rc<Array>,
    /// As written, and in lower case.
    pub packed: [OnceCell<Arc<Lexicon>>; 2],
}

impl Object for Prepared {
    const NAME: &str = "lexicon";

    fn summary(&self) -> String {
        format!("<lexicon of {}>", counted(self.words.len(), "word"))
    }
}

impl StandIn for Prepared {
    fn length(&self) -> usize {
        self.words.len()
    }

    fn item(self: &Rc<Self>, index: usize) -> Dynamic {
        self.words[index].clone()
    }

    fn array(self: &Rc<Self>) -> Rc<Array> {
        self.words.clone()
    }
}

/// The options that every comparison takes.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub metric: Metric,
    ignore_case: bool,
}

impl Comparison {
    pub fn read(options: &Options) -> Result<Self> {
        Self::with_metric(options.or("metric", Metric::default())?, options)
    }

    pub fn with_metric(metric: Metric, options: &Options) -> Result<Self> {
        Ok(Self { metric, ignore_case: options.or("ignore_case", false)? })
    }

    pub fn fold(self, word: &str) -> Cow<'_, str> {
        if self.ignore_case { word.to_lowercase().into() } else { word.into() }
    }

    pub fn letters(self, word: &str) -> Vec<char> {
        text::letters(&self.fold(word))
    }

    pub fn each(
        self,
        list: &[Dynamic],
        mut visit: impl FnMut(usize, &str) -> Result<()>,
    ) -> Result<()> {
        for (i, item) in list.iter().enumerate() {
            stop::check()?;
            match item.as_immutable_string_ref() {
                Ok(text) if !self.ignore_case => visit(i, &text)?,
                _ => visit(
                    i,
                    &self.fold(
                        &Text::from_value(item)
                            .map_err(|error| error.at(format_args!("item {i} of the list")))?,
                    ),
                )?,
            }
        }
        Ok(())
    }

    pub fn words(self, list: &[Dynamic]) -> Result<Words> {
        let mut words = Words::default();
        self.each(list, |_, text| {
            words.push(text);
            Ok(())
        })?;
        Ok(words)
    }

    /// An array of words packed now, or a lexicon's own packing.
    pub fn lexicon(self, list: &Dynamic) -> Result<Arc<Lexicon>> {
        let pack = || Ok(Arc::new(Lexicon::new(self.words(&word_list(list)?)?)));
        let Some(prepared) = list.read_lock::<Rc<Prepared>>() else { return pack() };
        let cache = &prepared.packed[usize::from(self.ignore_case)];
        match cache.get() {
            Some(lexicon) => Ok(lexicon.clone()),
            None => pack().map(|lexicon| cache.get_or_init(|| lexicon).clone()),
        }
    }
}

pub fn word_list(list: &Dynamic) -> Result<List<'_>> {
    List::of(list).map_err(|_| {
        expected("an array of words or a lexicon", list)
            .hint("read a file of words with read_list(path)")
    })
}
