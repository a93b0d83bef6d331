//! A memoized run as a tidy tree, folded until it fits a page.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

use crate::algo::calls::{Call, CallLog};
use crate::algo::layout::tidy;
use crate::figure::{Arrow, Colour, Dash, Figure, Sample, Steps, Style, font};
use crate::support::text::counted;
use crate::support::{Point, Rect};

pub const WORKED_OUT: Colour = Colour::BLUE.tint(0.2);
pub const HIT: Colour = Colour::ORANGE.tint(0.45);

/// All in pixels.
const TEXT: f64 = 13.0;
const BOX_HEIGHT: f64 = 40.0;
const LEVEL: f64 = 72.0;
const GAP: f64 = 14.0;
const PADDING: f64 = 7.0;
/// From the middle of a box to the middle of each of its two lines.
const HALF_LINE: f64 = 8.5;
/// How far the second box of a folded call sticks out.
const FOLD: f64 = 3.0;
const WIDEST: f64 = 1300.0;
const MOST_LEVELS: usize = 13;
const MOST_ARROWS: usize = 12;

#[derive(Debug, Clone)]
struct Node {
    label: String,
    value: String,
    /// Its place in the run, and that of the last call beneath it.
    number: usize,
    last: usize,
    level: usize,
    hit: bool,
    children: Vec<usize>,
    /// For a hit, the node that worked the answer out, or that holds that call folded.
    first: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct CallTree {
    /// The calls that are shown. Node 0 stands above the top-level calls and is never drawn.
    nodes: Vec<Node>,
    /// All that the log has kept, in words.
    pub calls: Rc<[Call<String, String>]>,
    pub title: Option<String>,
    pub caption: String,
}

/// How far a run has got. Calls are known by their places in it.
pub struct Moment {
    /// The last call that has begun.
    pub latest: usize,
    /// The call to pick out.
    pub current: Option<usize>,
    /// The calls that have no answer yet, in order.
    pub waiting: Vec<usize>,
}

impl Node {
    fn folded(&self) -> Option<String> {
        (self.children.is_empty() && self.last > self.number)
            .then(|| format!("+ {}", counted(self.last - self.number, "call")))
    }

    /// The second line of its box.
    fn outcome(&self) -> String {
        self.folded().map_or(self.value.clone(), |folded| format!("{}  ({folded})", self.value))
    }

