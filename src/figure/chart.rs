//! Charts are ordinary figures with axes, so they can be drawn on in the coordinates of their data.

use super::names::abbreviated;
use super::{
    Axes, Colour, Figure, Item, Marker, Metrics, Sample, Shape, Style, Transform, axes, maths,
};
use crate::bail;
use crate::support::text::{brief, shorten};
use crate::support::{Point, Rect, Result, memory, stop};

/// A line with more points than this does not mark them.
const MOST_MARKED: usize = 30;
pub(super) const LINE_DOT_RADIUS: f64 = 3.2;
const LARGEST: f64 = 1e99;
/// Bars lie on their sides when their names, each with a gap, need more pixels than a chart is
/// wide. Past `MOST_SIDEWAYS` bars, that would not fit the names either.
const NAME_GAP: f64 = 12.0;
const ROOM_FOR_NAMES: f64 = 540.0;
const MOST_SIDEWAYS: usize = 200;
/// More columns than a chart has room for.
const LONGEST_NAME: usize = 400;
const LONGEST_QUOTED: usize = 60;
pub const MOST_BINS: usize = 10_000;

pub struct Series<T> {
    /// Named series are listed in the legend.
    pub name: Option<String>,
    pub values: Vec<T>,
    /// In place of its turn in the palette.
    pub colour: Option<Colour>,
}

/// A point whose y is NaN is missing, and leaves a gap in its line.
pub fn lines(series: Vec<Series<Point>>, axes: Axes) -> Result<Figure> {
    let mut figure = around_points(&series, axes)?;
    for (i, Series { name, values, colour }) in series.into_iter().enumerate() {
        let style = Style {
            series: Some(i),
            ..Style::coloured(colour.unwrap_or(Colour::series(i))).width(2.0)
        };
        let (marker, is_marked) = (Marker::series(i), values.len() <= MOST_MARKED);
        for stretch in values.split(is_missing).filter(|stretch| !stretch.is_empty()) {
            stop::check()?;
            // A point between two gaps would not be seen without its dot.
            for &at in stretch.iter().filter(|_| is_marked || stretch.len() == 1) {
                figure.add(Shape::Dot { at, radius: LINE_DOT_RADIUS, marker }, style);
            }
            figure.path(stretch.to_vec(), style);
        }
        if let Some(name) = name {
            figure.key(
                name,
                if is_marked { Sample::MarkedLine(marker) } else { Sample::Line },
                style,
            );
        }
        stop::check()?;
    }
    Ok(figure)
}

pub fn is_missing(p: &Point) -> bool {
    p.y.is_nan()
}

pub fn scatter(series: Vec<Series<Point>>, axes: Axes) -> Result<Figure> {
    let mut figure = around_points(&series, axes)?;
    let (radius, opacity) = match series.iter().map(|series| series.values.len()).sum() {
        0..=100 => (4.0, 1.0),
        101..=2000 => (2.8, 0.75),
        _ => (1.5, 0.5),
    };
    for (i, Series { name, values, colour }) in series.into_iter().enumerate() {
        let style =
            Style { series: Some(i), ..Style::coloured(colour.unwrap_or(Colour::series(i))) };
        memory::reserve("the chart", values.len(), size_of::<Item>())?;
        figure.items.reserve(values.len());
        for at in values {
            stop::check()?;
            figure
                .add(Shape::Dot { at, radius, marker: Marker::series(i) }, style.opacity(opacity));
        }
        if let Some(name) = name {
            figure.key(name, Sample::Dot(Marker::series(i)), style);
        }
    }
    Ok(figure)
}

/// Each point is the index of a category of `axes.x`, and a value. The axes swap when the bars lie
/// on their sides, as they do by default when their names need it.
pub fn bars(series: Vec<Series<Point>>, axes: Axes, sideways: Option<bool>) -> Result<Figure> {
    coloured_bars(series, axes, sideways, &[])
}

