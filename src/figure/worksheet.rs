//! Numbered questions, flowed onto sheets of paper. A page's coordinates are pixels from its top
//! left corner.

use super::limits::check_length;
use super::paper::MM;
use super::{Align, Colour, Figure, Metrics, Paper, Style, Text, Theme, Typeface, resolve};
use crate::bail;
use crate::support::{Point, Rect, Result, stop};

const TITLE: Style = Style::PLAIN.text_size(20.0).bold();
const BODY: Style = Style::PLAIN.text_size(15.0);
const FOOTER: Style = Style::PLAIN.text_size(11.0);

// In pixels.
const MARGIN: f64 = 12.0 * MM;
/// The width for a question's number, and the height for a page's.
const NUMBER_ROOM: f64 = 30.0;
const FOOTER_ROOM: f64 = 20.0;
/// Between the parts of a question, and between questions.
const SMALL_GAP: f64 = 6.0;
const GAP: f64 = 20.0;
/// The line for a name, and the room above it for handwriting.
const NAME_LINE: f64 = 80.0 * MM;
const WRITING_ROOM: f64 = 12.0;
/// A picture is not shrunk to less than this height.
const LEAST_HEIGHT: f64 = 60.0;

#[derive(Debug, Clone, Default)]
pub struct Question {
    pub text: String,
    pub figure: Option<Figure>,
    /// Written beneath, on a key.
    pub answer: String,
    /// The pixels left free beneath, to work in.
    pub room: f64,
}

