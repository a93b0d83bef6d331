use crate::formats::edges;
use crate::support::choice;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Datasets", functions: FUNCTIONS, kinds: &[] };

enum Dataset {
    Words(&'static str),
    Edges(&'static str),
}

macro_rules! embedded {
    ($($name:literal as $kind:ident),*) => {
        [$((
            $name,
            Dataset::$kind(include_str!(concat!("../../../stdlib/data/", $name, ".txt"))),
        )),*]
    };
}

static DATASETS: [(&str, Dataset); 8] = embedded!(
    "names-1880s" as Words,
    "names-1950s" as Words,
    "names-2000s" as Words,
    "surnames" as Words,
    "english" as Words,
    "english-common" as Words,
    "karate" as Edges,
    "lesmis" as Edges
);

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
            Dataset::Edges(text) => {
                let dialect = edges::Dialect { directed: Some(false), ..Default::default() };
                edges::parse(text, &dialect)?.into_value()
            }
        })
    }
);
