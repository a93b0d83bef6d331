//! Layouts and graphs as figures, and as the frames of a layout settling.

use std::rc::Rc;

use indexmap::IndexMap;

use super::highlight::highlighted;
use crate::algo::graph::Graph;
use crate::algo::layout::{Layout, Method};
use crate::figure::{Figure, Steps};
use crate::pictures::graphs::{Direction, Emphasis, Look, NoteRoom, Picture};
use crate::support::Result;
use crate::support::stop;
use crate::values::maths::{name_of, words, written};
use crate::values::nodes::{by_node, placement};
use crate::values::prelude::*;

const LEAPS: usize = 20;
/// Frames to a leap.
const GLIDE: usize = 3;

fn look(layout: &Layout, options: &Options) -> Result<Look> {
    let groups = options
        .get::<Vec<Dynamic>>("groups")?
        .map(|values| numbered_groups(layout.positions().len(), &values))
        .transpose()?;
    let mut look = Look {
        labels: options.get("labels")?,
        edges: options.get("edges")?,
        colour: options.get("colour")?,
        groups,
        ..Look::default()
    };
    if let Some(graph) = layout.source().graph() {
        let names = by_node::<Dynamic>(graph, options, "names")?.into_iter();
        look.names = names.map(|(node, name)| (node, words(&name))).collect();
        look.manner = options.get("style")?;
        look.edge_labels = options.get("edge_labels")?;
        look.direction = options.or("direction", Direction::Down)?;
    }
    if look.direction != Direction::Down && layout.tiers().is_none() {
        bail!("only layers and trees have a `direction`, and only while no node is fixed";
            "add #{{method: \"layers\"}}, or leave it out");
    }
    Ok(look)
}

/// What the options pick out.
pub(super) fn emphasis(graph: &Graph, options: &Options) -> Result<Emphasis> {
    let mut emphasis = match options.get::<Dynamic>("highlight")? {
        Some(value) => {
            highlighted(graph, &value).map_err(|error| error.at("option `highlight`"))?
        }
        None => Emphasis::default(),
    };
    let notes = by_node::<Dynamic>(graph, options, "notes")?.into_iter();
    emphasis.notes.extend(notes.map(|(node, note)| (node, written(&note))));
    Ok(emphasis)
}

/// The groups' names, largest first, and each item's place among them.
fn numbered_groups(count: usize, values: &[Dynamic]) -> Result<(Vec<String>, Vec<usize>)> {
    if values.len() != count {
        bail!(
            "option `groups` has {} values for {count} items", values.len();
            "give one value for each item"
        );
    }
    let names: Vec<String> = values.iter().map(name_of).collect();
    let mut sizes: IndexMap<&str, usize> = IndexMap::new();
    for name in &names {
        *sizes.entry(name).or_default() += 1;
    }
    sizes.sort_by(|_, a, _, b| b.cmp(a));
    let places = names.iter().filter_map(|name| sizes.get_index_of(name.as_str())).collect();
    Ok((sizes.keys().map(|&name| name.into()).collect(), places))
}

/// A layout with all that its frames share.
struct Staging {
    layout: Layout,
    look: Look,
    emphasis: Emphasis,
}

/// A graph's own layout, and its look.
pub(super) fn laid_out(graph: &Rc<Graph>, options: &Options) -> Result<(Layout, Look)> {
    let layout = placement(graph, options)?.layout(graph)?;
    let look = Look { is_own_layout: true, ..look(&layout, options)? };
    Ok((layout, look))
}

/// A layout's steps are those taken so far or, if there are none, those to come.
pub(super) fn with_history(mut layout: Layout) -> Result<Layout> {
    if layout.steps_taken() == 0 {
        layout.settle(stop::watch())?;
    }
    Ok(layout)
}

impl Staging {
    fn of_layout(layout: &Layout, options: &Options) -> Result<Self> {
        let emphasis = layout.source().graph().map(|graph| emphasis(graph, options)).transpose()?;
        let look = look(layout, options)?;
        Ok(Self { layout: layout.clone(), look, emphasis: emphasis.unwrap_or_default() })
    }

    fn of_graph(graph: &Graph, options: &Options) -> Result<Self> {
        let emphasis = emphasis(graph, options)?;
        let (layout, look) = laid_out(&Rc::new(graph.clone()), options)?;
        Ok(Self { layout, look, emphasis })
    }

    fn figure(&self) -> Res<Figure> {
        let picture = Picture::new(&self.layout, &self.look, &NoteRoom::of(&self.emphasis))?;
        Ok(picture.figure(&self.layout, &self.emphasis)?)
    }

    /// `glide` is the number of frames for each of the first steps.
    fn frames(self, glide: usize) -> Res<Option<Steps<'static>>> {
        let Self { layout, look, emphasis } = self;
        let layout = with_history(layout)?;
        let picture = Picture::new(&layout, &look, &NoteRoom::of(&emphasis))?;
        let last = layout.steps_taken();
        // The first stress steps are leaps, which the eye cannot follow over a whole run unless
        // they glide.
        let leaps = if layout.method() == Method::Stress && last >= LEAPS { LEAPS } else { 0 };
        let count = last + leaps * (glide - 1) + 1;
        let mut replay = None;
        let mut leap: Option<(usize, Vec<Point>)> = None;
        Ok(Some(Steps::new(count, move |frame| {
            let gliding = frame.min(leaps * glide);
            let step = gliding.div_ceil(glide) + frame - gliding;
            let caption = Some(format!("step {step}"));
            if frame + 1 == count {
                return Ok(Figure { caption, ..picture.figure(&layout, &emphasis)? });
            }
            let from = match leap.take().filter(|(known, _)| *known == step) {
                Some((_, from)) => from,
                None => layout
                    .replay(&mut replay, step.saturating_sub(1), stop::watch())?
                    .positions()
                    .to_vec(),
            };
            let past = layout.replay(&mut replay, step, stop::watch())?;
            let short = (gliding.next_multiple_of(glide) - gliding) as f64 / glide as f64;
            let pairs = past.positions().iter().zip(&from);
            let positions: Vec<_> = pairs.map(|(to, &from)| to.towards(from, short)).collect();
            leap = Some((step, from));
            Ok(Figure { caption, ..picture.earlier(past, &positions, &emphasis)? })
        })))
    }
}

impl Drawable for Layout {
    fn figure(&self, options: &Options) -> Res<Figure> {
        Staging::of_layout(self, options)?.figure()
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Staging::of_layout(self, options)?.frames(GLIDE)
    }

    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Staging::of_layout(self, options)?.frames(1)
    }

    fn panes(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        Ok(Vec::from_iter(self.numbered_steps(options)?))
    }
}

impl Drawable for Graph {
    fn figure(&self, options: &Options) -> Res<Figure> {
        Staging::of_graph(self, options)?.figure()
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Staging::of_graph(self, options)?.frames(GLIDE)
    }

    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Staging::of_graph(self, options)?.frames(1)
    }

    fn panes(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        Ok(Vec::from_iter(self.numbered_steps(options)?))
    }
}
