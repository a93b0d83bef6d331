//! Finds free places for the edges' labels and the nodes' notes.

use super::outline::{Outline, Route};
use crate::support::Point;

/// In pixels: between a text and what it belongs to, and between it and anything else. The second
/// is wider, so that it is plain which is its own.
const BESIDE_OWN: f64 = 2.5;
const BESIDE_OTHERS: f64 = 5.5;
/// A place with this much room all round is taken before a nearer one.
const AMPLE: f64 = 12.0;
/// Where a label may stand along its edge, best first.
const SHARES: [f64; 13] =
    [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.14, 0.86];
/// Where a note may stand around its node, best first, in degrees.
const SIDES: [f64; 16] = [
    90.0, 45.0, 135.0, 0.0, 180.0, 270.0, 315.0, 225.0, 67.5, 112.5, 22.5, 157.5, 337.5, 202.5,
    292.5, 247.5,
];

/// All that is on the page so far.
pub struct Page<'a> {
    nodes: &'a [Outline],
    routes: &'a [Route],
    texts: Vec<Outline>,
    /// How many texts found no free place.
    pub faults: usize,
}

enum Owner {
    Node(usize),
    Edge(usize),
}

impl<'a> Page<'a> {
    pub fn new(nodes: &'a [Outline], routes: &'a [Route]) -> Self {
        Self { nodes, routes, texts: Vec::new(), faults: 0 }
    }

    pub fn label(&mut self, edge: usize, area: Outline) -> Outline {
        let middle = Point::mean(&self.nodes.iter().map(|node| node.centre).collect::<Vec<_>>());
        let mut places = Vec::new();
        for share in SHARES {
            let (point, direction) = self.routes[edge].along(share);
            let left = direction.left();
            // The side that faces away from the rest of the graph is tried first.
            let outwards = if left.dot(point - middle) >= 0.0 { left } else { -left };
            let off = area.core.x * left.x.abs() + area.core.y * left.y.abs() + BESIDE_OWN;
            places.extend([outwards, -outwards].map(|side| area.at(point + side * off)));
        }
        self.take(&places, &Owner::Edge(edge))
    }

    pub fn note(&mut self, node: usize, area: Outline) -> Outline {
        let around = self.nodes[node].swept_by(area).grown(BESIDE_OWN);
        let place = |side: Point| area.at(around.centre + side * around.reach(side));
        self.take(&SIDES.map(Point::heading).map(place), &Owner::Node(node))
    }

    fn take(&mut self, places: &[Outline], owner: &Owner) -> Outline {
        let with = |room| places.iter().find(|&&place| self.is_free(place, owner, room));
        let free = with(AMPLE).or_else(|| with(BESIDE_OTHERS)).or_else(|| with(BESIDE_OWN));
        self.faults += usize::from(free.is_none());
        let place = *free.unwrap_or(&places[0]);
        self.texts.push(place);
        place
    }

    fn is_free(&self, place: Outline, owner: &Owner, room: f64) -> bool {
        let is_off_node = |(node, outline): (usize, &Outline)| {
            matches!(owner, Owner::Node(own) if *own == node) || outline.gap_to(place) >= room
        };
        let is_off_edge = |(edge, route): (usize, &Route)| {
            let is_own = matches!(owner, Owner::Edge(own) if *own == edge);
            !route.comes_within(if is_own { BESIDE_OWN / 2.0 } else { room }, place)
        };
        self.nodes.iter().enumerate().all(is_off_node)
            && self.texts.iter().all(|text| text.gap_to(place) >= room)
            && self.routes.iter().enumerate().all(is_off_edge)
    }
}
