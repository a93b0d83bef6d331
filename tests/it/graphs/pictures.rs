//! The promises of a textbook picture, checked on what is painted.

use std::rc::Rc;

use algoslate::algo::graph::Graph;
use algoslate::algo::layout::{Method, Settings};
use algoslate::figure::{Colour, Mark, Metrics, Scene, resolve};
use algoslate::pictures::graphs::{Diagram, Emphasis, NoteRoom, Placement};
use algoslate::support::{Point, Rect};
use proptest::prelude::*;

use super::{built, edges};
use crate::common::seeded;

fn noted(graph: &Graph, note: &str) -> Emphasis {
    let notes = (0..graph.node_count() as u32).map(|node| (node, note.into())).collect();
    Emphasis { notes, ..Emphasis::default() }
}

fn painted(diagram: &Diagram, emphasis: &Emphasis) -> Scene {
    resolve(&diagram.figure(emphasis), None, Metrics::Font).unwrap()
}

fn circles(scene: &Scene) -> Vec<(Point, f64)> {
    let ring = |mark: &Mark| match *mark {
        Mark::Circle { centre, radius, ring: Some(_), .. } => Some((centre, radius)),
        _ => None,
    };
    scene.marks.iter().filter_map(ring).collect()
}

/// Points along a line, at most a pixel apart.
fn samples(line: &[Point]) -> Vec<Point> {
    let along = |&[a, b]: &[Point; 2]| {
        let count = a.distance(b) as u32 + 1;
        (0..=count).map(move |i| a.towards(b, f64::from(i) / f64::from(count)))
    };
    line.array_windows().flat_map(along).collect()
}

fn assert_clear(graph: &Rc<Graph>, placement: &Placement) {
    let emphasis = noted(graph, "12");
    let scene =
        painted(&Diagram::of(graph, placement, &NoteRoom::of(&emphasis)).unwrap(), &emphasis);
    assert_eq!(scene.notes, Vec::<String>::new());
    let nodes = circles(&scene);
    assert_eq!(nodes.len(), graph.node_count());
    let depth_in_nodes = |point: Point| {
        nodes
            .iter()
            .map(|(centre, radius)| radius - centre.distance(point))
            .fold(f64::MIN, f64::max)
    };
    let (mut lines, mut texts, mut heads) = (Vec::new(), Vec::<Rect>::new(), 0);
    for mark in &scene.marks {
        match mark {
            Mark::Stroke { points, .. } => lines.push(samples(points)),
            Mark::Text(text) => texts.push(text.area),
            Mark::Fill { points, .. } => {
                assert!(depth_in_nodes(points[0]).abs() < 0.5, "a head does not touch its node");
                heads += 1;
            }
            _ => {}
        }
    }
    assert_eq!(heads, if graph.is_directed() { graph.edges().len() } else { 0 });
    assert_eq!(texts.len(), 2 * graph.node_count() + graph.edges().len());
    for (i, text) in texts.iter().enumerate() {
        assert!(texts[..i].iter().all(|other| !other.overlaps(*text)), "two texts overlap");
        let is_name = nodes.iter().any(|(centre, _)| centre.distance(text.centre()) < 0.5);
        assert!(is_name || text.corners().into_iter().all(|corner| depth_in_nodes(corner) < 0.0));
    }
    for (i, line) in lines.iter().enumerate() {
        for &point in line {
            assert!(depth_in_nodes(point) < 0.5, "an edge passes behind a node");
            assert!(texts.iter().all(|text| !text.contains(point)), "an edge passes behind a text");
        }
        // The short pieces are the shafts of bent arrows.
        for other in lines.iter().take(i).filter(|_| line.len() > 20) {
            let is_covered = |point: &Point| other.iter().any(|near| near.distance(*point) < 1.5);
            assert!(!line.iter().all(is_covered), "an edge is hidden by another");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn nothing_hides_anything(edges in edges(8, 15), directed: bool) {
        let graph = built(&edges, directed, true);
        let settings = Settings { method: Method::Layers, ..Settings::default() };
        let in_a_line = (0..graph.node_count() as u32).map(|n| (n, Point::new(n.into(), 0.0)));
        assert_clear(&graph, &Placement::default());
        assert_clear(&graph, &Placement { settings, has_method: true, ..Placement::default() });
        assert_clear(&graph, &Placement { at: in_a_line.collect(), ..Placement::default() });
    }
}

#[test]
fn frames_differ_only_in_their_emphasis() {
    let graph = built(&vec![(0, 1, 4), (1, 2, 5), (2, 0, 6)], true, true);
    let mut last = noted(&graph, "infinity");
    last.add_path(&graph, &[0, 1]);
    last.fills.insert(2, Colour::GREEN);
    let diagram = Diagram::of(&graph, &Placement::default(), &NoteRoom::of(&last)).unwrap();
    let frames = [Emphasis::default(), noted(&graph, "7"), last].map(|e| painted(&diagram, &e));
    assert_eq!(frames.each_ref().map(|scene| scene.texts().count()), [6, 9, 9]);
    for frame in &frames {
        assert!(frame.size.distance(frames[0].size) < 2.0);
        let mut pairs = circles(frame).into_iter().zip(circles(&frames[0]));
        assert!(pairs.all(|((a, _), (b, _))| a.distance(b) < 1.0));
    }
}
