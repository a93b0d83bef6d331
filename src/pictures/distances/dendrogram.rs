//! The tree of a clustering, with its words down the side and distance running to the right.

use std::cmp::Reverse;

use crate::algo::distance::cluster::Clustering;
use crate::figure::{Align, Colour, Dash, Figure, Style, Text, told_apart};
use crate::support::Point;
use crate::support::text::{brief, counted};

/// Of a longer list, the largest groups are shown.
pub const MOST_LEAVES: usize = 60;
/// Of a group in such a list, so that there is room for several.
const MOST_IN_A_GROUP: usize = 12;
const NAME_COLUMNS: usize = 32;
/// In pixels.
const ROW: f64 = 22.0;
const WIDTH: f64 = 340.0;
const GAP: f64 = 8.0;
/// Equal words merge at no distance, which would leave their lines no length.
const STEM: f64 = 10.0;

/// Where two branches meet.
struct Joint {
    merge: usize,
    corners: [Point; 4],
}

pub struct Dendrogram<'a> {
    clustering: &'a Clustering,
    name: Box<dyn Fn(usize) -> String + 'a>,
    axis: String,
    leaves: Vec<usize>,
    joints: Vec<Joint>,
    /// The distance at the right end of the axis.
    furthest: f64,
}

impl<'a> Dendrogram<'a> {
    pub fn new(
        clustering: &'a Clustering,
        name: Box<dyn Fn(usize) -> String + 'a>,
        axis: String,
    ) -> Self {
        let highest = clustering.merges.last().map_or(0.0, |merge| merge.pair.distance);
        let furthest = if highest > 0.0 { highest } else { 1.0 };
        let leaves = shown_leaves(clustering);
        let mut tips = vec![None; clustering.group_of.len()];
        for (row, &leaf) in leaves.iter().enumerate() {
            tips[leaf] = Some(Point::new(-STEM, -ROW * row as f64));
        }
        let mut joints = Vec::new();
        for (number, merge) in clustering.merges.iter().enumerate() {
            let x = WIDTH * merge.pair.distance / furthest;
            tips.push(match merge.parts.map(|part| tips[part]) {
                [Some(a), Some(b)] => {
                    let corners = [a, Point::new(x, a.y), Point::new(x, b.y), b];
                    joints.push(Joint { merge: number, corners });
                    Some(Point::new(x, (a.y + b.y) / 2.0))
                }
                [a, b] => a.or(b),
            });
        }
        Self { clustering, name, axis, leaves, joints, furthest }
    }

    /// Once so many merges are made. After the last within `max`, the rest of the tree shows too.
    pub fn after(&self, made: usize) -> Figure {
        let Clustering { merges, within_max, groups, group_of, max } = self.clustering;
        let is_finished = made == *within_max;
        let mut figure = Figure::diagram(1.0);
        self.add_axis(&mut figure);
        let mut coloured: Vec<usize> = self.leaves.iter().map(|&leaf| group_of[leaf]).collect();
        coloured.retain(|&group| groups[group].len() > 1);
        coloured.dedup();
        let colour = |item: usize| {
            coloured.iter().position(|&group| group == group_of[item]).map(Colour::series)
        };
        let names: Vec<String> = self.leaves.iter().map(|&leaf| (self.name)(leaf)).collect();
        let names = told_apart(names.iter().map(String::as_str), NAME_COLUMNS);
        for (row, name) in names.into_iter().enumerate() {
            let at = Point::new(-STEM, -ROW * row as f64);
            figure.add(
                Text::new(at - Point::new(GAP, 0.0), name).aligned(Align::Right),
                Style::PLAIN,
            );
            let colour = colour(self.leaves[row]).filter(|_| is_finished);
            figure.dot(at, 3.0, Style::coloured(colour.unwrap_or(Colour::MUTED)));
        }
        for joint in self.joints.iter().rev().filter(|joint| is_finished || joint.merge < made) {
            let colour = colour(merges[joint.merge].pair.left).filter(|_| joint.merge < made);
            let is_newest = !is_finished && joint.merge + 1 == made;
            let width = if is_newest {
                4.0
            } else if colour.is_some() {
                2.0
            } else {
                1.0
            };
            let style = Style::coloured(colour.unwrap_or(Colour::MUTED)).width(width);
            figure.path(joint.corners.to_vec(), style);
        }
        if let Some(next) = merges.get(*within_max) {
            // Just past `max`, so that it does not lie along a merge at that very distance.
            let [at_max, beyond] = [*max, next.pair.distance].map(|d| WIDTH * d / self.furthest);
            let x = at_max + GAP.min((beyond - at_max) / 2.0);
            let style = Style::coloured(Colour::INK).width(1.0).dash(Dash::Dashed);
            figure.line(Point::new(x, ROW / 2.0), Point::new(x, self.bottom()), style);
        }
        figure.caption = Some(self.caption(made));
        figure
    }

    fn caption(&self, made: usize) -> String {
        let Clustering { merges, within_max, groups, group_of, max } = self.clustering;
        if made == *within_max {
            let is_cut = self.leaves.len() < group_of.len();
            let cut = if is_cut { " Some words of the largest are shown." } else { "" };
            return format!("{} within {}.{cut}", counted(groups.len(), "group"), brief(*max));
        }
        let Some(merge) = made.checked_sub(1).map(|last| merges[last]) else {
            return "Every word starts in a group of its own.".into();
        };
        let [a, b] = [merge.pair.left, merge.pair.right].map(&self.name);
        format!("{a} and {b} are {} apart, so their groups merge.", brief(merge.pair.distance))
    }

    fn bottom(&self) -> f64 {
        ROW * (0.3 - self.leaves.len() as f64)
    }

    fn add_axis(&self, figure: &mut Figure) {
        const MOST_TICKS: f64 = 6.0;
        let (y, muted) = (self.bottom(), Style::coloured(Colour::MUTED).width(1.0));
        let power = 10f64.powf((self.furthest / MOST_TICKS).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|step| step * power);
        let step = steps.into_iter().find(|step| self.furthest / step <= MOST_TICKS);
        let mut step = step.unwrap_or(10.0 * power);
        if self.clustering.merges.iter().all(|merge| merge.pair.distance.fract() == 0.0) {
            step = step.max(1.0);
        }
        figure.line(Point::new(0.0, y), Point::new(WIDTH, y), muted);
        let ticks = (0..=MOST_TICKS as u32).map(|tick| f64::from(tick) * step);
        for distance in ticks.filter(|&distance| distance <= self.furthest * (1.0 + 1e-9)) {
            let x = WIDTH * distance / self.furthest;
            figure.line(Point::new(x, y), Point::new(x, y - GAP / 2.0), muted);
            figure.text(Point::new(x, y - 2.0 * GAP), brief(distance), muted.text_size(12.0));
        }
        figure.text(Point::new(WIDTH / 2.0, y - 2.0 * GAP - ROW), self.axis.clone(), muted);
    }
}

fn shown_leaves(clustering: &Clustering) -> Vec<usize> {
    let Clustering { groups, group_of, .. } = clustering;
    let mut leaves = clustering.leaves();
    if leaves.len() <= MOST_LEAVES {
        return leaves;
    }
    leaves.sort_by_key(|&leaf| (Reverse(groups[group_of[leaf]].len()), group_of[leaf]));
    let by_group = leaves.chunk_by(|&a, &b| group_of[a] == group_of[b]);
    by_group
        .flat_map(|group| group.iter().take(MOST_IN_A_GROUP))
        .take(MOST_LEAVES)
        .copied()
        .collect()
}
