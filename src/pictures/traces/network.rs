//! A graph being searched: the values kept for each node, the edge in hand, and the queue.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;

use super::cells::{self, CELL, CELL_COLUMNS, LINE, Mark, PLAIN, SMALL, add_cell, add_text};
use super::survey::sample;
use super::{Survey, View, Wishes};
use crate::algo::graph::{Graph, Node};
use crate::algo::trace::{Replay, Trace, Value};
use crate::figure::{Align, Colour, Figure, Metrics, Sample, Style, resolve};
use crate::pictures::graphs::{Diagram, Emphasis, NoteRoom};
use crate::support::{Point, Rect, Result, stop};

const NOTE_COLUMNS: usize = 8;
const MOST_LISTS: usize = 4;
/// The pixels for the cells of a list, unless the graph is wider.
const LIST_WIDTH: f64 = 400.0;
const IN_HAND: Colour = Colour::ORANGE;
const CHOSEN: Colour = Colour::BLUE;

/// What a variable that holds many values turns out to be. A later one outranks an earlier.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Role {
    /// Nothing but empty so far.
    Unknown,
    /// True for some nodes.
    Flags,
    /// For each node, a neighbour.
    Parents,
    /// Any value for each node.
    Notes,
    /// Edges, such as those of a tree.
    Edges,
    /// A queue, a stack or an order.
    List,
    Other,
}

pub struct Network {
    survey: Rc<Survey>,
    graph: Rc<Graph>,
    diagram: Diagram,
    /// What the diagram covers.
    area: Rect,
    roles: IndexMap<String, Role>,
    /// The names that the graph itself goes by.
    own_names: Vec<String>,
}

/// What a map, or an array with an item for each node, keeps for each.
fn by_node<'a>(graph: &Graph, value: &'a Value) -> Option<Vec<(Node, &'a Value)>> {
    match value {
        Value::Map(entries) => {
            entries.iter().map(|(key, item)| Some((graph.find(key)?, item))).collect()
        }
        Value::List(items) if items.len() == graph.node_count() => items
            .iter()
            .zip(0..)
            .map(|(item, i)| Some((Value::Int(i).as_node(graph)?, item)))
            .collect(),
        _ => None,
    }
}

/// The edge that a list starts with the ends of.
fn edge_of(graph: &Graph, value: &Value) -> Option<usize> {
    let Value::List(ends) = value else { return None };
    let [from, to] = [0, 1].map(|end| ends.get(end)?.as_node(graph));
    graph.edge_between(from?, to?).filter(|_| ends.len() <= 3)
}

fn role_of(graph: &Graph, value: &Value, is_indexed: bool) -> Role {
    if value.length() == Some(0) {
        return Role::Unknown;
    }
    let is_keyed = is_indexed || matches!(value, Value::Map(_));
    let Some(values) = by_node(graph, value).filter(|_| is_keyed) else {
        return match value {
            Value::List(items) if items.iter().all(|item| edge_of(graph, item).is_some()) => {
                Role::Edges
            }
            Value::List(_) => Role::List,
            _ => Role::Other,
        };
    };
    let is_parent = |&(node, value): &(Node, &Value)| match value.as_node(graph) {
        Some(other) => {
            graph.edge_between(other, node).is_some() || other == node && value.as_index().is_none()
        }
        None => matches!(value, Value::Unit | Value::Int(-1)),
    };
    if values.iter().all(|(_, value)| matches!(value, Value::Truth(_))) {
        Role::Flags
    } else if values.iter().all(is_parent) {
        Role::Parents
    } else {
        Role::Notes
    }
}

