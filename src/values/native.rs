//! How a Rust function becomes a script function. Its doc comment is its help, and its parameter
//! types convert its arguments.

use std::any::TypeId;
use std::sync::OnceLock;

use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc, Shared};

use super::object::Kind;
use super::params::{Passing, Slot};
use super::{assignment, stand_in};
pub use crate::support::Res;

/// One heading of the reference, with its functions and the types that they bring.
pub struct Topic {
    pub title: &'static str,
    pub functions: &'static [Native],
    pub kinds: &'static [Kind],
}

pub struct Native {
    /// A function's name, `.name` for a property, `[]` for indexing, or an operator. `==` brings
    /// `!=` along.
    pub name: &'static str,
    pub doc: &'static str,
    pub params: &'static [(&'static str, Slot)],
    pub call: fn(&NativeCallContext, &mut [&mut Dynamic]) -> Res<Dynamic>,
}

impl Native {
    /// The parameters that a script passes.
    pub fn visible_params(&self) -> impl Iterator<Item = &(&'static str, Slot)> {
        self.params.iter().filter(|(_, slot)| slot.passing != Passing::Implicit)
    }

    pub fn signature(&self) -> String {
        let written = |(name, slot): &(&str, Slot)| {
            format!(
                "{}{}",
                name.trim_matches('_'),
                if slot.passing == Passing::Optional { "?" } else { "" }
            )
        };
        let params: Vec<String> = self.visible_params().map(written).collect();
        match (self.name, &params[..]) {
            (name, [owner]) if name.starts_with('.') => format!("{owner}{name}"),
            ("[]", [owner, index]) => format!("{owner}[{index}]"),
            (name, [a, b]) if !name.starts_with(char::is_alphabetic) => format!("{a} {name} {b}"),
            (name, _) => format!("{name}({})", params.join(", ")),
        }
    }

    /// The argument types of each way to call this. Only the first is matched by Rhai: the rest
    /// are converted here, where an integer can become a float and an error can name the cure.
    pub fn overloads(&self) -> impl Iterator<Item = Vec<TypeId>> {
        let slots: Vec<Slot> = self.visible_params().map(|(_, slot)| *slot).collect();
        let required = slots.iter().filter(|slot| slot.passing != Passing::Optional).count();
        (required..=slots.len()).map(move |count| {
            let type_of = |i: usize| {
                if i == 0 || matches!(self.name, "[]" | "+") {
                    (slots[i].receiver)()
                } else {
                    TypeId::of::<Dynamic>()
                }
            };
            (0..count).map(type_of).collect()
        })
    }

    fn register(&'static self, module: &mut Module) {
        let name = match (self.name, self.name.strip_prefix('.')) {
            (_, Some(property)) => format!("get${property}"),
            ("[]", _) => "index$get$".into(),
            (name, _) => name.into(),
        };
        let is_pure = self.params.iter().all(|(_, slot)| slot.passing != Passing::Changed);
        for types in self.overloads() {
            if name == "==" {
                let differs = |context: &NativeCallContext, args: &mut [&mut Dynamic]| {
                    (self.call)(context, args).map(|equal| (equal.as_bool() == Ok(false)).into())
                };
                register_raw(module, "!=", &types, is_pure, differs);
            }
            register_raw(module, &name, &types, is_pure, self.call);
        }
    }
}

pub fn register_raw(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    is_pure: bool,
    call: impl Fn(&NativeCallContext, &mut [&mut Dynamic]) -> Res<Dynamic> + 'static,
) {
    let func = Shared::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        call(&context.ok_or("a native function lost its context")?, args)
    });
    let function = RhaiFunc::Method { func, has_context: true, is_pure, is_volatile: true };
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(module, types, function);
}

/// Every engine gets the same topics, so one list serves them all.
static DECLARED: OnceLock<Vec<&'static Topic>> = OnceLock::new();

/// The topics that [`register`] was given.
pub fn declared() -> impl Iterator<Item = &'static Topic> {
    DECLARED.get().into_iter().flatten().copied()
}

pub fn register(engine: &mut Engine, topics: impl Iterator<Item = &'static Topic>) {
    let mut module = Module::new();
    for topic in DECLARED.get_or_init(|| topics.collect()) {
        for kind in topic.kinds {
            (kind.register)(&mut module);
        }
        for function in topic.functions {
            function.register(&mut module);
        }
    }
    stand_in::register_ranges(engine, &mut module);
    assignment::refuse_changes(engine, &mut module);
    engine.register_global_module(module.into());
}

/// Declares script functions, and the constant `FUNCTIONS` that lists them.
///
/// `#[script = "name"]` after the doc comment gives a name other than the Rust one.
macro_rules! natives {
    (@param mut $name:ident) => { stringify!($name) };
    (@param $name:ident) => { stringify!($name) };
    (@name $function:ident) => { stringify!($function) };
    (@name $function:ident $name:literal) => { $name };
    ($(
        $(#[doc = $doc:literal])*
        $(#[script = $name:literal])?
        fn $function:ident($($($param:ident)+: $type:ty),* $(,)?) -> $result:ty $body:block
    )*) => {
        $($(#[doc = $doc])* fn $function($($($param)+: $type),*) -> $result $body)*

        const FUNCTIONS: &[$crate::values::native::Native] = &[$($crate::values::native::Native {
            name: natives!(@name $function $($name)?),
            doc: concat!($($doc, "\n"),*),
            params: &[$(
                (natives!(@param $($param)+), <$type as $crate::values::params::Param>::SLOT)
            ),*],
            call: |_context, _args| {
                let name = natives!(@name $function $($name)?);
                let mut _args = $crate::values::params::Arguments::new(name, _context, _args);
                let result = $function($(_args.take(natives!(@param $($param)+))?),*)?;
                Ok($crate::values::convert::IntoValue::into_value(result))
            },
        }),*];
    };
}

pub(crate) use natives;
