use std::rc::Rc;

use algoslate::algo::graph::Graph;
use algoslate::algo::layout::{Layout, Method, Settings, Source, Tiered, tidy};
use algoslate::support::Watch;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{acyclic, built, edges};
use crate::common::seeded;

const GAP: f64 = 1.0;

/// The finished layers, and the crossings that they claim.
fn in_layers(graph: &Rc<Graph>, widths: &[f64]) -> (Tiered, usize) {
    let settings = Settings { method: Method::Layers, ..Settings::default() };
    let mut layout = Layout::new(Source::Graph(graph.clone()), settings, Watch::idle()).unwrap();
    layout.settle(Watch::idle()).unwrap();
    let (tiers, stage) = layout.tiers().unwrap();
    (tiers.place(stage, widths, GAP, Watch::idle()).unwrap(), tiers.crossings(stage))
}

/// The least total length of the arrows, over every way to give the nodes levels.
fn least_length(graph: &Graph) -> i32 {
    let count = graph.node_count() as i32;
    let length = |choice: i32| {
        let level = |node: u32| choice / count.pow(node) % count;
        let lengths = graph.edges().iter().map(|&(from, to)| level(to) - level(from));
        lengths.map(|length| (length > 0).then_some(length)).sum::<Option<i32>>()
    };
    (0..count.pow(count as u32)).filter_map(length).min().unwrap_or(0)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn layers_keep_nodes_apart_and_count_their_crossings_truly(
        edges in edges(20, 45), widths in vec(0.0..3.0, 20),
    ) {
        let graph = built(&edges, true, false);
        let (tiered, claimed) = in_layers(&graph, &widths[..graph.node_count()]);
        let Tiered { levels, across, .. } = &tiered;
        for (a, b) in (0..levels.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let room = (across[a] - across[b]).abs() - (widths[a] + widths[b]) / 2.0;
            prop_assert!(levels[a] != levels[b] || room > GAP - 1e-9);
        }
        let mut links = Vec::new();
        for (edge, &(from, to)) in graph.edges().iter().enumerate().filter(|(_, (a, b))| a != b) {
            for &[a, b] in tiered.course(edge, from as usize, to as usize).array_windows() {
                prop_assert_eq!(a.1.abs_diff(b.1), 1);
                links.push(if a.1 < b.1 { (a.1, a.0, b.0) } else { (b.1, b.0, a.0) });
            }
        }
        let crossed = |&(level, top, bottom): &(u32, f64, f64)| {
            links.iter().filter(|other| other.0 == level && other.1 > top && other.2 < bottom).count()
        };
        prop_assert_eq!(links.iter().map(crossed).sum::<usize>(), claimed);
    }

    #[test]
    fn arrows_lead_down_and_are_as_short_as_can_be(edges in edges(6, 10)) {
        let graph = built(&acyclic(edges), true, false);
        let levels = in_layers(&graph, &vec![0.0; graph.node_count()]).0.levels;
        let length = |&(from, to): &(u32, u32)| levels[to as usize] as i32 - levels[from as usize] as i32;
        prop_assert!(graph.edges().iter().all(|edge| length(edge) > 0));
        prop_assert_eq!(graph.edges().iter().map(length).sum::<i32>(), least_length(&graph));
    }

    #[test]
    fn a_tidy_tree_centres_parents_and_keeps_levels_in_order(
        nodes in vec((any::<Index>(), 0.0..4.0), 1..60),
    ) {
        let mut children = vec![Vec::new(); nodes.len()];
        for (node, (parent, _)) in nodes.iter().enumerate().skip(1) {
            children[parent.index(node)].push(node);
        }
        let tree = tidy::arrange(0, &|node| &children[node], &|node| nodes[node].1, GAP);
        let mut x = vec![f64::NAN; nodes.len()];
        for &(node, place) in &tree.places {
            x[node] = place;
        }
        let side = |node: usize, sign: f64| x[node] + sign * nodes[node].1 / 2.0;
        let mut level = vec![0];
        while !level.is_empty() {
            for &[a, b] in level.array_windows() {
                prop_assert!(side(b, -1.0) - side(a, 1.0) > GAP - 1e-9);
            }
            level = level.iter().flat_map(|&node| children[node].clone()).collect();
        }
        for (node, own) in children.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            prop_assert!((x[own[0]] + x[own[own.len() - 1]] - 2.0 * x[node]).abs() < 1e-9);
        }
        let furthest = |sign: f64| (0..nodes.len()).map(|n| sign * side(n, sign)).fold(0.0, f64::max);
        prop_assert!((tree.width() - furthest(1.0) - furthest(-1.0)).abs() < 1e-9);
    }
}

#[test]
fn a_tidy_tree_may_be_very_deep() {
    const DEPTH: usize = 200_000;
    let next: Vec<usize> = (1..DEPTH).collect();
    let tree = tidy::arrange(0, &|node| next.get(node..=node).unwrap_or(&[]), &|_| 2.0, GAP);
    assert_eq!((tree.places.len(), tree.width()), (DEPTH, 2.0));
}
