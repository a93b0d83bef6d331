use std::rc::Rc;

use super::network::Network;
use crate::algo::graph::Node;
use crate::algo::reach::rounds::{Method, Rounds};
use crate::figure::{Figure, Steps};
use crate::pictures::reach::table;
use crate::support::choice::Choice;
use crate::support::text::counted;
use crate::support::{Result, memory, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic {
    title: "The closure, round by round",
    functions: FUNCTIONS,
    kinds: &[Kind::of::<ClosureSteps>()],
};

struct ClosureSteps {
    network: Network,
    rounds: Rounds,
}

impl ClosureSteps {
    fn checked(&self, round: usize) -> Result<usize> {
        let last = self.rounds.last();
        if round > last {
            bail!("there is no round {round}"; "the rounds go from 0, the first marks, to {last}");
        }
        Ok(round)
    }

    fn outcome(&self) -> String {
        let Self { rounds, .. } = self;
        let share = table::share(rounds.count_after(rounds.last()), rounds.size);
        format!("{share} marked in {} ({})", counted(rounds.last(), "round"), rounds.method.name())
    }

    fn picture(&self, round: usize) -> Result<Figure> {
        table::round(&self.rounds, round, &|node| self.network.name(node))
    }
}

impl Object for ClosureSteps {
    const NAME: &str = "closure_steps";

    fn summary(&self) -> String {
        format!("<closure_steps: {}>", self.outcome())
    }

    fn describe(&self) -> String {
        let sign = |from: Node, to: Node| match self.rounds.marked_in(from as usize, to as usize) {
            None => "·".into(),
            Some(0) => "●".into(),
            Some(round) => round.to_string(),
        };
        format!(
            "{}\n{}\n● first marks; a number is the round that made the mark",
            self.network.grid(sign),
            self.outcome()
        )
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for ClosureSteps {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, options: &Options) -> Res<Figure> {
        Ok(match options.get("round")? {
            Some(round) => self.picture(self.checked(round)?)?,
            None => table::all_rounds(
                &self.rounds,
                &|node| self.network.name(node),
                options.get("size")?,
            )?,
        })
    }

    fn steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(Steps::new(self.rounds.rounds.len(), |round| self.picture(round))))
    }
}

natives!(
    /// Fills the reachability table round by round, for up to 10,000 nodes.
    ///
    /// `method` is `"in_place"` (the default: each row takes in the rows of its marked columns, as
    /// they stand), `"previous"` (the same, reading only the round before) or `"warshall"` (one
    /// pivot a round). It draws as a panel for each round, or only the one given as `round`, and
    /// saves as a GIF.
    ///
    /// ```rhai
    /// let oval = railway("C1 A1 B1 / A2 B2 C2");
    /// assert_eq(closure_steps(oval).rounds, 1);
    /// assert_eq(closure_steps(oval, #{method: "previous"}).added, [8, 10, 2]);
    /// ```
    fn closure_steps(graph_or_railway: Network, options: Options) -> Res<ClosureSteps> {
        let method = options.or("method", Method::InPlace)?;
        options.finish()?;
        Ok(ClosureSteps {
            rounds: Rounds::new(graph_or_railway.adjacency(), method, stop::watch())?,
            network: graph_or_railway,
        })
    }

    /// The number of rounds that changed the table.
    #[script = ".rounds"]
    fn rounds(steps: Rc<ClosureSteps>) -> Res<usize> {
        Ok(steps.rounds.last())
    }

    /// A map for each round: `#{round, added, pivot}`.
    #[script = ".steps"]
    fn steps(steps: Rc<ClosureSteps>) -> Res<Vec<Map>> {
        let rounds = steps.rounds.rounds.iter().enumerate().map(|(number, round)| {
            let pivot = round.pivot.map(|pivot| steps.network.value(pivot));
            record! { "round": number, "added": round.added, "pivot": pivot }
        });
        Ok(rounds.collect())
    }

    /// How many marks each round added. Round 0 makes the first marks.
    #[script = ".added"]
    fn added(steps: Rc<ClosureSteps>) -> Res<Vec<usize>> {
        Ok(steps.rounds.rounds.iter().map(|round| round.added).collect())
    }

    /// The pivot of each round of Warshall's method, and `()` for any other round.
    #[script = ".pivots"]
    fn pivots(steps: Rc<ClosureSteps>) -> Res<Vec<Option<Dynamic>>> {
        Ok(steps
            .rounds
            .rounds
            .iter()
            .map(|round| round.pivot.map(|pivot| steps.network.value(pivot)))
            .collect())
    }

    /// The number of cells marked when the rounds are over.
    ///
    /// ```rhai
    /// assert_eq(closure_steps(railway("A1 B1 B2 / A2 C1 C2")).count(), 36);
    /// ```
    fn count(steps: Rc<ClosureSteps>) -> Res<usize> {
        Ok(steps.rounds.count_after(steps.rounds.last()))
    }

    /// The cells that one round marked, each as `[from, to]`.
    ///
    /// ```rhai
    /// let steps = closure_steps(digraph([["a", "b"], ["b", "c"]]));
    /// assert_eq(steps.marks(1), [["a", "c"]]);
    /// ```
    fn marks(steps: Rc<ClosureSteps>, round: usize) -> Res<Vec<Array>> {
        let ClosureSteps { network, rounds } = &*steps;
        memory::reserve("the list of marks", rounds.rounds[steps.checked(round)?].added, 100)?;
        let names = network.values(0..rounds.size as Node)?;
        let mut marks = Vec::new();
        for (row, from) in names.iter().enumerate() {
            stop::check()?;
            let marked = names
                .iter()
                .enumerate()
                .filter(|&(col, _)| rounds.marked_in(row, col) == Some(round));
            marks.extend(marked.map(|(_, to)| vec![from.clone(), to.clone()]));
        }
        Ok(marks)
    }
);
