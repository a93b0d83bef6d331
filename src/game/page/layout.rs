//! Stacks a page's parts, and shares out the window's height among them.

use unicode_segmentation::UnicodeSegmentation;

use super::buttons::Keys;
use super::pen::{BODY, Pen, upright};
use super::{Blocks, GamePage, MARK, Part, Row, Window, Words};
use crate::figure::{Align, Colour, Figure, Style, Theme};
use crate::game::controls::TYPING;
use crate::support::{Point, Rect};

const HEADING: Style = Style::PLAIN.text_size(22.0);
/// A list is never cut to fewer rows than this.
const FEWEST_ROWS: usize = 3;
/// Of a list, a line to type in and a timer.
const WIDEST_FIELD: f64 = 448.0;
/// A list beside a picture gets this share of the width, on a window of at least this width.
const SIDE_SHARE: f64 = 0.45;
const LEAST_WIDE: f64 = 560.0;

/// A part once its width is known.
enum Block<'a> {
    Blocks { blocks: Blocks, side: f64, colour: Colour },
    Lines { lines: Vec<String>, style: Style },
    Keys(Keys),
    Line { before: &'a str, after: &'a str },
    Timer { left: f64, seconds: f64, colour: Colour },
    List(&'a [Row]),
    Picture { figure: &'a Figure, beside: &'a [Row] },
}

pub fn lay_out(page: &GamePage, window: Window) -> Figure {
    let mut stack = Stack::new(page, Pen::new(window, false));
    if stack.least_height() > window.size.y {
        stack = Stack::new(page, Pen::new(window, true));
    }
    stack.draw()
}

struct Stack<'a> {
    pen: Pen,
    blocks: Vec<Block<'a>>,
    footer: Keys,
}

impl<'a> Stack<'a> {
    fn new(page: &'a GamePage, pen: Pen) -> Self {
        let blocks = page.parts.iter().flat_map(|part| Block::of(&pen, part)).collect();
        Self { blocks, footer: Keys::of_buttons(&pen, &page.buttons), pen }
    }

    fn least_height(&self) -> f64 {
        let Self { pen, blocks, footer } = self;
        let parts: f64 = blocks.iter().map(|block| block.heights(pen).0 + pen.sizes.gap).sum();
        parts + footer.height(pen) + 2.0 * pen.sizes.margin
    }

    /// Each block's height, and what none of them wants.
    fn share_out(&self, mut spare: f64) -> (Vec<f64>, f64) {
        let wishes: Vec<(f64, f64)> = self.blocks.iter().map(|b| b.heights(&self.pen)).collect();
        let mut heights: Vec<f64> = wishes.iter().map(|&(least, _)| least).collect();
        let wanted = |i: usize| wishes[i].1 - wishes[i].0;
        let mut order: Vec<usize> = (0..wishes.len()).collect();
        // The modest come first, and leave the rest of their share to the others.
        order.sort_by(|&a, &b| wanted(a).total_cmp(&wanted(b)));
        for (served, &i) in order.iter().enumerate() {
            let extra = self.pen.whole_rows(wanted(i).min(spare / (order.len() - served) as f64));
            heights[i] += extra;
            spare -= extra;
        }
        (heights, spare)
    }

    fn draw(self) -> Figure {
        let least = self.least_height();
        let size = Point::new(self.pen.window.size.x, self.pen.window.size.y.max(least));
        let (heights, spare) = self.share_out(size.y - least);
        let Self { mut pen, blocks, footer } = self;
        pen.figure.path(Vec::new(), Style::PLAIN).id = Some(MARK.into());
        let mut top = pen.sizes.margin + pen.whole_rows(spare / 2.0);
        for (block, height) in blocks.iter().zip(heights) {
            block.draw(&mut pen, top, height);
            top += height + pen.sizes.gap;
        }
        let top = size.y - pen.sizes.margin - footer.height(&pen);
        footer.draw(&mut pen, top);
        let view = Some(upright(Rect::new(Point::ZERO, size)));
        Figure { view, theme: Theme::Dark, ..pen.figure }
    }
}

impl<'a> Block<'a> {
    fn of(pen: &Pen, part: &'a Part) -> Vec<Self> {
        let lines = |text: &str, style| Self::Lines { lines: pen.wrapped(text, &style), style };
        vec![match *part {
            Part::Heading { ref text, colour } => Self::in_blocks(pen, text, colour)
                .unwrap_or_else(|| lines(text, Style { colour: Some(colour), ..HEADING.bold() })),
            Part::Text(ref words) => lines(&words.text, words.style()),
            Part::Menu(ref menu) => Self::Keys(Keys::of_menu(pen, menu)),
            Part::Line { ref before, ref after } => Self::Line { before, after },
            Part::Timer { left, seconds, colour } => Self::Timer { left, seconds, colour },
            Part::List(ref rows) => Self::List(rows),
            Part::Picture { ref figure, ref list } => {
                let Point { x: width, y: height } = pen.window.size;
                if !list.is_empty() && (width < LEAST_WIDE || width < height) {
                    return vec![Self::Picture { figure, beside: &[] }, Self::List(list)];
                }
                Self::Picture { figure, beside: list }
            }
        }]
    }

    fn in_blocks(pen: &Pen, text: &str, colour: Colour) -> Option<Self> {
        let blocks = Blocks::of(text)?;
        let fits = |side: &&f64| blocks.width() as f64 * **side <= pen.full_width();
        let side = *pen.sizes.blocks.iter().find(fits)?;
        Some(Self::Blocks { blocks, side, colour })
    }

