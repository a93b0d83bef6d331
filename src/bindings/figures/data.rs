//! The shapes in which a chart's data can come.

use indexmap::{IndexMap, IndexSet};

use super::order;
use crate::figure::chart::Series;
use crate::figure::dates::{self, Precision};
use crate::figure::maths;
use crate::support::{Error, Result, stop};
use crate::values::maths::{is_words, name_of};
use crate::values::prelude::*;

const SHAPES: &str = "give [y, ...], [[x, y], ...], #{name: series, ...}, \
    or an array of maps with the options x and y";

#[derive(Default)]
pub struct Data {
    /// A y that is missing is NaN.
    pub series: Vec<Series<Point>>,
    /// The names along x, where they are not numbers. Each point's x is then an index into them.
    pub names: IndexSet<String>,
    /// Where the xs are dates, which have become numbers.
    pub time: Option<Precision>,
    /// The columns that x and y came from.
    pub columns: [Option<String>; 2],
    /// Whether even numbers along x are names.
    is_categorical: bool,
}

impl Data {
    /// `ys` is given when `data` is only the xs.
    pub fn read(
        data: &Dynamic,
        ys: Option<&Dynamic>,
        options: &Options,
        is_categorical: bool,
    ) -> Result<Self> {
        let mut read = Self { is_categorical, ..Self::default() };
        let xs = options.or("x", Dynamic::UNIT)?;
        let shared = (!xs.is_unit()).then_some(&xs);
        match (ys, data.as_map_ref()) {
            (Some(ys), _) => read.add_list(None, Some(data), ys)?,
            (_, Ok(map)) if map.values().all(Dynamic::is_array) => {
                for (name, values) in map.iter() {
                    read.add_list(Some(maths::plain(name).into()), shared, values)
                        .map_err(|error| error.at(name))?;
                }
            }
            (_, Ok(map)) => {
                // A map's keys are text, and in the order of text, even when they are counts of
                // numbers.
                let key = |key: &str| key.parse().map_or_else(|_| key.into(), Dynamic::from_int);
                let mut pairs: Vec<(Dynamic, Dynamic)> =
                    map.iter().map(|(x, y)| (key(x), y.clone())).collect();
                pairs.sort_by_key(|(x, _)| x.as_int().ok());
                read.add(None, pairs.into_iter().map(Ok))?;
            }
            _ if is_records(data) => read.add_records(&List::of(data)?, options)?,
            _ => read.add_list(None, shared, data).map_err(|error| error.hint(SHAPES))?,
        }
        if !is_categorical {
            read.count_dates()?;
        }
        read.order_names()?;
        Ok(read)
    }

    /// Turns the names into days, if they are all dates.
    fn count_dates(&mut self) -> Result<()> {
        // "2010-11" and "2011-12" could be months, but are school years.
        let spans_two_years = |name: &String| {
            let years = name.split_once('-').map(|(a, b)| (a.parse::<u32>(), b.parse::<u32>()));
            matches!(years, Some((Ok(first), Ok(second))) if first % 100 + 1 == second)
        };
        if self.names.iter().all(spans_two_years) {
            return Ok(());
        }
        let read = stop::collect(self.names.iter().map(|name| dates::read(name).transpose()))?;
        let Some(read) = read.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
        let days = read.into_iter().collect::<Result<Vec<_>>>()?;
        self.time = days.iter().map(|&(_, precision)| precision).min();
        self.names.clear();
        self.move_points(|name| days[name].0);
        Ok(())
    }

    fn order_names(&mut self) -> Result<()> {
        if self.series.len() < 2 || self.names.is_empty() {
            return Ok(());
        }
        let own_names = |series: &Series<Point>| {
            let distinct: IndexSet<usize> = series.values.iter().map(|p| p.x as usize).collect();
            Vec::from_iter(distinct)
        };
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        let order = order::merged(&names, &stop::collect(self.series.iter().map(own_names))?)?;
        let mut places = vec![0.0; order.len()];
        for (place, &name) in order.iter().enumerate() {
            places[name] = place as f64;
        }
        self.names =
            stop::collect(order.iter().map(|&name| names[name].into()))?.into_iter().collect();
        self.move_points(|name| places[name]);
        Ok(())
    }

    fn move_points(&mut self, x_of_name: impl Fn(usize) -> f64) {
        for p in self.series.iter_mut().flat_map(|series| &mut series.values) {
            p.x = x_of_name(p.x as usize);
        }
    }

    fn add_list(&mut self, name: Option<String>, xs: Option<&Dynamic>, ys: &Dynamic) -> Result<()> {
        let ys = List::of(ys)?;
        if let Some(xs) = xs.map(List::of).transpose()? {
            if xs.len() != ys.len() {
                bail!("there are {} xs but {} ys", xs.len(), ys.len(); "give one x for each y");
            }
            return self.add(name, xs.iter().cloned().zip(ys.iter().cloned()).map(Ok));
        }
        let pair = |(i, item): (usize, &Dynamic)| match item
            .as_array_ref()
            .as_deref()
            .map(Vec::as_slice)
        {
            Ok([x, y]) => Ok((x.clone(), y.clone())),
            Ok(_) => Err(expected("a number or [x, y]", item)),
            _ if item.is_variant() => Point::from_value(item).map(|p| (p.x.into(), p.y.into())),
            _ => Ok((i.into_value(), item.clone())),
        };
        self.add(name, ys.iter().enumerate().map(pair))
    }

