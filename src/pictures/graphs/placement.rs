//! Chooses and runs the layout of a graph that is drawn without one.

use std::rc::Rc;

use super::diagram::tangles;
use super::look::is_small;
use crate::algo::graph::{Graph, Node};
use crate::algo::layout::{Forest, Layout, Method, Settings, Source};
use crate::algo::reach::reduction::cycle;
use crate::bail;
use crate::support::text::shorten;
use crate::support::{Point, Result, stop};

/// A small graph is laid out from this many scatters, and the clearest result is kept.
const SCATTERS: u64 = 12;

/// Whatever is left out is chosen to suit the graph.
#[derive(Default)]
pub struct Placement {
    /// Its method and its seed count only if the two fields below say so.
    pub settings: Settings,
    pub has_method: bool,
    pub has_seed: bool,
    /// Positions to keep, at any scale.
    pub at: Vec<(Node, Point)>,
}

impl Placement {
    pub fn layout(&self, graph: &Rc<Graph>) -> Result<Layout> {
        let method = if self.has_method { self.settings.method } else { self.method_for(graph)? };
        let settled = |seed: u64| -> Result<Layout> {
            let settings = Settings { method, seed, ..self.settings.clone() };
            let mut layout = Layout::new(Source::Graph(graph.clone()), settings, stop::watch())?;
            layout.settle(stop::watch())?;
            self.pin(graph, &mut layout)?;
            Ok(layout)
        };
        let mut best = settled(self.settings.seed)?;
        if is_small(graph) && !self.has_seed && matches!(method, Method::Stress | Method::Spring) {
            let mut fewest = tangles(graph, best.positions());
            for seed in 1..SCATTERS {
                if fewest == 0 {
                    break;
                }
                let layout = settled(seed)?;
                let count = tangles(graph, layout.positions());
                if count < fewest {
                    (best, fewest) = (layout, count);
                }
            }
        }
        Ok(best)
    }

    /// A small tree is drawn as one, and a small graph of arrows without a cycle in layers.
    fn method_for(&self, graph: &Graph) -> Result<Method> {
        let Settings { start, weights_as, root, .. } = &self.settings;
        if root.is_some() {
            return Ok(Method::Tree);
        }
        let asks_for_forces = self.has_seed || start.is_some() || weights_as.is_some();
        if asks_for_forces || !self.at.is_empty() || !is_small(graph) {
            return Ok(Method::Stress);
        }
        let has_branches = Forest::new(graph, None, stop::watch()).map(|tree| tree.has_branches());
        Ok(match has_branches {
            Ok(true) => Method::Tree,
            Ok(false) if graph.is_directed() && graph.is_numbered() => Method::Tree,
            Err(_) if graph.is_directed() && cycle(graph.adjacency(), stop::watch())?.is_none() => {
                Method::Layers
            }
            Ok(false) | Err(_) => Method::Stress,
        })
    }

    /// Pins the given positions at the layout's own scale, so that the other nodes fit among them.
    fn pin(&self, graph: &Graph, layout: &mut Layout) -> Result<()> {
        let mut by_place = self.at.clone();
        by_place.sort_by(|(_, p), (_, q)| p.x.total_cmp(&q.x).then(p.y.total_cmp(&q.y)));
        if let Some([(a, _), (b, _)]) = by_place.array_windows().find(|[(_, p), (_, q)]| p == q) {
            let [a, b] = [*a, *b].map(|node| shorten(graph.name(node), 40));
            bail!("option `at` puts `{a}` and `{b}` at the same point"; "move one of them");
        }
        let given: Vec<Point> = self.at.iter().map(|&(_, point)| point).collect();
        let found: Vec<Point> =
            self.at.iter().map(|&(node, _)| layout.positions()[node as usize]).collect();
        let spread = |points: &[Point]| -> f64 {
            let centre = Point::mean(points);
            points.iter().map(|point| point.distance(centre)).sum()
        };
        let scale = if given.len() > 1 { spread(&found) / spread(&given) } else { 0.0 };
        if given.len() > 1 && !scale.is_normal() {
            bail!("the points of option `at` are too far apart or too close together";
                "give them at an everyday scale, such as 0 to 10");
        }
        let centre = Point::mean(&given);
        for &(node, point) in &self.at {
            layout.pin(node as usize, Some((point - centre) * scale))?;
        }
        layout.settle(stop::watch())
    }
}
