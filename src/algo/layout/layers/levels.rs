//! Levels that make the edges as short as they can be in total, by the network simplex method of
//! Gansner, Koutsofios, North and Vo (1993).
//!
//! A spanning tree of edges that are one level long fixes every level. While lengthening one of
//! its edges would shorten more edges than it lengthens, that edge is swapped for another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algo::graph::{Adjacency, Node};
use crate::support::{Result, Watch};

/// Each swap visits the whole part. After this many visits, the levels are good enough.
const MOST_VISITS: usize = 200_000_000;
/// Swaps that gain nothing could go round for ever.
const MOST_SWAPS_PER_NODE: usize = 4;
/// The best of this many edges that are worth swapping is taken.
const CANDIDATES: usize = 30;

/// The level of each node, from 0 in each connected part. The edges have no cycles but loops.
pub fn assign(parts: &[Vec<Node>], edges: &[(Node, Node)], watch: &Watch) -> Result<Vec<u32>> {
    let count = parts.iter().map(Vec::len).sum();
    let mut homes = vec![(0, 0); count];
    for (part, members) in parts.iter().enumerate() {
        for (&node, place) in members.iter().zip(0..) {
            homes[node as usize] = (part, place);
        }
    }
    let mut inside = vec![Vec::new(); parts.len()];
    for &(top, bottom) in edges.iter().filter(|(top, bottom)| top != bottom) {
        let (part, top) = homes[top as usize];
        inside[part].push([top, homes[bottom as usize].1]);
    }
    let mut levels = vec![0; count];
    for (members, edges) in parts.iter().zip(&inside).filter(|(members, _)| members.len() > 1) {
        let mut simplex = Simplex::new(members.len(), edges, watch)?;
        simplex.improve(MOST_VISITS / (count + edges.len()), watch)?;
        let top = simplex.levels.iter().copied().min().unwrap_or(0);
        for (&node, level) in members.iter().zip(simplex.levels) {
            levels[node as usize] = (level - top) as u32;
        }
    }
    Ok(levels)
}

const TOP: usize = 0;
const BOTTOM: usize = 1;

struct Simplex<'a> {
    edges: &'a [[usize; 2]],
    /// The edges that have each node as their top, and those that have it as their bottom.
    edges_at: [Adjacency; 2],
    levels: Vec<i64>,
    /// The spanning tree's edges at each node.
    tree: Vec<Vec<u32>>,
}

/// A node of the spanning tree, which hangs from node 0.
#[derive(Clone, Copy, Default)]
struct Branch {
    parent: usize,
    edge_to_parent: u32,
    /// Its subtree is `size` nodes of the walk, from `first`.
    first: usize,
    size: usize,
    /// The edges that leave the subtree downwards, less those that enter it from above.
    outflow: i64,
}

impl<'a> Simplex<'a> {
    fn new(count: usize, edges: &'a [[usize; 2]], watch: &Watch) -> Result<Self> {
        let edges_at = [TOP, BOTTOM].map(|end| {
            Adjacency::new(
                count,
                edges.iter().zip(0..).map(|(ends, edge)| (ends[end] as Node, edge)),
            )
        });
        let mut simplex =
            Self { edges, edges_at, levels: vec![0; count], tree: vec![Vec::new(); count] };
        simplex.hang_from_sources();
        simplex.grow_tree(watch)?;
        Ok(simplex)
    }

    fn at(&self, node: usize, end: usize) -> &[u32] {
        self.edges_at[end].of(node as Node)
    }

    /// How many levels longer an edge is than it need be.
    fn slack(&self, edge: u32) -> i64 {
        let [top, bottom] = self.edges[edge as usize];
        self.levels[bottom] - self.levels[top] - 1
    }

    fn hang_from_sources(&mut self) {
        let nodes = 0..self.levels.len();
        let mut awaited: Vec<usize> =
            nodes.clone().map(|node| self.at(node, BOTTOM).len()).collect();
        let mut ready: Vec<usize> = nodes.filter(|&node| awaited[node] == 0).collect();
        while let Some(node) = ready.pop() {
            for &edge in self.edges_at[TOP].of(node as Node) {
                let next = self.edges[edge as usize][BOTTOM];
                self.levels[next] = self.levels[next].max(self.levels[node] + 1);
                awaited[next] -= 1;
                if awaited[next] == 0 {
                    ready.push(next);
                }
            }
        }
    }

