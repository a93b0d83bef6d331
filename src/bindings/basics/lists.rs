use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algo::sort::sorted_indices;
use crate::algo::sum::Total;
use crate::support::{Error, Result, memory, stop};
use crate::values::compare::equal;
use crate::values::convert::verdict;
use crate::values::items::{Changed, Items, Selector, collect};
use crate::values::key::{Key, Name};
use crate::values::prelude::*;
use crate::values::writing::formatted;

pub const TOPIC: Topic = Topic { title: "Lists", functions: FUNCTIONS, kinds: &[] };

fn total(items: &[Dynamic], key: &Selector) -> Res<Total> {
    let mut total = Total::default();
    key.each(items, |_, value| {
        match value.as_int() {
            Ok(n) => total.add_integer(n),
            Err(_) => total.add_float(value.as_float().map_err(|_| expected("a number", value))?),
        }
        Ok(())
    })?;
    Ok(total)
}

fn comparable(key: Key, other: Option<&Key>) -> Result<Key> {
    match other {
        Some(other) if other.kind() != key.kind() => {
            bail!(
                "{} cannot be ordered with {}", key.kind(), other.kind();
                "filter the odd items out, or give a key"
            )
        }
        _ => Ok(key),
    }
}

fn extreme(items: &[Dynamic], key: &Selector, wanted: Ordering) -> Res<Dynamic> {
    let mut best: Option<(Key, usize)> = None;
    key.each(items, |i, value| {
        let so_far = best.as_ref().map(|(key, _)| key);
        let key = comparable(Key::of(value)?, so_far)?;
        if so_far.is_none_or(|so_far| key.cmp(so_far) == wanted) {
            best = Some((key, i));
        }
        Ok(())
    })?;
    Ok(items[best.ok_or_else(empty)?.1].clone())
}

fn empty() -> Error {
    Error::new("the list is empty").hint("check list.is_empty first")
}

/// Folds the items with equal keys into one entry of a map.
fn tally<T: Default + IntoValue>(
    items: &[Dynamic],
    key: &Selector,
    add: impl Fn(&mut T, &Dynamic),
) -> Res<Map> {
    let mut groups: FxHashMap<Name, T> = FxHashMap::default();
    groups.reserve(items.len().min(1 << 16));
    key.each(items, |i, value| {
        let name = match value.as_immutable_string_ref() {
            Ok(text) => Name::new(&text),
            Err(_) => match Key::of(value)? {
                Key::Whole(n) => Name::new(&n.to_string().into()),
                _ => Name::new(&formatted(value)?.into()),
            },
        };
        add(groups.entry(name).or_default(), &items[i]);
        Ok(())
    })?;
    // A map sorts what it is built from, which is quick only if that is in order already.
    let (names, mut groups): (Vec<Name>, Vec<T>) = groups.into_iter().unzip();
    let order = sorted_indices(&names, Name::prefix, stop::watch())?.into_iter();
    Ok(order.map(|i| (names[i].map_key(), std::mem::take(&mut groups[i]).into_value())).collect())
}

