//! A word map or a large graph, as dots with their names beside them.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::look::MOST_KEYS;
use super::{Emphasis, Look};
use crate::algo::graph::Node;
use crate::algo::layout::{Layout, Method, Source, Tiered};
use crate::figure::{
    Arrow, Colour, Figure, Label, Marker, Sample, Shape, Style, abbreviated, maths,
};
use crate::support::text::counted;
use crate::support::{Point, Result, memory, stop};

/// Names on more nodes than this would hide the edges.
const MOST_NAMED_NODES: usize = 400;
/// No picture has room for more labels than this.
const MOST_LABELS: usize = 3000;
/// About what an edge or a node takes, as an item and then as marks.
const BYTES_PER_ITEM: usize = 400;
/// Parts the two arrows between one pair of nodes.
const PAIR_BEND: f64 = 0.12;
/// The pixels by which the ring around a pinned item shows.
const RING: f64 = 3.0;

/// All of a layout's picture that stays the same from step to step.
pub struct Drawing {
    look: Look,
    edges: Vec<(Node, Node)>,
    /// The edges again, if they are arrows.
    arrows: Option<FxHashSet<(Node, Node)>>,
    radii: Vec<f64>,
    /// Best-connected first, as those keep their labels when room runs out.
    labelled: Vec<usize>,
    note: Option<String>,
}

impl Drawing {
    pub fn new(layout: &Layout, look: Look) -> Result<Self> {
        let (source, count) = (layout.source(), layout.positions().len());
        let graph = source.graph();
        let edges = match layout.method() {
            _ if look.edges == Some(false) => Vec::new(),
            Method::Spring => source.links(Layout::SPRINGS, stop::watch())?,
            _ if graph.is_some() || look.edges == Some(true) => source.links(1, stop::watch())?,
            _ => Vec::new(),
        };
        memory::reserve("the picture", edges.len() + count, BYTES_PER_ITEM)?;
        let arrows =
            graph.filter(|graph| graph.is_directed()).map(|_| edges.iter().copied().collect());
        let mut degrees = vec![0_usize; count];
        if graph.is_some() {
            for &(from, to) in &edges {
                degrees[from as usize] += 1;
                degrees[to as usize] += 1;
            }
        }
        let radius =
            (42.0 / (count as f64).sqrt()).clamp(0.6, if graph.is_some() { 6.0 } else { 4.5 });
        let mean_degree = (2.0 * edges.len() as f64 / count as f64).max(3.0);
        let radii = degrees
            .iter()
            .map(|&degree| radius * (degree as f64 / mean_degree).powf(0.3).clamp(1.0, 2.0));
        let named = look.labels.unwrap_or(graph.is_none() || count <= MOST_NAMED_NODES);
        let mut labelled: Vec<usize> = (0..if named { count } else { 0 }).collect();
        labelled.sort_by_key(|&item| std::cmp::Reverse(degrees[item]));
        labelled.truncate(MOST_LABELS);
        let note = match look.labels {
            None if !named => Some(format!(
                "{} are left unnamed; #{{labels: true}} names some",
                counted(count, "node")
            )),
            _ if named && count > MOST_LABELS => {
                Some(format!("only {MOST_LABELS} of {count} labels were tried"))
            }
            _ => None,
        };
        Ok(Self { radii: radii.collect(), look, edges, arrows, labelled, note })
    }

    /// The layout at any of its steps, with its items at `positions`.
    pub fn figure(
        &self,
        layout: &Layout,
        positions: &[Point],
        emphasis: &Emphasis,
    ) -> Result<Figure> {
        let source = layout.source();
        let mut figure = Figure { notes: self.note.iter().cloned().collect(), ..Figure::default() };
        if layout.method() == Method::Guesser {
            target(&mut figure, layout.centre(), positions);
        }
        let on_levels = layout.tiers().map(|(tiers, at)| tiers.place_points(at, stop::watch()));
        let tiered = on_levels.transpose()?;
        // Levels are far longer than they are many.
        figure.stretch = tiered.is_some();
        let positions: &Vec<Point> =
            &positions.iter().map(|&point| self.look.direction.turned(point)).collect();
        self.draw_edges(&mut figure, source, positions, tiered.as_ref(), emphasis)?;
        for (item, &at) in positions.iter().enumerate() {
            stop::check()?;
            let (marker, style) = self.marker(self.look.group_of(item));
            if layout.is_pinned(item) && !self.look.is_own_layout {
                figure.dot(at, self.radii[item] + RING, Style::filled(Colour::RED));
            }
            figure.add(Shape::Dot { at, radius: self.radii[item], marker }, style);
        }
        for (&node, &fill) in &emphasis.fills {
            let style = Style::coloured(Colour::INK).fill(fill).width(1.0);
            figure.dot(positions[node as usize], self.radii[node as usize] + 1.0, style);
        }
        let text_size = if self.labelled.len() <= 60 { 14.0 } else { 12.0 };
        // Those that are picked out are named even among too many to name.
        let picked = emphasis.fills.keys().chain(emphasis.notes.keys()).map(|&node| node as usize);
        let picked =
            picked.take(if self.look.labels == Some(false) { 0 } else { MOST_NAMED_NODES });
        let named: IndexSet<usize> = picked.chain(self.labelled.iter().copied()).collect();
        for item in named {
            let name = source.graph().map(|graph| self.look.caption(graph, item as Node));
            let name = name.map(|name| name.replace('\n', " "));
            let name = name.unwrap_or_else(|| maths::plain(&source.name(item)).into());
            let mut text = abbreviated(&name, 40);
            if let Some(note) = emphasis.notes.get(&(item as Node)) {
                text = format!("{text}: {}", abbreviated(note, 40));
            }
            let label =
                Label { at: positions[item], text, gap: self.radii[item] + 2.0, towards: None };
            figure.add(label, Style::default().text_size(text_size));
        }
        for (group, name) in self.look.keys() {
            let (marker, style) = self.marker(Some(group));
            figure.key(abbreviated(name, 30), Sample::Dot(marker), style);
        }
        if source.graph().is_none() && !self.edges.is_empty() {
            figure.key("nearest in the data", Sample::Line, Style::coloured(Colour::GRID));
        }
        Ok(figure)
    }

