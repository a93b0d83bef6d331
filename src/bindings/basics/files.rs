use std::collections::btree_map::Entry;
use std::path::PathBuf;

use crate::formats::list;
use crate::formats::yaml::{self, Node, Tree};
use crate::support::{Result, stop};
use crate::values::descend;
use crate::values::prelude::*;
use crate::values::writing::unwritable;

pub const TOPIC: Topic = Topic { title: "Files", functions: FUNCTIONS, kinds: &[] };

impl Tree for Dynamic {
    type Entries = Map;

    fn leaf(leaf: Node) -> Self {
        match leaf {
            Node::Bool(truth) => truth.into(),
            Node::Int(n) => n.into(),
            Node::Float(x) => x.into(),
            Node::Null | Node::Text(_) | Node::List(_) | Node::Map(_) => Self::UNIT,
        }
    }

    fn text(text: &str) -> Self {
        text.into()
    }

    fn list(items: Array) -> Self {
        Self::from_array(items)
    }

    fn map(entries: Map) -> Self {
        Self::from_map(entries)
    }

    fn new_entry<'a>(entries: &'a mut Map, key: &str) -> Option<&'a mut Self> {
        if let Entry::Vacant(entry) = entries.entry(key.into()) {
            Some(entry.insert(Self::UNIT))
        } else {
            None
        }
    }
}

fn to_node(value: &Dynamic, depth: usize) -> Result<Node> {
    // Each copy of a shared string takes memory of its own.
    stop::check()?;
    Ok(if let Some(items) = List::find(value) {
        let depth = descend(depth)?;
        Node::List(items.iter().map(|item| to_node(item, depth)).collect::<Result<_>>()?)
    } else if let Ok(map) = value.as_map_ref() {
        let depth = descend(depth)?;
        Node::Map(
            map.iter()
                .map(|(key, item)| Ok((key.to_string(), to_node(item, depth)?)))
                .collect::<Result<_>>()?,
        )
    } else if let Ok(n) = value.as_int() {
        Node::Int(n)
    } else if let Ok(x) = value.as_float() {
        Node::Float(x)
    } else if let Ok(truth) = value.as_bool() {
        Node::Bool(truth)
    } else if value.is_unit() {
        Node::Null
    } else if let Ok(text) = String::from_value(value) {
        Node::Text(text)
    } else if let Ok(point) = Point::from_value(value) {
        Node::List(vec![Node::Float(point.x), Node::Float(point.y)])
    } else {
        return Err(unwritable(value));
    })
}

natives!(
    /// A whole file as one string. Files are UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// ```rhai
    /// write_text("note.txt", "Grüße\n");
    /// assert_eq(read_text("note.txt"), "Grüße\n");
    /// ```
    fn read_text(path: PathBuf) -> Res<String> {
        Ok(host::files().read_text(&path)?)
    }

    /// A file's lines as they are, without their line ends.
    ///
    /// ```rhai
    /// write_text("poem.txt", " one\r\n\r\ntwo\r\n");
    /// assert_eq(read_lines("poem.txt"), [" one", "", "two"]);
    /// ```
    fn read_lines(path: PathBuf) -> Res<Array> {
        Ok(stop::collect(list::lines(&read_text(path)?).map(IntoValue::into_value))?)
    }

    /// A file's lines, trimmed, without the blank ones. Every item is a string.
    ///
    /// ```rhai
    /// write_text("names.txt", " Null \n\nTrue\n");
    /// assert_eq(read_list("names.txt"), ["Null", "True"]);
    /// ```
    fn read_list(path: PathBuf) -> Res<Array> {
        Ok(stop::collect(list::items(&read_text(path)?).map(IntoValue::into_value))?)
    }

    /// The value in a YAML or JSON file. An empty file gives `()`, and a key given twice is an
    /// error.
    ///
    /// ```rhai
    /// write_text("plan.yaml", "words: [cat, cart]\nlimit: 2");
    /// assert_eq(read_yaml("plan.yaml"), #{words: ["cat", "cart"], limit: 2});
    /// ```
    fn read_yaml(path: PathBuf) -> Res<Dynamic> {
        Ok(yaml::read_tree(&*host::files(), &path)?)
    }

    /// Writes a string to a file, whole or not at all.
    ///
    /// ```rhai
    /// write_text("words.txt", ["cat", "cart"].join("\n"));
    /// assert_eq(read_list("words.txt").len, 2);
    /// ```
    fn write_text(path: PathBuf, text: Text) -> Res<()> {
        Ok(host::files().write(&path, text.as_bytes())?)
    }

    /// Writes a value as YAML, or as JSON if the path ends in `.json`. A point becomes `[x, y]`.
    ///
    /// ```rhai
    /// write_yaml("best.yaml", #{name: "Null", scores: [3, 4.5]});
    /// assert_eq(read_yaml("best.yaml").name, "Null");
    /// ```
    fn write_yaml(path: PathBuf, value: &Dynamic) -> Res<()> {
        Ok(yaml::write(&*host::files(), &path, &to_node(value, 0)?)?)
    }

    /// Whether there is a file or a folder at a path.
    ///
    /// ```rhai
    /// write_text("here.txt", "");
    /// assert(exists("here.txt") && !exists("gone.txt"));
    /// ```
    fn exists(path: PathBuf) -> Res<bool> {
        Ok(host::files().exists(&path))
    }

    /// Calls a function with all that it writes thrown away, and gives its result. This is the safe
    /// way to import a script from someone else.
    ///
    /// ```rhai
    /// let text = dry_run(|| { write_text("draft.txt", "gone"); read_text("draft.txt") });
    /// assert(text == "gone" && !exists("draft.txt"));
    /// ```
    fn dry_run(work: Callback) -> Res<Dynamic> {
        host::current().without_writing(|| work.call([]))
    }

    /// Makes a folder and any missing parents. One that exists already is left alone.
    ///
    /// ```rhai
    /// make_folder("out/figures");
    /// write_text("out/figures/note.txt", "ready");
    /// assert_eq(read_text("out/figures/note.txt"), "ready");
    /// ```
    fn make_folder(path: PathBuf) -> Res<()> {
        Ok(host::files().make_folder(&path)?)
    }
);
