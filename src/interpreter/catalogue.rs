//! Every function with its doc comment, for help, completion, hints and the reference.

use std::any::TypeId;

use rhai::{Dynamic, Engine, FuncInfo};

use super::embedded::{self, STDLIB};
use super::{help, stdlib};
use crate::bindings;
use crate::values::object::plain_type_name;

/// The topic of the functions that come with Rhai.
pub const RHAI: &str = "Rhai";

#[derive(Debug, Clone)]
pub struct Entry {
    /// A property's name starts with a dot.
    pub name: String,
    pub signature: String,
    pub topic: &'static str,
    pub doc: String,
    /// The source of a stdlib function.
    pub code: Option<&'static str>,
    /// The type that the first argument must have.
    pub receiver: Option<TypeId>,
}

impl Entry {
    pub fn is_function(&self) -> bool {
        self.name.starts_with(char::is_alphabetic)
    }

    /// The doc's first sentence.
    pub fn summary(&self) -> String {
        let paragraph = self.doc.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.split_inclusive(". ").next().unwrap_or_default().trim().into()
    }
}

fn unindented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// The product's own functions, native and stdlib.
pub fn own() -> Vec<Entry> {
    let mut entries = Vec::new();
    for topic in [&help::TOPIC].into_iter().chain(bindings::topics()) {
        entries.extend(topic.functions.iter().map(|native| {
            Entry {
                name: native.name.into(),
                signature: native.signature(),
                topic: topic.title,
                doc: unindented(native.doc.lines()),
                code: None,
                receiver: native
                    .overloads()
                    .last()
                    .and_then(|types| types.first().copied())
                    .filter(|&id| id != TypeId::of::<Dynamic>()),
            }
        }));
    }
    for file in embedded::in_folder(STDLIB) {
        entries.extend(stdlib::functions(file).map(|function| Entry {
            name: function.name.into(),
            signature: function.signature.into(),
            topic: file.summary().trim_end_matches('.'),
            doc: unindented(function.doc().lines()),
            code: Some(function.code()),
            receiver: None,
        }));
    }
    entries
}

/// The product's functions, then Rhai's.
pub fn all(engine: &Engine) -> Vec<Entry> {
    let describe = |info: FuncInfo| {
        let about = info.metadata;
        let exotic = |param: &str| {
            ["u8", "i8", "16", "32", "u64", "128"].iter().any(|size| param.ends_with(size))
        };
        if about.params_info.len() < about.num_params
            || about.params_info.iter().any(|param| exotic(param) || param.starts_with('_'))
        {
            return None;
        }
        let param = |written: &str| {
            let (name, kind) = written.split_once(": ").unwrap_or((written, "Dynamic"));
            match plain_type_name(kind.trim_start_matches("&mut ")) {
                "Dynamic" => name.to_string(),
                "INT" => format!("{name}: integer"),
                "FLOAT" => format!("{name}: float"),
                "FnPtr" => format!("{name}: function"),
                kind => format!("{name}: {}", kind.to_lowercase()),
            }
        };
        let params: Vec<String> = about.params_info.iter().map(|written| param(written)).collect();
        let comments = about
            .comments
            .iter()
            .flat_map(|comment| comment.lines())
            .map(|line| line.trim_start_matches('/'));
        let name = about.name.replace("get$", ".");
        let receiver =
            about.param_types.first().copied().filter(|&id| id != TypeId::of::<Dynamic>());
        let signature = format!("{name}({})", params.join(", "));
        (!name.contains('$')).then(|| Entry {
            name,
            signature,
            topic: RHAI,
            doc: unindented(comments),
            code: None,
            receiver,
        })
    };
    let mut builtin = engine.collect_fn_metadata(None, describe, true);
    builtin.retain(|entry| {
        entry.receiver.is_some()
            || !entry.doc.is_empty()
            || entry.name.starts_with("to_")
            || entry.name == "print"
    });
    builtin.retain(|entry| !entry.doc.contains("# Deprecated"));
    builtin.sort_by(|a, b| a.signature.cmp(&b.signature));
    builtin.dedup_by(|a, b| a.signature == b.signature);
    [own(), builtin].concat()
}

/// The properties of the type with this name.
pub fn properties(owner: &str) -> Vec<String> {
    let kind = bindings::topics().flat_map(|topic| topic.kinds).find(|kind| kind.name == owner);
    let owned = own()
        .into_iter()
        .filter(|entry| kind.is_some_and(|kind| entry.receiver == Some((kind.id)())));
    owned.filter_map(|entry| entry.name.strip_prefix('.').map(Into::into)).collect()
}