/// As [`bars`], where a category may have a colour in place of that of its series.
pub fn coloured_bars(
    series: Vec<Series<Point>>,
    mut axes: Axes,
    sideways: Option<bool>,
    colours: &[Option<Colour>],
) -> Result<Figure> {
    let names: Vec<String> = axes.x.categories.drain(..).map(|(_, name)| name).collect();
    for series in &series {
        stop::check()?;
        let mut is_taken = vec![false; names.len()];
        if let Some(p) =
            series.values.iter().find(|p| std::mem::replace(&mut is_taken[p.x as usize], true))
        {
            bail!("two bars are named `{}`, and one would hide the other",
                shorten(&maths::readable(&names[p.x as usize]), LONGEST_QUOTED);
                "give them different names, or add them up first with group_by");
        }
    }
    let values: Vec<f64> = series.iter().flat_map(|series| &series.values).map(|p| p.y).collect();
    let (base, low, high) = bar_range(&values, axes.y.log)?;
    let is_crowded = |name: &String| {
        let width = Metrics::Font.width(&abbreviated(name, LONGEST_NAME), &axes::TICK_TEXT);
        (width + NAME_GAP) * names.len() as f64 > ROOM_FOR_NAMES
    };
    let sideways =
        sideways.unwrap_or_else(|| names.len() <= MOST_SIDEWAYS && names.iter().any(is_crowded));
    let place = |along: f64, value: f64| {
        if sideways { Point::new(value, -along) } else { Point::new(along, value) }
    };
    let mut figure = Figure::default();
    figure.include(Rect::new(place(-0.6, low), place(names.len() as f64 - 0.4, high)));
    axes.y.whole = values.iter().all(|value| value.fract() == 0.0);
    axes.x.needs_every_name = true;
    axes.x.categories =
        (0..).map(|i| f64::from(if sideways { -i } else { i })).zip(names).collect();
    figure.axes = Some(if sideways { Axes { x: axes.y, y: axes.x } } else { axes });
    let width = 0.8 / series.len() as f64;
    for (i, Series { name, values, colour }) in series.into_iter().enumerate() {
        let style = Style::filled(colour.unwrap_or(Colour::series(i)));
        for Point { x: category, y: value } in values {
            stop::check()?;
            let start = category - 0.4 + i as f64 * width;
            let style =
                colours.get(category as usize).copied().flatten().map_or(style, Style::filled);
            figure.rect(Rect::new(place(start, base), place(start + width, value)), style);
        }
        if let Some(name) = name {
            figure.key(name, Sample::Patch, style);
        }
    }
    Ok(figure)
}

/// Counts values in bins of equal width, or of equal ratio on a log axis. Several series stand side
/// by side.
pub fn histogram(series: Vec<Series<f64>>, bins: Option<usize>, mut axes: Axes) -> Result<Figure> {
    let values: Vec<f64> = series.iter().flat_map(|series| &series.values).copied().collect();
    let log = axes.x.log;
    let (low, high) = range(values.iter().copied(), log)?;
    axes.x.whole = !log && values.iter().all(|value| value.fract() == 0.0);
    let wanted = (2.0 * (values.len() as f64).cbrt()).ceil().clamp(5.0, 80.0);
    let (start, width, count) = match bins {
        _ if high == low => (low - 0.5, 1.0, 1),
        Some(count) => (low, (high - low) / count as f64, count),
        // Each bin must hold equally many whole numbers, or the bars would show a pattern that the
        // data lacks.
        None if axes.x.whole => {
            let width = if high - low <= 40.0 { 1.0 } else { ((high - low + 1.0) / wanted).ceil() };
            (low - 0.5, width, ((high - low + 1.0) / width).ceil() as usize)
        }
        None => (low, (high - low) / wanted, wanted as usize),
    };
    let count_in_bins = |series: &Series<f64>| {
        let mut counts = vec![0.0; count];
        for &value in &series.values {
            // A value on an edge belongs to the bin on its right, whichever way the division
            // rounds.
            let bin = (if log { value.log10() } else { value } - start) / width + 1e-9;
            counts[(bin as usize).min(count - 1)] += 1.0;
        }
        counts
    };
    memory::reserve("the histogram", series.len() * count, size_of::<f64>())?;
    let counts = stop::collect(series.iter().map(count_in_bins))?;
    let filled: Vec<f64> = counts.iter().flatten().copied().filter(|&count| count > 0.0).collect();
    let (base, _, top) = bar_range(&filled, axes.y.log)?;
    let place = |bin: f64, height: f64| Point::new(undo_log(start + bin * width, log), height);
    let mut figure = Figure::default();
    figure.include(Rect::new(place(-0.02 * count as f64, base), place(1.02 * count as f64, top)));
    let gap = if count <= 100 { 0.04 } else { 0.0 };
    let share = (1.0 - 2.0 * gap) / series.len() as f64;
    for (i, (series, counts)) in series.into_iter().zip(counts).enumerate() {
        stop::check()?;
        let style = Style::filled(series.colour.unwrap_or(Colour::series(i)));
        for (bin, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0.0) {
            let left = bin as f64 + gap + i as f64 * share;
            figure.rect(Rect::new(place(left, base), place(left + share, count)), style);
        }
        if let Some(name) = series.name {
            figure.key(name, Sample::Patch, style);
        }
    }
    axes.y.whole = true;
    axes.y.name.get_or_insert("count".into());
    Ok(Figure { axes: Some(axes), ..figure })
}

