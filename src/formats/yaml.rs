//! YAML and JSON. serde_yaml is archived upstream, so no other file names it.

use std::cell::Cell;
use std::fmt;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indexmap::IndexMap;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::{file, list};
use crate::bail;
use crate::support::{Error, Result, memory, stop, text};

/// A document, with its aliases and merge keys resolved and its keys in the file's order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Node {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    #[serde(serialize_with = "in_order")]
    Map(IndexMap<String, Node>),
}

fn in_order<S: Serializer>(entries: &IndexMap<String, Node>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries)
}

pub fn read_tree(path: &Path) -> Result<Node> {
    let text = file::read_text(path)?;
    parse_tree(&text, is_json(path)).map(|(node, _)| node).map_err(|error| error.at(path.display()))
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse(&file::read_text(path)?).map_err(|error| error.at(path.display()))
}

/// YAML text as any serde type, with the same checks as [`read_tree`].
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    match parse_tree(text, false)? {
        (Node::Null, _) => bail!("there is nothing in it"; "check that this is the right file"),
        (node, true) => serde_yaml::to_value(node).and_then(serde_yaml::from_value).map_err(explain),
        // From the text again, because only then do errors have a line.
        (_, false) => serde_yaml::from_str(text).map_err(explain),
    }
}

pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_yaml::to_string(value).map_err(explain);
    file::write(path, text?.as_bytes())
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

fn explain(error: impl fmt::Display) -> Error {
    let message = error.to_string();
    let hints = [
        ("cannot start any token", "indent with spaces, not tabs, and put text that starts with @, ` or % in quotes"),
        ("tab character", "indent with spaces, not tabs"),
        ("mapping values are not allowed", "check the indentation, and put text that contains `: ` in quotes"),
        ("did not find expected", "check the indentation, and that every bracket and quote is closed"),
        ("more than one document", "keep one document in a file: remove the `---` lines between them"),
        ("recursion limit", "values may nest at most 127 deep"),
    ];
    let error = Error::new(text::shorten(&message, 400));
    hints.iter().filter(|(sign, _)| message.contains(sign)).fold(error, |error, (_, hint)| error.hint(*hint))
}

/// The tree, and whether it used a merge key.
fn parse_tree(text: &str, json: bool) -> Result<(Node, bool)> {
    if text.trim().is_empty() {
        return Ok((Node::Null, false));
    }
    refuse_deep_brackets(text)?;
    memory::reserve("the YAML document", text.len(), 16)?;
    // serde_yaml scans the whole text in one go, so Ctrl-C is watched from here while it does.
    let (sender, receiver) = mpsc::channel();
    let text = text.to_owned();
    std::thread::spawn(move || sender.send(build(serde_yaml::Deserializer::from_str(&text), text.len(), !json)));
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(tree) => return tree,
            Err(RecvTimeoutError::Timeout) => stop::check()?,
            Err(RecvTimeoutError::Disconnected) => bail!("the YAML parser gave up"),
        }
    }
}

/// The scanner's time grows with the square of the number of open brackets.
fn refuse_deep_brackets(text: &str) -> Result<()> {
    const MOST_OPEN: usize = 2000;
    let mut open = 0_usize;
    for (number, line) in list::lines(text).enumerate() {
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            if open > MOST_OPEN {
                bail!("line {}: over {MOST_OPEN} brackets are open", number + 1; "values may nest at most 127 deep");
            }
        }
    }
    Ok(())
}

/// What a node counts for against the allowance, beside its text.
const NODE_BYTES: usize = 64;

fn build<'de>(parser: impl Deserializer<'de>, text_bytes: usize, merges: bool) -> Result<(Node, bool)> {
    // No document without aliases comes near this.
    let allowance = Cell::new((64 << 20) + 2 * NODE_BYTES * text_bytes);
    let builder = Builder { allowance, merges, has_merged: Cell::new(false) };
    let node = (&builder).deserialize(parser);
    stop::check()?;
    Ok((node.map_err(explain)?, builder.has_merged.get()))
}

struct Builder {
    allowance: Cell<usize>,
    /// Whether `<<` is a merge key.
    merges: bool,
    has_merged: Cell<bool>,
}

impl Builder {
    fn spend<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        stop::check().map_err(E::custom)?;
        let left = self.allowance.get().checked_sub(bytes);
        left.map(|left| self.allowance.set(left)).ok_or_else(|| E::custom("its aliases expand to too much data"))
    }
}

impl<'de> DeserializeSeed<'de> for &Builder {
    type Value = Node;
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        self.spend(NODE_BYTES)?;
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Builder {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain data")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Node, E> {
        Ok(Node::Bool(truth))
    }

    fn visit_i64<E>(self, n: i64) -> Result<Node, E> {
        Ok(Node::Int(n))
    }

    fn visit_u64<E: de::Error>(self, n: u64) -> Result<Node, E> {
        self.visit_i128(n.into())
    }

    /// A whole number too long for a script is an identifier, and keeps its digits as text.
    fn visit_i128<E>(self, n: i128) -> Result<Node, E> {
        Ok(n.try_into().map_or_else(|_| Node::Text(n.to_string()), Node::Int))
    }

    fn visit_u128<E>(self, n: u128) -> Result<Node, E> {
        Ok(Node::Text(n.to_string()))
    }

    fn visit_f64<E>(self, x: f64) -> Result<Node, E> {
        Ok(Node::Float(x))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.spend(text.len()).map(|()| Node::Text(text.into()))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        let (tag, content): (String, _) = tagged.variant()?;
        Ok(Node::Map([(tag, de::VariantAccess::newtype_variant_seed(content, self)?)].into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| access.next_element_seed(self).transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = IndexMap::new();
        while let Some(key) = access.next_key_seed(NewKey(&entries))? {
            self.spend(key.len())?;
            entries.insert(key, access.next_value_seed(self)?);
        }
        let sources = match self.merges.then(|| entries.shift_remove("<<")).flatten() {
            None => return Ok(Node::Map(entries)),
            Some(Node::List(sources)) => sources,
            Some(source) => vec![source],
        };
        self.has_merged.set(true);
        for source in sources {
            let Node::Map(inherited) = source else { return Err(de::Error::custom("`<<` merges only maps")) };
            for (key, node) in inherited {
                entries.entry(key).or_insert(node);
            }
        }
        Ok(Node::Map(entries))
    }
}

/// A key as it is written, so that `Null` stays a name. It is checked here, where the parser knows its line.
struct NewKey<'a>(&'a IndexMap<String, Node>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<String, D::Error> {
        parser.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name as the key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        if self.0.contains_key(key) {
            return Err(E::custom(format!("the key `{}` is given twice", text::shorten(key, 60))));
        }
        Ok(key.into())
    }
}
