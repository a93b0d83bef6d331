use std::any::TypeId;
use std::rc::{Rc, Weak};

use rhai::{EvalAltResult, FnPtr, Position};

use crate::algo::calls::{Call, CallLog};
use crate::algo::distance::memo::MemoRun;
use crate::algo::memo_table::MemoTable;
use crate::figure::{Figure, Steps};
use crate::pictures::distances::call_tree::CallTree;
use crate::pictures::distances::memo;
use crate::support::text::counted;
use crate::support::{Error, Result, choice};
use crate::values::display;
use crate::values::identity::{Fingerprint, fingerprint};
use crate::values::prelude::*;
use crate::vm::sharing::{detached, make_handle, share};
use crate::vm::{Args, Library, Machine, Target, Wrapper};

pub const TOPIC: Topic = Topic {
    title: "Memoization",
    functions: FUNCTIONS,
    kinds: &[Kind::of::<CallTree>(), Kind::of::<Memo>()],
};

/// The columns for one value in a call tree, which keeps its nodes small.
const LABEL_WIDTH: usize = 24;

/// Rides along as the first curried argument of a memoized function, where its properties find it.
struct Memo {
    name: String,
    table: MemoTable<Fingerprint, Args, Dynamic>,
}

/// A memoized closure, with the function that it is handed to recurse through.
struct Recursion {
    memo: Rc<Memo>,
    body: FnPtr,
    target: Option<Rc<Target>>,
    me: Dynamic,
}

impl Recursion {
    fn call(&self, machine: &Machine, args: &mut [Dynamic]) -> Res<Dynamic> {
        let count = args.len();
        let outcome = self.memo.answer(machine, args, |args| {
            let mut all = Args::new();
            all.push(self.me.clone());
            for arg in args {
                all.push(arg.take());
            }
            machine.call_pointer(&self.body, self.target.as_deref(), None, &mut all, Position::NONE)
        });
        outcome.map_err(|error| match *error {
            EvalAltResult::ErrorFunctionNotFound(..) => misfit(count).into(),
            _ => error,
        })
    }
}

impl Memo {
    fn of(value: &Dynamic) -> Result<Rc<Self>> {
        let find = || value.read_lock::<FnPtr>()?.curry().first()?.clone().try_cast();
        find().ok_or_else(|| {
            expected("a memoized function", value)
                .hint("make one with memoize(|me, n| …), and call it first")
        })
    }

    fn answer(
        &self,
        machine: &Machine,
        args: &mut [Dynamic],
        work_out: impl FnOnce(&mut [Dynamic]) -> Res<Dynamic>,
    ) -> Res<Dynamic> {
        let key = fingerprint(args)?;
        let describe = |args: &mut [Dynamic]| args.iter_mut().map(share).collect();
        let mut is_remembered = true;
        let answer = self.table.answer(key, args, describe, |args| {
            is_remembered = false;
            let mut answer = work_out(args)?;
            make_handle(&mut answer);
            Res::Ok(answer)
        })?;
        if is_remembered {
            machine.note_remembered(&self.name, args, &answer);
        }
        Ok(answer)
    }

    /// A function pointer that carries this memo, and hands its other arguments to `call`.
    fn pointer(
        self: &Rc<Self>,
        machine: &Machine,
        call: impl Fn(&Machine, &mut [Dynamic]) -> Res<Dynamic> + 'static,
    ) -> Res<FnPtr> {
        let without_memo = move |machine: &Machine, args: &mut [Dynamic]| {
            let memo = args.iter().position(Dynamic::is::<Rc<Self>>);
            call(machine, &mut args[memo.map_or(0, |index| index + 1)..])
        };
        let mut pointer = machine.pointer(Self::NAME, Target::Native(Box::new(without_memo)))?;
        pointer.add_curry(Dynamic::from(self.clone()));
        Ok(pointer)
    }

    fn around_closure(self: &Rc<Self>, machine: &Machine, body: FnPtr) -> Res<FnPtr> {
        // What the closure recurses through does not hold the memo, or neither would be freed.
        let recursion = Rc::new_cyclic(|recursion: &Weak<Recursion>| {
            let recursion = recursion.clone();
            let call = move |machine: &Machine, args: &mut [Dynamic]| match recursion.upgrade() {
                Some(recursion) => recursion.call(machine, args),
                None => bail!("this memoized function no longer exists"),
            };
            let pointer = machine.pointer(Self::NAME, Target::Native(Box::new(call)));
            let mut me = pointer.map_or(Dynamic::UNIT, Dynamic::from);
            make_handle(&mut me);
            Recursion { memo: self.clone(), target: machine.target_by_name(&body), body, me }
        });
        self.pointer(machine, move |machine, args| recursion.call(machine, args))
    }

    /// Every call of the `fn` asks the memo first, so its own recursive calls come here too.
    fn around_named(self: &Rc<Self>, machine: &Machine, library: &Library) -> Res<FnPtr> {
        let memo = self.clone();
        let wrapper: Wrapper = Rc::new(move |machine, args, body| memo.answer(machine, args, body));
        let target = machine.wrapped(library, &self.name, &wrapper);
        self.pointer(machine, move |machine, args| {
            machine.call_target(&target, None, args, Position::NONE)
        })
    }

    fn tree(&self) -> CallTree {
        let label = |args: &Args| {
            let args: Vec<String> =
                args.iter().map(|arg| display::inline(arg, LABEL_WIDTH)).collect();
            format!("{}({})", self.name, args.join(", "))
        };
        let log = self.table.log();
        CallTree::new(
            &log,
            |args| fingerprint(args).ok(),
            label,
            |value| display::inline(value, LABEL_WIDTH),
        )
    }
}

