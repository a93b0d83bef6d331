//! The record of a memoized recursion, native or scripted.

/// Every call is counted, but only this many are kept to inspect and draw.
pub const MOST_RECORDED: usize = 20_000;

#[derive(Debug, Clone)]
pub struct Call<A, V> {
    pub arguments: A,
    /// `None` while the call runs, or if it failed.
    pub value: Option<V>,
    pub parent: Option<usize>,
    pub hit: bool,
    /// The calls made beneath this one, recorded or not.
    pub descendants: usize,
}

/// Calls in the order that they began.
#[derive(Debug, Clone)]
pub struct CallLog<A, V> {
    pub recorded: Vec<Call<A, V>>,
    pub calls: usize,
    pub hits: usize,
    running: Option<usize>,
}

impl<A, V> Default for CallLog<A, V> {
    fn default() -> Self {
        Self { recorded: Vec::new(), calls: 0, hits: 0, running: None }
    }
}

impl<A, V> CallLog<A, V> {
    /// Begins a call, and returns its number for [`Self::leave`].
    #[inline]
    pub fn enter(&mut self, arguments: impl FnOnce() -> A) -> usize {
        if self.calls < MOST_RECORDED {
            let parent = self.running.replace(self.calls);
            self.recorded.push(Call {
                arguments: arguments(),
                value: None,
                parent,
                hit: false,
                descendants: 0,
            });
        }
        self.calls += 1;
        self.calls - 1
    }

    #[inline]
    pub fn leave(&mut self, number: usize, value: impl FnOnce() -> Option<V>) {
        if let Some(call) = self.recorded.get_mut(number) {
            call.value = value();
            call.descendants = self.calls - number - 1;
            self.running = call.parent;
        }
    }

    /// A call that the memory answered.
    #[inline]
    pub fn hit(&mut self, call: impl FnOnce() -> (A, V)) {
        if self.calls < MOST_RECORDED {
            let (arguments, value) = call();
            self.recorded.push(Call {
                arguments,
                value: Some(value),
                parent: self.running,
                hit: true,
                descendants: 0,
            });
        }
        self.calls += 1;
        self.hits += 1;
    }

    pub fn misses(&self) -> usize {
        self.calls - self.hits
    }

    /// The same run, with its arguments and values in another form.
    pub fn map<B, W>(&self, arguments: impl Fn(&A) -> B, value: impl Fn(&V) -> W) -> CallLog<B, W> {
        let convert = |call: &Call<A, V>| Call {
            arguments: arguments(&call.arguments),
            value: call.value.as_ref().map(&value),
            parent: call.parent,
            hit: call.hit,
            descendants: call.descendants,
        };
        CallLog {
            recorded: self.recorded.iter().map(convert).collect(),
            calls: self.calls,
            hits: self.hits,
            running: None,
        }
    }
}