    /// Takes in the nearest node each time, and moves the whole tree to meet it.
    fn grow_tree(&mut self, watch: &Watch) -> Result<()> {
        let mut is_in_tree = vec![false; self.levels.len()];
        // The edges with only their top in the tree, and those with only their bottom.
        let mut fringes = [BinaryHeap::new(), BinaryHeap::new()];
        // How far the tree has moved down. Its nodes' levels leave that out.
        let mut sunk = 0;
        let mut newest = 0;
        loop {
            watch.check()?;
            is_in_tree[newest] = true;
            self.levels[newest] -= sunk;
            let mut nearest = None;
            for (end, sign) in [(TOP, 1), (BOTTOM, -1)] {
                let fringe = &mut fringes[end];
                fringe.extend(self.at(newest, end).iter().map(|&e| Reverse((self.slack(e), e))));
                while let Some(&Reverse((slack, edge))) = fringe.peek() {
                    let outer = self.edges[edge as usize][1 - end];
                    if !is_in_tree[outer] {
                        let found = (slack - sign * sunk, edge, outer, sign);
                        nearest = Some(nearest.map_or(found, |known| found.min(known)));
                        break;
                    }
                    fringe.pop();
                }
            }
            let Some((slack, edge, outer, sign)) = nearest else { return Ok(()) };
            sunk += sign * slack;
            self.join(edge);
            newest = outer;
        }
    }

    fn join(&mut self, edge: u32) {
        for node in self.edges[edge as usize] {
            self.tree[node].push(edge);
        }
    }

    /// Lists the nodes depth first, and measures their subtrees.
    fn survey(&self, walk: &mut Vec<usize>, branches: &mut [Branch]) {
        walk.clear();
        branches[0].edge_to_parent = u32::MAX;
        let mut waiting = vec![0];
        while let Some(node) = waiting.pop() {
            let outflow = self.at(node, TOP).len() as i64 - self.at(node, BOTTOM).len() as i64;
            branches[node] = Branch { first: walk.len(), size: 1, outflow, ..branches[node] };
            walk.push(node);
            for &edge in &self.tree[node] {
                if edge != branches[node].edge_to_parent {
                    let [top, bottom] = self.edges[edge as usize];
                    let child = if top == node { bottom } else { top };
                    (branches[child].parent, branches[child].edge_to_parent) = (node, edge);
                    waiting.push(child);
                }
            }
        }
        for &node in walk[1..].iter().rev() {
            let Branch { parent, size, outflow, .. } = branches[node];
            branches[parent].size += size;
            branches[parent].outflow += outflow;
        }
    }

    fn improve(&mut self, most_swaps: usize, watch: &Watch) -> Result<()> {
        if (0..self.edges.len() as u32).all(|edge| self.slack(edge) == 0) {
            return Ok(());
        }
        let count = self.levels.len();
        let (mut walk, mut branches) = (Vec::new(), vec![Branch::default(); count]);
        let mut last_tried = 0;
        for _ in 0..most_swaps.min(MOST_SWAPS_PER_NODE * count) {
            watch.check()?;
            self.survey(&mut walk, &mut branches);
            // A subtree gains by moving away from its parent if more edges pull it that way.
            let gain = |node: usize| {
                let is_below = self.edges[branches[node].edge_to_parent as usize][BOTTOM] == node;
                if is_below { branches[node].outflow } else { -branches[node].outflow }
            };
            let in_turn = (last_tried + 1..count).chain(1..=last_tried);
            let worthwhile = in_turn.filter(|&node| gain(node) > 0).take(CANDIDATES);
            let tried = worthwhile.inspect(|&node| last_tried = node);
            let Some(node) = tried.max_by_key(|&node| gain(node)) else { break };
            self.move_subtree(branches[node], &walk, &branches);
        }
        Ok(())
    }

    /// Moves a subtree until one of the edges that pull it is as short as can be, and hangs it by
    /// that edge.
    fn move_subtree(&mut self, branch: Branch, walk: &[usize], branches: &[Branch]) {
        let inside = branch.first..branch.first + branch.size;
        let (end, direction) = if branch.outflow > 0 { (TOP, 1) } else { (BOTTOM, -1) };
        let leads_out =
            |edge: &u32| !inside.contains(&branches[self.edges[*edge as usize][1 - end]].first);
        let pulling = walk[inside.clone()].iter().flat_map(|&node| self.at(node, end)).copied();
        let Some(edge) = pulling.filter(leads_out).min_by_key(|&edge| self.slack(edge)) else {
            return;
        };
        let shift = direction * self.slack(edge);
        for &node in &walk[inside] {
            self.levels[node] += shift;
        }
        for node in self.edges[branch.edge_to_parent as usize] {
            self.tree[node].retain(|&edge| edge != branch.edge_to_parent);
        }
        self.join(edge);
    }
}
