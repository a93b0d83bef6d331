//! The picture and the steps of any value.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rhai::FnPtr;

use super::look::Look;
use super::maths::{Tex, is_words, name_of};
pub use super::maths::{words, written};
use super::object::{as_object, type_name};
use super::prelude::*;
use super::shapes::{is_geometry, sketch_of};
use crate::figure::{Colour, Figure, Steps, Style, Table, TableCell, maths};
use crate::support::text::with_article;
use crate::support::{Error, Result, choice};

/// The text size of a formula that is a picture by itself.
const LONE_FORMULA: f64 = 18.0;

pub fn is_drawable(value: &Dynamic) -> bool {
    as_object(value).is_some_and(|object| object.as_drawable().is_some())
}

/// The picture of any value, with the common options applied. A figure that they leave alone is not
/// copied.
pub fn figure_of(value: &Dynamic, options: &Options) -> Res<Rc<Figure>> {
    let look = Look::read(options)?;
    let mut figure = match Rc::<Figure>::from_value(value) {
        Ok(figure) => figure,
        Err(_) => Rc::new(picture(value, options)?),
    };
    options.finish()?;
    if look != Look::default() {
        look.check(&figure)?;
        look.apply(Rc::make_mut(&mut figure))?;
    }
    Ok(figure)
}

pub fn picture(value: &Dynamic, options: &Options) -> Res<Figure> {
    if let Some(drawable) = as_object(value).as_ref().and_then(|object| object.as_drawable()) {
        if let Some(step) = options.get("step")? {
            let Some(mut steps) = drawable.numbered_steps(options)? else {
                bail!("option `step`: {} has no steps", with_article(type_name(value));
                    "leave the option out");
            };
            let step =
                position(step, steps.count, "step").map_err(|error| error.at("option `step`"))?;
            return Ok((steps.frame)(step)?);
        }
        return drawable.figure(options);
    }
    if let Ok(tex) = Rc::<Tex>::from_value(value) {
        let mut figure = Figure::diagram(1.0);
        figure.text(Point::ZERO, &tex.0, Style::PLAIN.text_size(LONE_FORMULA));
        return Ok(figure);
    }
    if is_geometry(value) {
        return sketch_of(value, options);
    }
    if let Ok(map) = value.as_map_ref() {
        let table = Table {
            row_names: map.keys().map(|key| maths::plain(key).into()).collect(),
            ..columns(map.len(), 1)
        };
        let values: Vec<&Dynamic> = map.values().collect();
        return Ok(table.draw(|row, _| plain_cell(values[row]))?.figure);
    }
    let list = List::of(value);
    let items = match &list {
        Ok(items) => &items[..],
        Err(_) if value.is::<Rc<Point>>() => std::slice::from_ref(value),
        Err(_) => {
            let cure =
                "arrays, maps, points, figures and the results of the algorithms can be drawn";
            return Err(expected("something with a picture", value).hint(cure).into());
        }
    };
    if items.is_empty() {
        bail!("an empty array has no picture"; "give at least one row, point or figure");
    } else if items.iter().any(is_drawable) {
        let columns = options.get("columns")?;
        Ok(Figure::panels(
            items.iter().map(|item| picture(item, options)).collect::<Res<_>>()?,
            columns,
            options.get("size")?,
        )?)
    } else if items.iter().all(Dynamic::is::<Rc<Point>>) {
        let mut figure = Figure::default();
        for item in items {
            figure.dot(Point::from_value(item)?, 4.0, Style::coloured(Colour::BLUE));
        }
        Ok(figure)
    } else if items.iter().all(Dynamic::is_map) {
        Ok(records(items, options)?)
    } else if items.iter().all(|item| List::find(item).is_some()) {
        Ok(rows(&items.iter().map(List::of).collect::<Result<Vec<_>>>()?, options)?)
    } else {
        Ok(rows(&[List::of(value)?], options)?)
    }
}

fn columns(rows: usize, cols: usize) -> Table {
    Table { fit_columns: true, ..Table::new(rows, cols) }
}

fn plain_cell(value: &Dynamic) -> TableCell {
    TableCell::new(written(value))
}

fn styled_cell(value: &Dynamic) -> Result<TableCell> {
    let Some(map) =
        value.as_map_ref().ok().filter(|map| map.contains_key("text") || map.contains_key("fill"))
    else {
        return Ok(plain_cell(value));
    };
    let style = Options::new(map.clone());
    let cell = TableCell {
        text: written(&style.or("text", Dynamic::UNIT)?),
        colour: style.get("colour")?,
        fill: style.get("fill")?,
        bold: style.or("bold", false)?,
    };
    style.finish()?;
    Ok(cell)
}

