//! Layouts of switches.

use std::sync::OnceLock;

use rand::Rng;
use rand::RngExt;

use super::components::Components;
use crate::algo::graph::{Adjacency, Node};
use crate::support::Result;
use crate::support::Watch;

/// Unnamed segments are lettered from A to Z.
const LETTERS: usize = 26;
/// What making and checking a layout takes, for each switch.
const BYTES_PER_SWITCH: usize = 200;

/// Twice a segment's number, plus one for its end 2. As a point, it is a train that entered the
/// segment there.
pub type End = Node;

/// The far end of the same segment: where a train at this point will leave it.
pub fn opposite(end: End) -> End {
    end ^ 1
}

pub fn segment_of(end: End) -> usize {
    end as usize / 2
}

/// Where an end joins a switch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Joint {
    pub switch: usize,
    /// 0 or 1 for a branch, and `None` for the stem.
    pub branch: Option<usize>,
}

/// A train's way through a switch.
pub struct Passage {
    pub switch: usize,
    pub branch: usize,
    /// Whether it comes from the stem, so that the setting decides where it goes.
    pub is_facing: bool,
}

#[derive(Debug)]
pub struct Railway {
    /// The stem, then the two branches. No end is used twice.
    switches: Box<[[End; 3]]>,
    segments: usize,
    /// Sorted by [`name_order`]. Without them the segments are A to Z, AA, AB and so on.
    names: Option<Box<[Box<str>]>>,
    /// Boxed and built on demand, because a census holds millions of layouts.
    network: OnceLock<Box<Network>>,
}

#[derive(Debug)]
struct Network {
    /// For each end, its place among all the switches' ends.
    places: Vec<Option<u32>>,
    moves: Adjacency,
}

/// Puts Z before AA.
pub fn name_order(name: &str) -> (usize, &str) {
    (name.chars().count(), name)
}

impl Railway {
    pub fn new(switches: Vec<[End; 3]>, names: Vec<Box<str>>) -> Self {
        Self {
            switches: switches.into(),
            segments: names.len(),
            names: Some(names.into()),
            network: OnceLock::new(),
        }
    }

    /// A layout from the place that each place is joined to, where switch `s` has places `3s` to
    /// `3s + 2`. A place that is joined to itself leads to a dead end.
    pub fn joined(mates: impl ExactSizeIterator<Item = usize>) -> Self {
        let mut ends = Vec::with_capacity(mates.len());
        let mut segments: End = 0;
        for (place, mate) in mates.enumerate() {
            if mate < place {
                ends.push(opposite(ends[mate]));
            } else {
                ends.push(2 * segments);
                segments += 1;
            }
        }
        Self {
            switches: ends.as_chunks().0.into(),
            segments: segments as usize,
            names: None,
            network: OnceLock::new(),
        }
    }

    /// A connected layout whose ends are paired at random. An odd number of switches leaves one
    /// dead end.
    pub fn random(switches: usize, generator: &mut impl Rng, watch: &Watch) -> Result<Self> {
        watch.reserve("the railway", switches, BYTES_PER_SWITCH)?;
        loop {
            let mut unpaired: Vec<usize> = (0..3 * switches).collect();
            let mut mates = unpaired.clone();
            while unpaired.len() > 1 {
                watch.check()?;
                let a = unpaired.swap_remove(generator.random_range(0..unpaired.len()));
                let b = unpaired.swap_remove(generator.random_range(0..unpaired.len()));
                mates[a] = b;
                mates[b] = a;
            }
            let railway = Self::joined(mates.into_iter());
            if railway.pieces(watch)?.count() == 1 {
                return Ok(railway);
            }
        }
    }

    pub fn switches(&self) -> &[[End; 3]] {
        &self.switches
    }

    pub fn segment_count(&self) -> usize {
        self.segments
    }

    pub fn points(&self) -> std::ops::Range<End> {
        0..2 * self.segments as End
    }

    pub fn segment_name(&self, segment: usize) -> String {
        if let Some(names) = &self.names {
            return names[segment].to_string();
        }
        let places = std::iter::successors(Some(segment), |rest| (rest / LETTERS).checked_sub(1));
        let backwards: Vec<char> =
            places.map(|rest| char::from(b'A' + (rest % LETTERS) as u8)).collect();
        backwards.into_iter().rev().collect()
    }

    pub fn find_segment(&self, name: &str) -> Option<usize> {
        if let Some(names) = &self.names {
            return names.binary_search_by(|known| name_order(known).cmp(&name_order(name))).ok();
        }
        // A is 1, Z is 26 and AA is 27.
        let mut number: usize = 0;
        for letter in name.bytes() {
            if !letter.is_ascii_uppercase() {
                return None;
            }
            number = number.checked_mul(LETTERS)?.checked_add(usize::from(letter - b'A') + 1)?;
        }
        (1..=self.segments).contains(&number).then(|| number - 1)
    }

    pub fn name(&self, end: End) -> String {
        let mut name = self.segment_name(segment_of(end));
        name.push(if end.is_multiple_of(2) { '1' } else { '2' });
        name
    }

    fn network(&self) -> &Network {
        self.network.get_or_init(|| {
            let mut places = vec![None; 2 * self.segments];
            for (&end, place) in self.switches.as_flattened().iter().zip(0..) {
                places[end as usize] = Some(place);
            }
            Box::new(Network { places, moves: self.first_marks() })
        })
    }

    /// Which point follows which, built afresh.
    pub fn first_marks(&self) -> Adjacency {
        let through = |&[stem, a, b]: &[End; 3]| [(stem, a), (stem, b), (a, stem), (b, stem)];
        Adjacency::new(
            2 * self.segments,
            self.switches.iter().flat_map(through).map(|(out, into)| (opposite(out), into)),
        )
    }

    /// As [`Self::first_marks`], but kept for the next call.
    pub fn moves(&self) -> &Adjacency {
        &self.network().moves
    }

    /// `None` at a dead end.
    pub fn joint(&self, end: End) -> Option<Joint> {
        let place = self.network().places[end as usize]? as usize;
        Some(Joint { switch: place / 3, branch: (place % 3).checked_sub(1) })
    }

    /// The switch between a point and one that follows it.
    pub fn passage(&self, from: End, to: End) -> Option<Passage> {
        let left = self.joint(opposite(from))?;
        let entered = self.joint(to)?;
        Some(Passage {
            switch: left.switch,
            branch: left.branch.or(entered.branch)?,
            is_facing: left.branch.is_none(),
        })
    }

    /// The segments, grouped by whether track joins them.
    pub fn pieces(&self, watch: &Watch) -> Result<Components> {
        let touching =
            |&[stem, a, b]: &[End; 3]| [(stem / 2, a / 2), (a / 2, b / 2), (b / 2, stem / 2)];
        Components::new(
            &Adjacency::new(self.segments, self.switches.iter().flat_map(touching)),
            watch,
        )
    }
}
