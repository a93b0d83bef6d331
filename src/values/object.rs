//! Native values as scripts hold them: an `Rc`, so that passing one copies nothing.

use std::any::{Any, TypeId};
use std::rc::Rc;

use rhai::{Array, Dynamic, FuncRegistration, Module};

use super::drawable::Drawable;
use super::stand_in::{self, StandIn};

pub trait Object: 'static {
    /// What `type_of` gives: in snake case, and mostly the function that makes one.
    const NAME: &str;

    /// One short line, for a value inside an array or a map.
    fn summary(&self) -> String;

    /// What `print` and the prompt show: shortened when huge, with users' text made printable.
    fn describe(&self) -> String {
        self.summary()
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        None
    }

    fn queue(&self) -> Option<&dyn Queue> {
        None
    }
}

/// A value whose items wait their turn, which a trace shows as an array.
pub trait Queue {
    fn count(&self) -> usize;

    /// In the order that they would be taken from the front.
    fn waiting(&self) -> Array;
}

/// An [`Object`] of a type known only at run time.
pub trait AnyObject: Any {
    fn name(&self) -> &'static str;
    fn summarised(&self) -> String;
    fn described(&self) -> String;
    fn as_drawable(&self) -> Option<&dyn Drawable>;
    fn as_queue(&self) -> Option<&dyn Queue>;
}

impl<T: Object> AnyObject for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn summarised(&self) -> String {
        self.summary()
    }

    fn described(&self) -> String {
        self.describe()
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        self.drawable()
    }

    fn as_queue(&self) -> Option<&dyn Queue> {
        self.queue()
    }
}

pub struct Kind {
    pub name: &'static str,
    pub id: fn() -> TypeId,
    pub register: fn(&mut Module),
    cast: fn(&Dynamic) -> Option<Rc<dyn AnyObject>>,
    array: fn(&Dynamic) -> Option<Rc<Array>>,
}

impl Kind {
    pub const fn of<T: Object>() -> Self {
        Self {
            name: T::NAME,
            id: TypeId::of::<Rc<T>>,
            register: register::<T>,
            cast: |value| Some(Rc::<T>::clone(&*value.read_lock()?)),
            array: |_| None,
        }
    }

    pub const fn standing_in<T: StandIn>() -> Self {
        Self {
            register: |module| {
                register::<T>(module);
                stand_in::register::<T>(module);
            },
            array: |value| Some(value.read_lock::<Rc<T>>()?.array()),
            ..Self::of::<T>()
        }
    }
}

fn register<T: Object>(module: &mut Module) {
    module.set_custom_type::<Rc<T>>(T::NAME);

    let global = |name| FuncRegistration::new(name).in_global_namespace();
    global("to_string").set_into_module(module, |object: Rc<T>| object.describe());
    global("to_debug").set_into_module(module, |object: Rc<T>| object.summary());
}

fn kind_of(value: &Dynamic) -> Option<&'static Kind> {
    let id = value.is_variant().then(|| value.type_id())?;
    super::native::declared().flat_map(|topic| topic.kinds).find(|kind| (kind.id)() == id)
}

pub fn as_object(value: &Dynamic) -> Option<Rc<dyn AnyObject>> {
    (kind_of(value)?.cast)(value)
}

/// The allocation behind a native value.
pub fn identify(value: &Dynamic) -> Option<Rc<dyn Any>> {
    Some(as_object(value)?)
}

/// A module that has the ways to loop over native values.
pub fn iterators() -> Module {
    let mut module = Module::new();
    for kind in super::native::declared().flat_map(|topic| topic.kinds) {
        (kind.register)(&mut module);
    }
    module
}

/// The array that a value stands in for.
pub fn as_stand_in(value: &Dynamic) -> Option<Rc<Array>> {
    (kind_of(value)?.array)(value)
}

/// A value's type in plain words.
pub fn type_name(value: &Dynamic) -> &'static str {
    as_object(value).map_or_else(|| plain_type_name(value.type_name()), |object| object.name())
}

/// Rhai's name for a type, as the docs say it.
pub fn plain_type_name(name: &str) -> &str {
    match name {
        "i64" => "integer",
        "f64" => "float",
        "Fn" => "function",
        "&str | ImmutableString | String" | "&str" | "ImmutableString" => "string",
        other if other.starts_with("core::ops::range::") => "range",
        other => other,
    }
}