natives!(
    /// The total of numbers.
    ///
    /// Here and in the other list functions, a range or a string serves as a list, and `key` is a
    /// function of an item or the name of a field.
    ///
    /// ```rhai
    /// assert_eq(sum(1..=100), 5050);
    /// assert_eq(["to", "three"].sum(|word| word.len), 7);
    /// ```
    fn sum(list: Items, key: Selector) -> Res<Dynamic> {
        let total = total(&list, &key)?;
        match total.exact().map(i64::try_from) {
            None => Ok(total.as_float().into()),
            Some(Ok(whole)) => Ok(whole.into()),
            Some(Err(_)) => bail!(
                "the sum is too large for an integer";
                "add floats: list.sum(|n| n.to_float())"
            ),
        }
    }

    /// The average of numbers, or of each item's `key`.
    ///
    /// ```rhai
    /// assert_eq([#{age: 30}, #{age: 35}].mean("age"), 32.5);
    /// ```
    fn mean(list: Items, key: Selector) -> Res<f64> {
        if list.is_empty() {
            return Err(empty().into());
        }
        Ok(total(&list, &key)?.as_float() / list.len() as f64)
    }

    /// The least item, or the first with the least `key`.
    ///
    /// ```rhai
    /// assert_eq(min([3, 1.5, 2]), 1.5);
    /// ```
    fn min(list: Items, key: Selector) -> Res<Dynamic> {
        extreme(&list, &key, Ordering::Less)
    }

    /// The greatest item, or the first with the greatest `key`.
    ///
    /// ```rhai
    /// assert_eq(["fig", "banana", "cherry"].max(|word| word.len), "banana");
    /// ```
    fn max(list: Items, key: Selector) -> Res<Dynamic> {
        extreme(&list, &key, Ordering::Greater)
    }

    /// A sorted copy. Items with equal keys keep their order, and an array as key sorts by each
    /// part in turn.
    ///
    /// ```rhai
    /// assert_eq(sorted([3, 1, 2]), [1, 2, 3]);
    /// assert_eq(["b", "cc", "a"].sorted(|word| [-word.len, word]), ["cc", "a", "b"]);
    /// ```
    fn sorted(list: Items, key: Selector) -> Res<Array> {
        memory::reserve("sorting", list.len(), 2 * size_of::<Key>())?;
        let mut keys = Vec::with_capacity(list.len());
        key.each(&list, |_, value| {
            keys.push(comparable(Key::of(value)?, keys.first())?);
            Ok(())
        })?;
        Ok(collect(
            list.len(),
            sorted_indices(&keys, Key::prefix, stop::watch())?.into_iter().map(|i| list[i].clone()),
        )?)
    }

    /// A copy in the opposite order.
    ///
    /// ```rhai
    /// assert_eq(reversed("stop").join(), "pots");
    /// ```
    fn reversed(list: Items) -> Res<Array> {
        Ok(collect(list.len(), list.iter().rev().cloned())?)
    }

    /// The items without repeats, in order of first appearance. With `key`, the first item for each
    /// key.
    ///
    /// ```rhai
    /// assert_eq(unique([2, 1, 2.0, 3, 1]), [2, 1, 3]);
    /// ```
    fn unique(list: Items, key: Selector) -> Res<Array> {
        let (mut seen, mut kept) = (FxHashSet::default(), Array::new());
        key.each(&list, |i, value| {
            if seen.insert(Key::of(value)?) {
                kept.push(list[i].clone());
            }
            Ok(())
        })?;
        stop::check()?;
        Ok(kept)
    }

    /// How many items equal a value, or pass a test.
    ///
    /// ```rhai
    /// assert_eq("banana".count('a'), 3);
    /// assert_eq(count(1..10, |n| n % 3 == 0), 3);
    /// ```
    fn count(context: Context, list: &Dynamic, value_or_test: &Dynamic) -> Res<usize> {
        if let (Ok(text), Ok(part)) = (Text::from_value(list), Text::from_value(value_or_test)) {
            let found = text.matches(part.as_str()).take_while(|_| !stop::is_requested()).count();
            stop::check()?;
            return Ok(found);
        }
        let (list, mut found) = (Items::of(context, list)?, 0);
        if let Ok(function) = FromValue::from_value(value_or_test) {
            Selector::Function(Callback::new(context, function)).each(&list, |_, answer| {
                found += usize::from(verdict(answer)?);
                Ok(())
            })?;
            return Ok(found);
        }
        for item in list.iter() {
            stop::check()?;
            found += usize::from(equal(context, item, value_or_test)?);
        }
        Ok(found)
    }

    /// A map from each distinct item, or `key`, to how often it occurs. A map's keys are strings.
    ///
    /// ```rhai
    /// assert_eq(counts("abba"), #{a: 2, b: 2});
    /// ```
    fn counts(list: Items, key: Selector) -> Res<Map> {
        tally(&list, &key, |count: &mut usize, _| *count += 1)
    }

    /// A map from each `key` to the array of the items that have it.
    ///
    /// ```rhai
    /// let by_length = ["an", "the", "of"].group_by(|word| word.len);
    /// assert_eq(by_length, #{"2": ["an", "of"], "3": ["the"]});
    /// ```
    fn group_by(list: Items, key: Selector) -> Res<Map> {
        tally(&list, &key, |group: &mut Array, item| group.push(item.clone()))
    }

    /// A map's entries, as an array of `[key, value]`.
    ///
    /// ```rhai
    /// assert_eq(counts("banana").entries().max(|entry| entry[1]), ["a", 3]);
    /// ```
    fn entries(map: &Dynamic) -> Res<Array> {
        let map = map.as_map_ref().map_err(|_| expected("a map", map))?;
        Ok(collect(
            map.len(),
            map.iter().map(|(key, value)| vec![key.as_str().into(), value.clone()].into_value()),
        )?)
    }

    /// Each item as `[index, item]`. A loop needs only `for (item, index) in list`.
    ///
    /// ```rhai
    /// assert_eq(enumerate(["a", "b"]), [[0, "a"], [1, "b"]]);
    /// ```
    fn enumerate(list: Items) -> Res<Array> {
        let pairs = list
            .iter()
            .enumerate()
            .map(|(i, item)| vec![i.into_value(), item.clone()].into_value());
        Ok(collect(list.len(), pairs)?)
    }

    /// Pairs up two lists, as far as the shorter goes.
    ///
    /// ```rhai
    /// assert_eq(zip(["a", "b"], 1..9), [["a", 1], ["b", 2]]);
    /// ```
    fn zip(first: Items, second: Items) -> Res<Array> {
        let pairs =
            first.iter().zip(second.iter()).map(|(a, b)| vec![a.clone(), b.clone()].into_value());
        Ok(collect(first.len().min(second.len()), pairs)?)
    }

    /// The numbers of a range, or the letters of a string, as an array.
    ///
    /// ```rhai
    /// assert_eq((1..4).to_array().map(|n| n * n), [1, 4, 9]);
    /// assert_eq(range(10, 0, -4).to_array(), [10, 6, 2]);
    /// ```
    fn to_array(list: Items) -> Res<Array> {
        Ok(list.into_array()?)
    }

    /// Exchanges two items of an array, in place.
    ///
    /// ```rhai
    /// let row = [1, 2, 3];
    /// row.swap(0, -1);
    /// assert_eq(row, [3, 2, 1]);
    /// ```
    fn swap(list: Changed, i: i64, j: i64) -> Res<()> {
        let Changed(mut list) = list;
        let (i, j) = (position(i, list.len(), "item")?, position(j, list.len(), "item")?);
        list.swap(i, j);
        Ok(())
    }

    /// A string or an array, `times` over.
    ///
    /// ```rhai
    /// assert_eq("ab".repeat(2), "abab");
    /// assert_eq([0].repeat(3), [0, 0, 0]);
    /// ```
    fn repeat(text_or_array: &Dynamic, times: usize) -> Res<Dynamic> {
        if let Ok(text) = Text::from_value(text_or_array) {
            memory::reserve("the string", times, text.len())?;
            return Ok(text.repeat(times).into());
        }
        let list = List::of(text_or_array)
            .map_err(|error| error.hint("put a single value in brackets: [0].repeat(9)"))?;
        Ok(collect(list.len().saturating_mul(times), list.iter().cloned().cycle())?.into())
    }
);