/// Whose sheet it is.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// There is a line for the name.
    Anyone,
    Pupil(&'a str),
    Key(Option<&'a str>),
}

/// What all the sheets of a worksheet share.
pub struct Stationery {
    pub paper: Paper,
    pub title: String,
    pub columns: usize,
    pub theme: Theme,
    pub typeface: Option<Typeface>,
}

/// Part of a page, drawn downwards from its top left corner.
#[derive(Default)]
struct Block {
    figure: Figure,
    height: f64,
}

impl Stationery {
    /// Whether a question fits a page without being shrunk.
    pub fn has_room_for(&self, question: &Question, owner: Owner) -> bool {
        let room = self.page_room() - self.heading(owner).height;
        self.block(1, question, Point::ZERO, room).is_ok()
    }

    /// The room for a picture, with two lines of words above it, if two are to share a page.
    pub fn half_page(&self) -> Point {
        let heading = self.heading(Owner::Anyone).height;
        let words = 2.0 * (self.metrics().line_height(&BODY) + SMALL_GAP);
        let height = (self.page_room() - heading - GAP) / 2.0 - words;
        Point::new(self.column_width() - NUMBER_ROOM - GAP, height.max(LEAST_HEIGHT))
    }

    /// One person's pages, numbered from 1.
    pub fn pages(&self, questions: &[Question], owner: Owner) -> Result<Vec<Figure>> {
        check_length("the title", &self.title)?;
        let mut pages = Vec::new();
        let mut page = self.heading(owner);
        // Every question could come first, so the heading is never left alone on its page.
        let tallest = self.page_room() - page.height;
        if tallest < LEAST_HEIGHT {
            bail!("the heading fills the page"; "shorten the title or the name");
        }
        for (row, questions) in questions.chunks(self.columns).enumerate() {
            let blocks = |top: f64| -> Result<Vec<Block>> {
                let block = |(column, question): (usize, &Question)| {
                    let number = row * self.columns + column + 1;
                    let left = MARGIN + column as f64 * (self.column_width() + GAP);
                    self.block(number, question, Point::new(left, -MARGIN - top), tallest)
                        .map_err(|error| error.at(format_args!("question {number}")))
                };
                questions.iter().enumerate().map(block).collect()
            };
            let mut placed = blocks(page.height)?;
            let height = placed.iter().map(|block| block.height).fold(0.0, f64::max);
            if page.height + height > self.page_room() {
                pages.push(std::mem::take(&mut page).figure);
                placed = blocks(0.0)?;
            }
            for block in placed {
                page.figure.overlay(block.figure);
            }
            page.height += height + GAP;
        }
        pages.push(page.figure);
        let count = pages.len();
        Ok((1..).zip(pages).map(|(number, page)| self.sheet(page, owner, number, count)).collect())
    }

    fn metrics(&self) -> Metrics {
        Metrics::Font.in_typeface(self.typeface)
    }

    fn page_width(&self) -> f64 {
        self.paper.size.x - 2.0 * MARGIN
    }

    fn page_room(&self) -> f64 {
        self.paper.size.y - 2.0 * MARGIN - FOOTER_ROOM
    }

    fn column_width(&self) -> f64 {
        (self.page_width() + GAP) / self.columns as f64 - GAP
    }

    /// Adds wrapped text to a block that starts at `corner`.
    fn write(&self, block: &mut Block, corner: Point, width: f64, text: &str, style: Style) {
        if text.is_empty() {
            return;
        }
        // A formula cannot be wrapped, so one that is too wide is made smaller.
        let widest = self.metrics().widest_formula(text, &style);
        let style = style.text_size(style.text_size * (width / widest).min(1.0));
        let text = self.metrics().wrap(text, &style, width);
        let height = self.metrics().size(&text, &style).y;
        let at = corner - Point::new(0.0, block.height + height / 2.0);
        block.figure.add(Text::new(at, text).aligned(Align::Left), style);
        block.height += height + SMALL_GAP;
    }

    fn heading(&self, owner: Owner) -> Block {
        let (mut block, corner) = (Block::default(), Point::new(MARGIN, -MARGIN));
        self.write(&mut block, corner, self.page_width(), &self.title, TITLE);
        let (words, style) = match owner {
            Owner::Anyone => ("Name:".into(), BODY),
            Owner::Pupil(name) => (format!("Name: {name}"), BODY),
            Owner::Key(_) => (owner.in_words(), BODY.bold()),
        };
        let has_line = matches!(owner, Owner::Anyone);
        block.height += if has_line { WRITING_ROOM } else { 0.0 };
        self.write(&mut block, corner, self.page_width(), &words, style);
        if has_line {
            let beside = self.metrics().width(&words, &style) + SMALL_GAP;
            let start = corner + Point::new(beside, SMALL_GAP - block.height);
            block.figure.line(start, start + Point::new(NAME_LINE, 0.0), Style::PLAIN.width(0.75));
        }
        block.height += GAP;
        block
    }

    fn block(&self, number: usize, question: &Question, at: Point, tallest: f64) -> Result<Block> {
        stop::check()?;
        check_length("the question", &question.text)?;
        check_length("the answer", &question.answer)?;
        let (metrics, label) = (self.metrics(), format!("{number}."));
        let indent = NUMBER_ROOM.max(metrics.width(&label, &BODY.bold()) + SMALL_GAP);
        let (corner, width) = (at + Point::new(indent, 0.0), self.column_width() - indent);
        let mut block = Block::default();
        self.write(&mut block, corner, width, &question.text, BODY);
        let first_line = metrics.wrap(&question.text, &BODY, width);
        let rise = metrics.rise_and_drop(first_line.lines().next().unwrap_or_default(), &BODY).0;
        let lowered = rise - metrics.rise_and_drop("", &BODY).0 + metrics.line_height(&BODY) / 2.0;
        let label = Text::new(at - Point::new(0.0, lowered), label).aligned(Align::Left);
        block.figure.add(label, BODY.bold());

        let answer_style = Style { colour: Some(Colour::BLUE), ..BODY };
        let mut answer = Block::default();
        self.write(&mut answer, corner, width, &question.answer, answer_style);
        let free = tallest - block.height - SMALL_GAP - answer.height - question.room;
        if free < question.figure.as_ref().map_or(0.0, |_| LEAST_HEIGHT) {
            bail!("it is too long for one page"; "split it, or leave it less `room`");
        }
        if let Some(figure) = &question.figure {
            let size = resolve::shrunk_to(Point::new(width, free), figure, metrics, true)?;
            let top_left = corner - Point::new(0.0, block.height);
            let area = Rect::new(top_left, top_left + Point::new(size.x, -size.y));
            block.figure.inset(area, figure.clone().nested()?);
            block.height += size.y + SMALL_GAP;
        }
        self.write(&mut block, corner, width, &question.answer, answer_style);
        block.height = (block.height + question.room).max(metrics.line_height(&BODY));
        Ok(block)
    }

    fn sheet(&self, mut page: Figure, owner: Owner, number: usize, count: usize) -> Figure {
        const LONGEST_NAME: usize = 40;
        let Point { x: width, y: height } = self.paper.size;
        let style = Style { colour: Some(Colour::MUTED), ..FOOTER };
        let mut write = |x: f64, text: String, align| {
            page.add(Text::new(Point::new(x, MARGIN - height), text).aligned(align), style);
        };
        write(MARGIN, super::names::abbreviated(&owner.in_words(), LONGEST_NAME), Align::Left);
        write(width - MARGIN, format!("Page {number} of {count}"), Align::Right);
        Figure {
            view: Some(Rect::new(Point::ZERO, Point::new(width, -height))),
            unit: Some(1.0),
            has_real_size: true,
            size: Some(self.paper.size),
            theme: self.theme,
            typeface: self.typeface,
            ..page
        }
    }
}

impl Owner<'_> {
    fn in_words(self) -> String {
        match self {
            Self::Anyone => String::new(),
            Self::Pupil(name) => name.into(),
            Self::Key(None) => "Key".into(),
            Self::Key(Some(name)) => format!("Key for {name}"),
        }
    }
}
