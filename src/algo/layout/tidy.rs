//! Reingold and Tilford's tidy layout of a tree, in linear time and at any depth.

/// Where a subtree's nodes go, with its root at 0.
pub struct Arrangement {
    /// Each node, and its x. A parent comes before its children.
    pub places: Vec<(usize, f64)>,
    outline: Outline,
}

impl Arrangement {
    pub fn width(&self) -> f64 {
        let (mut left, mut right) = (0.0_f64, 0.0_f64);
        for depth in 0..self.outline.height() {
            left = left.min(self.outline.edge(depth, LEFT));
            right = right.max(self.outline.edge(depth, RIGHT));
        }
        right - left
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// The left and right edges of each level of some subtrees that stand side by side.
#[derive(Default)]
struct Outline {
    /// Deepest first, so that a parent is quick to add.
    levels: Vec<[f64; 2]>,
    /// Added to every edge, so that the whole is quick to move.
    shift: f64,
}

impl Outline {
    fn height(&self) -> usize {
        self.levels.len()
    }

    fn edge(&self, depth: usize, side: usize) -> f64 {
        self.levels[self.height() - 1 - depth][side] + self.shift
    }

    /// How far to the right `next` must move, to stand clear of this.
    fn room_for(&self, next: &Self, gap: f64) -> f64 {
        let shared = 0..self.height().min(next.height());
        shared
            .map(|depth| self.edge(depth, RIGHT) + gap - next.edge(depth, LEFT))
            .fold(0.0, f64::max)
    }

    /// Only the levels of the lower one are touched, which keeps the whole layout linear.
    fn joined(self, next: Self) -> Self {
        let (mut tall, low, side) =
            if self.height() >= next.height() { (self, next, RIGHT) } else { (next, self, LEFT) };
        for (depth, level) in tall.levels.iter_mut().rev().take(low.height()).enumerate() {
            level[side] = low.edge(depth, side) - tall.shift;
        }
        tall
    }
}

/// Keeps at least `gap` between the nodes of a level, and each parent midway over its children.
pub fn arrange<'a>(
    root: usize,
    children: &impl Fn(usize) -> &'a [usize],
    width: &impl Fn(usize) -> f64,
    gap: f64,
) -> Arrangement {
    // Each node and its parent's place in this list, in the order of a depth-first walk.
    let mut walk: Vec<(usize, usize)> = Vec::new();
    let mut waiting = vec![(root, 0)];
    while let Some((node, parent)) = waiting.pop() {
        waiting.extend(children(node).iter().rev().map(|&child| (child, walk.len())));
        walk.push((node, parent));
    }
    // Walking backwards leaves a node's finished children on top of the stack, first child last.
    let mut finished: Vec<(usize, Outline)> = Vec::new();
    let mut from_first_sibling = vec![0.0; walk.len()];
    let mut from_first_child = vec![0.0; walk.len()];
    for (place, &(node, _)) in walk.iter().enumerate().rev() {
        let mut outline = Outline::default();
        let mut last_shift = 0.0;
        for (child, mut next) in finished.drain(finished.len() - children(node).len()..).rev() {
            last_shift = outline.room_for(&next, gap);
            from_first_sibling[child] = last_shift;
            next.shift += last_shift;
            outline = outline.joined(next);
        }
        from_first_child[place] = last_shift / 2.0;
        outline.shift -= last_shift / 2.0;
        let half = width(node) / 2.0;
        outline.levels.push([-half - outline.shift, half - outline.shift]);
        finished.push((place, outline));
    }
    let mut places = vec![(root, 0.0)];
    for (place, &(node, parent)) in walk.iter().enumerate().skip(1) {
        let first_sibling = places[parent].1 - from_first_child[parent];
        places.push((node, first_sibling + from_first_sibling[place]));
    }
    Arrangement { places, outline: finished.pop().unwrap_or_default().1 }
}
