//! One frame of a diagram.

use super::outline::{Outline, Route};
use super::words::{LABEL, NAME, NOTE, cut_note};
use super::{Diagram, Subject};
use crate::algo::graph::Node;
use crate::figure::{Colour, Figure, Sample, Style, Text, abbreviated, clip};
use crate::pictures::graphs::look::MOST_KEYS;
use crate::pictures::graphs::{Emphasis, Look};
use crate::support::Point;
use crate::support::text::counted;

/// All in pixels.
const EDGE_WIDTH: f64 = 1.3;
const EMPHASISED_WIDTH: f64 = 3.0;
const RING_GAP: f64 = 3.5;
/// The end of a bent arrow is straight for this long, to carry the head.
const SHAFT: f64 = 16.0;

impl Diagram {
    /// A note is drawn only where [`NoteRoom`](super::NoteRoom) kept a place for one.
    pub fn figure(&self, emphasis: &Emphasis) -> Figure {
        let Subject { graph, look, words, .. } = &*self.subject;
        let mut figure = Figure { notes: self.remarks(), ..Figure::diagram(1.0) };
        let mut edges: Vec<_> = self.routes.iter().enumerate().collect();
        edges.sort_by_key(|(edge, _)| emphasis.edges.contains_key(edge));
        for (edge, route) in edges {
            let style = match emphasis.edges.get(&edge) {
                Some(&colour) => Style::coloured(colour).width(EMPHASISED_WIDTH),
                None => Style::coloured(Colour::INK).width(EDGE_WIDTH),
            };
            draw_edge(&mut figure, route, graph.is_directed(), style);
        }
        for &node in &self.ringed {
            draw_node(&mut figure, self.nodes[node].grown(RING_GAP), Style::coloured(Colour::RED));
        }
        for (node, (&outline, name)) in self.nodes.iter().zip(&words.names).enumerate() {
            let usual = || usual_fill(look, look.group_of(node));
            let fill = emphasis.fills.get(&(node as Node)).copied().unwrap_or_else(usual);
            let rim = look.colour.unwrap_or(Colour::INK);
            draw_node(&mut figure, outline, Style::coloured(rim).fill(fill));
            if !name.is_empty() {
                figure.add(Text { over: Some(fill), ..Text::new(outline.centre, name) }, NAME);
            }
        }
        for (place, label) in self.labels.iter().zip(&words.labels) {
            if let (Some(place), Some((text, _))) = (place, label) {
                figure.text(*place, text, LABEL);
            }
        }
        for (node, area) in &self.notes {
            // With a pixel to spare, so that rounding cannot move the frames that have a note.
            figure.include(area.bounds().grown(1.0));
            if let Some(note) = emphasis.notes.get(node).filter(|note| !note.is_empty()) {
                let style = Style { colour: Some(Colour::BLUE), ..NOTE };
                figure.text(area.centre, cut_note(note), style);
            }
        }
        for (group, name) in look.keys() {
            let style = Style::filled(usual_fill(look, Some(group)));
            figure.key(abbreviated(name, 30), Sample::Patch, style);
        }
        figure
    }

    fn remarks(&self) -> Vec<String> {
        let Subject { graph, look, .. } = &*self.subject;
        let mut remarks = Vec::new();
        if self.faults > 0 {
            remarks.push(format!(
                "the graph is crowded, and lines or texts meet in {}; \
                another `method`, or `edge_labels: false`, may help",
                counted(self.faults, "place")
            ));
        }
        if let (Err(doubt), None | Some(true)) = (graph.require_weights(), look.edge_labels)
            && (0..graph.edges().len()).any(|edge| graph.label(edge).is_none())
        {
            let reason = doubt.to_string();
            remarks.push(format!("no weights are shown: {}", reason.lines().next().unwrap_or("")));
        }
        remarks
    }
}

fn usual_fill(look: &Look, group: Option<usize>) -> Colour {
    match group {
        None => look.colour.map_or(Colour::PAPER, Emphasis::fill_for),
        Some(group) if group < MOST_KEYS => Emphasis::fill_for(Colour::series(group)),
        Some(_) => Colour::GRID,
    }
}

fn draw_node(figure: &mut Figure, outline: Outline, style: Style) {
    if outline.core == Point::ZERO {
        figure.circle(outline.centre, outline.radius, style);
    } else {
        figure.polygon(outline.polygon(), style);
    }
}

fn draw_edge(figure: &mut Figure, route: &Route, has_head: bool, style: Style) {
    let mut line = route.points.clone();
    let tip = line[line.len() - 1];
    match line[..] {
        _ if !has_head => figure.path(line, style),
        [from, to] => figure.arrow(from, to, style),
        _ => {
            clip::shorten(&mut line, SHAFT);
            let neck = line.last().copied().unwrap_or(route.points[0]);
            figure.path(line, style);
            figure.arrow(neck, tip, style)
        }
    };
}