    fn add_records(&mut self, rows: &[Dynamic], options: &Options) -> Result<()> {
        let (Some(x), Some(OneOrMore(ys))) =
            (options.get::<String>("x")?, options.get::<OneOrMore<String>>("y")?)
        else {
            bail!("an array of maps needs its columns named";
                "add options, as in #{{x: \"year\", y: \"count\"}}");
        };
        for (group, rows) in groups(rows, options)? {
            for y in &ys {
                let name = [group.clone(), (ys.len() > 1).then(|| maths::plain(y).into())]
                    .into_iter()
                    .flatten();
                let pairs = rows.iter().map(|row| Ok((field(row, &x)?, field(row, y)?)));
                self.add(name.reduce(|group, y| format!("{group}, {y}")), pairs)
                    .map_err(|error| error.at(y))?;
            }
        }
        self.columns = [Some(x), <[String; 1]>::try_from(ys).ok().map(|[y]| y)];
        Ok(())
    }

    fn add(
        &mut self,
        name: Option<String>,
        pairs: impl Iterator<Item = Result<(Dynamic, Dynamic)>>,
    ) -> Result<()> {
        let mut values = Vec::new();
        for (i, pair) in pairs.enumerate() {
            stop::check()?;
            let mut point = |(x, y): (Dynamic, Dynamic)| {
                self.is_categorical |= values.is_empty() && self.series.is_empty() && is_words(&x);
                if is_missing(&x) {
                    return Ok(None);
                }
                // A name keeps its place along the axis even where its value is missing.
                let x = if self.is_categorical {
                    self.names.insert_full(name_of(&x)).0 as f64
                } else {
                    f64::from_value(&x)?
                };
                Ok(Some(Point::new(
                    x,
                    if is_missing(&y) { f64::NAN } else { f64::from_value(&y)? },
                )))
            };
            let point = pair
                .and_then(&mut point)
                .map_err(|error: Error| error.at(format_args!("item {i}")))?;
            values.extend(point);
        }
        self.series.push(Series { name, values, colour: None });
        Ok(())
    }
}

/// The numbers for a histogram, and the column that they came from.
pub fn samples(data: &Dynamic, options: &Options) -> Result<(Vec<Series<f64>>, Option<String>)> {
    fn numbers(
        name: Option<String>,
        values: impl Iterator<Item = Result<Dynamic>>,
    ) -> Result<Series<f64>> {
        let number =
            |value: Dynamic| (!is_missing(&value)).then(|| f64::from_value(&value)).transpose();
        let placed = |(i, value): (usize, Result<Dynamic>)| {
            stop::check()?;
            value.and_then(number).map_err(|error| error.at(format_args!("item {i}")))
        };
        Ok(Series {
            name,
            colour: None,
            values: values
                .enumerate()
                .map(placed)
                .filter_map(Result::transpose)
                .collect::<Result<_>>()?,
        })
    }
    let listed = |name, values: &Dynamic| numbers(name, List::of(values)?.iter().cloned().map(Ok));
    if let Ok(map) = data.as_map_ref() {
        let named = map.iter().map(|(name, values)| {
            listed(Some(maths::plain(name).into()), values).map_err(|error| error.at(name))
        });
        return Ok((named.collect::<Result<_>>()?, None));
    }
    if !is_records(data) {
        return Ok((vec![listed(None, data)?], None));
    }
    let Some(x) = options.get::<String>("x")? else {
        bail!("an array of maps needs its column named"; "add an option, as in #{{x: \"length\"}}");
    };
    let rows = List::of(data)?;
    let series = groups(&rows, options)?
        .into_iter()
        .map(|(name, rows)| numbers(name, rows.iter().map(|row| field(row, &x))));
    Ok((series.collect::<Result<_>>()?, Some(x)))
}

fn is_records(data: &Dynamic) -> bool {
    data.as_array_ref().is_ok_and(|items| items.first().is_some_and(Dynamic::is_map))
}

/// Nothing, or an empty field of a file.
fn is_missing(value: &Dynamic) -> bool {
    value.is_unit() || value.as_immutable_string_ref().is_ok_and(|text| text.is_empty())
}

/// The rows for each value of the column in the option `by`, or all of them.
fn groups<'a>(
    rows: &'a [Dynamic],
    options: &Options,
) -> Result<IndexMap<Option<String>, Vec<&'a Dynamic>>> {
    let by: Option<String> = options.get("by")?;
    let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
    for row in rows {
        stop::check()?;
        let group = by.as_ref().map(|by| field(row, by)).transpose()?;
        groups.entry(group.as_ref().map(name_of)).or_default().push(row);
    }
    Ok(groups)
}
