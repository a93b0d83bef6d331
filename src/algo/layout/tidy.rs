//! Reingold and Tilford's tidy layout of a tree.

/// The left and right edges of one level of a subtree.
type Extent = (f64, f64);

/// Where a subtree's nodes go, with its root at 0.
pub struct Arrangement {
    /// Each node, and its x.
    pub places: Vec<(usize, f64)>,
    outline: Vec<Extent>,
}

impl Arrangement {
    pub fn width(&self) -> f64 {
        let left = self.outline.iter().map(|level| level.0).fold(0.0, f64::min);
        self.outline.iter().map(|level| level.1).fold(0.0, f64::max) - left
    }
}

/// Keeps at least `gap` between the nodes of a level, and each parent midway over its children.
pub fn arrange<'a>(
    root: usize,
    children: &impl Fn(usize) -> &'a [usize],
    width: &impl Fn(usize) -> f64,
    gap: f64,
) -> Arrangement {
    let (mut places, mut outline, mut last_shift) = (Vec::new(), Vec::<Extent>::new(), 0.0);
    for &child in children(root) {
        let inner = arrange(child, children, width, gap);
        let needs = outline.iter().zip(&inner.outline).map(|(left, right)| left.1 + gap - right.0);
        let shift = needs.fold(0.0, f64::max);
        places.extend(inner.places.into_iter().map(|(node, x)| (node, x + shift)));
        for (level, (left, right)) in inner.outline.into_iter().enumerate() {
            match outline.get_mut(level) {
                Some(extent) => extent.1 = right + shift,
                None => outline.push((left + shift, right + shift)),
            }
        }
        last_shift = shift;
    }
    let (middle, half) = (last_shift / 2.0, width(root) / 2.0);
    let places = places.into_iter().map(|(node, x)| (node, x - middle));
    let outline = outline.into_iter().map(|(left, right)| (left - middle, right - middle));
    Arrangement {
        places: [(root, 0.0)].into_iter().chain(places).collect(),
        outline: [(-half, half)].into_iter().chain(outline).collect(),
    }
}
