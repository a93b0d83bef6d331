//! Calling a native function, with Rhai's search for it done once at each place in the code.

use std::any::TypeId;
use std::cell::OnceCell;

use rhai::{
    BloomFilterU64, Caches, Dynamic, EvalAltResult, EvalContext, ImmutableString, Position,
    RhaiFunc, Scope,
};

use super::Machine;
use crate::support::Res;

/// Rhai's functions that may change their first argument. It is made its own before they run.
pub const RHAI_VERBS: &[&str] = &[
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "set_bit",
    "set_bits",
    "set_tag",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "trim",
    "truncate",
    "write_ascii",
    "write_be",
    "write_le",
    "write_utf8",
];

pub struct NativeSite {
    pub name: ImmutableString,
    first: OnceCell<Box<Resolved>>,
}

/// The function for one list of types, and those found for other lists.
struct Resolved {
    types: Vec<TypeId>,
    function: RhaiFunc,
    next: OnceCell<Box<Resolved>>,
}

impl NativeSite {
    pub fn new(name: impl Into<ImmutableString>) -> Self {
        Self { name: name.into(), first: OnceCell::new() }
    }

    /// The first argument is kept, perhaps changed. The others may be used up.
    pub fn call(
        &self,
        machine: &Machine,
        args: &mut [&mut Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        let mut slot = &self.first;
        let function = loop {
            match slot.get() {
                Some(known) if known.fits(args) => break &known.function,
                Some(other) => slot = &other.next,
                None => return self.call_through_rhai(machine, args, slot),
            }
        };
        if let [first, rest @ ..] = args
            && !function.is_method()
        {
            let mut copy = first.clone();
            let mut args: smallvec::SmallVec<[_; 4]> =
                [&mut copy].into_iter().chain(rest.iter_mut().map(|arg| &mut **arg)).collect();
            return self.run(function, machine, &mut args, position);
        }
        self.run(function, machine, args, position)
    }

    #[inline]
    fn run(
        &self,
        function: &RhaiFunc,
        machine: &Machine,
        args: &mut [&mut Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        let context = Some(machine.context(&self.name, position));
        match function {
            RhaiFunc::Pure { func, .. } | RhaiFunc::Method { func, .. } => func(context, args),
            other => match other.get_plugin_fn() {
                Some(plugin) => plugin.call(context, args),
                None => Err("internal error: this is not a native function".into()),
            },
        }
    }

    /// Rhai does not tell which function it would call, but leaves it in its cache afterwards.
    #[cold]
    fn call_through_rhai(
        &self,
        machine: &Machine,
        args: &mut [&mut Dynamic],
        slot: &OnceCell<Box<Resolved>>,
    ) -> Res<Dynamic> {
        let types = args.iter().map(|arg| Dynamic::type_id(arg)).collect();
        let mut caches = Caches::new();
        // Rhai caches only what its filter has seen before.
        caches.fn_resolution_cache_mut().bloom_filter = full_filter();
        let outcome = call_once(machine, &self.name, args, &mut caches);
        let found = caches.fn_resolution_cache_mut().dict.drain().find_map(|(_, entry)| entry);
        // For these two, Rhai does the printing after the function has given the text.
        if let Some(entry) = found.filter(|_| !matches!(&*self.name, "print" | "debug")) {
            let resolved = Resolved { types, function: entry.func, next: OnceCell::new() };
            // A recursion through this call may have filled the slot meanwhile.
            let _ = slot.set(Box::new(resolved));
        }
        outcome
    }
}

impl Resolved {
    #[inline]
    fn fits(&self, args: &[&mut Dynamic]) -> bool {
        self.types.iter().zip(args).all(|(&wanted, arg)| wanted == Dynamic::type_id(arg))
    }
}

fn full_filter() -> BloomFilterU64<64> {
    thread_local!(static FULL: BloomFilterU64<64> = {
        let mut filter = BloomFilterU64::new();
        for bit in 0..64 * u64::from(u64::BITS) {
            filter.mark(bit);
        }
        filter
    });
    FULL.with(Clone::clone)
}

/// Leaves all to Rhai, including its refusal to change a constant.
pub fn call_once(
    machine: &Machine,
    name: &str,
    args: &mut [&mut Dynamic],
    caches: &mut Caches,
) -> Res<Dynamic> {
    let mut global = machine.native_state.clone();
    let mut scope = Scope::new();
    EvalContext::new(&machine.engine, &mut global, caches, &mut scope, None)
        .call_native_fn_raw(name, true, args)
}

/// Whether a call failed for want of a function, and not inside one.
pub fn is_missing(error: &EvalAltResult, name: &str) -> bool {
    matches!(error, EvalAltResult::ErrorFunctionNotFound(signature, _)
        if signature.strip_prefix(name).is_some_and(|rest| rest.starts_with(" (")))
}

pub fn missing(machine: &Machine, name: &str, args: &[Dynamic]) -> Box<EvalAltResult> {
    let type_name = |arg: &Dynamic| match arg.is_string() {
        true => "&str | ImmutableString | String",
        false => machine.type_name(arg),
    };
    let types: Vec<&str> = args.iter().map(type_name).collect();
    let signature = format!("{name} ({})", types.join(", "));
    EvalAltResult::ErrorFunctionNotFound(signature, Position::NONE).into()
}
