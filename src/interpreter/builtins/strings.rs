//! The string functions that are slow or wasteful on a long text, made stoppable.

use rhai::{Array, Dynamic, Engine};

use super::{changing, reading};
use crate::support::{memory, stop};
use crate::values::convert::Text;
use crate::values::native::Res;
use crate::values::pieces::pieces;

pub fn install(engine: &mut Engine) {
    install_splitting(engine);
    install_replacing(engine);
    type Change = fn(&str) -> String;
    for (case, change) in [("upper", str::to_uppercase as Change), ("lower", str::to_lowercase)] {
        reading(&format!("to_{case}"))
            .register_into_engine(engine, move |text: &str| change_case(text, change));
        changing(&format!("make_{case}")).register_into_engine(engine, move |text: &mut Text| {
            *text = change_case(text, change)?.into();
            Res::Ok(())
        });
    }
}

fn change_case(text: &str, change: fn(&str) -> String) -> Res<String> {
    let mut pieces = pieces(text);
    let mut changed = pieces.next().map(change).unwrap_or_default();
    for piece in pieces {
        stop::check()?;
        changed.push_str(&change(piece));
    }
    Ok(changed)
}

fn install_splitting(engine: &mut Engine) {
    reading("to_chars").register_into_engine(engine, |text: &str| -> Res<Array> {
        Ok(stop::collect(text.chars().map(Dynamic::from))?)
    });
    reading("split")
        .register_into_engine(engine, |text: &str| parts(text, text.split_whitespace()));
    macro_rules! split_at {
        ($($separator:ty),*) => {$(
            let split = |text: &str, at: $separator, most: i64| {
                parts(text, text.splitn(part_limit(most), at))
            };
            let split_rev = |text: &str, at: $separator, most: i64| {
                parts(text, text.rsplitn(part_limit(most), at))
            };
            reading("split").register_into_engine(engine, split);
            reading("split_rev").register_into_engine(engine, split_rev);
            let split = |text: &str, at: $separator| parts(text, text.split(at));
            let split_rev = |text: &str, at: $separator| parts(text, text.rsplit(at));
            reading("split").register_into_engine(engine, split);
            reading("split_rev").register_into_engine(engine, split_rev);
        )*};
    }
    split_at!(&str, char);
}

fn part_limit(most: i64) -> usize {
    usize::try_from(most.max(1)).unwrap_or(usize::MAX)
}

/// In Rhai an empty text is one empty part, however it is split.
fn parts<'a>(text: &str, parts: impl Iterator<Item = &'a str>) -> Res<Array> {
    if text.is_empty() {
        return Ok(vec![text.into()]);
    }
    Ok(stop::collect(parts.map(Into::into))?)
}

fn install_replacing(engine: &mut Engine) {
    changing("replace").register_into_engine(engine, replace);
    changing("replace").register_into_engine(engine, |text: &mut Text, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    changing("replace").register_into_engine(engine, |text: &mut Text, old: &str, new: char| {
        replace(text, old, &new.to_string())
    });
    changing("replace").register_into_engine(engine, |text: &mut Text, old: char, new: char| {
        replace(text, &old.to_string(), &new.to_string())
    });
    reading("-").register_into_engine(engine, |text: Text, old: &str| without(text, old));
    reading("-")
        .register_into_engine(engine, |text: Text, old: char| without(text, &old.to_string()));
    changing("-=")
        .register_into_engine(engine, |text: &mut Text, old: &str| replace(text, old, ""));
    changing("-=").register_into_engine(engine, |text: &mut Text, old: char| {
        replace(text, &old.to_string(), "")
    });
    changing("remove")
        .register_into_engine(engine, |text: &mut Text, old: &str| replace(text, old, ""));
    changing("remove").register_into_engine(engine, |text: &mut Text, old: char| {
        replace(text, &old.to_string(), "")
    });
}

fn without(mut text: Text, old: &str) -> Res<Text> {
    replace(&mut text, old, "").map(|()| text)
}

fn replace(text: &mut Text, old: &str, new: &str) -> Res<()> {
    if text.is_empty() {
        return Ok(());
    }
    if new.len() > old.len() {
        let count = text.matches(old).take_while(|_| !stop::is_requested()).count();
        stop::check()?;
        memory::reserve("the replaced string", count, new.len() - old.len())?;
    }
    let mut replaced = String::with_capacity(text.len());
    let mut copied = 0;
    for (start, _) in text.match_indices(old) {
        stop::check()?;
        replaced.push_str(&text[copied..start]);
        replaced.push_str(new);
        copied = start + old.len();
    }
    replaced.push_str(&text[copied..]);
    *text = replaced.into();
    Ok(())
}
