use std::sync::Arc;

use crate::figure::{self, Align, Arrow, Figure, Label, Marker, Sample, Shape, Style};
use crate::support::{Rect, Result, stop};
use crate::values::look::Look;
use crate::values::picture::{figure_of, picture, words};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Drawing", functions: FUNCTIONS, kinds: &[] };

/// The parts of a style that the options change.
fn restyled(style: Style, options: &Options) -> Result<Style> {
    Ok(Style {
        colour: options.get("colour")?.or(style.colour),
        fill: options.get("fill")?.or(style.fill),
        width: options.within("width", 0.0..=200.0)?.unwrap_or(style.width),
        dash: options.or("dash", style.dash)?,
        opacity: options.within("opacity", 0.0..=1.0)?.unwrap_or(style.opacity),
        text_size: options.within("size", 1.0..=400.0)?.unwrap_or(style.text_size),
        bold: options.or("bold", style.bold)?,
        series: style.series,
    })
}

fn put(mut figure: Mut<Figure>, shape: impl Into<Shape>, options: &Options) -> Res<()> {
    let (shape, style) = (shape.into(), restyled(Style::default(), options)?);
    let (id, legend) = (options.get::<Text>("id")?, options.get::<String>("legend")?);
    options.finish()?;
    let sample = match shape {
        Shape::Dot { marker, .. } => Sample::Dot(marker),
        _ if style.fill.is_some() => Sample::Patch,
        _ => Sample::Line,
    };
    if let Some(text) = legend.filter(|text| figure.legend.iter().all(|key| key.text != *text)) {
        figure.key(text, sample, style);
    }
    figure.add(shape, style).id = id.map(|id| Arc::from(id.as_str()));
    Ok(())
}