impl Network {
    pub fn new(
        trace: &Rc<Trace>,
        survey: &Rc<Survey>,
        graph: &Rc<Graph>,
        wishes: &Wishes,
    ) -> Result<Self> {
        let (mut roles, mut own_names) = (IndexMap::<String, Role>::new(), Vec::new());
        let is_wanted =
            |name: &str| wishes.show.is_empty() || wishes.show.iter().any(|w| w == name);
        sample(trace, |replay| {
            let variables =
                replay.frames.last().into_iter().flat_map(|frame| replay.variables(frame));
            for (_, name, value) in variables {
                let subject = survey.subject(name);
                let is_changed = subject.is_some_and(|subject| subject.writes > 0);
                if is_changed && value.is_container() && is_wanted(name) {
                    let is_indexed = subject.is_some_and(|subject| !subject.pointers[0].is_empty());
                    let (role, known) =
                        (role_of(graph, value, is_indexed), roles.entry(name.into()));
                    let known = known.or_insert(role);
                    *known = if role > *known { role } else { *known };
                } else if !own_names.iter().any(|own| own == name) && value.as_graph().is_some() {
                    own_names.push(name.into());
                }
            }
        })?;
        roles.retain(|_, role| !matches!(role, Role::Unknown | Role::Other));
        let mut room = NoteRoom::default();
        sample(trace, |replay| {
            for (node, note) in notes(graph, &roles, replay) {
                room.fit(node, &note);
            }
        })?;
        let diagram = Diagram::of(graph, &wishes.placement, &room)?;
        let scene = resolve(&diagram.figure(&Emphasis::default()), None, Metrics::Font)?;
        let [a, b] = [Point::ZERO, scene.size].map(|corner| scene.transform.to_figure(corner));
        let area = Rect::new(a, b);
        Ok(Self { survey: survey.clone(), graph: graph.clone(), diagram, area, roles, own_names })
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &str> {
        self.roles.iter().filter(move |(_, own)| **own == role).map(|(name, _)| name.as_str())
    }

    /// The node and the edge that the innermost call is working on, going by its variables.
    fn in_hand(&self, replay: &Replay) -> (Option<Node>, Option<usize>) {
        let Some(frame) = replay.frames.last() else { return (None, None) };
        let indexes_nodes =
            |name: &str| self.survey.used().any(|subject| subject.pointers[0].contains(name));
        let (mut nodes, mut edge) = (Vec::new(), None);
        for (variable, name, value) in replay.variables(frame) {
            // Where a search starts or ends is not what it has in hand, unless it calls itself.
            let is_given = replay.frames.len() == 1
                && !self.survey.is_recursive
                && frame.listing.parameters.contains(&variable);
            if !is_given && (value.as_index().is_none() || indexes_nodes(name)) {
                nodes.extend(value.as_node(&self.graph));
            }
            edge = edge_of(&self.graph, value).filter(|_| !self.roles.contains_key(name)).or(edge);
        }
        match nodes[..] {
            [.., from, to] if let Some(edge) = self.graph.edge_between(from, to) => {
                (Some(from), Some(edge))
            }
            _ => (nodes.first().copied(), edge.filter(|_| nodes.len() != 1)),
        }
    }

    fn emphasis(&self, replay: &Replay) -> Emphasis {
        let graph = &*self.graph;
        let mut emphasis =
            Emphasis { notes: notes(graph, &self.roles, replay), ..Emphasis::default() };
        for (name, role) in &self.roles {
            let Some(value) = replay.find(name) else { continue };
            let values = by_node(graph, value).unwrap_or_default().into_iter();
            match (role, value) {
                (Role::Flags, _) => {
                    let flagged = values.filter(|(_, value)| **value == Value::Truth(true));
                    emphasis.fills.extend(flagged.map(|(node, _)| (node, Mark::Read.fill())));
                }
                (Role::Parents, _) => {
                    let edges = values.filter_map(|(node, parent)| {
                        graph.edge_between(parent.as_node(graph)?, node)
                    });
                    emphasis.edges.extend(edges.map(|edge| (edge, CHOSEN)));
                }
                (Role::Edges, Value::List(items)) => {
                    emphasis.edges.extend(
                        items.iter().filter_map(|item| Some((edge_of(graph, item)?, CHOSEN))),
                    );
                }
                _ => {}
            }
        }
        if !replay
            .happenings
            .last()
            .is_some_and(|last| last.is_call_or_return() && replay.frames.len() == 1)
        {
            let (node, edge) = self.in_hand(replay);
            emphasis.fills.extend(node.map(|node| (node, Mark::Compared.fill())));
            emphasis.edges.extend(edge.map(|edge| (edge, IN_HAND)));
        }
        for write in replay.happenings.iter().filter_map(|happening| happening.as_write()) {
            let is_for_node = self.roles.get(write.name()).is_some_and(|role| *role <= Role::Notes);
            let node =
                write.keys.first().and_then(|key| key.as_node(graph)).filter(|_| is_for_node);
            emphasis.fills.extend(node.map(|node| (node, Mark::Written.fill())));
        }
        emphasis
    }

    /// Each list as a row of cells beneath the graph.
    fn add_lists(&self, figure: &mut Figure, replay: &Replay) {
        let area = self.area;
        let names: Vec<&str> = self.with_role(Role::List).take(MOST_LISTS).collect();
        let side =
            names.iter().map(|name| cells::width(name, &PLAIN.bold())).fold(0.0, f64::max) + LINE;
        let width = LIST_WIDTH.max(area.size().x - side);
        let corner = cells::on_the_grid(Point::new(
            area.centre().x - (width - side) / 2.0,
            area.min.y - LINE,
        ));
        for (row, name) in names.iter().enumerate() {
            let mut at = corner - Point::new(0.0, (CELL + LINE) * row as f64);
            add_text(
                figure,
                at + Point::new(-LINE, -CELL / 2.0),
                *name,
                Align::Right,
                PLAIN.bold(),
            );
            let Some(Value::List(items)) = replay.find(name) else { continue };
            for (index, item) in items.iter().enumerate() {
                let text = in_list(item);
                let cell = cells::area(at, cells::cell_width(&text), CELL);
                if cell.max.x + CELL > corner.x + width && index + 1 < items.len() {
                    let more = format!("+{}", items.len() - index);
                    add_text(
                        figure,
                        at + Point::new(LINE / 2.0, -CELL / 2.0),
                        more,
                        Align::Left,
                        SMALL,
                    );
                    break;
                }
                add_cell(figure, cell, None);
                figure.text(cell.centre(), text, PLAIN);
                at.x = cell.max.x;
            }
        }
        figure.include(area);
        if !names.is_empty() {
            let height = (CELL + LINE) * names.len() as f64 - LINE;
            figure.include(cells::area(corner - Point::new(side, 0.0), side + width, height));
        }
    }
}

/// A priority and its node read better without their brackets and quotes.
fn in_list(item: &Value) -> String {
    match item {
        Value::List(parts) if parts.len() <= 3 => {
            parts.iter().map(|part| part.in_cell(CELL_COLUMNS)).collect::<Vec<_>>().join(" ")
        }
        _ => item.in_cell(CELL_COLUMNS),
    }
}

fn notes(graph: &Graph, roles: &IndexMap<String, Role>, replay: &Replay) -> BTreeMap<Node, String> {
    let mut notes = BTreeMap::<Node, String>::new();
    for name in roles.iter().filter(|(_, role)| **role == Role::Notes).map(|(name, _)| name) {
        for (node, value) in
            replay.find(name).and_then(|value| by_node(graph, value)).unwrap_or_default()
        {
            let note = notes.entry(node).or_default();
            note.extend([if note.is_empty() { "" } else { " / " }, &value.in_cell(NOTE_COLUMNS)]);
        }
    }
    notes
}

impl View for Network {
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure> {
        replay.go_to(step, stop::watch())?;
        let mut figure = self.diagram.figure(&self.emphasis(replay));
        self.add_lists(&mut figure, replay);
        let joined = |roles: &[Role]| {
            let names: Vec<&str> = roles.iter().flat_map(|&role| self.with_role(role)).collect();
            (!names.is_empty()).then(|| names.join(" / "))
        };
        figure.key("in hand", Sample::Patch, Style::filled(Mark::Compared.fill()));
        Mark::Written.add_key(&mut figure);
        for (roles, sample, style) in [
            (&[Role::Flags][..], Sample::Patch, Style::filled(Mark::Read.fill())),
            (&[Role::Parents, Role::Edges], Sample::Line, Style::coloured(CHOSEN).width(3.0)),
            (&[Role::Notes], Sample::Sign('0'), Style::coloured(Colour::BLUE).bold()),
        ] {
            if let Some(names) = joined(roles) {
                figure.key(names, sample, style);
            }
        }
        Ok(figure)
    }

    fn shows(&self, name: &str) -> bool {
        self.roles.contains_key(name) || self.own_names.iter().any(|own| own == name)
    }
}
