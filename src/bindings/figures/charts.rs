use super::data::{Data, samples};
use crate::figure::chart::{self, MOST_BINS, Series};
use crate::figure::{Axes, Axis, Figure};
use crate::support::Result;
use crate::support::text::counted;
use crate::values::look::Look;
use crate::values::object::as_object;
use crate::values::picture::named_table;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Charts", functions: FUNCTIONS, kinds: &[] };

fn axes(options: &Options, [x, y]: [Option<String>; 2]) -> Result<Axes> {
    let axis = |label, log, column: Option<String>| -> Result<Axis> {
        let name = options.get(label)?.or(column).filter(|name| !name.is_empty());
        Ok(Axis { name, log: options.or(log, false)?, ..Axis::default() })
    };
    Ok(Axes { x: axis("x_label", "log_x", x)?, y: axis("y_label", "log_y", y)? })
}

fn coloured<T>(mut series: Vec<Series<T>>, options: &Options) -> Result<Vec<Series<T>>> {
    if let Some(OneOrMore(colours)) = options.get("colour")? {
        if colours.len() != series.len() {
            bail!("there are {} for {} series", counted(colours.len(), "colour"), series.len();
                "give one for each");
        }
        for (series, colour) in series.iter_mut().zip(colours) {
            series.colour = Some(colour);
        }
    }
    Ok(series)
}

fn plot(
    (data, is_categorical): (&Dynamic, bool),
    (ys, options): (Option<&Dynamic>, Options),
    draw: impl FnOnce(Vec<Series<Point>>, Axes) -> Result<Figure>,
) -> Res<Figure> {
    let look = Look::read(&options)?;
    let Data { series, names, columns, .. } = Data::read(data, ys, &options, is_categorical)?;
    let (series, mut axes) = (coloured(series, &options)?, axes(&options, columns)?);
    options.finish()?;
    if axes.x.log && !names.is_empty() {
        bail!("names cannot go on a log axis"; "for the values, use log_y");
    }
    axes.x.categories = (0..).map(f64::from).zip(names).collect();
    look.dress(draw(series, axes)?)
}

natives!(
    /// A chart of lines.
    ///
    /// The data is `[y, ...]`, `[[x, y], ...]`, two arrays of xs and ys, or a map from names to
    /// several such series. The option `x` gives the xs of series that lack them. For an array of
    /// maps, `x` names a column, `y` one or several, and `by` a column whose values split the rows
    /// into series. A missing value, `()`, is skipped.
    ///
    /// Also: `colour` (one for each series), `x_label`, `y_label`, `log_x`, `log_y`, and the
    /// options of `draw`.
    ///
    /// ```rhai
    /// let powers = #{linear: [1, 2, 3], cubic: [1, 8, 27]};
    /// let chart = line_chart(powers, #{x: [1, 2, 3], log_y: true});
    /// assert(chart.texts.some(|t| t.text == "cubic"));
    /// ```
    fn line_chart(data: &Dynamic, ys: Option<&Dynamic>, options: Option<Map>) -> Res<Figure> {
        plot((data, false), Options::after(ys, options)?, chart::lines)
    }

    /// A chart of points. It takes the data and options of `line_chart`.
    ///
    /// ```rhai
    /// let rows = [#{age: 3, height: 95}, #{age: 9, height: 133}];
    /// assert(scatter(rows, #{x: "age", y: "height"}).texts.some(|t| t.text == "height"));
    /// ```
    fn scatter(data: &Dynamic, ys: Option<&Dynamic>, options: Option<Map>) -> Res<Figure> {
        plot((data, false), Options::after(ys, options)?, chart::scatter)
    }

    /// A chart of bars. It takes the data and options of `line_chart`, or a map from names to
    /// numbers. A map is in alphabetical order; for your own, give `[[name, number], ...]`.
    ///
    /// Bars lie on their sides when their names need the room; `horizontal` decides it.
    ///
    /// ```rhai
    /// assert(bar_chart(#{cats: 3, dogs: 5}).texts.some(|t| t.text == "dogs"));
    /// ```
    fn bar_chart(data: &Dynamic, ys: Option<&Dynamic>, options: Option<Map>) -> Res<Figure> {
        let (ys, options) = Options::after(ys, options)?;
        let horizontal = options.get("horizontal")?;
        plot((data, true), (ys, options), |series, axes| chart::bars(series, axes, horizontal))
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
        let (series, column) = samples(data, &options)?;
        let (series, axes) = (coloured(series, &options)?, axes(&options, [column, None])?);
        options.finish()?;
        look.dress(chart::histogram(series, bins, axes)?)
    }

    /// A matrix, or an array of rows of numbers, in colours with a colour bar. A small one shows
    /// its numbers.
    ///
    /// Options: `row_names` and `col_names` for an array, and those of `draw`.
    ///
    /// ```rhai
    /// let map = heatmap([[0, 7], [3, 0]], #{row_names: ["cat", "dog"]});
    /// assert_eq(map.texts.map(|t| t.text).extract(0, 6), ["cat", "dog", "0", "7", "3", "0"]);
    /// ```
    fn heatmap(data: &Dynamic, options: Options) -> Res<Figure> {
        let look = Look::read(&options)?;
        let own = as_object(data).and_then(|object| object.as_drawable()?.heatmap().transpose());
        let figure = match own {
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
