//! `remember` and `recall`.

use serde_json::{Number, Value};

use crate::support::Result;
use crate::values::descend;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Saved state", functions: FUNCTIONS, kinds: &[] };

/// In bytes of text, or items. All that is recalled goes into recordings.
const LARGEST: usize = 1 << 20;

/// `size` counts what has been converted so far.
fn plain(value: &Dynamic, depth: usize, size: &mut usize) -> Result<Value> {
    let depth = descend(depth)?;
    let text = Text::from_value(value).ok();
    *size += 1 + text.as_ref().map_or(0, |text| text.len());
    if *size > LARGEST {
        bail!("the value is too large to remember"; "keep it in a file, with write_yaml");
    }
    Ok(if let Some(text) = text {
        text.as_str().into()
    } else if value.is_unit() {
        Value::Null
    } else if let Ok(truth) = value.as_bool() {
        truth.into()
    } else if let Ok(whole) = value.as_int() {
        whole.into()
    } else if let Some(number) = value.as_float().ok().and_then(Number::from_f64) {
        number.into()
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| plain(item, depth, size)).collect::<Result<_>>()?
    } else if let Ok(entries) = value.as_map_ref() {
        let mut map = serde_json::Map::new();
        for (key, item) in entries.iter() {
            *size += key.len();
            map.insert(key.to_string(), plain(item, depth, size)?);
        }
        map.into()
    } else {
        return Err(expected("finite numbers, text, true or false, arrays or maps", value));
    })
}

natives!(
    /// Keeps a value for later runs, under a name, in the user's data folder. It may be made of
    /// numbers, text, true and false, arrays and maps.
    ///
    /// ```rhai
    /// dry_run(|| {
    ///     remember("my game", #{level: 3});
    ///     assert_eq(recall("my game").level, 3);
    /// });
    /// ```
    fn remember(name: Text, value: &Dynamic) -> Res<()> {
        let host = host::current();
        host.check_may_save("a value")?;
        let value = plain(value, 0, &mut 0)?;
        Ok(host.saved.remember(&*host.files(), &name, value, &|warning| host.warn(warning))?)
    }

    /// The value last given to `remember` under a name, or (). A replay gets what the recorded run
    /// found.
    ///
    /// ```rhai
    /// assert_eq(recall("never played") ?? 1, 1);
    /// ```
    fn recall(name: Text) -> Res<Dynamic> {
        let host = host::current();
        let value = host.saved.recall(&*host.files(), &name, &|warning| host.warn(warning))?;
        rhai::serde::to_dynamic(value)
    }
);
