use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{EvalAltResult, FnPtr, Module, NativeCallContext, ScriptFuncDef};
use rustc_hash::FxHashMap;

use crate::algo::calls::CallLog;
use crate::algo::distance::memo::MemoRun;
use crate::figure::{Figure, Steps};
use crate::pictures::distances::call_tree::CallTree;
use crate::pictures::distances::memo;
use crate::support::text::counted;
use crate::support::{Error, Result, choice};
use crate::values::display;
use crate::values::native::register_raw;
use crate::values::object::type_name;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic {
    title: "Memoization",
    functions: FUNCTIONS,
    kinds: &[Kind::of::<CallTree>(), Kind::of::<Memo>()],
};

/// Rides along as the first curried argument of a memoized function, where its properties find it.
struct Memo {
    name: String,
    answers: RefCell<FxHashMap<Vec<u8>, Dynamic>>,
    log: RefCell<CallLog<Array, Dynamic>>,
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
        let key = key_of(&args)?;
        if let Some(known) = self.answers.borrow().get(&key) {
            self.log.borrow_mut().hit(|| (args, known.clone()));
            return Ok(known.clone());
        }
        let call = self.log.borrow_mut().enter(|| args.clone());
        let outcome = work_out(args).map(Dynamic::flatten);
        self.log.borrow_mut().leave(call, || outcome.as_ref().ok().cloned());
        outcome.inspect(|value| drop(self.answers.borrow_mut().insert(key, value.clone())))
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
                    EvalAltResult::ErrorFunctionNotFound(name, _) if name.starts_with(body.fn_name()) => Error::new(
                        format!("the memoized closure does not take itself and {}", counted(count, "argument")),
                    )
                    .hint("its first parameter is the function to recurse through, as in memoize(|me, n| …)")
                    .into(),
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
            let args: Vec<String> = args.iter().map(|arg| display::inline(arg, 24)).collect();
            format!("{}({})", self.name, args.join(", "))
        };
        let log = self.log.borrow();
        CallTree::new(&log, |args| key_of(args).ok(), label, |value| display::inline(value, 24))
    }
}

impl Object for Memo {
    const NAME: &str = "memoized";

    fn summary(&self) -> String {
        let log = self.log.borrow();
        let (hits, misses) = (counted(log.hits, "hit"), counted(log.misses(), "miss"));
        format!("<memoized {}: {hits}, {misses}>", self.name)
    }
}

fn key_of(args: &[Dynamic]) -> Result<Vec<u8>> {
    let mut key = Vec::with_capacity(32);
    args.iter().try_for_each(|arg| encode(arg, &mut key, 0)).map(|()| key)
}

/// Bytes that are equal only for equal values of equal types: 1, 1.0 and "1" all differ.
fn encode(value: &Dynamic, key: &mut Vec<u8>, depth: usize) -> Result<()> {
    const DEEPEST: usize = 1000;
    let mut put = |tag: u8, number: u64, text: &str| {
        key.extend([tag].iter().chain(&number.to_le_bytes()).chain(text.as_bytes()))
    };
    if depth > DEEPEST {
        bail!("this argument is nested more than {DEEPEST} deep"; "memoize on a flatter value");
    } else if let Ok(number) = value.as_int() {
        put(b'i', number as u64, "");
    } else if let Ok(text) = value.as_immutable_string_ref() {
        put(b's', text.len() as u64, &text);
    } else if let Ok(number) = value.as_float() {
        put(b'f', number.to_bits(), "");
    } else if let Ok(items) = value.as_array_ref() {
        put(b'a', items.len() as u64, "");
        items.iter().try_for_each(|item| encode(item, key, depth + 1))?;
    } else if let Ok(map) = value.as_map_ref() {
        put(b'm', map.len() as u64, "");
        for (name, item) in map.iter() {
            encode(&name.as_str().into(), key, depth + 1)?;
            encode(item, key, depth + 1)?;
        }
    } else if let Some(point) = value.read_lock::<Rc<Point>>() {
        put(b'p', point.x.to_bits(), "");
        put(b'p', point.y.to_bits(), "");
    } else if value.is_unit()
        || value.is_bool()
        || value.is_char()
        || value.is_blob()
        || type_name(value) == "range"
    {
        let written = format!("{value:?}");
        put(b'o', written.len() as u64, &written);
    } else {
        return Err(expected("a plain value to remember", value)
            .hint("use numbers, strings, points, arrays or maps; let a closure capture the rest"));
    }
    Ok(())
}

pub fn call_records(log: &CallLog<Array, Dynamic>) -> Vec<Map> {
    let records = log.recorded.iter().map(|call| {
        record! { "args": call.arguments.clone(), "value": call.value.clone(), "hit": call.hit, "parent": call.parent }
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
    /// `fn`, given by name, needs no change. Arguments may be any plain values. Copies of a memoized
    /// function share its memory.
    ///
    /// ```rhai
    /// let fib = memoize(|me, n| if n < 2 { n } else { me.call(n - 1) + me.call(n - 2) });
    /// assert_eq([fib.call(50), fib.hits, fib.misses], [12586269025, 48, 51]);
    ///
    /// fn paths(r, c) { if r == 0 || c == 0 { 1 } else { paths(r - 1, c) + paths(r, c - 1) } }
    /// assert_eq(memoize(paths).call(16, 16), 601080390);
    /// ```
    fn memoize(context: Context, function: &Dynamic) -> Res<FnPtr> {
        let new = |name: &str| {
            Rc::new(Memo {
                name: name.into(),
                answers: RefCell::default(),
                log: RefCell::default(),
            })
        };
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
    /// save as a GIF. Each hit is marked and tied to the call that worked it out. A large tree folds.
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
        if memo.log.borrow().calls == 0 {
            bail!("this memoized function has not been called yet"; "call it first, as in f.call(5)");
        }
        Ok(memo.tree())
    }

    /// All calls so far, hits included.
    #[script = ".calls"]
    fn calls(memoized: Memoized) -> Res<usize> {
        Ok(memoized.0.log.borrow().calls)
    }

    /// The calls that the memory answered.
    #[script = ".hits"]
    fn hits(memoized: Memoized) -> Res<usize> {
        Ok(memoized.0.log.borrow().hits)
    }

    /// The calls that ran the function.
    #[script = ".misses"]
    fn misses(memoized: Memoized) -> Res<usize> {
        Ok(memoized.0.log.borrow().misses())
    }

    /// The first 20,000 calls, each `#{args, value, hit, parent}`; `parent` is an index, or () at the top.
    #[script = ".steps"]
    fn steps(memoized: Memoized) -> Res<Vec<Map>> {
        Ok(call_records(&memoized.0.log.borrow()))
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
