//! The functions that write out an array or a map. Strings are shared, so a small array can hold
//! more text than memory does, and Rhai's own would write it all.

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::{changing, reading};
use crate::support::stop::{self, Reason};
use crate::values::native::Res;
use crate::values::params::Context;
use crate::values::writing::{Notation, Writer};

pub fn install(engine: &mut Engine) {
    install_for::<Array>(engine, |writer, items| writer.array(items));
    install_for::<Map>(engine, |writer, entries| writer.map(entries));
    for name in ["debug", "to_debug"] {
        reading(name).register_into_engine(engine, quoted);
    }
    reading("to_json").register_into_engine(engine, to_json);
}

fn install_for<T: Clone + 'static>(engine: &mut Engine, write: fn(&mut Writer, &T) -> Res<()>) {
    let written = move |context: Context, value: &T| -> Res<String> {
        let mut writer = Writer::new(context, Notation::Rhai);
        write(&mut writer, value)?;
        Ok(writer.finish())
    };
    for name in ["print", "debug", "to_debug"] {
        let to_text = move |context: NativeCallContext, value: &mut T| written(&context, value);
        reading(name).register_into_engine(engine, to_text);
    }
    // If this failed inside `${…}`, Rhai would write the whole value itself. So it gives a
    // placeholder, and the script stops at its next step.
    let to_string = move |context: NativeCallContext, value: &mut T| {
        written(&context, value).unwrap_or_else(|_| {
            stop::watch().request_stop(Reason::TooDeep);
            "<stopped while writing this text>".into()
        })
    };
    reading("to_string").register_into_engine(engine, to_string);

    let before = move |context: NativeCallContext, value: &mut T, text: &str| -> Res<String> {
        Ok(written(&context, value)? + text)
    };
    let after = move |context: NativeCallContext, text: &str, value: T| -> Res<Dynamic> {
        Ok([text, &written(&context, &value)?].concat().into())
    };
    reading("+").register_into_engine(engine, before);
    reading("+").register_into_engine(engine, after);
    for name in ["+=", "append"] {
        let append = move |context: NativeCallContext, text: &mut ImmutableString, value: T| {
            *text += written(&context, &value)?;
            Res::Ok(())
        };
        changing(name).register_into_engine(engine, append);
    }
}

fn quoted(context: NativeCallContext, text: &str) -> Res<String> {
    let mut writer = Writer::new(&context, Notation::Rhai);
    writer.quoted(text)?;
    Ok(writer.finish())
}

fn to_json(context: NativeCallContext, entries: &mut Map) -> Res<String> {
    let mut writer = Writer::new(&context, Notation::Json);
    writer.map(entries)?;
    Ok(writer.finish())
}
