//! Builds a tree from any parser, refusing repeated keys and aliases that multiply.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::node::{MERGE_KEY, Node};
use crate::support::{stop, text};

/// Plain data that a document can be read straight into.
pub trait Tree: Sized {
    type Entries: Default;

    /// From a null, a bool or a number.
    fn leaf(leaf: Node) -> Self;
    fn text(text: &str) -> Self;
    fn list(items: Vec<Self>) -> Self;
    fn map(entries: Self::Entries) -> Self;
    /// The place for a key's value, or `None` if the key is there already.
    fn new_entry<'a>(entries: &'a mut Self::Entries, key: &str) -> Option<&'a mut Self>;
}

/// What a node counts for against the allowance, beside its text.
const NODE_BYTES: usize = 64;

pub fn build<'de, T: Tree, D: Deserializer<'de>>(parser: D, text: &str) -> Result<T, D::Error> {
    // No document without aliases comes near this.
    let allowance = Cell::new((64 << 20) + 2 * NODE_BYTES * text.len());
    let merge_keys = text.match_indices("<<").filter(|(at, _)| !text[..*at].ends_with(['"', '\'']));
    let merge_keys = merge_keys.map(|(_, key)| key.as_ptr().addr()).collect();
    (&Builder { allowance, merge_keys, tree: PhantomData }).deserialize(parser)
}

struct Builder<T> {
    allowance: Cell<usize>,
    /// Where `<<` stands without quotes: the parser tells only by lending that very text.
    merge_keys: Vec<usize>,
    tree: PhantomData<T>,
}

impl<T> Builder<T> {
    fn spend<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        stop::check().map_err(E::custom)?;
        let left = self.allowance.get().checked_sub(bytes);
        left.map(|left| self.allowance.set(left))
            .ok_or_else(|| E::custom("its aliases expand to too much data"))
    }
}

impl<'de, T: Tree> DeserializeSeed<'de> for &Builder<T> {
    type Value = T;
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<T, D::Error> {
        self.spend(NODE_BYTES)?;
        parser.deserialize_any(self)
    }
}

impl<'de, T: Tree> Visitor<'de> for &Builder<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain data")
    }

    fn visit_unit<E>(self) -> Result<T, E> {
        Ok(T::leaf(Node::Null))
    }

    fn visit_none<E: de::Error>(self) -> Result<T, E> {
        self.visit_unit()
    }

    fn visit_bool<E>(self, truth: bool) -> Result<T, E> {
        Ok(T::leaf(Node::Bool(truth)))
    }

    fn visit_i64<E>(self, n: i64) -> Result<T, E> {
        Ok(T::leaf(Node::Int(n)))
    }

    fn visit_u64<E: de::Error>(self, n: u64) -> Result<T, E> {
        self.visit_i128(n.into())
    }

    /// A whole number too long for a script is an identifier, and keeps its digits as text.
    fn visit_i128<E: de::Error>(self, n: i128) -> Result<T, E> {
        n.try_into().map_or_else(|_| self.visit_str(&n.to_string()), |n| self.visit_i64(n))
    }

    fn visit_u128<E: de::Error>(self, n: u128) -> Result<T, E> {
        self.visit_str(&n.to_string())
    }

    fn visit_f64<E>(self, x: f64) -> Result<T, E> {
        Ok(T::leaf(Node::Float(x)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.spend(text.len()).map(|()| T::text(text))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<T, A::Error> {
        let mut entries = T::Entries::default();
        let (entry, content) = tagged.variant_seed(NewKey(self, &mut entries))?;
        *entry = de::VariantAccess::newtype_variant_seed(content, self)?;
        Ok(T::map(entries))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<T, A::Error> {
        std::iter::from_fn(|| access.next_element_seed(self).transpose())
            .collect::<Result<_, _>>()
            .map(T::list)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<T, A::Error> {
        let mut entries = T::Entries::default();
        while let Some(entry) = access.next_key_seed(NewKey(self, &mut entries))? {
            *entry = access.next_value_seed(self)?;
        }
        Ok(T::map(entries))
    }
}

/// Adds a key as it is written, so that `Null` stays a name, while the parser knows its line.
struct NewKey<'a, T: Tree>(&'a Builder<T>, &'a mut T::Entries);

impl<'de, 'a, T: Tree> DeserializeSeed<'de> for NewKey<'a, T> {
    type Value = &'a mut T;
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<&'a mut T, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'a, T: Tree> Visitor<'_> for NewKey<'a, T> {
    type Value = &'a mut T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name as the key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<&'a mut T, E> {
        self.0.spend(key.len())?;
        let merges = key == "<<" && self.0.merge_keys.binary_search(&key.as_ptr().addr()).is_ok();
        T::new_entry(self.1, if merges { MERGE_KEY } else { key }).ok_or_else(|| {
            E::custom(format!("the key `{}` is given twice", text::shorten(key, 60)))
        })
    }
}