    fn width(&self) -> f64 {
        font::width(&self.label, TEXT, true).max(font::width(&self.outcome(), TEXT, false))
            + 2.0 * PADDING
    }
}

impl CallTree {
    /// Unfolds level by level for as long as the picture stays narrow enough. Equal keys mark equal
    /// calls.
    pub fn new<A, V, K: Hash + Eq>(
        log: &CallLog<A, V>,
        key: impl Fn(&A) -> K,
        label: impl Fn(&A) -> String,
        value: impl Fn(&V) -> String,
    ) -> Self {
        const MOST_CHILDREN: usize = 12;
        let calls = &log.recorded;
        let top = Node {
            label: String::new(),
            value: String::new(),
            number: 0,
            last: 0,
            level: 0,
            hit: false,
            children: Vec::new(),
            first: None,
        };
        let caption = format!("{} with {}", counted(log.calls, "call"), counted(log.hits, "hit"));
        let mut tree = Self {
            nodes: vec![top],
            calls: log.map(&label, &value).recorded.into(),
            title: None,
            caption,
        };
        let mut waiting = VecDeque::from([(0, 0..log.calls)]);
        while let Some((parent, beneath)) = waiting.pop_front() {
            let (kept, level) = (tree.nodes.len(), tree.nodes[parent].level + 1);
            let mut number = beneath.start;
            while beneath.contains(&number) {
                let rest = Node {
                    label: "…".into(),
                    number,
                    last: beneath.end - 1,
                    level,
                    children: Vec::new(),
                    ..tree.nodes[0].clone()
                };
                let node =
                    match calls.get(number).filter(|_| tree.nodes.len() - kept < MOST_CHILDREN) {
                        Some(call) => Node {
                            label: label(&call.arguments),
                            value: call
                                .value
                                .as_ref()
                                .map_or("failed".into(), |answer| format!("= {}", value(answer))),
                            last: number + call.descendants,
                            hit: call.hit,
                            ..rest
                        },
                        None => Node {
                            value: counted(beneath.end - number, "more call"),
                            number: rest.last,
                            ..rest
                        },
                    };
                number = node.last + 1;
                tree.nodes.push(node);
            }
            tree.nodes[parent].children = (kept..tree.nodes.len()).collect();
            if parent > 0 && tree.arrange().width() > WIDEST {
                tree.nodes.truncate(kept);
                tree.nodes[parent].children.clear();
            } else if level < MOST_LEVELS {
                let unfoldable = tree
                    .nodes
                    .iter()
                    .enumerate()
                    .skip(kept)
                    .filter(|(_, node)| node.last > node.number);
                waiting.extend(unfoldable.map(|(i, node)| (i, node.number + 1..node.last + 1)));
            }
        }
        let firsts: HashMap<K, usize> = calls
            .iter()
            .enumerate()
            .filter(|(_, call)| !call.hit)
            .map(|(i, call)| (key(&call.arguments), i))
            .collect();
        for i in 1..tree.nodes.len() {
            let first = tree.nodes[i]
                .hit
                .then(|| firsts.get(&key(&calls[tree.nodes[i].number].arguments)))
                .flatten();
            let holds = |node: &Node, first: usize| {
                node.number == first
                    || node.children.is_empty() && (node.number..=node.last).contains(&first)
            };
            tree.nodes[i].first = first
                .and_then(|&first| (1..tree.nodes.len()).find(|&j| holds(&tree.nodes[j], first)));
        }
        if tree.nodes.iter().filter(|node| node.hit).count() > MOST_ARROWS {
            tree.tie_by_numbers();
        }
        tree
    }

    /// Where arrows would tangle, a hit quotes the number of its first call, or of the fold that
    /// holds it.
    fn tie_by_numbers(&mut self) {
        let ties: Vec<(usize, usize)> = self
            .nodes
            .iter_mut()
            .enumerate()
            .filter_map(|(i, node)| Some((i, node.first.take()?)))
            .collect();
        let firsts: BTreeSet<(usize, usize)> =
            ties.iter().map(|&(_, first)| (self.nodes[first].number, first)).collect();
        for (tag, &(_, first)) in (1..).zip(&firsts) {
            self.nodes[first].value += &format!("   #{tag}");
            for &(hit, _) in ties.iter().filter(|tie| tie.1 == first) {
                let way =
                    if self.nodes[hit].label == self.nodes[first].label { "see" } else { "in" };
                self.nodes[hit].value += &format!("  {way} #{tag}");
            }
        }
    }

    fn arrange(&self) -> tidy::Arrangement {
        let nodes = &self.nodes;
        tidy::arrange(0, &|node| &nodes[node].children, &|node| nodes[node].width(), GAP)
    }

    pub fn figure(&self) -> Figure {
        self.after_call(usize::MAX)
    }

    /// The tree growing call by call.
    pub fn steps(self) -> Steps<'static> {
        let mut moments: Vec<usize> =
            self.nodes.iter().skip(1).map(|node| node.number).chain([usize::MAX]).collect();
        moments.sort_unstable();
        Steps::new(moments.len(), move |i| Ok(self.after_call(moments[i])))
    }

