use std::rc::Rc;

use super::finder::Finder;
use super::pair_record;
use crate::algo::distance::Pair;
use crate::algo::distance::link::Link;
use crate::figure::{Figure, Steps};
use crate::pictures::distances::link::LinkPicture;
use crate::support::stop;
use crate::support::text::{abridged, brief, columns, counted, ends};
use crate::values::own_metric::name_of;
use crate::values::prelude::*;
use crate::values::words::word_list;

pub const TOPIC: Topic = Topic {
    title: "Matching lists",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<Linked>()],
};

const MOST_PRINTED: usize = 30;
const MOST_LISTED: usize = 10;

struct Linked {
    link: Link,
    /// In the order of the left list.
    pairs: Vec<Pair>,
    lists: [Array; 2],
    is_whole: bool,
}

impl Linked {
    fn name(&self, side: usize, item: usize) -> String {
        name_of(&self.lists[side][item])
    }

    fn picture(&self) -> LinkPicture<'_> {
        LinkPicture { link: &self.link, name: Box::new(|side, item| self.name(side, item)) }
    }
}

impl Object for Linked {
    const NAME: &str = "link";

    fn summary(&self) -> String {
        let [left, right] = self.link.left_over.each_ref().map(Vec::len);
        let pairs = counted(self.pairs.len(), "pair");
        format!("<link of {pairs}, with {left} and {right} left over>")
    }

    fn describe(&self) -> String {
        let row = |index: Option<usize>| match index.map(|index| self.pairs[index]) {
            Some(pair) => {
                vec![self.name(0, pair.left), self.name(1, pair.right), brief(pair.distance)]
            }
            None => vec!["…".into(); 3],
        };
        let mut rows = vec![["left", "right", "distance"].map(String::from).to_vec()];
        rows.extend(ends(self.pairs.len(), MOST_PRINTED).into_iter().map(row));
        let mut lines = vec![self.summary(), columns(&rows).trim_end().into()];
        for (side, items) in self.link.left_over.iter().enumerate() {
            let names = abridged(items.len(), MOST_LISTED, |i| self.name(side, items[i]));
            if !names.is_empty() {
                lines.push(format!(
                    "left over on the {}: {}",
                    ["left", "right"][side],
                    names.join("; ")
                ));
            }
        }
        lines.join("\n")
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl StandIn for Linked {
    fn length(&self) -> usize {
        self.pairs.len()
    }

    fn item(self: &Rc<Self>, index: usize) -> Dynamic {
        pair_record(self.pairs[index], self.is_whole).into()
    }
}

impl Drawable for Linked {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(self.picture().after(self.pairs.len()))
    }

    fn steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        let picture = self.picture();
        Ok(Some(Steps::new(self.pairs.len() + 1, move |made| Ok(picture.after(made)))))
    }

    fn numbered_steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        let picture = self.picture();
        Ok(Some(Steps::new(self.pairs.len(), move |step| Ok(picture.after(step + 1)))))
    }
}

natives!(
    /// Pairs two lists one to one: the closest pair first, then the closest of the rest, and so on.
    ///
    /// It serves as an array of `#{left, right, distance}` in the order of the left list, where
    /// `left` and `right` are indices. The options are `metric`, `ignore_case`, `ignore_accents`
    /// and `max`, as for `nearest`. Without `max`, every item of the shorter list gets a partner,
    /// however far off.
    ///
    /// ```rhai
    /// let register = ["Ada Lovelace", "Alan Turing", "Emmy Noether"];
    /// let marks = ["Turing, Alan", "Lovelace, Ada"];
    /// let pairs = link(register, marks, #{metric: "token_sort", max: 0.2});
    /// assert_eq(pairs.map(|pair| pair.right), [1, 0]);
    /// assert_eq(pairs.left_over, #{left: [2], right: []});
    /// ```
    fn link(context: Context, left: &Dynamic, right: &Dynamic, options: Options) -> Res<Linked> {
        let max = options.within("max", 0.0..=f64::INFINITY)?.unwrap_or(f64::INFINITY);
        let finder = Finder::new(context, [left, right], &options)?;
        let lists = [word_list(left)?.to_vec(), word_list(right)?.to_vec()];
        let link = Link::new(
            lists.each_ref().map(Vec::len),
            &|chosen, count, wanted| finder.find(chosen, count, max, wanted),
            stop::watch(),
        )?;
        let mut pairs = link.pairs.clone();
        pairs.sort_unstable_by_key(|pair| pair.left);
        Ok(Linked { link, pairs, lists, is_whole: finder.is_whole() })
    }

    /// One pair.
    #[script = "[]"]
    fn pair(link: Rc<Linked>, index: Index) -> Res<Dynamic> {
        Ok(link.item(position(index.0, link.length(), "pair")?))
    }

    /// The indices of the items that found no partner, as `#{left, right}`.
    #[script = ".left_over"]
    fn left_over(link: Rc<Linked>) -> Res<Map> {
        let [left, right] = link.link.left_over.clone();
        Ok(record! { "left": left, "right": right })
    }

    /// The pairs in the order that they were made.
    #[script = ".steps"]
    fn steps(link: Rc<Linked>) -> Res<Vec<Map>> {
        Ok(stop::collect(link.link.pairs.iter().map(|&pair| pair_record(pair, link.is_whole)))?)
    }
);
