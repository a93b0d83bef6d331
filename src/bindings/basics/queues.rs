//! A double-ended queue and a priority queue.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use crate::support::text::counted;
use crate::support::{Result, stop};
use crate::values::display::inline;
use crate::values::items::Items;
use crate::values::key::Key;
use crate::values::object::Queue;
use crate::values::params::Owned;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic {
    title: "Queues",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<Deque>(), Kind::of::<Heap>()],
};

/// The columns for the items in a summary.
const WIDTH: usize = 60;

#[derive(Clone, Default)]
pub struct Deque(VecDeque<Dynamic>);

impl Object for Deque {
    const NAME: &str = "deque";

    fn summary(&self) -> String {
        let first: Array = self.0.iter().take(WIDTH).cloned().collect();
        format!("<deque of {}: {}>", counted(self.0.len(), "item"), inline(&first.into(), WIDTH))
    }

    fn queue(&self) -> Option<&dyn Queue> {
        Some(self)
    }
}

impl Queue for Deque {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn waiting(&self) -> Array {
        self.0.iter().cloned().collect()
    }
}

impl StandIn for Deque {
    fn length(&self) -> usize {
        self.0.len()
    }

    fn item(self: &Rc<Self>, index: usize) -> Dynamic {
        self.0[index].clone()
    }
}

/// An item and its priority. Of two that tie, the one that came first is the lesser.
#[derive(Clone)]
struct Waiting {
    priority: Key,
    arrival: u64,
    item: Dynamic,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.priority.cmp(&other.priority).then(self.arrival.cmp(&other.arrival))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.arrival == other.arrival
    }
}

impl Eq for Waiting {}

#[derive(Clone, Default)]
pub struct Heap {
    waiting: BinaryHeap<Reverse<Waiting>>,
    arrivals: u64,
}

impl Heap {
    fn least(&self) -> Option<&Waiting> {
        self.waiting.peek().map(|Reverse(least)| least)
    }

    fn add(&mut self, item: Dynamic, priority: Option<&Dynamic>) -> Result<()> {
        let priority = Key::of(priority.unwrap_or(&item))?;
        if let Some(other) = self.least().filter(|other| other.priority.kind() != priority.kind()) {
            bail!("{} cannot be ordered with {}", priority.kind(), other.priority.kind();
                "give every item the same kind of priority");
        }
        self.arrivals += 1;
        self.waiting.push(Reverse(Waiting { priority, arrival: self.arrivals, item }));
        Ok(())
    }
}

impl Object for Heap {
    const NAME: &str = "heap";

    fn summary(&self) -> String {
        let least = self.least().map(|least| format!(", first {}", inline(&least.item, WIDTH)));
        format!("<heap of {}{}>", counted(self.waiting.len(), "item"), least.unwrap_or_default())
    }

    fn queue(&self) -> Option<&dyn Queue> {
        Some(self)
    }
}

impl Queue for Heap {
    fn count(&self) -> usize {
        self.waiting.len()
    }

    fn waiting(&self) -> Array {
        let mut waiting: Vec<&Waiting> = self.waiting.iter().map(|Reverse(each)| each).collect();
        waiting.sort_unstable();
        waiting.into_iter().map(|each| each.item.clone()).collect()
    }
}