impl Object for Memo {
    const NAME: &str = "memoized";

    fn summary(&self) -> String {
        let log = self.table.log();
        let (hits, misses) = (counted(log.hits, "hit"), counted(log.misses(), "miss"));
        format!("<memoized {}: {hits}, {misses}>", self.name)
    }
}

fn misfit(argument_count: usize) -> Error {
    let arguments = counted(argument_count, "argument");
    Error::new(format!("the memoized closure does not take itself and {arguments}"))
        .hint("its first parameter is the function to recurse through, as in memoize(|me, n| …)")
}

pub fn call_records(log: &CallLog<Array, Dynamic>) -> Vec<Map> {
    let records = log.recorded.iter().map(|call| {
        record! {
            "args": call.arguments.clone(),
            "value": call.value.clone(),
            "hit": call.hit,
            "parent": call.parent,
        }
    });
    records.collect()
}

impl Object for CallTree {
    const NAME: &str = "call_tree";

    fn summary(&self) -> String {
        format!("<call tree: {}>", self.caption)
    }

    fn describe(&self) -> String {
        self.outline()
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for CallTree {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(CallTree::figure(self))
    }

    fn steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(self.clone().steps()))
    }

    fn numbered_steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(self.clone().numbered_steps()))
    }
}

natives!(
    /// Makes a recursive function remember its answers. Call the result with `.call(…)`.
    ///
    /// A closure gets the memoized function as its first parameter, to recurse through. An ordinary
    /// `fn`, given by name, needs no change. Arguments may be any plain values, and 1 differs from
    /// 1.0. Copies of a memoized function share its memory. This is dynamic programming from the
    /// top down.
    ///
    /// ```rhai
    /// let fib = memoize(|me, n| if n < 2 { n } else { me.call(n - 1) + me.call(n - 2) });
    /// assert_eq([fib.call(50), fib.hits, fib.misses], [12586269025, 48, 51]);
    ///
    /// fn paths(r, c) { if r == 0 || c == 0 { 1 } else { paths(r - 1, c) + paths(r, c - 1) } }
    /// assert_eq(memoize(paths).call(16, 16), 601080390);
    /// ```
    fn memoize(context: Context, function: &Dynamic) -> Res<FnPtr> {
        let new = |name: &str| Rc::new(Memo { name: name.into(), table: MemoTable::default() });
        let machine = Machine::of(context);
        let pointer = match FnPtr::from_value(function) {
            Ok(closure) if crate::vm::is_closure(&closure) => {
                return new("f").around_closure(&machine, closure);
            }
            Ok(named) => named,
            Err(error) => FnPtr::new(Text::from_value(function).map_err(|_| error)?)?,
        };
        let name = pointer.fn_name();
        let Some(library) = machine.library_of_pointer(&pointer) else {
            let library = machine.main();
            let names = library.definitions().map(|function| function.syntax.name.as_str());
            let mut known: Vec<&str> = names.filter(|name| !name.contains('$')).collect();
            known.sort_unstable();
            return Err(choice::unknown("`fn` of yours", name, known).into());
        };
        new(name).around_named(&machine, &library)
    }

    /// The calls of a memoized function, or of `memo_edit_distance`, as a tree to print, draw or
    /// save as a GIF. Each hit is marked and tied to the call that worked it out. A large tree
    /// folds.
    ///
    /// ```rhai
    /// fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
    /// let fast = memoize(fib);
    /// fast.call(6);
    /// call_tree(fast).save("fib.png");
    /// ```
    fn call_tree(run: &Dynamic) -> Res<CallTree> {
        if let Ok(run) = Rc::<MemoRun>::from_value(run) {
            return Ok(memo::tree(&run));
        }
        let memo = Memo::of(run)?;
        if memo.table.log().calls == 0 {
            bail!(
                "this memoized function has not been called yet";
                "call it first, as in f.call(5)"
            );
        }
        Ok(memo.tree())
    }

    /// The first 20,000 calls, each `#{call, value, hit, parent}`, with the call and its value as
    /// text; `parent` is an index, or () at the top.
    #[script = ".steps"]
    fn tree_steps(call_tree: Rc<CallTree>) -> Res<Vec<Map>> {
        let record = |call: &Call<String, String>| {
            record! {
                "call": call.arguments.as_str(),
                "value": call.value.clone(),
                "hit": call.hit,
                "parent": call.parent,
            }
        };
        Ok(call_tree.calls.iter().map(record).collect())
    }

    /// All calls so far, hits included.
    #[script = ".calls"]
    fn calls(memoized: Memoized) -> Res<usize> {
        Ok(memoized.0.table.log().calls)
    }

    /// The calls that the memory answered.
    #[script = ".hits"]
    fn hits(memoized: Memoized) -> Res<usize> {
        Ok(memoized.0.table.log().hits)
    }

    /// The calls that ran the function.
    #[script = ".misses"]
    fn misses(memoized: Memoized) -> Res<usize> {
        Ok(memoized.0.table.log().misses())
    }

    /// The first 20,000 calls, each `#{args, value, hit, parent}`; `parent` is an index, or () at
    /// the top.
    #[script = ".steps"]
    fn steps(memoized: Memoized) -> Res<Vec<Map>> {
        Ok(call_records(&memoized.0.table.log().map(
            |args| args.iter().cloned().map(detached).collect(),
            |value| detached(value.clone()),
        )))
    }
);

struct Memoized(Rc<Memo>);

impl FromValue for Memoized {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Memo::of(value).map(Self)
    }

    fn receiver() -> TypeId {
        TypeId::of::<FnPtr>()
    }
}