    /// The least that it needs, and the most that it can use.
    fn heights(&self, pen: &Pen) -> (f64, f64) {
        let line = pen.sizes.line;
        let fixed = |height| (height, height);
        match self {
            Self::Blocks { side, .. } => fixed((Blocks::HEIGHT + 1) as f64 * side),
            // An empty text keeps its line, so that the page holds still when a remark appears.
            Self::Lines { lines, .. } => fixed(lines.len().max(1) as f64 * line),
            Self::Keys(keys) => fixed(keys.height(pen)),
            Self::Line { .. } => fixed(pen.sizes.target),
            Self::Timer { .. } => fixed(line),
            Self::List(rows) => {
                (rows.len().min(FEWEST_ROWS) as f64 * line, rows.len() as f64 * line)
            }
            Self::Picture { .. } => {
                (pen.sizes.least_picture, pen.full_width().max(pen.sizes.least_picture))
            }
        }
    }

    fn draw(&self, pen: &mut Pen, top: f64, height: f64) {
        let field = pen.centred(top, Point::new(pen.column_width().min(WIDEST_FIELD), height));
        match *self {
            Self::Blocks { ref blocks, side, colour } => {
                let width = blocks.width().saturating_sub(1) as f64 * side;
                let left = pen.centred(top, Point::new(width, height)).min.x;
                blocks.draw(&mut pen.figure, Point::new(left, -top - side), side, colour);
            }
            Self::Lines { ref lines, style } => {
                for (i, line) in lines.iter().enumerate() {
                    pen.write(row_of(field, i, pen), line, Align::Centre, style);
                }
            }
            Self::Keys(ref keys) => keys.draw(pen, top),
            Self::Line { before, after } => draw_line(pen, field, before, after),
            Self::Timer { left, seconds, colour } => draw_timer(pen, field, left, seconds, colour),
            Self::List(rows) => draw_list(pen, field, rows),
            Self::Picture { figure, beside } => {
                let mut area = pen.centred(top, Point::new(pen.full_width(), height));
                if !beside.is_empty() {
                    let (picture, list) = split(area, area.size().x * (1.0 - SIDE_SHARE));
                    let inset = Point::new(pen.sizes.padding, 0.0);
                    draw_list(pen, Rect::new(list.min + inset, list.max - inset), beside);
                    area = picture;
                }
                pen.figure.inset(upright(area), figure.clone());
            }
        }
    }
}

/// The left part of an area, and the rest.
fn split(area: Rect, width: f64) -> (Rect, Rect) {
    let x = area.min.x + width;
    (Rect::new(area.min, Point::new(x, area.max.y)), Rect::new(Point::new(x, area.min.y), area.max))
}

fn row_of(area: Rect, row: usize, pen: &Pen) -> Rect {
    let corner = area.min + Point::new(0.0, row as f64 * pen.sizes.line);
    Rect::new(corner, corner + Point::new(area.size().x, pen.sizes.line))
}

fn draw_list(pen: &mut Pen, area: Rect, rows: &[Row]) {
    let room = (area.size().y / pen.sizes.line) as usize;
    let shown = if rows.len() <= room { rows.len() } else { room.saturating_sub(1) };
    let rest = (shown < rows.len()).then(|| {
        let text = format!("and {} more", rows.len() - shown);
        Row { words: Words { text, colour: Colour::MUTED, bold: false }, value: String::new() }
    });
    for (i, row) in rows[..shown].iter().chain(&rest).enumerate() {
        let (line, style) = (row_of(area, i, pen), row.words.style());
        let value = pen.cut(&row.value, &style, area.size().x / 2.0);
        let left = area.size().x - pen.width(&value, &style) - pen.sizes.padding;
        pen.write(line, &pen.cut(&row.words.text, &style, left), Align::Left, style);
        pen.write(line, &value, Align::Right, style);
    }
}

fn draw_line(pen: &mut Pen, area: Rect, before: &str, after: &str) {
    pen.plate(area, Colour::BLUE.tint(0.25), Some(TYPING));
    let inset = Point::new(pen.sizes.padding, 0.0);
    let inside = Rect::new(area.min + inset, area.max - inset);
    if before.is_empty() && after.is_empty() && !pen.window.has_keyboard {
        let style = Style { colour: Some(Colour::MUTED), ..BODY };
        let advice = pen.cut("Tap here to type", &style, inside.size().x);
        return pen.write(inside, &advice, Align::Left, style);
    }
    // A long text scrolls to keep the cursor in view.
    let room = inside.size().x - pen.width("|…", &BODY);
    let starts: Vec<usize> = before.grapheme_indices(true).map(|(at, _)| at).collect();
    let hidden = starts.partition_point(|&start| pen.width(&before[start..], &BODY) > room);
    let before = starts.get(hidden).map_or("", |&start| &before[start..]);
    let text = pen.cut(&format!("{before}|{after}"), &BODY, inside.size().x);
    pen.write(inside, &text, Align::Left, BODY);
}

fn draw_timer(pen: &mut Pen, area: Rect, left: f64, seconds: f64, colour: Colour) {
    /// What adding up ticks may be off by.
    const SLACK: f64 = 1e-9;
    let style = BODY.bold();
    let number_width = pen.width(&format!(" {} s", seconds.ceil()), &style);
    let (bar, number) = split(area, (area.size().x - number_width).max(0.0));
    let share = if seconds > 0.0 { (left / seconds).clamp(0.0, 1.0) } else { 0.0 };
    pen.plate(bar, colour.tint(0.25), None);
    if share > 0.0 {
        pen.plate(split(bar, bar.size().x * share).0, colour, None);
    }
    pen.write(number, &format!("{} s", (left - SLACK).ceil().abs()), Align::Right, style);
}
