//! Spines, the ruler and the protractor.

use super::Sketch;
use super::marks::in_degrees;
use crate::algo::geometry::workspace::Spine;
use crate::figure::{Colour, Dash, Shape, Style};
use crate::support::Point;
use crate::support::text::brief;

/// In pixels.
const RULER_WIDTH: f64 = 34.0;
const RULER_OVERHANG: f64 = 10.0;
const HANDLE_RADIUS: f64 = 6.5;
const LEAST_MARK_SPACING: f64 = 7.0;
/// From the edge of an instrument to its numbers.
const NUMBER_OFFSET: f64 = 22.0;

fn scale_marks() -> Style {
    Style::coloured(Colour::MUTED).width(1.0).text_size(11.0)
}

impl Sketch {
    /// A red handle at the start and a green one at the end.
    pub(super) fn spine(&mut self, spine: &Spine, with_line: bool) {
        if spine.length > 0.0 {
            if with_line {
                self.figure.line(
                    spine.pos,
                    spine.end(),
                    Style::coloured(Colour::INK).width(1.0).dash(Dash::Dashed),
                );
            }
            self.figure.dot(spine.end(), HANDLE_RADIUS, Style::coloured(Colour::GREEN));
        }
        self.figure.dot(spine.pos, HANDLE_RADIUS, Style::coloured(Colour::RED));
    }

    pub(super) fn ruler(&mut self, ruler: &Spine) {
        let (start, end, inwards) = (ruler.pos, ruler.end(), -ruler.way().left() * self.pixel);
        let (side, overhang) = (inwards * RULER_WIDTH, ruler.way() * RULER_OVERHANG * self.pixel);
        let body =
            vec![start - overhang, end + overhang, end + overhang + side, start - overhang + side];
        self.figure.polygon(body, Style::filled(Colour::ORANGE).opacity(0.16));
        self.figure.line(start, end, scale_marks());
        // A mark at each power of ten that leaves room, on the part of the ruler that can be in
        // view.
        let step = 10_f64.powf((LEAST_MARK_SPACING * self.pixel).log10().ceil());
        let (middle, reach) =
            ((self.view.centre() - start).dot(ruler.way()), self.view.size().length() / 2.0);
        let first = ((middle - reach) / step).max(0.0) as u64;
        for i in (first..=((middle + reach).min(ruler.length) / step + 1e-9) as u64).take(1000) {
            let at = start + ruler.way() * (i as f64 * step);
            self.figure.line(at, at + inwards * if i % 5 == 0 { 10.0 } else { 5.0 }, scale_marks());
            if i % 5 == 0 {
                self.figure.text(
                    at + inwards * NUMBER_OFFSET,
                    brief(i as f64 * step),
                    scale_marks(),
                );
            }
        }
    }

    pub(super) fn protractor(&mut self, spine: &Spine, reading: Option<(Point, f64)>) {
        let Spine { pos: centre, angle: start, length: radius, .. } = *spine;
        // It turns over to lie on the side of the angle that it reads.
        let side = if reading.is_some_and(|(_, degrees)| degrees < 0.0) { -1.0 } else { 1.0 };
        let arc = |radius, sweep: f64| Shape::Arc {
            centre,
            radius,
            start: start.min(start + side * sweep),
            sweep,
        };
        self.figure.add(arc(radius, 180.0), Style::filled(Colour::GREEN).opacity(0.12));
        self.figure.add(arc(radius, 180.0), scale_marks());
        self.figure.line(centre - spine.way() * radius, spine.end(), scale_marks());
        for degrees in (0..=180).step_by(10) {
            let way = Point::heading(start + side * f64::from(degrees));
            let at = |pixels: f64| centre + way * (radius + pixels * self.pixel);
            let (rim, mark, number) =
                (at(0.0), at(if degrees % 30 == 0 { -12.0 } else { -6.0 }), at(NUMBER_OFFSET));
            self.figure.line(rim, mark, scale_marks());
            if degrees % 30 == 0 {
                self.figure.text(number, degrees.to_string(), scale_marks());
            }
        }
        if let Some((sighted, degrees)) = reading {
            let (pen, middle) =
                (Style::coloured(Colour::RED), Point::heading(start + degrees / 2.0));
            self.figure.line(centre, sighted, pen.dash(Dash::Dashed));
            self.figure.add(arc(radius * 0.3, degrees.abs()), pen);
            let text = in_degrees(degrees.abs());
            self.label_at(centre + middle * radius * 0.3, &text, Some(middle), pen.bold());
        }
    }
}
