use super::data::{Data, samples};
use crate::figure::chart::{self, MOST_BINS, Series};
use crate::figure::{Axes, Axis, Colour, Figure, maths};
use crate::support::text::{counted, shorten};
use crate::support::{Error, Result, choice, stop};
use crate::values::look::Look;
use crate::values::maths::Words;
use crate::values::object::as_object;
use crate::values::picture::named_table;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Charts", functions: FUNCTIONS, kinds: &[] };

const LONGEST_QUOTED: usize = 30;

fn axes(options: &Options, [x, y]: [Option<String>; 2]) -> Result<Axes> {
    let axis = |label, log, column: Option<String>| -> Result<Axis> {
        let column = column.map(|name| maths::plain(&name).into());
        let name = Words::option(options, label)?.or(column).filter(|name| !name.is_empty());
        Ok(Axis { name, log: options.or(log, false)?, ..Axis::default() })
    };
    Ok(Axes { x: axis("x_label", "log_x", x)?, y: axis("y_label", "log_y", y)? })
}

/// An option that gives something to each of some names: in an array, or in a map to a few.
fn one_each<T: FromValue>(
    options: &Options,
    option: &'static str,
    (names, noun): (&[&str], &str),
) -> Result<Vec<Option<T>>> {
    let mut each: Vec<Option<T>> = names.iter().map(|_| None).collect();
    let Some(given) = options.get::<Dynamic>(option)? else { return Ok(each) };
    let at_option = |error: Error| error.at(format_args!("option `{option}`"));
    if let Ok(map) = given.as_map_ref() {
        for (name, value) in map.iter() {
            let unknown = || at_option(choice::unknown("name", name, names.iter().copied()));
            let place = names.iter().position(|own| own == name).ok_or_else(unknown)?;
            each[place] = Some(T::from_value(value).map_err(at_option)?);
        }
        return Ok(each);
    }
    let OneOrMore(listed) = OneOrMore::<T>::from_value(&given).map_err(at_option)?;
    if listed.len() != names.len() {
        let given = counted(listed.len(), option.trim_end_matches('s'));
        bail!("there are {given} for {} {noun}", names.len(); "give one for each");
    }
    Ok(listed.into_iter().map(Some).collect())
}

/// Applies the options `names` and, unless it is meant for the bars, `colour`.
fn restyle<T>(series: &mut [Series<T>], options: &Options, colours_bars: bool) -> Result<()> {
    let own: Vec<&str> = series.iter().map(|series| series.name.as_deref().unwrap_or("")).collect();
    let names = one_each::<Words>(options, "names", (&own, "series"))?;
    let colours = match colours_bars {
        true => vec![None; series.len()],
        false => one_each(options, "colour", (&own, "series"))?,
    };
    for ((series, name), colour) in series.iter_mut().zip(names).zip(colours) {
        series.name = name.map(|name| name.0).or(series.name.take());
        series.colour = colour;
    }
    Ok(())
}

fn axes_of(data: &mut Data, options: &Options) -> Result<Axes> {
    let mut axes = axes(options, std::mem::take(&mut data.columns))?;
    if axes.x.log && (!data.names.is_empty() || data.time.is_some()) {
        let kind = if data.time.is_some() { "dates" } else { "names" };
        bail!("{kind} cannot go on a log axis"; "for the values, use log_y");
    }
    axes.x.categories = (0..).map(f64::from).zip(data.names.drain(..)).collect();
    axes.x.time = data.time;
    Ok(axes)
}

fn plot(
    data: &Dynamic,
    (ys, options): (Option<&Dynamic>, Options),
    draw: impl FnOnce(Vec<Series<Point>>, Axes) -> Result<Figure>,
) -> Res<Figure> {
    let look = Look::read(&options)?;
    let mut data = Data::read(data, ys, &options, false)?;
    restyle(&mut data.series, &options, false)?;
    let axes = axes_of(&mut data, &options)?;
    options.finish()?;
    look.dress(draw(data.series, axes)?)
}

/// Along names and dates, a line runs from left to right whatever the order of its rows.
fn lines(mut series: Vec<Series<Point>>, axes: Axes) -> Result<Figure> {
    let mut repeated = None;
    for Series { values, .. } in &mut series {
        if axes.x.time.is_none() && axes.x.categories.is_empty() {
            break;
        }
        stop::check()?;
        let mut sorted = values.clone();
        sorted.sort_by(|a, b| a.x.total_cmp(&b.x));
        let twice = sorted.array_windows().find(|[a, b]| a.x == b.x);
        match twice.and_then(|[p, _]| axes.x.categories.get(p.x as usize)) {
            Some((_, name)) => repeated = Some(shorten(&maths::readable(name), LONGEST_QUOTED)),
            None => *values = sorted,
        }
    }
    let mut figure = chart::lines(series, axes)?;
    figure.notes.extend(repeated.map(|name| {
        format!("one line comes to `{name}` twice; split its rows with `by`, or rename them")
    }));
    Ok(figure)
}

fn without_gaps(mut series: Vec<Series<Point>>) -> Vec<Series<Point>> {
    for series in &mut series {
        series.values.retain(|p| !chart::is_missing(p));
    }
    series
}

