//! The rules that fire while a code is made.

use std::ops::Range;

use super::{Code, Padded, ascii};
use crate::bail;
use crate::support::Result;

/// Each step keeps the word and the code so far, so the steps grow with the square of the length.
const LONGEST: usize = 2000;

pub(super) trait Observer {
    /// `rule` has read `letters[span]`, and left `code` as it now is.
    fn fired(&mut self, letters: &[u8], span: Range<usize>, rule: &'static str, code: &[u8]);

    /// Adds to what the last rule said.
    fn remark(&mut self, remark: &'static str);
}

pub(super) struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn fired(&mut self, _: &[u8], _: Range<usize>, _: &'static str, _: &[u8]) {}

    #[inline(always)]
    fn remark(&mut self, _: &'static str) {}
}

#[derive(Debug)]
pub struct Step {
    /// The word as the rule found it: NYSIIS and Metaphone respell it on the way.
    pub word: String,
    pub span: Range<usize>,
    pub rule: String,
    pub code: String,
    /// How much of the code was there before.
    pub kept: usize,
}

impl Step {
    pub fn letters(&self) -> &str {
        &self.word[self.span.clone()]
    }

    pub fn added(&self) -> &str {
        &self.code[self.kept..]
    }
}

impl Observer for Vec<Step> {
    fn fired(&mut self, letters: &[u8], span: Range<usize>, rule: &'static str, code: &[u8]) {
        let kept = self
            .last()
            .map_or(0, |last| last.code.bytes().zip(code).take_while(|(a, b)| a == *b).count());
        self.push(Step {
            word: ascii(letters).into(),
            span,
            rule: rule.into(),
            code: ascii(code).into(),
            kept,
        });
    }

    fn remark(&mut self, remark: &'static str) {
        if let Some(last) = self.last_mut() {
            last.rule = format!("{}; {remark}", last.rule);
        }
    }
}

#[derive(Debug)]
pub struct Steps {
    pub name: String,
    pub method: Code,
    pub steps: Vec<Step>,
    pub code: String,
}

impl Steps {
    pub fn new(name: &str, method: Code) -> Result<Self> {
        let mut word = Padded::of(name);
        let mut steps = Vec::new();
        if word.letters().len() > LONGEST {
            bail!(
                "steps are shown for names of up to {LONGEST} letters";
                "phonetic(name, code) gives the code alone"
            );
        }
        let mut code = vec![0; word.room_for_code()];
        let Some(length) = method.run(&mut word, &mut code, &mut steps) else {
            bail!(
                "only soundex, nysiis and metaphone show their steps";
                "phonetic(name, code) gives any code"
            );
        };
        Ok(Self { name: name.into(), method, steps, code: ascii(&code[..length]).into() })
    }
}