    fn marker(&self, group: Option<usize>) -> (Marker, Style) {
        match group {
            None => (Marker::Circle, Style::filled(self.look.colour.unwrap_or(Colour::BLUE))),
            Some(group) if group < MOST_KEYS => {
                (Marker::series(group), Style::filled(Colour::series(group)))
            }
            Some(_) => (Marker::Circle, Style::filled(Colour::MUTED)),
        }
    }

    /// For each node, the direction that its edges leave most free.
    fn outwards(&self, positions: &[Point]) -> Vec<Point> {
        let mut outwards = vec![Point::new(0.0, 1e-3); positions.len()];
        for (from, to) in
            self.edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a as usize, b as usize))
        {
            let along = (positions[to] - positions[from]).unit();
            outwards[from] -= along;
            outwards[to] += along;
        }
        outwards
    }

    fn draw_edges(
        &self,
        figure: &mut Figure,
        source: &Source,
        positions: &[Point],
        tiered: Option<&Tiered>,
        emphasis: &Emphasis,
    ) -> Result<()> {
        let outwards = self.outwards(positions);
        let width = (14.0 / (self.edges.len() as f64).powf(0.4)).clamp(0.5, 1.5);
        let usual = match source.graph() {
            Some(_) if self.edges.len() < 100 => Style::coloured(Colour::MUTED).width(width),
            Some(_) => Style::coloured(Colour::MUTED).width(width).opacity(0.6),
            None => Style::coloured(Colour::GRID),
        };
        let plain = (0..self.edges.len()).filter(|edge| !emphasis.edges.contains_key(edge));
        let picked = emphasis.edges.range(..self.edges.len());
        let bold =
            picked.map(|(&edge, &colour)| (edge, Style::coloured(colour).width(2.0 * width)));
        for (edge, style) in plain.map(|edge| (edge, usual)).chain(bold) {
            stop::check()?;
            let (a, b) = self.edges[edge];
            let [mut from, to] = [a, b].map(|node| positions[node as usize]);
            let mut gaps = [a, b].map(|node| self.radii[node as usize] + 1.0);
            if let Some(tiered) = tiered.filter(|tiered| !tiered.bends[edge].is_empty()) {
                let course = tiered.course(edge, a as usize, b as usize).into_iter();
                let on_page = |(x, level)| self.look.direction.turned(Tiered::point(x, level));
                let mut line: Vec<Point> = course.map(on_page).collect();
                line.pop();
                (from, gaps[0]) = (line[line.len() - 1], 0.0);
                figure.path(line, style);
            }
            match &self.arrows {
                _ if a == b => {
                    let (degrees, head) = (outwards[a as usize].degrees(), self.arrows.is_some());
                    figure.add(Shape::Loop { at: from, degrees, gap: gaps[0], head }, style)
                }
                Some(arrows) => {
                    let bend = if arrows.contains(&(b, a)) { PAIR_BEND } else { 0.0 };
                    figure.add(Arrow { bend, gaps, ..Arrow::new(from, to) }, style)
                }
                None => figure.line(from, to, style),
            };
        }
        Ok(())
    }
}

/// Rings around the centre, out to the furthest item.
fn target(figure: &mut Figure, centre: Point, positions: &[Point]) {
    const RINGS: u8 = 4;
    let reach = positions.iter().map(|point| point.distance(centre)).fold(1.0, f64::max);
    for ring in (1..=RINGS).rev() {
        let shade = Colour::ORANGE.tint(0.04 * f64::from(RINGS + 1 - ring));
        figure.circle(centre, reach * f64::from(ring) / f64::from(RINGS), Style::filled(shade));
    }
}
