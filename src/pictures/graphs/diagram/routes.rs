//! Finds each edge a line that passes no node and hides no other edge.

use super::levels::Levels;
use super::outline::{Outline, Route};
use crate::algo::graph::Graph;
use crate::support::{Point, Result, stop};

/// In pixels: between an edge and a node that it passes, and between two edges that run together.
const CLEARANCE: f64 = 8.0;
const APART: f64 = 4.0;
/// A bent edge would rather keep this far from the others.
const COMFORTABLE: f64 = 12.0;
/// How far the middle of a bent edge may stand from the straight line, in pixels. Within each set,
/// a wider bow is taken if it meets fewer edges.
const BOWS: [[f64; 3]; 3] = [[20.0, 32.0, 46.0], [62.0, 82.0, 108.0], [140.0, 185.0, 240.0]];
/// Parts the two arrows between one pair of nodes.
const PAIR_BOW: f64 = 11.0;
/// How the bow is shared between the start and the end.
const LEANS: [[f64; 2]; 3] = [[1.0, 1.0], [1.7, 0.3], [0.3, 1.7]];
/// An edge is hidden if another runs beside it at all of these shares of its length.
const PROBES: [f64; 3] = [0.3, 0.5, 0.7];
const POINTS_PER_CURVE: u8 = 24;
/// In pixels: how far past its node a loop's control points lie, and how far to each side.
const LOOP_LENGTH: f64 = 44.0;
const LOOP_WIDTH: f64 = 26.0;
/// The sides that a loop tries, in degrees.
const LOOP_SIDES: [f64; 8] = [90.0, 0.0, 180.0, 270.0, 45.0, 135.0, 315.0, 225.0];

pub struct Router<'a> {
    graph: &'a Graph,
    nodes: &'a [Outline],
    routes: Vec<Option<Route>>,
    /// Multiplies the bows, as it has the distances between the nodes.
    growth: f64,
}

impl<'a> Router<'a> {
    pub fn new(graph: &'a Graph, nodes: &'a [Outline], growth: f64) -> Self {
        Self { graph, nodes, routes: vec![None; graph.edges().len()], growth }
    }

    /// The routes, and how many of them are not clear. Unless it `detours`, each edge takes the
    /// first way that it is offered.
    pub fn run(mut self, levels: Option<&Levels>, detours: bool) -> Result<(Vec<Route>, usize)> {
        // Short edges go first, so that it is the long ones that bend. Loops take what is left.
        let mut order: Vec<usize> = (0..self.routes.len()).collect();
        order.sort_by_key(|&edge| {
            let [from, to] = self.ends(edge);
            (from == to, self.nodes[from].centre.distance(self.nodes[to].centre) as u64)
        });
        let mut faults = 0;
        for edge in order {
            stop::check()?;
            let (mut fewest, mut best) = (usize::MAX, Vec::new());
            for choices in self.offers(edge, levels) {
                let costs: Vec<usize> =
                    choices.iter().map(|way| self.obstacles(edge, way)).collect();
                if let Some(&least) = costs.iter().min().filter(|&&least| least < fewest) {
                    let tied = choices.into_iter().zip(costs).filter(|&(_, cost)| cost == least);
                    (fewest, best) = (least, tied.map(|(route, _)| route).collect());
                }
                if !detours || fewest == 0 {
                    break;
                }
            }
            faults += usize::from(fewest > 0);
            // One route is taken as it is, without being measured.
            best.sort_by_cached_key(|route| self.clutter(route));
            self.routes[edge] = best.into_iter().next();
        }
        Ok((self.routes.into_iter().flatten().collect(), faults))
    }

    fn ends(&self, edge: usize) -> [usize; 2] {
        let (from, to) = self.graph.edges()[edge];
        [from as usize, to as usize]
    }

    /// Sets of equally plain routes, plainest first.
    fn offers<'b>(
        &self,
        edge: usize,
        levels: Option<&'b Levels>,
    ) -> Box<dyn Iterator<Item = Vec<Route>> + 'b> {
        let [from, to] = self.ends(edge);
        let (start, end) = (self.nodes[from], self.nodes[to]);
        let route = move |points| Route::between(points, start, end);
        if from == to {
            return Box::new(
                [LOOP_SIDES.map(|side| route(petal(start, side))).to_vec()].into_iter(),
            );
        }
        let growth = self.growth;
        let bowed = move |bow: f64, lean| route(arc(start.centre, end.centre, bow * growth, lean));
        let is_paired =
            self.graph.is_directed() && self.graph.edge_between(to as u32, from as u32).is_some();
        let straight = levels.is_none().then(|| vec![start.centre, end.centre]);
        let ways = levels.into_iter().flat_map(move |levels| levels.ways(edge, from, to));
        let plain = straight.into_iter().chain(ways).map(move |way| match way.len() {
            2 if is_paired => vec![bowed(PAIR_BOW, LEANS[0])],
            _ => vec![route(way)],
        });
        let shapes = LEANS.into_iter().flat_map(|lean| BOWS.map(|bows| (bows, lean)));
        let bent = shapes.map(move |(bows, lean)| {
            bows.into_iter().flat_map(|bow| [bowed(bow, lean), bowed(-bow, lean)]).collect()
        });
        Box::new(plain.chain(bent))
    }

    /// How many edges a route crosses, and how often it comes near one.
    fn clutter(&self, route: &Route) -> usize {
        let probes = probes(route);
        let meetings = |other: &Route| {
            let near = probes.iter().filter(|&&probe| other.comes_within(COMFORTABLE, probe));
            usize::from(route.crosses(other)) + near.count()
        };
        self.routes.iter().flatten().map(meetings).sum()
    }

    /// The nodes that a route would touch, and the edges that it would run along.
    fn obstacles(&self, edge: usize, route: &Route) -> usize {
        let ends = self.ends(edge);
        let others = self.nodes.iter().enumerate().filter(|(node, _)| !ends.contains(node));
        let touched = others.filter(|&(_, &node)| route.comes_within(CLEARANCE, node)).count();
        let probes = probes(route);
        let hides = |other: &&Route| probes.iter().all(|&probe| other.comes_within(APART, probe));
        touched + self.routes.iter().flatten().filter(hides).count()
    }
}

fn probes(route: &Route) -> [Outline; PROBES.len()] {
    PROBES.map(|share| Outline::plain(Point::ZERO).at(route.along(share).0))
}

fn bezier([a, b, c, d]: [Point; 4]) -> Vec<Point> {
    let at = |t: f64| {
        let middle = b.towards(c, t);
        a.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(d, t), t), t)
    };
    (0..=POINTS_PER_CURVE).map(|i| at(f64::from(i) / f64::from(POINTS_PER_CURVE))).collect()
}

/// A curve whose middle stands `bow` to the left of the straight line.
fn arc(from: Point, to: Point, bow: f64, [early, late]: [f64; 2]) -> Vec<Point> {
    // The middle of a cubic goes three quarters of the way to its controls.
    let aside = (to - from).unit().left() * (bow / 0.75);
    bezier([
        from,
        from.towards(to, 0.25) + aside * early,
        from.towards(to, 0.75) + aside * late,
        to,
    ])
}

fn petal(node: Outline, degrees: f64) -> Vec<Point> {
    let out = Point::heading(degrees);
    let foot = node.centre + out * (node.reach(out) - node.radius / 2.0);
    let (tip, aside) = (foot + out * (LOOP_LENGTH + node.radius / 2.0), out.left() * LOOP_WIDTH);
    bezier([foot + aside / 6.0, tip + aside, tip - aside, foot - aside / 6.0])
}