fn undo_log(value: f64, log: bool) -> f64 {
    if log { 10f64.powf(value).clamp(f64::MIN_POSITIVE, f64::MAX) } else { value }
}

/// The least and the greatest, or their logarithms.
fn range(values: impl Iterator<Item = f64>, log: bool) -> Result<(f64, f64)> {
    stop::check()?;
    let Some(Rect { min, max }) = Rect::around(values.map(|value| Point::new(value, 0.0))) else {
        bail!("there are no values to chart"; "give at least one");
    };
    if !log && max.x.max(-min.x) > LARGEST {
        bail!("a plain axis cannot go as far as {}", brief(max.x.max(-min.x));
            "use a log axis for numbers past {LARGEST:e}");
    }
    if log && min.x <= 0.0 {
        bail!("a log axis cannot show {}", brief(min.x);
            "keep only the values above zero, or use a plain axis");
    }
    Ok((Transform::take_logs([log, false], min).x, Transform::take_logs([log, false], max).x))
}

fn padded(values: impl Iterator<Item = f64>, log: bool) -> Result<(f64, f64)> {
    let (low, high) = range(values, log)?;
    let is_flat = high - low <= high.abs() * 1e-11;
    let margin = if !is_flat {
        (high - low) * 0.04
    } else if high == 0.0 || log {
        1.0
    } else {
        high.abs() * 0.1
    };
    Ok((undo_log(low - margin, log), undo_log(high + margin, log)))
}

/// Where bars start, and the two ends of their axis.
fn bar_range(values: &[f64], log: bool) -> Result<(f64, f64, f64)> {
    let (least, most) = range(values.iter().copied(), log)?;
    let base = if log { 10f64.powf((least - 0.2).floor().max(least - 0.5)) } else { 0.0 };
    let (low, high) = padded(values.iter().copied().chain([base]), log)?;
    Ok((
        base,
        if log || least >= 0.0 { base } else { low },
        if !log && most < 0.0 { base } else { high },
    ))
}

fn around_points(series: &[Series<Point>], mut axes: Axes) -> Result<Figure> {
    let points = || series.iter().flat_map(|series| &series.values);
    let known = || points().filter(|p| !is_missing(p));
    let (left, right) = padded(points().map(|p| p.x), axes.x.log)?;
    // A lone date is given a day on each side.
    let (left, right) = match points().next() {
        Some(first) if axes.x.time.is_some() && points().all(|p| p.x == first.x) => {
            (first.x - 1.0, first.x + 1.0)
        }
        _ => (left, right),
    };
    let (bottom, top) = padded(known().map(|p| p.y), axes.y.log)?;
    axes.x.whole = known().all(|p| p.x.fract() == 0.0);
    axes.y.whole = known().all(|p| p.y.fract() == 0.0);
    let extent = Some(Rect::new(Point::new(left, bottom), Point::new(right, top)));
    Ok(Figure { extent, axes: Some(axes), ..Figure::default() })
}