    /// One frame for each call that was recorded, whether or not it is folded away.
    pub fn numbered_steps(self) -> Steps<'static> {
        Steps::new(self.calls.len(), move |call| Ok(self.after_call(call)))
    }

    fn after_call(&self, now: usize) -> Figure {
        let waiting = self.nodes.iter().skip(1).filter(|node| node.last > now);
        let mut waiting: Vec<usize> = waiting.map(|node| node.number).collect();
        waiting.sort_unstable();
        self.at(&Moment { latest: now, current: Some(now), waiting })
    }

    pub fn at(&self, &Moment { latest: now, current, ref waiting }: &Moment) -> Figure {
        let mut figure = Figure {
            title: self.title.clone(),
            caption: Some(self.caption.clone()),
            ..Figure::diagram(1.0)
        };
        let mut boxes = vec![Rect::default(); self.nodes.len()];
        for (i, x) in self.arrange().places {
            let node = &self.nodes[i];
            boxes[i] = Rect::centred(
                Point::new(x, -LEVEL * node.level as f64),
                Point::new(node.width(), BOX_HEIGHT),
            );
        }
        for &area in &boxes[1..] {
            figure.include(area.grown(FOLD));
        }
        let shown = || self.nodes.iter().zip(&boxes).skip(1).filter(|(node, _)| node.number <= now);
        let half = Point::new(0.0, BOX_HEIGHT / 2.0);
        let tie = Style::coloured(Colour::ORANGE).dash(Dash::Dashed).width(1.2);
        for (node, area) in shown() {
            for &child in node.children.iter().filter(|&&child| self.nodes[child].number <= now) {
                figure.line(
                    area.centre() - half,
                    boxes[child].centre() + half,
                    Style::coloured(Colour::MUTED).width(1.2),
                );
            }
            if let Some(first) = node.first.map(|first| boxes[first]) {
                let (from, to) =
                    (edge_towards(*area, first.centre()), edge_towards(first, area.centre()));
                let level = (from.y - to.y).abs() < 1.0 && from.distance(to) > 3.0 * GAP;
                // Boxes of one level stand in a row, so a tie between two of them goes round
                // beneath.
                let arrow = match level {
                    true => Arrow {
                        bend: (0.7 * (LEVEL - BOX_HEIGHT) / from.distance(to)).min(0.15),
                        ..Arrow::new(area.centre() - half, first.centre() - half)
                    },
                    false => Arrow::new(from, to),
                };
                figure.add(arrow, tie);
            }
        }
        for (node, &area) in shown() {
            let (fill, edge) = if node.hit {
                (HIT, tie)
            } else {
                (WORKED_OUT, Style::coloured(Colour::BLUE).width(1.0))
            };
            let text = Style::default().text_size(TEXT);
            let last = if node.children.is_empty() { node.last } else { node.number };
            let is_current = current.is_some_and(|call| (node.number..=last).contains(&call));
            let is_waiting = waiting.binary_search(&node.number).is_ok();
            if node.folded().is_some() {
                figure.rect(area.moved(Point::new(FOLD, -FOLD)), edge.fill(fill));
            }
            figure.rect(area, edge.fill(fill).width(if is_current { 2.5 } else { edge.width }));
            figure.text(area.centre() + Point::new(0.0, HALF_LINE), &node.label, text.bold());
            figure.text(
                area.centre() - Point::new(0.0, HALF_LINE),
                if is_waiting { "?".into() } else { node.outcome() },
                text,
            );
        }
        if self.nodes.iter().any(|node| node.hit) {
            figure.key("worked out", Sample::Patch, Style::filled(WORKED_OUT));
            figure.key("hit: remembered", Sample::Patch, Style::filled(HIT));
        }
        if self.nodes.iter().any(|node| node.first.is_some()) {
            figure.key("to its first call", Sample::Line, tie);
        }
        figure
    }

    /// The same tree as indented text.
    pub fn outline(&self) -> String {
        let mut nodes: Vec<&Node> = self.nodes.iter().skip(1).collect();
        nodes.sort_by_key(|node| (node.number, node.level));
        let line = |node: &&Node| {
            let note = node
                .folded()
                .or(node.hit.then(|| "hit".into()))
                .map_or(String::new(), |note| format!("  ({note})"));
            format!("{}{} {}{note}\n", "  ".repeat(node.level - 1), node.label, node.value)
        };
        nodes.iter().map(line).chain([self.caption.clone()]).collect()
    }
}

/// Where the line from a box's centre to `target` leaves the box.
fn edge_towards(area: Rect, target: Point) -> Point {
    let (way, half) = (target - area.centre(), area.size() / 2.0);
    area.centre() + way * (half.x / way.x.abs()).min(half.y / way.y.abs())
}