/// A table of this size, with the names in the options `row_names` and `col_names`.
pub fn named_table(rows: usize, cols: usize, options: &Options) -> Result<Table> {
    let names = |option: &'static str, count: usize| {
        let names: Vec<Dynamic> = options.or(option, Vec::new())?;
        if !names.is_empty() && names.len() != count {
            bail!(
                "option `{option}` has {} names where the table needs {count}", names.len();
                "give one for each"
            );
        }
        Ok::<_, Error>(names.iter().map(name_of).collect())
    };
    Ok(Table {
        row_names: names("row_names", rows)?,
        col_names: names("col_names", cols)?,
        ..Table::new(rows, cols)
    })
}

fn rows(rows: &[List], options: &Options) -> Result<Figure> {
    let cols = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let has_words = rows
        .iter()
        .flat_map(|row| row.iter())
        .any(|cell| is_words(cell) && maths::readable(&written(cell)).chars().count() > 3);
    let table = Table { fit_columns: has_words, ..named_table(rows.len(), cols, options)? };
    let mut failure = Ok(());
    let grid = table.draw(|row, col| {
        rows[row].get(col).map_or(Ok(TableCell::default()), styled_cell).unwrap_or_else(|error| {
            failure = Err(error.at(format_args!("cell [{row}, {col}]")));
            TableCell::default()
        })
    })?;
    failure?;
    Ok(grid.figure)
}

fn records(items: &[Dynamic], options: &Options) -> Result<Figure> {
    let maps: Vec<_> = items.iter().filter_map(|item| item.as_map_ref().ok()).collect();
    let known: IndexSet<&str> =
        maps.iter().flat_map(|map| map.keys()).map(|key| key.as_str()).collect();
    let keys = options.or("columns", known.iter().map(ToString::to_string).collect::<Vec<_>>())?;
    if let Some(key) = keys.iter().find(|key| !known.contains(key.as_str())) {
        return Err(choice::unknown("column", key, known));
    }
    let col_names = keys.iter().map(|key| maths::plain(key).into()).collect();
    let table = Table { col_names, ..columns(maps.len(), keys.len()) };
    Ok(table
        .draw(|row, col| maps[row].get(keys[col].as_str()).map(plain_cell).unwrap_or_default())?
        .figure)
}

/// Where frames come from.
pub enum Source {
    /// A process, which may have any number of steps.
    Process,
    /// The user, who gave each one.
    Listed,
}

/// Hands `work` the frames of a value with steps, of an array, or of a function of the frame's
/// number. Gives `None` for any other value.
pub fn with_steps<T>(
    context: Context,
    value: &Dynamic,
    options: &Options,
    work: impl FnOnce(Steps, Source) -> Result<T>,
) -> Res<Option<T>> {
    // A script's own error has to cross code that knows nothing of scripts.
    let failure = RefCell::new(None);
    let carry = |figure: Res<Figure>| {
        figure.map_err(|error| {
            failure.replace(Some(error));
            Error::new("a frame failed")
        })
    };
    let frame = |value: &Dynamic| {
        picture(value, options).and_then(|figure| Ok(options.finish().map(|()| figure)?))
    };
    let done = if let Some(object) = as_object(value) {
        let Some(steps) =
            object.as_drawable().map(|drawable| drawable.steps(options)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        options.finish()?;
        work(steps, Source::Process)
    } else if let Ok(function) = FnPtr::from_value(value) {
        let Some(count) = options.get("frames")? else {
            bail!(
                "a function gives frames only with their number";
                "add the option #{{frames: 30}}"
            );
        };
        let function = Callback::new(context, function);
        work(
            Steps::new(count, |i| {
                carry(function.call([i.into_value()]).and_then(|value| frame(&value)))
            }),
            Source::Listed,
        )
    } else if let Ok(items) = List::of(value) {
        work(Steps::new(items.len(), |i| carry(frame(&items[i]))), Source::Listed)
    } else {
        return Ok(None);
    };
    failure.take().map_or_else(|| Ok(Some(done?)), Err)
}

/// As [`with_steps`], for going through them by hand. `parts` asks a value for its frames.
pub fn by_hand<T>(
    context: Context,
    value: &Dynamic,
    options: &Options,
    parts: for<'a> fn(&'a dyn Drawable, &Options) -> Res<Vec<Steps<'a>>>,
    work: impl FnOnce(Vec<Steps>) -> Result<T>,
) -> Res<Option<T>> {
    let Some(object) = as_object(value) else {
        return with_steps(context, value, options, |steps, _| work(vec![steps]));
    };
    match object.as_drawable().map(|drawable| parts(drawable, options)).transpose()? {
        Some(parts) if !parts.is_empty() => {
            options.finish()?;
            Ok(Some(work(parts)?))
        }
        _ => Ok(None),
    }
}
