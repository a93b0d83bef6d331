//! The functions that allocate by a number, held to the memory limit.

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString};

use super::{changing, reading};
use crate::support::{memory, stop};
use crate::values::items::collect;
use crate::values::native::Res;

pub fn install(engine: &mut Engine) {
    changing("pad").register_into_engine(engine, pad_array);
    changing("pad").register_into_engine(engine, pad_blob);
    changing("pad").register_into_engine(engine, pad_text);
    changing("pad").register_into_engine(engine, pad_with_letter);
    reading("blob").register_into_engine(engine, |length: i64| blob(length, 0));
    reading("blob").register_into_engine(engine, blob);
    reading("to_array").register_into_engine(engine, |bytes: &mut Blob| -> Res<Array> {
        Ok(collect(bytes.len(), bytes.iter().map(|&byte| i64::from(byte).into()))?)
    });
}

fn shortfall(wanted: i64, have: usize) -> usize {
    usize::try_from(wanted.max(0)).unwrap_or(usize::MAX).saturating_sub(have)
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Res<()> {
    let missing = shortfall(length, array.len());
    memory::reserve("the padded array", missing, size_of::<Dynamic>())?;
    array.reserve(missing);
    for _ in 0..missing {
        stop::check()?;
        array.push(item.clone());
    }
    Ok(())
}

fn pad_blob(bytes: &mut Blob, length: i64, byte: i64) -> Res<()> {
    let missing = shortfall(length, bytes.len());
    memory::reserve("the blob", missing, 1)?;
    bytes.resize(bytes.len() + missing, byte as u8);
    Ok(())
}

fn blob(length: i64, byte: i64) -> Res<Blob> {
    let mut bytes = Blob::new();
    pad_blob(&mut bytes, length, byte)?;
    Ok(bytes)
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Res<()> {
    let missing = shortfall(length, text.chars().count());
    memory::reserve(
        "the padded string",
        missing,
        with.len().div_ceil(with.chars().count().max(1)),
    )?;
    let padded = text.make_mut();
    for letter in with.chars().cycle().take(missing) {
        stop::check()?;
        padded.push(letter);
    }
    Ok(())
}

fn pad_with_letter(text: &mut ImmutableString, length: i64, letter: char) -> Res<()> {
    pad_text(text, length, &letter.to_string())
}