natives!(
    /// A queue that is quick to change at both ends. It may start with the items of a list.
    ///
    /// It has `len`, `is_empty`, indices and `for`, as an array has.
    ///
    /// ```rhai
    /// let queue = deque([1, 2]);
    /// queue.push(3);
    /// assert_eq([queue.pop_front(), queue[0], queue.len()], [1, 2, 2]);
    /// ```
    fn deque(items: Option<Items>) -> Res<Deque> {
        Ok(Deque(items.map(Items::into_array).transpose()?.unwrap_or_default().into()))
    }

    /// An item, counted from the front.
    #[script = "[]"]
    fn item(deque: Rc<Deque>, index: Index) -> Res<Dynamic> {
        Ok(deque.0[position(index.0, deque.0.len(), "item")?].clone())
    }

    /// Adds an item at the back of a deque.
    ///
    /// ```rhai
    /// let queue = deque();
    /// queue.push("Ada");
    /// assert_eq(queue, ["Ada"]);
    /// ```
    fn push(mut deque: Mut<Deque>, item: Owned) -> Res<()> {
        deque.0.push_back(item.0);
        Ok(())
    }

    /// Adds an item at the front of a deque.
    ///
    /// ```rhai
    /// let queue = deque([2]);
    /// queue.push_front(1);
    /// assert_eq(queue, [1, 2]);
    /// ```
    fn push_front(mut deque: Mut<Deque>, item: Owned) -> Res<()> {
        deque.0.push_front(item.0);
        Ok(())
    }

    /// Takes the item at the back of a deque, or gives () if it is empty.
    ///
    /// ```rhai
    /// assert_eq(deque([1, 2]).pop(), 2);
    /// ```
    fn pop(mut deque: Mut<Deque>) -> Res<Option<Dynamic>> {
        Ok(deque.0.pop_back())
    }

    /// Takes the item at the front of a deque, or gives () if it is empty.
    ///
    /// ```rhai
    /// assert_eq(deque([1, 2]).pop_front(), 1);
    /// ```
    fn pop_front(mut deque: Mut<Deque>) -> Res<Option<Dynamic>> {
        Ok(deque.0.pop_front())
    }

    /// The same as `pop_front`, by the name that arrays have for it.
    ///
    /// ```rhai
    /// assert_eq(deque([1, 2]).shift(), 1);
    /// ```
    fn shift(deque: Mut<Deque>) -> Res<Option<Dynamic>> {
        pop_front(deque)
    }

    /// A priority queue, which gives up its least item first, in the order of `sorted`. It may
    /// start with the items of a list.
    ///
    /// ```rhai
    /// let frontier = heap([[7, "York"], [2, "Hull"]]);
    /// frontier.push([4, "Leeds"]);
    /// assert_eq([frontier.pop(), frontier.pop()], [[2, "Hull"], [4, "Leeds"]]);
    /// ```
    fn heap(items: Option<Items>) -> Res<Heap> {
        let mut heap = Heap::default();
        for item in items.iter().flat_map(|items| items.iter()) {
            stop::check()?;
            heap.add(item.clone(), None)?;
        }
        Ok(heap)
    }

    /// Adds an item to a heap. It is its own priority, unless you give one. Items that tie come
    /// out in the order that they went in.
    ///
    /// ```rhai
    /// let jobs = heap();
    /// jobs.push(#{job: "later"}, 9);
    /// jobs.push(#{job: "sooner"}, 1);
    /// assert_eq(jobs.pop().job, "sooner");
    /// ```
    #[script = "push"]
    fn push_on_heap(mut heap: Mut<Heap>, item: Owned, priority: Option<&Dynamic>) -> Res<()> {
        Ok(heap.add(item.0, priority)?)
    }

    /// Takes the least item of a heap, or gives () if it is empty.
    ///
    /// ```rhai
    /// assert_eq(heap([3, 1, 2]).pop(), 1);
    /// ```
    #[script = "pop"]
    fn pop_least(mut heap: Mut<Heap>) -> Res<Option<Dynamic>> {
        Ok(heap.waiting.pop().map(|Reverse(least)| least.item))
    }

    /// The item that `pop` would take, which stays in the heap.
    ///
    /// ```rhai
    /// assert_eq(heap([3, 1, 2]).peek(), 1);
    /// ```
    fn peek(heap: Rc<Heap>) -> Res<Option<Dynamic>> {
        Ok(heap.least().map(|least| least.item.clone()))
    }

    /// How many items a heap holds.
    ///
    /// ```rhai
    /// assert_eq(heap([3, 1]).len(), 2);
    /// ```
    fn len(heap: Rc<Heap>) -> Res<usize> {
        Ok(heap.waiting.len())
    }

    /// Whether a heap holds nothing.
    ///
    /// ```rhai
    /// assert(heap().is_empty());
    /// ```
    fn is_empty(heap: Rc<Heap>) -> Res<bool> {
        Ok(heap.waiting.is_empty())
    }

    /// How many items it holds.
    #[script = ".len"]
    fn length(heap: Rc<Heap>) -> Res<usize> {
        len(heap)
    }

    /// Whether it holds nothing.
    #[script = ".is_empty"]
    fn emptiness(heap: Rc<Heap>) -> Res<bool> {
        is_empty(heap)
    }
);
