//! Layouts and graphs as figures, and as the frames of a layout settling.

use std::rc::Rc;

use indexmap::IndexMap;

use super::layout::settings;
use crate::algo::graph::Graph;
use crate::algo::layout::{Layout, Method, Source};
use crate::figure::{Figure, Steps};
use crate::pictures::graphs::{Drawing, Look};
use crate::support::Result;
use crate::support::stop;
use crate::values::display::cell;
use crate::values::prelude::*;

const LEAPS: usize = 20;
/// Frames to a leap.
const GLIDE: usize = 3;

fn look(count: usize, options: &Options) -> Result<Look> {
    let groups = options
        .get::<Vec<Dynamic>>("groups")?
        .map(|values| numbered_groups(count, &values))
        .transpose()?;
    Ok(Look {
        labels: options.get("labels")?,
        edges: options.get("edges")?,
        colour: options.get("colour")?,
        groups,
    })
}

/// The groups' names, largest first, and each item's place among them.
fn numbered_groups(count: usize, values: &[Dynamic]) -> Result<(Vec<String>, Vec<usize>)> {
    if values.len() != count {
        bail!(
            "option `groups` has {} values for {count} items", values.len();
            "give one value for each item"
        );
    }
    let names: Vec<String> = values.iter().map(|value| cell(value, 200)).collect();
    let mut sizes: IndexMap<&str, usize> = IndexMap::new();
    for name in &names {
        *sizes.entry(name).or_default() += 1;
    }
    sizes.sort_by(|_, a, _, b| b.cmp(a));
    let places = names.iter().filter_map(|name| sizes.get_index_of(name.as_str())).collect();
    Ok((sizes.keys().map(|&name| name.into()).collect(), places))
}

fn figure(layout: &Layout, options: &Options) -> Res<Figure> {
    let drawing = Drawing::new(layout, look(layout.positions().len(), options)?)?;
    Ok(drawing.figure(layout, layout.positions())?)
}

/// The steps taken so far or, if there are none, those to come.
fn frames(layout: Layout, options: &Options) -> Res<Option<Steps<'static>>> {
    let drawing = Drawing::new(&layout, look(layout.positions().len(), options)?)?;
    let last = if layout.steps_taken() > 0 { layout.steps_taken() } else { layout.steps_left() };
    // The first stress steps are leaps, which the eye cannot follow over a whole run unless they
    // glide.
    let leaps = if layout.method() == Method::Stress && last >= LEAPS { LEAPS } else { 0 };
    let mut replay = None;
    let mut leap: Option<(usize, Vec<Point>)> = None;
    Ok(Some(Steps::new(last + leaps * (GLIDE - 1) + 1, move |frame| {
        let gliding = frame.min(leaps * GLIDE);
        let step = gliding.div_ceil(GLIDE) + frame - gliding;
        let from = match leap.take().filter(|(known, _)| *known == step) {
            Some((_, from)) => from,
            None => layout
                .replay(&mut replay, step.saturating_sub(1), stop::watch())?
                .positions()
                .to_vec(),
        };
        let past = layout.replay(&mut replay, step, stop::watch())?;
        let short = (gliding.next_multiple_of(GLIDE) - gliding) as f64 / GLIDE as f64;
        let positions: Vec<_> =
            past.positions().iter().zip(&from).map(|(to, &from)| to.towards(from, short)).collect();
        leap = Some((step, from));
        Ok(Figure { caption: Some(format!("step {step}")), ..drawing.figure(past, &positions)? })
    })))
}

fn laid_out(graph: &Graph, options: &Options) -> Result<Layout> {
    let mut layout =
        Layout::new(Source::Graph(Rc::new(graph.clone())), settings(options)?, stop::watch())?;
    layout.settle(stop::watch())?;
    Ok(layout)
}

impl Drawable for Layout {
    fn figure(&self, options: &Options) -> Res<Figure> {
        figure(self, options)
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        frames(self.clone(), options)
    }
}

impl Drawable for Graph {
    fn figure(&self, options: &Options) -> Res<Figure> {
        figure(&laid_out(self, options)?, options)
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        frames(laid_out(self, options)?, options)
    }
}
