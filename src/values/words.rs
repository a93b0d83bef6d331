//! Lists of words, and how they are compared.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::prelude::*;
use crate::algo::distance::{Lexicon, Metric, Reading, Words};
use crate::support::text::counted;
use crate::support::{Result, stop};

pub struct Prepared {
    pub words: Rc<Array>,
    /// In each way that it has been read.
    pub packed: RefCell<Vec<(Reading, Arc<Lexicon>)>>,
    /// The words in NFC, once `in` has been asked.
    pub members: OnceCell<rustc_hash::FxHashSet<rhai::Identifier>>,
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
    pub reading: Reading,
}

impl Comparison {
    pub fn read(options: &Options) -> Result<Self> {
        Self::with_metric(options.or("metric", Metric::default())?, options)
    }

    pub fn with_metric(metric: Metric, options: &Options) -> Result<Self> {
        let reading = Reading {
            ignores_case: options.or("ignore_case", false)?,
            ignores_accents: options.or("ignore_accents", false)?,
            ..Reading::of(metric)
        };
        Ok(Self { metric, reading })
    }

    pub fn each(list: &[Dynamic], mut visit: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
        for (i, item) in list.iter().enumerate() {
            stop::check()?;
            if let Ok(text) = item.as_immutable_string_ref() {
                visit(i, &text)?;
            } else {
                let text = Text::from_value(item)
                    .map_err(|error| error.at(format_args!("item {i} of the list")))?;
                visit(i, &text)?;
            }
        }
        Ok(())
    }

    pub fn words(self, list: &[Dynamic]) -> Result<Words> {
        let mut words = Words::default();
        Self::each(list, |_, text| {
            words.push(text, self.reading);
            Ok(())
        })?;
        Ok(words)
    }

    /// An array of words packed now, or a lexicon's own packing.
    pub fn lexicon(self, list: &Dynamic) -> Result<Arc<Lexicon>> {
        let pack = || Ok(Arc::new(Lexicon::new(self.words(&word_list(list)?)?)));
        let Some(prepared) = list.read_lock::<Rc<Prepared>>() else { return pack() };
        let mut packed = prepared.packed.borrow_mut();
        if let Some((_, lexicon)) = packed.iter().find(|(reading, _)| *reading == self.reading) {
            return Ok(lexicon.clone());
        }
        pack().inspect(|lexicon| packed.push((self.reading, lexicon.clone())))
    }
}

pub fn word_list(list: &Dynamic) -> Result<List<'_>> {
    List::of(list).map_err(|_| {
        expected("an array of words or a lexicon", list)
            .hint("read a file of words with read_list(path)")
    })
}
