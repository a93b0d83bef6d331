use std::sync::Arc;

use crate::algo::geometry::angle;
use crate::figure::{
    self, Align, Arrow, Figure, Label, Marker, Measure, Measured, Sample, Shape, Style,
};
use crate::pictures::geometry::in_degrees;
use crate::support::text::brief;
use crate::support::{Rect, Result, stop};
use crate::values::look::Look;
use crate::values::maths::{Words, words};
use crate::values::picture::{figure_of, picture};
use crate::values::place::{self, Place};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Drawing", functions: FUNCTIONS, kinds: &[] };

const MARK: Style = Style { width: 1.2, ..Style::PLAIN.text_size(15.0) };
const MOST_ARCS: usize = 4;
/// An angle within this many degrees of 90 gets a square.
const RIGHT_ANGLE_SLACK: f64 = 1e-5;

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

fn put(figure: Mut<Figure>, shape: impl Into<Shape>, options: &Options) -> Res<()> {
    put_styled(figure, shape.into(), Style::default(), options)
}

fn put_styled(mut figure: Mut<Figure>, shape: Shape, usual: Style, options: &Options) -> Res<()> {
    let style = restyled(usual, options)?;
    let (id, legend) = (options.get::<Text>("id")?, Words::option(options, "legend")?);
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

/// The text and the options of a mark, either of which may be left out.
fn text_and_style(text: Option<&Dynamic>, style: Option<Map>) -> Result<(Option<String>, Options)> {
    let (text, style) = Options::after(text, style)?;
    Ok((text.filter(|text| !text.is_unit()).map(words), style))
}

fn put_measure(figure: Mut<Figure>, of: Measured, text: String, options: &Options) -> Res<()> {
    put_styled(figure, Measure { of, text }.into(), MARK, options)
}

natives!(
    /// An empty figure to draw on, in your own coordinates with y upwards. Its view takes in all
    /// that you draw.
    ///
    /// Options: those of `draw`, whose `unit` suits a diagram whose text must fit its shapes; and
    /// `stretch`, which lets x and y have different scales.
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
        let stretch = options.or("stretch", false)?;
        options.finish()?;
        look.dress(Figure { stretch, ..Figure::default() })
    }

    /// Draws a straight line.
    ///
    /// ```rhai
    /// let fig = figure(#{unit: 100});
    /// fig.line([0, 0], [2, 1], #{dash: "dashed"});
    /// assert_eq(fig.size[0] - fig.size[1], 100);
    /// ```
    fn line(figure: Mut<Figure>, from: Place, to: Place, style: Options) -> Res<()> {
        path(figure, vec![from, to], style)
    }

    /// Draws a line through points.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.path([[0, 0], [1, 2], [2, 0]], #{colour: "blue", legend: "roof"});
    /// assert_eq(fig.texts[0].text, "roof");
    /// ```
    fn path(figure: Mut<Figure>, points: Vec<Place>, style: Options) -> Res<()> {
        put(figure, Shape::Path { points: place::points(points), closed: false }, &style)
    }

    /// Draws a closed shape with these corners.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.polygon([[0, 0], [4, 0], [0, 1]], #{fill: "light green", colour: "green"});
    /// assert(fig.size[0] > fig.size[1]);
    /// ```
    fn polygon(figure: Mut<Figure>, points: Vec<Place>, style: Options) -> Res<()> {
        put(figure, Shape::Path { points: place::points(points), closed: true }, &style)
    }

    /// Draws the rectangle with two opposite corners.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.rect([0, 0], [1, 3], #{fill: "orange"});
    /// assert(fig.size[0] < fig.size[1]);
    /// ```
    fn rect(figure: Mut<Figure>, corner: Place, opposite: Place, style: Options) -> Res<()> {
        put(figure, Shape::Rect(Rect::new(corner.0, opposite.0)), &style)
    }

    /// Draws a circle.
    ///
    /// ```rhai
    /// let fig = figure();
    /// fig.circle([5, 5], 2);
    /// assert_eq(fig.size[0], fig.size[1]);
    /// ```
    fn circle(figure: Mut<Figure>, centre: Place, radius: f64, style: Options) -> Res<()> {
        arc(figure, centre, radius, 0.0, 360.0, style)
    }

    /// Draws an arc anticlockwise from one angle to another. A fill makes it a slice.
    ///
    /// ```rhai
    /// let fig = figure(#{unit: 100});
    /// fig.arc([0, 0], 1, 0, 180);
    /// assert_eq(fig.size[0] - fig.size[1], 100);
    /// ```
    fn arc(
        figure: Mut<Figure>,
        centre: Place,
        radius: f64,
        from: f64,
        to: f64,
        style: Options,
    ) -> Res<()> {
        if radius < 0.0 {
            bail!("a radius cannot be negative"; "give a number from 0 up");
        }
        let sweep = if to < from { (to - from).rem_euclid(360.0) } else { (to - from).min(360.0) };
        put(figure, Shape::Arc { centre: centre.0, radius, start: from % 360.0, sweep }, &style)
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
    fn arrow(figure: Mut<Figure>, from: Place, to: Place, style: Options) -> Res<()> {
        let (from, to) = (from.0, to.0);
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
    fn dot(figure: Mut<Figure>, at: Place, style: Options) -> Res<()> {
        let radius = style.within("radius", 0.0..=1000.0)?.unwrap_or(4.0);
        put(
            figure,
            Shape::Dot { at: at.0, radius, marker: style.or("marker", Marker::Circle)? },
            &style,
        )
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
    fn text(figure: Mut<Figure>, at: Place, text: &Dynamic, style: Options) -> Res<()> {
        let align = style.or("align", Align::Centre)?;
        let (offset, vertical) = (style.or("offset", Point::ZERO)?, style.or("upright", false)?);
        put(
            figure,
            figure::Text {
                offset,
                vertical,
                ..figure::Text::new(at.0, words(text)).aligned(align)
            },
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
    fn label(figure: Mut<Figure>, at: Place, text: &Dynamic, style: Options) -> Res<()> {
        let gap = style.within("gap", 0.0..=1000.0)?.unwrap_or(Label::USUAL_GAP);
        put(
            figure,
            Label { at: at.0, text: words(text), gap, towards: style.get("towards")? },
            &style,
        )
    }

    /// Marks the angle at `vertex` with an arc, and names it. Without a text it gives the degrees,
    /// or a square for a right angle.
    ///
    /// Also: `reflex`, for the angle that goes the long way round, and `arcs`, from 1 to 4.
    ///
    /// ```rhai
    /// let fig = sketch(polygon([[0, 0], [5, 0], [4, 3]]));
    /// fig.mark_angle([5, 0], [0, 0], [4, 3], tex(`2\alpha`));
    /// fig.mark_angle([5, 0], [0, 0], [4, 3], #{reflex: true});
    /// assert_eq(fig.texts.map(|t| t.text), ["2α", "323.1°"]);
    /// ```
    fn mark_angle(
        figure: Mut<Figure>,
        a: Point,
        vertex: Point,
        b: Point,
        text: Option<&Dynamic>,
        style: Option<Map>,
    ) -> Res<()> {
        let (text, style) = text_and_style(text, style)?;
        let (is_reflex, arcs) = (style.or("reflex", false)?, style.within("arcs", 1..=MOST_ARCS)?);
        let smaller = angle(a, vertex, b);
        if a == vertex || b == vertex || !(smaller > 0.0 || is_reflex) {
            bail!("these three points make no angle";
                "give a point on one arm, the vertex, and a point on the other arm");
        }
        let degrees = if is_reflex { 360.0 - smaller } else { smaller };
        let is_square =
            (degrees - 90.0).abs() < RIGHT_ANGLE_SLACK && text.is_none() && arcs.is_none();
        let (arcs, measured) =
            if is_square { (0, String::new()) } else { (arcs.unwrap_or(1), in_degrees(degrees)) };
        let of = Measured::Angle { corner: [a, vertex, b], is_reflex, arcs };
        put_measure(figure, of, text.unwrap_or(measured), &style)
    }

    /// Marks a length with a measuring line, and names it. Without a text it gives the number.
    ///
    /// The mark lies on your right as you go from the first point to the second.
    ///
    /// ```rhai
    /// let fig = sketch(polygon([[0, 0], [4, 0], [0, 3]]));
    /// fig.mark_length([0, 0], [4, 0], "4 cm");
    /// fig.mark_length([4, 0], [0, 3]);
    /// assert_eq(fig.texts.map(|t| t.text), ["4 cm", "5"]);
    /// ```
    fn mark_length(
        figure: Mut<Figure>,
        from: Point,
        to: Point,
        text: Option<&Dynamic>,
        style: Option<Map>,
    ) -> Res<()> {
        let (text, style) = text_and_style(text, style)?;
        if from == to {
            bail!("a length needs two different points"; "give its two ends");
        }
        let text = text.unwrap_or_else(|| brief(from.distance(to)));
        put_measure(figure, Measured::Length([from, to]), text, &style)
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
        corner: Place,
        opposite: Place,
        value: &Dynamic,
        options: Options,
    ) -> Res<()> {
        let inner = std::rc::Rc::unwrap_or_clone(figure_of(value, &options)?);
        figure.inset(Rect::new(corner.0, opposite.0), inner.nested()?);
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
