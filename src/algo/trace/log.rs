//! Events, packed into 32-bit words: a header, and then one word for each operand.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Keys, Value, Variable};

/// What happened. Each comment lists the operands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// The captured variables, the arguments and `this`. Its site is the number of its listing.
    Call,
    /// A call that a memory answered: its name, its answer and its arguments.
    Remembered,
    /// The result.
    Return,
    /// An error has ended the innermost call.
    Abandon,
    /// The innermost call has got this far.
    Reach,
    /// The first value of a variable.
    Declare,
    /// The keys, and the value.
    Assign,
    /// As `Assign`, for a change that has been told already or is of no interest.
    Refresh,
    /// The keys.
    Read,
    /// The two sides.
    Compare,
    /// The keys of an array, and the item.
    Push,
    /// The keys of an array.
    Pop,
    /// The keys of an array.
    Shift,
    /// The keys of an array, and two indices.
    Swap,
    /// The keys of a map, and the key to remove.
    Remove,
}

impl Kind {
    const ALL: [Self; 15] = [
        Self::Call,
        Self::Remembered,
        Self::Return,
        Self::Abandon,
        Self::Reach,
        Self::Declare,
        Self::Assign,
        Self::Refresh,
        Self::Read,
        Self::Compare,
        Self::Push,
        Self::Pop,
        Self::Shift,
        Self::Swap,
        Self::Remove,
    ];
}

/// Where a value comes from. A copy of what the trace has already is not kept again.
#[derive(Debug, Clone)]
pub enum Source {
    Value(Value),
    /// A part of a variable of the innermost call.
    Variable(Variable, Box<Keys>),
    /// The result of the call that has just ended.
    Result,
    /// What that call has left in `this`.
    This,
    List(Box<[Source]>),
    Map(Box<[(Rc<String>, Source)]>),
    /// A variable that closures share, by its number. It has a first value when it is new.
    Cell(usize, Option<Box<Source>>),
}

const KIND_BITS: u32 = 4;
const COUNT_BITS: u32 = 10;
const SITE_BITS: u32 = u32::BITS - KIND_BITS - COUNT_BITS;

/// The low bits of an operand say what the rest is.
const TAG_BITS: u32 = 2;
const SMALL_INT: u32 = 0;
const LETTER: u32 = 1;
const VALUE: u32 = 2;
const SOURCE: u32 = 3;

#[derive(Default)]
pub struct Log {
    words: Vec<u32>,
    values: Vec<Value>,
    sources: Vec<Source>,
    /// The operands for short texts, which mostly repeat.
    texts: FxHashMap<Box<str>, u32>,
    /// Where the latest header is.
    header: usize,
    /// Whether an event did not fit its header.
    pub has_overflowed: bool,
}

pub struct Event<'a> {
    pub kind: Kind,
    pub site: usize,
    pub operands: &'a [u32],
}

impl Log {
    pub fn end(&self) -> u32 {
        self.words.len() as u32
    }

    /// Without what its values own.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
            + size_of_val(&self.values[..])
            + size_of_val(&self.sources[..])
    }

    #[inline]
    pub fn begin(&mut self, kind: Kind, site: usize) {
        self.has_overflowed |= site >> SITE_BITS != 0;
        self.header = self.words.len();
        self.words.push((site as u32) << (KIND_BITS + COUNT_BITS) | kind as u32);
    }

    #[inline]
    fn add_operand(&mut self, word: u32) {
        self.has_overflowed |= (self.words.len() - self.header) >> COUNT_BITS != 0;
        self.words[self.header] = self.words[self.header].wrapping_add(1 << KIND_BITS);
        self.words.push(word);
    }

    #[inline]
    pub fn add_value(&mut self, value: Value) {
        let word = match value {
            Value::Int(n) if i32::try_from(n.saturating_mul(1 << TAG_BITS)).is_ok() => {
                (n as u32) << TAG_BITS | SMALL_INT
            }
            Value::Letter(letter) => u32::from(letter) << TAG_BITS | LETTER,
            other => self.keep(other),
        };
        self.add_operand(word);
    }

    /// Tells whether the text is new.
    pub fn add_short_text(&mut self, text: &str) -> bool {
        let known = self.texts.get(text).copied();
        let word = known.unwrap_or_else(|| {
            let word = self.keep(Value::text(text));
            self.texts.insert(text.into(), word);
            word
        });
        self.add_operand(word);
        known.is_none()
    }

    #[inline]
    pub fn add_source(&mut self, source: Source) {
        if let Source::Value(value) = source {
            return self.add_value(value);
        }
        self.add_operand((self.sources.len() as u32) << TAG_BITS | SOURCE);
        self.sources.push(source);
    }

    fn keep(&mut self, value: Value) -> u32 {
        self.values.push(value);
        (self.values.len() as u32 - 1) << TAG_BITS | VALUE
    }

    /// The event that starts at a word, and where the next one starts.
    #[inline]
    pub fn event_at(&self, start: usize) -> (Event<'_>, usize) {
        let header = self.words[start] as usize;
        let kind = Kind::ALL[header % (1 << KIND_BITS)];
        let end = start + 1 + (header >> KIND_BITS) % (1 << COUNT_BITS);
        let site = header >> (KIND_BITS + COUNT_BITS);
        (Event { kind, site, operands: &self.words[start + 1..end] }, end)
    }

    /// An operand's value, or else where that comes from.
    #[inline]
    pub fn operand(&self, word: u32) -> Result<Value, &Source> {
        let rest = word >> TAG_BITS;
        match word % (1 << TAG_BITS) {
            SMALL_INT => Ok(Value::Int((word as i32 >> TAG_BITS).into())),
            LETTER => Ok(Value::Letter(char::from_u32(rest).unwrap_or_default())),
            VALUE => Ok(self.values[rest as usize].clone()),
            _ => Err(&self.sources[rest as usize]),
        }
    }
}
