//! Single linkage: the two groups with the closest pair of members merge, again and again.

use super::closest_first::{BATCH, ClosestFirst, Find, Pair};
use crate::support::{Error, Watch};

#[derive(Debug, Clone, Copy)]
pub struct Merge {
    /// The closest members of the two groups.
    pub pair: Pair,
    /// The two groups as nodes of the tree. The items come first, and then a node for each merge.
    pub parts: [usize; 2],
    pub size: usize,
}

#[derive(Debug)]
pub struct Clustering {
    /// The closest first. Those past `max` only complete the tree.
    pub merges: Vec<Merge>,
    pub max: f64,
    /// How many of the merges make the groups.
    pub within_max: usize,
    /// The groups are in the order of their first items.
    pub groups: Vec<Vec<usize>>,
    pub group_of: Vec<usize>,
}

/// The groups so far. Each goes by the number of one of its items.
struct Partition {
    label_of: Vec<usize>,
    members: Vec<Vec<usize>>,
    node: Vec<usize>,
}

impl Partition {
    fn are_apart(&self, a: usize, b: usize) -> bool {
        self.label_of[a] != self.label_of[b]
    }

    fn merge(&mut self, pair: Pair, node: usize) -> Merge {
        let mut labels = [pair.left, pair.right].map(|item| self.label_of[item]);
        let parts = labels.map(|label| self.node[label]);
        labels.sort_by_key(|&label| self.members[label].len());
        let [smaller, larger] = labels;
        for item in std::mem::take(&mut self.members[smaller]) {
            self.label_of[item] = larger;
            self.members[larger].push(item);
        }
        self.node[larger] = node;
        Merge { pair, parts, size: self.members[larger].len() }
    }
}

impl Clustering {
    /// The tree reaches as far as `find` does, and the groups as far as `max`.
    pub fn new<E: From<Error>>(
        count: usize,
        max: f64,
        find: Find<E>,
        watch: &Watch,
    ) -> Result<Self, E> {
        let mut partition = Partition {
            label_of: (0..count).collect(),
            members: (0..count).map(|item| vec![item]).collect(),
            node: (0..count).collect(),
        };
        let mut queue = ClosestFirst::new(find, count, BATCH, &|a, b| a != b)?;
        let (mut merges, mut at_max) = (Vec::new(), None);
        let progress = watch.progress("clustering", count);
        while merges.len() + 1 < count
            && let Some(pair) = queue.closest(&|a, b| partition.are_apart(a, b))?
        {
            progress.advance(1)?;
            if pair.distance > max + super::nearest::ROUNDING {
                at_max.get_or_insert_with(|| (merges.len(), partition.label_of.clone()));
            }
            merges.push(partition.merge(pair, count + merges.len()));
        }
        let (within_max, labels) = at_max.unwrap_or((merges.len(), partition.label_of));
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let (mut numbers, mut group_of) = (vec![None; count], Vec::with_capacity(count));
        for (item, label) in labels.into_iter().enumerate() {
            let number = *numbers[label].get_or_insert(groups.len());
            groups.resize_with(groups.len().max(number + 1), Vec::new);
            groups[number].push(item);
            group_of.push(number);
        }
        Ok(Self { merges, max, within_max, groups, group_of })
    }

    /// Every item, in an order that keeps the members of each node together.
    pub fn leaves(&self) -> Vec<usize> {
        let count = self.group_of.len();
        let mut is_root = vec![true; count + self.merges.len()];
        for part in self.merges.iter().flat_map(|merge| merge.parts) {
            is_root[part] = false;
        }
        let mut waiting: Vec<usize> = (0..is_root.len()).filter(|&node| is_root[node]).collect();
        let mut leaves = Vec::with_capacity(count);
        while let Some(node) = waiting.pop() {
            match node.checked_sub(count) {
                Some(merge) => waiting.extend(self.merges[merge].parts.iter().rev()),
                None => leaves.push(node),
            }
        }
        leaves
    }
}
