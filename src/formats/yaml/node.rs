use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::Tree;
use crate::bail;
use crate::support::{Result, stop};

/// Stands for `<<` without quotes, until it is resolved.
pub const MERGE_KEY: &str = "\0<<\0";

/// A document, with its keys in the file's order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Node {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    #[serde(serialize_with = "while_wanted")]
    List(Vec<Node>),
    #[serde(serialize_with = "in_order")]
    Map(IndexMap<String, Node>),
}

/// Once the work is called off, this and the next leave the rest out. Their caller then fails.
fn while_wanted<S: Serializer>(items: &[Node], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().take_while(|_| !stop::is_requested()))
}

fn in_order<S: Serializer>(
    entries: &IndexMap<String, Node>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().take_while(|_| !stop::is_requested()))
}

impl Tree for Node {
    type Entries = IndexMap<String, Self>;

    fn leaf(leaf: Node) -> Self {
        leaf
    }

    fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    fn list(items: Vec<Self>) -> Self {
        Self::List(items)
    }

    fn map(entries: Self::Entries) -> Self {
        Self::Map(entries)
    }

    fn new_entry<'a>(entries: &'a mut Self::Entries, key: &str) -> Option<&'a mut Self> {
        let (index, earlier) = entries.insert_full(key.into(), Self::Null);
        earlier.is_none().then(|| &mut entries[index])
    }
}

impl Node {
    pub fn into_tree<T: Tree>(self) -> T {
        match self {
            Self::Text(text) => T::text(&text),
            Self::List(items) => T::list(items.into_iter().map(Self::into_tree).collect()),
            Self::Map(nodes) => {
                let mut entries = T::Entries::default();
                for (key, node) in nodes {
                    if let Some(entry) = T::new_entry(&mut entries, &key) {
                        *entry = node.into_tree();
                    }
                }
                T::map(entries)
            }
            leaf => T::leaf(leaf),
        }
    }

    /// Replaces each `<<` key with the entries that it brings, and tells whether there was one.
    pub(super) fn resolve_merges(&mut self) -> Result<bool> {
        let within = |found: bool, node: &mut Self| Ok(node.resolve_merges()? || found);
        let entries = match self {
            Self::List(items) => return items.iter_mut().try_fold(false, within),
            Self::Map(entries) => entries,
            _ => return Ok(false),
        };
        let found = entries.values_mut().try_fold(false, within)?;
        let sources = match entries.shift_remove(MERGE_KEY) {
            None => return Ok(found),
            Some(Self::List(sources)) => sources,
            Some(source) => vec![source],
        };
        for source in sources {
            let Self::Map(inherited) = source else {
                bail!("the merge key `<<` takes a map, or a list of maps";
                    "write it as `<<: *name`, after `&name` on a map");
            };
            for (key, node) in inherited {
                entries.entry(key).or_insert(node);
            }
        }
        Ok(true)
    }
}
