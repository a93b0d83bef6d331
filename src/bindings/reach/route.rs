use std::rc::Rc;

use super::railway::RailLayout;
use crate::algo::reach::path;
use crate::algo::reach::railway::{End, Passage};
use crate::algo::reach::verdict::listed;
use crate::figure::{Colour, Figure};
use crate::formats::railway::switch_text;
use crate::pictures::reach::track::Highlight;
use crate::support::stop;
use crate::support::text::abridged;
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Routes", functions: FUNCTIONS, kinds: &[Kind::of::<Route>()] };

struct Route {
    layout: Rc<RailLayout>,
    points: Vec<End>,
}

impl Route {
    fn passages(&self) -> impl Iterator<Item = Passage> {
        self.points.array_windows().filter_map(|&[from, to]| self.layout.railway.passage(from, to))
    }

    fn branch(&self, passage: &Passage) -> End {
        self.layout.railway.switches()[passage.switch][1 + passage.branch]
    }

    fn way(&self) -> String {
        abridged(self.points.len(), 24, |i| self.layout.railway.name(self.points[i])).join(" → ")
    }
}

impl Object for Route {
    const NAME: &str = "route";

    fn summary(&self) -> String {
        format!("<route {}>", listed(&self.layout.railway, &self.points))
    }

    fn describe(&self) -> String {
        let railway = &self.layout.railway;
        let choices: Vec<Passage> = self.passages().filter(|passage| passage.is_facing).collect();
        let order = |passage: &Passage| {
            let switch = switch_text(railway, &railway.switches()[passage.switch]);
            format!("set the switch {switch} for {}", railway.name(self.branch(passage)))
        };
        let orders = abridged(choices.len(), 24, |i| order(&choices[i]));
        std::iter::once(self.way()).chain(orders).collect::<Vec<_>>().join("\n")
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Route {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let scenery = self.layout.scenery(options)?;
        let highlight =
            Highlight { points: &self.points, colour: Colour::BLUE, meaning: "the route" };
        let mut figure = scenery.picture().highlighted(Some(highlight));
        let choices = self
            .passages()
            .filter(|passage| passage.is_facing)
            .map(|passage| self.branch(&passage));
        scenery.picture().show_settings(&mut figure, choices);
        Ok(Figure { caption: Some(self.way()), ..figure })
    }
}

natives!(
    /// A shortest way from one point to another, or `()` if there is none. It draws highlighted on
    /// the track.
    ///
    /// ```rhai
    /// let route = railway("A1 B1 B2 / A2 C1 C2").route("A1", "A2");
    /// assert_eq(route.points, ["A1", "C1", "A2"]);
    /// assert_eq(route.settings[0], #{index: 1, stem: "A2", branch: "C1", facing: true});
    /// ```
    fn route(layout: Rc<RailLayout>, from: &Dynamic, to: &Dynamic) -> Res<Option<Route>> {
        let points = path::shortest(
            layout.railway.moves(),
            layout.point(from)?,
            layout.point(to)?,
            |_| true,
            stop::watch(),
        )?;
        Ok(points.map(|points| Route { layout, points }))
    }

    /// The points passed, from the first to the last.
    #[script = ".points"]
    fn points(route: Rc<Route>) -> Res<Vec<String>> {
        route.layout.names(route.points.iter().copied())
    }

    /// Each switch passed, as `#{index, stem, branch, facing}`. Where `facing` is true the train
    /// comes from the stem, and the switch must be set for `branch`.
    #[script = ".settings"]
    fn settings(route: Rc<Route>) -> Res<Vec<Map>> {
        let railway = &route.layout.railway;
        let setting = |passage: Passage| {
            stop::check()?;
            Ok(record! {
                "index": passage.switch,
                "stem": railway.name(railway.switches()[passage.switch][0]),
                "branch": railway.name(route.branch(&passage)),
                "facing": passage.is_facing,
            })
        };
        route.passages().map(setting).collect()
    }
);
