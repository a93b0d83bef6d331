use crate::formats::edges;
use crate::support::choice;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Datasets", functions: FUNCTIONS, kinds: &[] };

enum Dataset {
    Words(&'static str),
    /// As `build.rs` packs a sorted list.
    Packed(&'static [u8]),
    Edges(&'static str),
}

macro_rules! embedded {
    ($name:literal as $kind:ident) => {
        ($name, Dataset::$kind(include_str!(concat!("../../../stdlib/data/", $name, ".txt"))))
    };
}

static DATASETS: [(&str, Dataset); 8] = [
    embedded!("names-1880s" as Words),
    embedded!("names-1950s" as Words),
    embedded!("names-2000s" as Words),
    embedded!("surnames" as Words),
    ("english", Dataset::Packed(include_bytes!(concat!(env!("OUT_DIR"), "/english.packed")))),
    embedded!("english-common" as Words),
    embedded!("karate" as Edges),
    embedded!("lesmis" as Edges),
];

fn unpacked(packed: &[u8]) -> Array {
    let mut word = String::new();
    let changes = packed.chunk_by(|_, next| !next.is_ascii_control());
    let next_word = |change: &[u8]| {
        word.truncate(word.len() - usize::from(change[0]));
        word += str::from_utf8(&change[1..]).unwrap_or_default();
        word.as_str().into()
    };
    changes.map(next_word).collect()
}

natives!(
    /// Real data to try things on: an array of words, or a graph.
    ///
    /// - `"names-1880s"`, `"names-1950s"`, `"names-2000s"`: the top 50 boys' and 50 girls' names of
    ///   a decade in the United States (Social Security Administration)
    /// - `"surnames"`: the 5,000 commonest there, by rank (Census of 1990)
    /// - `"english"`: 104,334 words (SCOWL, by Kevin Atkinson)
    /// - `"english-common"`: over 10,000 everyday words from it, chosen for a classroom
    /// - `"karate"`: the graph of friendships in a karate club (Zachary 1977)
    /// - `"lesmis"`: the graph of who meets whom in Les Misérables (Knuth 1993)
    ///
    /// ```rhai
    /// assert_eq(dataset("surnames")[0], "Smith");
    /// assert_eq(dataset("karate").nodes.len(), 34);
    /// ```
    fn dataset(name: Text) -> Res<Dynamic> {
        Ok(match choice::lookup("dataset", &name, &DATASETS)? {
            Dataset::Words(text) => text.lines().collect::<Vec<_>>().into_value(),
            Dataset::Packed(packed) => unpacked(packed).into(),
            Dataset::Edges(text) => {
                let dialect = edges::Dialect { directed: Some(false), ..Default::default() };
                edges::parse(text, &dialect)?.into_value()
            }
        })
    }
);
