//! `help` and the reference, both from the doc comments.

use rhai::{Dynamic, FnPtr};

use super::catalogue::{self, Entry, RHAI};
use crate::host;
use crate::support::choice::closest;
use crate::support::text::{columns, printable, shorten};
use crate::values::native::{Res, Topic, natives};
use crate::values::object::type_name;
use crate::values::params::Context;

pub const TOPIC: Topic = Topic { title: "Help", functions: FUNCTIONS, kinds: &[] };

natives!(
    /// Explains a function, or searches the docs for a word. With no argument it lists everything.
    /// A stdlib function is shown with its source.
    ///
    /// ```rhai
    /// help("nearest");
    /// help("typo");
    /// ```
    fn help(context: Context, topic: Option<&Dynamic>) -> Res<()> {
        let text = match topic {
            None => overview(),
            Some(value) => {
                let name = match value.read_lock::<FnPtr>() {
                    Some(function) => function.fn_name().into(),
                    None if value.is_string() || value.is_char() => value.to_string(),
                    None => type_name(value).into(),
                };
                let mut entries = catalogue::all(context.engine());
                entries.extend(users_own(context));
                explain(name.trim().trim_end_matches("()"), &entries)
            }
        };
        host::current().console.print(&text);
        Ok(())
    }
);

fn users_own(context: Context) -> Vec<Entry> {
    let functions = super::user_functions(&crate::vm::Machine::of(context));
    let entry = |function: &rhai::ScriptFuncDef| Entry {
        name: function.name.to_string(),
        signature: function.to_string(),
        topic: "Yours",
        doc: function
            .comments
            .iter()
            .flat_map(|text| text.lines())
            .map(|line| printable(line.trim_start_matches(['/', ' '])).into_owned() + "\n")
            .collect(),
        code: None,
        receiver: None,
    };
    functions.iter().map(|function| entry(function)).collect()
}

fn by_topic(entries: &[Entry]) -> Vec<(&'static str, Vec<&Entry>)> {
    let mut topics: indexmap::IndexMap<_, Vec<_>> = Default::default();
    for entry in entries {
        topics.entry(entry.topic).or_default().push(entry);
    }
    topics.into_iter().collect()
}

fn overview() -> String {
    let width = host::current().console.width();
    let mut lines = Vec::new();
    for (topic, entries) in by_topic(&catalogue::own()) {
        lines.extend([topic.to_string(), " ".into()]);
        let names: indexmap::IndexSet<_> =
            entries.iter().filter(|entry| entry.is_function()).map(|entry| &entry.name).collect();
        for name in names {
            match lines.last_mut() {
                Some(line) if line.len() + name.len() < width => *line += &format!(" {name}"),
                _ => lines.push(format!("  {name}")),
            }
        }
    }
    lines.join("\n")
        + "\n\nhelp(\"name\") explains a function, and help(\"word\") searches.\nAt the prompt, \
            :help lists the commands."
}

fn explain(name: &str, entries: &[Entry]) -> String {
    let exact: Vec<&Entry> = entries
        .iter()
        .filter(|entry| entry.name.trim_start_matches('.') == name.trim_start_matches('.'))
        .collect();
    if exact.is_empty() {
        return search(name, entries);
    }
    let page = |entry: &&Entry| {
        // Rhai has a dozen overloads of some names, so each gets one line.
        let doc = if entry.topic == RHAI && exact.len() > 2 {
            entry.summary()
        } else {
            entry.doc.clone()
        };
        let code = entry.code.map(|code| format!("\n\n{code}")).unwrap_or_default();
        let body =
            format!("{}{code}", doc.replace("```rhai", "Example:").replace("\n```", "").trim_end());
        body.lines().fold(entry.signature.clone(), |page, line| {
            format!("{page}\n{}", format!("  {line}").trim_end())
        })
    };
    exact.iter().map(page).collect::<Vec<_>>().join("\n\n")
}

/// Rhai's docs call any value a `Dynamic`, which nobody is looking for.
fn searched_text(entry: &Entry) -> String {
    let text = format!("{} {} {}", entry.signature, entry.topic, entry.doc);
    if entry.topic == RHAI { text.replace("Dynamic", "").replace("dynamic", "") } else { text }
}

fn search(words: &str, entries: &[Entry]) -> String {
    const MOST_FOUND: usize = 30;
    let words = words.to_lowercase();
    let mentions =
        |text: &str| words.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut found: Vec<&Entry> =
        entries.iter().filter(|entry| mentions(&searched_text(entry))).collect();
    found.sort_by_key(|entry| (!mentions(&entry.name), entry.topic == RHAI));
    found.dedup_by_key(|entry| &entry.name);
    if found.is_empty() {
        let guess = closest(&words, entries.iter().map(|entry| entry.name.as_str()));
        let advice = guess.map_or("help() lists every function.".into(), |guess| {
            format!("Did you mean help(\"{guess}\")?")
        });
        return format!("Nothing mentions \"{}\". {advice}", shorten(&words, 40));
    }
    let row = |entry: &&Entry| {
        vec![
            shorten(&entry.signature, 32),
            shorten(&entry.summary(), host::current().console.width() - 34),
        ]
    };
    columns(&found.iter().take(MOST_FOUND).map(row).collect::<Vec<_>>())
}

/// The text of `docs/reference.md`.
pub fn reference() -> String {
    let entries = catalogue::own();
    let topics = by_topic(&entries);
    let mut page = String::from(
        "# Reference\n\nGenerated from the doc comments by `algoslate reference`. The tests run \
         every example.\n\n",
    );
    for (topic, _) in &topics {
        page += &format!(
            "- [{topic}](#{})\n",
            topic.to_lowercase().replace(' ', "-").replace([',', ':', '\''], "")
        );
    }
    for (topic, entries) in topics {
        page += &format!("\n## {topic}\n");
        let (functions, members): (Vec<&Entry>, Vec<&Entry>) =
            entries.into_iter().partition(|entry| entry.is_function());
        for entry in functions {
            page += &format!("\n### `{}`\n\n{}\n", entry.signature, entry.doc.trim_end());
        }
        if !members.is_empty() {
            page += "\n### Properties and operators\n\n";
        }
        for entry in members {
            page += &format!(
                "- `{}`: {}\n",
                entry.signature,
                entry.doc.trim_end().replace('\n', "\n  ").replace("\n  \n", "\n\n")
            );
        }
    }
    page
}
