//! The shapes in which a chart's data can come.

use indexmap::{IndexMap, IndexSet};

use crate::figure::chart::Series;
use crate::support::{Error, Result, stop};
use crate::values::picture::written;
use crate::values::prelude::*;

const SHAPES: &str = "give [y, ...], [[x, y], ...], #{name: series, ...}, \
    or an array of maps with the options x and y";

#[derive(Default)]
pub struct Data {
    pub series: Vec<Series<Point>>,
    /// The names along x, where they are not numbers. Each point's x is then an index into them.
    pub names: IndexSet<String>,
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
                    read.add_list(Some(name.to_string()), shared, values)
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
        Ok(read)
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
                let name = [group.clone(), (ys.len() > 1).then(|| y.clone())].into_iter().flatten();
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
                self.is_categorical |=
                    values.is_empty() && self.series.is_empty() && (x.is_string() || x.is_char());
                if is_missing(&x) {
                    return Ok(None);
                }
                // A name keeps its place along the axis even where its value is missing.
                let x = if self.is_categorical {
                    self.names.insert_full(written(&x)).0 as f64
                } else {
                    f64::from_value(&x)?
                };
                (!is_missing(&y)).then(|| Ok(Point::new(x, f64::from_value(&y)?))).transpose()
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
            listed(Some(name.to_string()), values).map_err(|error| error.at(name))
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
        groups.entry(group.as_ref().map(written)).or_default().push(row);
    }
    Ok(groups)
}