natives!(
    /// A chart of lines.
    ///
    /// The data is `[y, ...]`, `[[x, y], ...]`, two arrays of xs and ys, or a map from names to
    /// several such series. The option `x` gives the xs of series that lack them. For an array of
    /// maps, `x` names a column, `y` one or several, and `by` a column whose values split the rows
    /// into series. A missing value, `()`, leaves a gap. Dates such as "2024-03-01" make a time
    /// axis.
    ///
    /// Also: `colour` and `names` (for the legend), each an array with one for each series or a map
    /// from some of them; `x_label`, `y_label`, `log_x`, `log_y`; and the options of `draw`.
    ///
    /// ```rhai
    /// let powers = #{linear: [1, 2, 3], cubic: [1, 8, 27]};
    /// let chart = line_chart(powers, #{x: [1, 2, 3], log_y: true});
    /// assert(chart.texts.some(|t| t.text == "cubic"));
    /// ```
    fn line_chart(data: &Dynamic, ys: Option<&Dynamic>, options: Option<Map>) -> Res<Figure> {
        plot(data, Options::after(ys, options)?, lines)
    }

    /// A chart of points. It takes the data and options of `line_chart`.
    ///
    /// ```rhai
    /// let rows = [#{age: 3, height: 95}, #{age: 9, height: 133}];
    /// assert(scatter(rows, #{x: "age", y: "height"}).texts.some(|t| t.text == "height"));
    /// ```
    fn scatter(data: &Dynamic, ys: Option<&Dynamic>, options: Option<Map>) -> Res<Figure> {
        plot(data, Options::after(ys, options)?, |series, axes| {
            chart::scatter(without_gaps(series), axes)
        })
    }

    /// A chart of bars. It takes the data and options of `line_chart`, or a map from names to
    /// numbers. A map is in alphabetical order; for your own, give `[[name, number], ...]`.
    ///
    /// Bars lie on their sides when their names need the room; `horizontal` decides it. With one
    /// series, `colour` may give each bar its own, or some of them: `#{dogs: "red"}`.
    ///
    /// ```rhai
    /// assert(bar_chart(#{cats: 3, dogs: 5}).texts.some(|t| t.text == "dogs"));
    /// ```
    fn bar_chart(data: &Dynamic, ys: Option<&Dynamic>, options: Option<Map>) -> Res<Figure> {
        let (ys, options) = Options::after(ys, options)?;
        let (look, horizontal) = (Look::read(&options)?, options.get("horizontal")?);
        let mut data = Data::read(data, ys, &options, true)?;
        let colours_bars = match (&data.series[..], options.get::<Dynamic>("colour")?) {
            ([only], Some(colour)) => match colour.as_map_ref() {
                Ok(map) => only.name.as_ref().is_none_or(|name| !map.contains_key(name.as_str())),
                Err(_) => List::find(&colour).is_some_and(|colours| colours.len() > 1),
            },
            _ => false,
        };
        restyle(&mut data.series, &options, colours_bars)?;
        let names: Vec<&str> = data.names.iter().map(String::as_str).collect();
        let colours: Vec<Option<Colour>> =
            if colours_bars { one_each(&options, "colour", (&names, "bars"))? } else { Vec::new() };
        let axes = axes_of(&mut data, &options)?;
        options.finish()?;
        look.dress(chart::coloured_bars(without_gaps(data.series), axes, horizontal, &colours)?)
    }

    /// A chart of how often numbers fall in each range.
    ///
    /// The data is an array of numbers, a map of such arrays, or an array of maps with the options
    /// `x` and `by`. Also: `bins`, their number; `colour`, `x_label`, `y_label`, `log_x`, `log_y`;
    /// and the options of `draw`.
    ///
    /// ```rhai
    /// assert(histogram([1, 2, 2, 3, 3, 3]).texts.some(|t| t.text == "count"));
    /// ```
    fn histogram(data: &Dynamic, options: Options) -> Res<Figure> {
        let (look, bins) = (Look::read(&options)?, options.within("bins", 1..=MOST_BINS)?);
        let (mut series, column) = samples(data, &options)?;
        restyle(&mut series, &options, false)?;
        let axes = axes(&options, [column, None])?;
        options.finish()?;
        look.dress(chart::histogram(series, bins, axes)?)
    }

    /// A matrix, or an array of rows of numbers, in colours with a colour bar. A small one shows
    /// its numbers.
    ///
    /// Options: `row_names` and `col_names` for an array; `x_label` and `y_label`; and those
    /// of `draw`.
    ///
    /// ```rhai
    /// let map = heatmap([[0, 7], [3, 0]], #{row_names: ["cat", "dog"]});
    /// assert_eq(map.texts.map(|t| t.text).extract(0, 6), ["cat", "dog", "0", "7", "3", "0"]);
    /// ```
    fn heatmap(data: &Dynamic, options: Options) -> Res<Figure> {
        let look = Look::read(&options)?;
        let own = as_object(data).and_then(|object| object.as_drawable()?.heatmap().transpose());
        let mut figure = match own {
            Some(figure) => figure?,
            None => {
                let rows = Vec::<Vec<Reading>>::from_value(data)
                    .map_err(|error| error.hint("give rows of numbers"))?;
                let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
                if cols == 0 {
                    bail!("there are no values to chart"; "give at least one");
                }
                let value = |row: usize, col: usize| {
                    rows[row].get(col).map_or(f64::NAN, |reading| reading.0)
                };
                named_table(rows.len(), cols, &options)?.heatmap(value)?
            }
        };
        let (columns, rows) =
            (Words::option(&options, "x_label")?, Words::option(&options, "y_label")?);
        figure.name_table_sides(columns, rows);
        options.finish()?;
        look.dress(figure)
    }
);

/// A number, or NaN for one that is missing.
struct Reading(f64);

impl FromValue for Reading {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Ok(Self(if value.is_unit() { f64::NAN } else { f64::from_value(value)? }))
    }
}
