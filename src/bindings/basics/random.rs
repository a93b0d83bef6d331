use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::support::text::counted;
use crate::support::{memory, stop};
use crate::values::items::{Changed, Items, as_range, collect};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Random numbers", functions: FUNCTIONS, kinds: &[] };

fn whole_between(low: i64, high: i64) -> Res<Dynamic> {
    if low > high {
        bail!(
            "there is no number in that range to choose";
            "put the lower end first, as in random(1, 6)"
        );
    }
    Ok(host::current().random.with(|generator| generator.random_range(low..=high)).into())
}

fn between(low: &Dynamic, high: &Dynamic) -> Res<Dynamic> {
    if let (Ok(low), Ok(high)) = (low.as_int(), high.as_int()) {
        return whole_between(low, high);
    }
    let (low, high) = (f64::from_value(low)?, f64::from_value(high)?);
    if low > high {
        bail!("{low} is above {high}"; "put the lower end first, as in random(0.5, 2.5)");
    }
    let share: f64 = host::current().random.with(|generator| generator.random());
    Ok((low * (1.0 - share) + high * share).clamp(low, high).into())
}

/// The first `count` places of a shuffle of `0..total`, without building the rest.
fn distinct_indices(total: usize, count: usize) -> Res<impl Iterator<Item = usize>> {
    if count > total {
        bail!(
            "cannot take {count} from {}", counted(total, "item");
            "ask for at most {total}: none is taken twice"
        );
    }
    memory::reserve("the sample", count, 48)?;
    let mut moved = FxHashMap::default();
    Ok((0..count).map(move |i| {
        let j = host::current().random.with(|generator| generator.random_range(i..total));
        let displaced = moved.remove(&i).unwrap_or(i);
        if i == j { displaced } else { moved.insert(j, displaced).unwrap_or(j) }
    }))
}

natives!(
    /// Makes the random numbers that follow the same on every run and every machine.
    ///
    /// ```rhai
    /// seed(7);
    /// let first = random();
    /// seed(7);
    /// assert_eq(random(), first);
    /// ```
    fn seed(number: i64) -> Res<()> {
        host::current().random.seed(number);
        Ok(())
    }

    /// A random number.
    ///
    /// `random()` is a float from 0 up to 1, and `random(n)` an integer from 0 up to, but without,
    /// `n`. `random(low, high)` includes both ends, and is a float if either end is. A range gives
    /// one of its integers.
    ///
    /// ```rhai
    /// assert(random() < 1);
    /// assert(random(1, 6) in 1..=6);
    /// assert_eq(random(3..4), 3);
    /// ```
    fn random(low: Option<&Dynamic>, high: Option<&Dynamic>) -> Res<Dynamic> {
        match (low, high) {
            (Some(low), Some(high)) => between(low, high),
            (Some(limit), None) => match (as_range(limit), limit.as_int()) {
                (Some(range), _) => whole_between(*range.start(), *range.end()),
                (_, Ok(limit)) => whole_between(0, limit.saturating_sub(1)),
                _ if limit.is_float() => between(&0.0.into(), limit),
                _ => Err(expected("a number or a range", limit)
                    .hint("sample(list) picks an item")
                    .into()),
            },
            _ => Ok(host::current().random.with(|generator| generator.random::<f64>()).into()),
        }
    }

    /// Puts an array in random order, in place, and gives it back too.
    ///
    /// To keep the original, use `sample(list, list.len)`.
    ///
    /// ```rhai
    /// let cards = [1, 2, 3, 4];
    /// cards.shuffle();
    /// assert_eq(sorted(cards), [1, 2, 3, 4]);
    /// ```
    fn shuffle(list: Changed) -> Res<Array> {
        let Changed(mut list) = list;
        for i in 1..list.len() {
            stop::check()?;
            list.swap(i, host::current().random.with(|generator| generator.random_range(0..=i)));
        }
        Ok(collect(list.len(), list.iter().cloned())?)
    }

    /// An array of `count` items picked at random, none twice. Without `count`, one item.
    ///
    /// ```rhai
    /// assert_eq(sample(1..=49, 6).unique().len, 6);
    /// assert(["heads", "tails"].sample() in ["heads", "tails"]);
    /// ```
    fn sample(context: Context, list: &Dynamic, count: Option<usize>) -> Res<Dynamic> {
        // A range may be far too long to write out.
        let range = as_range(list);
        let items = if range.is_some() {
            Items::Collected(Array::new())
        } else {
            Items::of(context, list)?
        };
        let total = range.as_ref().map_or(items.len(), |range| range.size_hint().0);
        let item = |i: usize| {
            range.as_ref().map_or_else(
                || items[i].clone(),
                |range| range.start().wrapping_add(i as i64).into(),
            )
        };
        let mut picked = distinct_indices(total, count.unwrap_or(1))?.map(item);
        Ok(match count {
            Some(count) => collect(count, picked)?.into(),
            None => picked.next().unwrap_or_default(),
        })
    }
);
