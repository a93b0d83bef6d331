//! A layout as track, with what matters picked out on it.

use std::ops::Range;

use crate::algo::reach::railway::{End, Railway, opposite, segment_of};
use crate::algo::reach::track::Track;
use crate::algo::reach::verdict::Flaw;
use crate::figure::{Colour, Figure, Label, Sample, Style};
use crate::support::{Point, Rect};

/// From the middle of the track to a rail, to the end of a sleeper and to the edge of the bed.
const RAIL: f64 = 0.085;
const SLEEPER: f64 = 0.16;
const BED: f64 = 0.23;
const SLEEPER_SPACING: f64 = 0.27;
/// Half the length of a bridge, and half the width of a buffer stop.
const BRIDGE: f64 = 0.45;
const BUFFER: f64 = 0.35;

pub struct TrackPicture<'a> {
    pub railway: &'a Railway,
    pub track: &'a Track,
    /// Rails and sleepers. Without them the track is one line, which a terminal shows better.
    pub rails: bool,
}

/// Points to pick out, each with an arrow for its direction of travel.
pub struct Highlight<'a> {
    pub points: &'a [End],
    pub colour: Colour,
    pub meaning: &'static str,
}

impl TrackPicture<'_> {
    pub fn plain(&self) -> Figure {
        self.highlighted(None)
    }

    pub fn with_flaw(&self, flaw: &Flaw) -> Figure {
        let (points, meaning) = match flaw {
            Flaw::Trap { points, .. } => (points.clone(), "the trap"),
            Flaw::DeadEnds(ends) => {
                (ends.iter().map(|&end| opposite(end)).collect(), "to a dead end")
            }
            Flaw::Pieces { .. } => return self.plain(),
        };
        self.highlighted(Some(Highlight { points: &points, colour: Colour::RED, meaning }))
    }

    pub fn highlighted(&self, highlight: Option<Highlight>) -> Figure {
        let mut colours = vec![None; self.railway.segment_count()];
        let mut figure = Figure::default();
        if let Some(Highlight { points, colour, meaning }) = highlight {
            for &point in points {
                colours[segment_of(point)] = Some(colour);
            }
            match self.rails {
                true => figure.key(
                    meaning,
                    Sample::Patch,
                    Style::coloured(colour).fill(bed(Some(colour))),
                ),
                false => figure.key(meaning, Sample::Line, Style::coloured(colour).width(2.5)),
            }
        }
        self.lay(&mut figure, &colours);
        if let Some(Highlight { points, colour, .. }) = highlight {
            for &point in points {
                self.point_the_way(&mut figure, point, colour);
            }
        }
        for end in self.railway.points() {
            self.name_end(&mut figure, end);
        }
        figure
    }

    /// Pixels to a unit: generous for a small layout, and never too small for the names to fit.
    fn unit(&self) -> f64 {
        let size = self.area().size();
        (720.0 / size.x.max(1.3 * size.y)).clamp(22.0, 40.0)
    }

    fn area(&self) -> Rect {
        let outline = self
            .railway
            .points()
            .step_by(2)
            .flat_map(|end| self.alongside(end, self.whole(end), 0.0));
        Rect::around(outline).unwrap_or_default()
    }

    fn whole(&self, end: End) -> Range<f64> {
        0.0..self.track.length(end)
    }

    /// Points over a stretch of a segment, `offset` to the left of its middle.
    pub fn alongside(&self, end: End, stretch: Range<f64>, offset: f64) -> Vec<Point> {
        let length = stretch.end - stretch.start;
        let pieces = (length * 5.0).ceil().max(1.0);
        let places = (0..=pieces as usize)
            .map(|i| self.track.at(end, stretch.start + length * i as f64 / pieces));
        places.map(|(place, heading)| place + heading.left() * offset).collect()
    }

    fn band(&self, end: End, stretch: Range<f64>, half_width: f64) -> Vec<Point> {
        let back = self.alongside(end, stretch.clone(), -half_width).into_iter().rev();
        self.alongside(end, stretch, half_width).into_iter().chain(back).collect()
    }

    fn lay(&self, figure: &mut Figure, colours: &[Option<Colour>]) {
        figure.include(self.area().grown(if self.rails { 1.0 } else { 0.6 }));
        // Coloured segments last, so that they run unbroken through the switches.
        let mut segments: Vec<End> = self.railway.points().step_by(2).collect();
        segments.sort_by_key(|&end| colours[segment_of(end)].is_some());
        let colour = |end: End| colours[segment_of(end)];
        if self.rails {
            figure.unit = Some(self.unit());
            for &end in &segments {
                self.lay_bed(figure, end, self.whole(end), colour(end));
            }
            for &end in &segments {
                self.lay_sleepers(figure, end, self.whole(end));
            }
        }
        for &end in &segments {
            self.lay_rails(figure, end, self.whole(end), colour(end));
        }
        for crossing in self.track.crossings.iter().filter(|_| self.rails) {
            let end = 2 * crossing.segment as End;
            let deck = (crossing.distance - BRIDGE).max(0.0)
                ..(crossing.distance + BRIDGE).min(self.track.length(end));
            self.lay_bridge(figure, end, deck, colour(end));
        }
        for (switch, &[stem, ..]) in self.railway.switches().iter().enumerate() {
            let style = Style::coloured(Colour::INK).fill(if self.rails {
                Colour::PAPER
            } else {
                Colour::INK
            });
            figure.dot(self.track.at(stem, 0.0).0, 4.0, style).id =
                Some(format!("switch {switch}").into());
        }
        for end in self.railway.points().filter(|&end| self.railway.joint(end).is_none()) {
            let (place, heading) = self.track.at(end, 0.0);
            figure.line(
                place + heading.left() * BUFFER,
                place - heading.left() * BUFFER,
                Style::default().width(5.0),
            );
        }
    }

    fn lay_bed(&self, figure: &mut Figure, end: End, stretch: Range<f64>, colour: Option<Colour>) {
        figure.polygon(self.band(end, stretch, BED), Style::filled(bed(colour)));
    }

    fn lay_sleepers(&self, figure: &mut Figure, end: End, stretch: Range<f64>) {
        let length = self.track.length(end);
        let count = (length / SLEEPER_SPACING).round();
        for distance in (0..count as usize)
            .map(|i| (i as f64 + 0.5) * length / count)
            .filter(|d| stretch.contains(d))
        {
            let (place, heading) = self.track.at(end, distance);
            let across = heading.left() * SLEEPER;
            figure.line(place + across, place - across, Style::coloured(Colour::MUTED.tint(0.7)));
        }
    }

    fn lay_rails(
        &self,
        figure: &mut Figure,
        end: End,
        stretch: Range<f64>,
        colour: Option<Colour>,
    ) {
        let (offsets, width): (&[f64], _) =
            if self.rails { (&[RAIL, -RAIL], 1.4) } else { (&[0.0], 2.5) };
        for &offset in offsets {
            let style = Style::coloured(colour.unwrap_or(Colour::INK)).width(width);
            figure.path(self.alongside(end, stretch.clone(), offset), style);
        }
    }

    /// Makes it plain that two tracks cross without meeting.
    fn lay_bridge(&self, figure: &mut Figure, end: End, deck: Range<f64>, colour: Option<Colour>) {
        const PARAPET: f64 = BED + 0.05;
        figure.polygon(self.band(end, deck.clone(), PARAPET), Style::filled(Colour::PAPER));
        self.lay_bed(figure, end, deck.clone(), colour);
        self.lay_sleepers(figure, end, deck.clone());
        self.lay_rails(figure, end, deck.clone(), colour);
        for side in [PARAPET, -PARAPET] {
            figure.path(
                self.alongside(end, deck.clone(), side),
                Style::coloured(Colour::MUTED).width(2.0),
            );
        }
    }

    /// An arrowhead past the middle, so that a segment has room for one each way.
    fn point_the_way(&self, figure: &mut Figure, point: End, colour: Colour) {
        let (place, heading) = self.track.at(point, self.track.length(point) / 2.0 + 0.45);
        let corners = [
            heading * 0.42,
            heading.left() * 0.3 - heading * 0.2,
            -heading.left() * 0.3 - heading * 0.2,
        ];
        figure.polygon(corners.map(|corner| place + corner).into(), Style::filled(colour));
    }

    /// A branch is named on its outer side, and a stem on the outside of its bend.
    fn name_end(&self, figure: &mut Figure, end: End) {
        let joint = self.railway.joint(end);
        let distance = joint.map_or(0.8, |joint| if joint.branch.is_some() { 1.5 } else { 0.9 });
        let (place, heading) = self.track.at(end, distance);
        let sibling =
            joint.and_then(|joint| Some(self.railway.switches()[joint.switch][2 - joint.branch?]));
        // Branches are compared where they part, before either has curled round.
        let avoids_left = match sibling {
            Some(other) => {
                self.track
                    .at(end, 0.0)
                    .1
                    .cross(self.track.at(other, 1.0).0 - self.track.at(end, 1.0).0)
                    > 0.0
            }
            None => heading.cross(self.track.at(end, distance + 1.5).0 - place) > 0.0,
        };
        let outwards = if avoids_left { -heading.left() } else { heading.left() };
        let text = self.railway.name(end);
        let id = Some(text.as_str().into());
        let gap = 3.0 + figure.unit.map_or(0.0, |unit| BED * unit);
        figure
            .add(
                Label { at: place, text, gap, towards: Some(outwards.degrees()) },
                Style::default().bold(),
            )
            .id = id;
    }

    /// Lights the start of the branch that each switch is set for, given as that branch's end.
    pub fn show_settings(&self, figure: &mut Figure, branches: impl Iterator<Item = End>) {
        let style = Style::coloured(Colour::GREEN).width(5.0);
        for branch in branches {
            figure.path(self.alongside(branch, 0.15..1.7, 0.0), style);
        }
        figure.key("how the switch is set", Sample::Line, style);
    }
}

fn bed(highlight: Option<Colour>) -> Colour {
    highlight.map_or(Colour::MUTED.tint(0.14), |colour| colour.tint(0.3))
}
