use std::any::TypeId;
use std::rc::Rc;

use rhai::{EvalAltResult, FnPtr, Module, NativeCallContext, ScriptFuncDef};

use crate::algo::calls::CallLog;
use crate::algo::distance::memo::MemoRun;
use crate::algo::memo_table::MemoTable;
use crate::figure::{Figure, Steps};
use crate::pictures::distances::call_tree::CallTree;
use crate::pictures::distances::memo;
use crate::support::text::counted;
use crate::support::{Error, Result, choice};
use crate::values::display;
use crate::values::identity::fingerprint;
use crate::values::native::register_raw;
use crate::values::prelude::*;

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
    table: MemoTable<Vec<u8>, Array, Dynamic>,
}

impl Memo {
    fn of(value: &Dynamic) -> Result<Rc<Self>> {
        let find = || value.read_lock::<FnPtr>()?.curry().first()?.clone().try_cast();
        find().ok_or_else(|| {
            expected("a memoized function", value)
                .hint("make one with memoize(|me, n| …), and call it first")
        })
    }

    fn answer(&self, args: Array, work_out: impl FnOnce(Array) -> Res<Dynamic>) -> Res<Dynamic> {
        self.table.answer(fingerprint(&args)?, args, |args| work_out(args).map(Dynamic::flatten))
    }

    /// A function pointer that carries this memo and hands its other arguments to `call`.
    fn pointer(
        self: &Rc<Self>,
        call: impl Fn(&NativeCallContext, Rc<Self>, Array) -> Res<Dynamic> + 'static,
    ) -> Res<FnPtr> {
        let memo = self.clone();
        #[expect(deprecated, reason = "Rhai marks its volatile API this way")]
        let mut pointer = FnPtr::from_fn(Self::NAME, move |context, args| {
            call(
                &context,
                memo.clone(),
                args.iter()
                    .filter(|arg| !arg.is::<Rc<Self>>())
                    .map(|arg| arg.flatten_clone())
                    .collect(),
            )
        })?;
        pointer.add_curry(Dynamic::from(self.clone()));
        Ok(pointer)
    }

    fn around_closure(self: &Rc<Self>, body: Rc<FnPtr>) -> Res<FnPtr> {
        self.pointer(move |context, memo, args| {
            memo.answer(args, |mut args| {
                args.insert(0, memo.around_closure(body.clone())?.into());
                let count = args.len() - 1;
                body.call_raw(context, None, args).map_err(|error| match &*error {
                    EvalAltResult::ErrorFunctionNotFound(name, _)
                        if name.starts_with(body.fn_name()) =>
                    {
                        misfit(count).into()
                    }
                    _ => error,
                })
            })
        })
    }

    /// Hides the `fn` behind one of the same name that asks the memo first, so its own recursive
    /// calls come here too.
    fn around_named(
        self: &Rc<Self>,
        context: Context,
        overloads: Vec<&ScriptFuncDef>,
    ) -> Res<FnPtr> {
        let (body, hook) =
            (format!("memo_body_of_{}", self.name), format!("memo_hook_of_{}", self.name));
        let mut module = Module::new();
        for function in overloads {
            module.set_script_fn(ScriptFuncDef { name: body.as_str().into(), ..function.clone() });
            let params = function.params.join(", ");
            let stub = context
                .engine()
                .compile(format!("fn {}({params}) {{ {hook}({params}) }}", self.name))?;
            module.merge(stub.shared_lib());
            let (memo, body) = (self.clone(), body.clone());
            let types = vec![TypeId::of::<Dynamic>(); function.params.len()];
            register_raw(&mut module, &hook, &types, true, move |context, args| {
                let args = args.iter().map(|arg| arg.flatten_clone()).collect();
                // The stub's frame already names the function.
                memo.answer(args, |args| context.call_fn(&body, args)).map_err(|error| match *error
                {
                    EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => inner,
                    _ => error,
                })
            });
        }
        let mut home = context.global_runtime_state().clone();
        home.lib.push(module.into());
        self.pointer(move |context, memo, args| {
            let mut global = home.clone();
            global.level = context.call_level();
            NativeCallContext::from((
                context.engine(),
                context.fn_name(),
                None,
                &global,
                context.call_position(),
            ))
            .call_fn(&memo.name, args)
        })
    }

    fn tree(&self) -> CallTree {
        let label = |args: &Array| {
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
}

natives!(
    /// Makes a recursive function remember its answers. Call the result with `.call(…)`.
    ///
    /// A closure gets the memoized function as its first parameter, to recurse through. An ordinary
    /// `fn`, given by name, needs no change. Arguments may be any plain values, and 1 differs from
    /// 1.0. Copies of a memoized function share its memory.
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
        let name = match FnPtr::from_value(function) {
            Ok(closure) if closure.is_anonymous() => {
                return new("f").around_closure(Rc::new(closure));
            }
            Ok(named) => named.fn_name().to_string(),
            Err(error) => String::from_value(function).map_err(|_| error)?,
        };
        let visible = || {
            context
                .namespaces()
                .iter()
                .flat_map(|module| module.iter_script_fn_info())
                .map(|(.., function)| &**function)
        };
        let overloads: Vec<_> = visible().filter(|function| function.name == name).collect();
        if overloads.is_empty() {
            let known =
                visible().map(|function| function.name.as_str()).filter(|name| !name.contains('$'));
            return Err(choice::unknown("`fn` of yours", &name, known).into());
        }
        new(&name).around_named(context, overloads)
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
        Ok(call_records(&memoized.0.table.log()))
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