natives!(
    /// An empty figure to draw on, in your own coordinates with y upwards. Its view takes in all
    /// that you draw.
    ///
    /// Options: those of `draw`; `unit`, the pixels to one unit, for a diagram whose text must fit
    /// its shapes; and `stretch`, which lets x and y have different scales.
    ///
    /// Every drawing function takes a style: `colour`, `fill`, `width`, `dash` ("dashed", "dotted"
    /// or "dash-dot"), `opacity`, `size` and `bold` for text, `legend` (its entry there) and `id`
    /// (its name to a game's pointer). A colour is "ink", "paper", "muted", "grid", a name such as
    /// "blue" or "light blue", "#0072b2", or a number in the palette. Widths and sizes are in
    /// pixels.
    ///
    /// ```rhai
    /// let fig = figure(#{title: "A tangent", size: [400, 300]});
    /// fig.circle([0, 0], 1, #{fill: "light blue"});
    /// fig.line([-1.5, 1], [1.5, 1], #{colour: "red"});
    /// assert_eq(fig.size, [400, 300]);
    /// ```
    #[script = "figure"]
    fn new_figure(options: Options) -> Res<Figure> {
        let look = Look::read(&options)?;
        let (unit, stretch) = (options.within("unit", 1e-9..=1e9)?, options.or("stretch", false)?);
        options.finish()?;
        look.dress(Figure { unit, stretch, ..Figure::default() })
    }

    /// Draws a straight line.
    ///
    /// ```rhai
    /// let fig = figure(#{unit: 100});
    /// fig.line([0, 0], [2, 1], #{dash: "dashed"});
    /// assert_eq(fig.size[0] - fig.size[1], 100);
    /// ```
    fn line(figure: Mut<Figure>, from: Point, to: Point, style: Options) -> Res<()> {
        path(figure, vec![from, to], style)
    }

    /// Draws a line through points.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.path([[0, 0], [1, 2], [2, 0]], #{colour: "blue", legend: "roof"});
    /// assert_eq(fig.texts[0].text, "roof");
    /// ```
    fn path(figure: Mut<Figure>, points: Vec<Point>, style: Options) -> Res<()> {
        put(figure, Shape::Path { points, closed: false }, &style)
    }

    /// Draws a closed shape with these corners.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.polygon([[0, 0], [4, 0], [0, 1]], #{fill: "light green", colour: "green"});
    /// assert(fig.size[0] > fig.size[1]);
    /// ```
    fn polygon(figure: Mut<Figure>, points: Vec<Point>, style: Options) -> Res<()> {
        put(figure, Shape::Path { points, closed: true }, &style)
    }

    /// Draws the rectangle with two opposite corners.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.rect([0, 0], [1, 3], #{fill: "orange"});
    /// assert(fig.size[0] < fig.size[1]);
    /// ```
    fn rect(figure: Mut<Figure>, corner: Point, opposite: Point, style: Options) -> Res<()> {
        put(figure, Shape::Rect(Rect::new(corner, opposite)), &style)
    }

    /// Draws a circle.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.circle([5, 5], 2);
    /// assert_eq(fig.size[0], fig.size[1]);
    /// ```
    fn circle(figure: Mut<Figure>, centre: Point, radius: f64, style: Options) -> Res<()> {
        arc(figure, centre, radius, 0.0, 360.0, style)
    }

    /// Draws an arc from one angle to another, anticlockwise if the second is greater. A fill makes
    /// it a slice.
    ///
    /// ```rhai
    /// let fig = figure(#{unit: 100});
    /// fig.arc([0, 0], 1, 0, 180);
    /// assert_eq(fig.size[0] - fig.size[1], 100);
    /// ```
    fn arc(
        figure: Mut<Figure>,
        centre: Point,
        radius: f64,
        from: f64,
        to: f64,
        style: Options,
    ) -> Res<()> {
        if radius < 0.0 {
            bail!("a radius cannot be negative"; "give a number from 0 up");
        }
        let (start, sweep) = (from % 360.0, (to - from).clamp(-360.0, 360.0));
        put(figure, Shape::Arc { centre, radius, start, sweep }, &style)
    }

    /// Draws an arrow, or a loop if it ends where it starts.
    ///
    /// Also: `bend`, how far it bows to the left as a share of its length; `gap`, the pixels left
    /// clear at each end; and `both`, for two heads.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.arrow([0, 0], [1, 0], #{bend: 0.25});
    /// assert(fig.size[1] > 150);
    /// ```
    fn arrow(figure: Mut<Figure>, from: Point, to: Point, style: Options) -> Res<()> {
        let bend = style.within("bend", -10.0..=10.0)?.unwrap_or(0.0);
        let (gap, both) =
            (style.within("gap", 0.0..=1000.0)?.unwrap_or(0.0), style.or("both", false)?);
        let shape = match from == to {
            true => Shape::Loop { at: from, degrees: 90.0, gap, head: true },
            false => Arrow { from, to, bend, gaps: [gap; 2], heads: [both, true] }.into(),
        };
        put(figure, shape, &style)
    }

    /// Marks a point. Also: `radius`, in pixels, and `marker` ("circle", "square", "triangle" or
    /// "diamond").
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.dot([0, 0], #{radius: 50, colour: "red"});
    /// assert(fig.size[0] > 100);
    /// ```
    fn dot(figure: Mut<Figure>, at: Point, style: Options) -> Res<()> {
        let radius = style.within("radius", 0.0..=1000.0)?.unwrap_or(4.0);
        put(figure, Shape::Dot { at, radius, marker: style.or("marker", Marker::Circle)? }, &style)
    }

    /// Writes text at a point. A `fill` puts it on a plate.
    ///
    /// Also: `align` ("left", "centre" or "right"); `offset`, [x, y] in pixels; and `upright`, to
    /// read upwards.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.text([0, 0], "two\nlines", #{size: 20, align: "left"});
    /// assert_eq(fig.texts[0].x, fig.texts[1].x);
    /// ```
    fn text(figure: Mut<Figure>, at: Point, text: &Dynamic, style: Options) -> Res<()> {
        let align = style.or("align", Align::Centre)?;
        let (offset, vertical) = (style.or("offset", Point::ZERO)?, style.or("upright", false)?);
        put(
            figure,
            figure::Text { offset, vertical, ..figure::Text::new(at, words(text)).aligned(align) },
            &style,
        )
    }

    /// Writes text near a point, where it covers no other text and no dot.
    ///
    /// When room runs out, later labels are left out, with a note. Also: `towards`, the side to try
    /// first in degrees, and `gap`, the pixels kept clear around the point.
    ///
    /// ```rhai
    /// let fig = figure();
    /// for name in ["here", "also here"] { fig.label([0, 0], name); }
    /// assert(fig.texts[0].y + fig.texts[0].height <= fig.texts[1].y);
    /// ```
    fn label(figure: Mut<Figure>, at: Point, text: &Dynamic, style: Options) -> Res<()> {
        let gap = style.within("gap", 0.0..=1000.0)?.unwrap_or(Label::USUAL_GAP);
        put(figure, Label { at, text: words(text), gap, towards: style.get("towards")? }, &style)
    }

    /// Fits a table, a chart or any other picture between two opposite corners. It takes the
    /// options of `draw`.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.inset([0, 0], [2, 1], [["a", "b"], [1, 2]]);
    /// fig.arrow([3, 0.5], [2, 0.5]);
    /// assert_eq(fig.texts.len(), 4);
    /// ```
    fn inset(
        mut figure: Mut<Figure>,
        corner: Point,
        opposite: Point,
        value: &Dynamic,
        options: Options,
    ) -> Res<()> {
        let inner = std::rc::Rc::unwrap_or_clone(figure_of(value, &options)?);
        figure.inset(Rect::new(corner, opposite), inner.nested()?);
        Ok(())
    }

    /// Draws a value's picture on top, in the same coordinates. A style changes all of its parts.
    ///
    /// ```rhai
    /// let chart = scatter([[1, 2], [2, 3], [3, 7]]);
    /// chart.add(line_chart(#{trend: [[1, 1.5], [3, 6.5]]}), #{colour: "red"});
    /// assert(chart.texts.some(|t| t.text == "trend"));
    /// ```
    fn add(mut figure: Mut<Figure>, value: &Dynamic, style: Options) -> Res<()> {
        let mut other = picture(value, &style)?;
        if figure
            .axes
            .as_ref()
            .zip(other.axes.as_ref())
            .is_some_and(|(own, other)| !own.has_names_of(other))
        {
            bail!("the two charts have their names in different places";
                "give both the same names in the same order, with () for a missing value, \
                and bars with #{{horizontal: false}}");
        }
        let id = style.get::<Text>("id")?.map(|id| Arc::from(id.as_str()));
        for item in &mut other.items {
            stop::check()?;
            item.style = restyled(item.style, &style)?;
            item.id = id.clone().or(item.id.take());
        }
        for key in &mut other.legend {
            key.style = restyled(key.style, &style)?;
        }
        restyled(Style::default(), &style)?;
        style.finish()?;
        figure.overlay(other);
        Ok(())
    }
);
