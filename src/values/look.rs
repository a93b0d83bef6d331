//! The options that every figure takes.

use std::collections::BTreeSet;

use super::maths::Words;
use super::place::{Place, points};
use super::prelude::*;
use super::print::Unit;
use crate::figure::{Axis, Figure, Paper, Steps, Theme, Typeface};
use crate::support::{Error, Rect, Result};

#[derive(Default, PartialEq)]
pub struct Look {
    title: Option<String>,
    caption: Option<String>,
    theme: Option<Theme>,
    size: Option<Point>,
    scale: Option<f64>,
    view: Option<Rect>,
    legend: Option<bool>,
    blank: Option<Blank>,
    paper: Option<Paper>,
    unit: Option<Unit>,
    typeface: Option<Typeface>,
    is_transparent: Option<bool>,
}

#[derive(PartialEq)]
enum Blank {
    Share(f64),
    Cells(BTreeSet<(usize, usize)>),
}

/// Whether cells are to be blanked, so that the rest of the picture must not give them away.
pub fn is_exercise(options: &Options) -> Result<bool> {
    Ok(options.get::<Blank>("blank")?.is_some_and(|blank| blank != Blank::Share(0.0)))
}

impl Look {
    pub fn read(options: &Options) -> Result<Self> {
        let size: Option<Point> =
            options.get("size").map_err(|error| error.hint("give [width, height] in pixels"))?;
        if size.is_some_and(|size| size.x.min(size.y) < 16.0 || size.x.max(size.y) > 32_000.0) {
            bail!("option `size` is out of range";
                "give [width, height], each from 16 to 32,000 pixels");
        }
        let corners =
            |error: Error| error.hint("give two opposite corners, as in [[0, 0], [16, 9]]");
        // A trace takes a function under the same name.
        let is_function = options.get::<Dynamic>("view")?.is_some_and(|view| view.is_fnptr());
        let view: Option<Vec<Place>> =
            if is_function { None } else { options.get("view").map_err(corners)? };
        let view = match view.map(points).as_deref() {
            Some(&[a, b]) if a.x != b.x && a.y != b.y => Some(Rect::new(a, b)),
            Some(_) => return Err(corners(Error::new("option `view` is not a rectangle"))),
            None => None,
        };
        Ok(Self {
            title: Words::option(options, "title")?,
            caption: Words::option(options, "caption")?,
            theme: options.get("theme")?,
            size: size.map(|size| Point::new(size.x.round(), size.y.round())),
            scale: options.within("scale", 0.05..=16.0)?,
            view,
            legend: options.get("legend")?,
            blank: options.get("blank")?,
            paper: options.get("paper")?,
            unit: options.get("unit")?,
            typeface: options.get("font")?,
            is_transparent: options.get("transparent")?,
        })
    }

    /// Refuses what makes no sense for this figure.
    pub fn check(&self, figure: &Figure) -> Result<()> {
        if let (Some(view), Some(axes)) = (self.view, &figure.axes)
            && ((axes.x.log && view.min.x <= 0.0) || (axes.y.log && view.min.y <= 0.0))
        {
            bail!("option `view` goes down to zero on a log axis"; "start it above zero");
        }
        if let (Some(view), Some(axes)) = (self.view, &figure.axes) {
            let hides = |axis: &Axis, low, high| {
                !axis.categories.is_empty()
                    && !axis.categories.iter().any(|(at, _)| (low..=high).contains(at))
            };
            if hides(&axes.x, view.min.x, view.max.x) || hides(&axes.y, view.min.y, view.max.y) {
                bail!("option `view` shows none of the names";
                    "names lie at 0, 1, 2 and so on, or down the side at 0, -1, -2");
            }
        }
        let Some(blank) = self.blank.as_ref().filter(|blank| **blank != Blank::Share(0.0)) else {
            return Ok(());
        };
        let Some((last_row, last_col)) =
            figure.cells().into_iter().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
        else {
            bail!("option `blank` needs a table with answers written in its cells";
                "this figure has none");
        };
        if let Blank::Cells(cells) = blank
            && let Some((row, col)) =
                cells.iter().find(|&&(row, col)| row > last_row || col > last_col)
        {
            bail!("option `blank`: there is no cell [{row}, {col}]";
                "cells run from [0, 0] to [{last_row}, {last_col}]");
        }
        Ok(())
    }

    pub fn apply(&self, figure: &mut Figure) -> Result<()> {
        for (wanted, words) in
            [(&self.title, &mut figure.title), (&self.caption, &mut figure.caption)]
        {
            if wanted.is_some() {
                *words = wanted.clone().filter(|text| !text.is_empty());
            }
        }
        if self.caption.is_some() {
            figure.caption_is_list = false;
        }
        if let Some(Unit { pixels, is_real }) = self.unit {
            figure.set_unit(pixels, is_real)?;
        }
        figure.paper = self.paper.or(figure.paper);
        figure.typeface = self.typeface.or(figure.typeface);
        figure.is_transparent = self.is_transparent.unwrap_or(figure.is_transparent);
        figure.theme = self.theme.unwrap_or(figure.theme);
        figure.size = self.size.or(figure.size);
        figure.scale = self.scale.or(figure.scale);
        figure.view = self.view.or(figure.view);
        if self.legend == Some(false) {
            (figure.legend, figure.colour_bar) = (Vec::new(), None);
        }
        match &self.blank {
            Some(Blank::Cells(cells)) => figure.blank(cells),
            Some(Blank::Share(share)) => {
                figure.blank_some(*share, host::current().random.given_seed());
            }
            None => {}
        }
        Ok(())
    }

    pub fn dress_steps<'a>(&'a self, mut steps: Steps<'a>) -> Steps<'a> {
        let count = steps.count;
        Steps::new(count, move |i| {
            let mut frame = (steps.frame)(i)?;
            if i + 1 == count {
                self.check(&frame)?;
            }
            self.apply(&mut frame)?;
            Ok(frame)
        })
    }

    /// Finishes a figure that a function has just made.
    pub fn dress(&self, mut figure: Figure) -> Res<Figure> {
        self.check(&figure)?;
        self.apply(&mut figure)?;
        Ok(figure)
    }
}

impl FromValue for Blank {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let cell =
            |pair: Vec<usize>| <[usize; 2]>::try_from(pair).ok().map(|[row, col]| (row, col));
        let share = value.as_bool().map(f64::from).ok().or(f64::from_value(value).ok());
        let cells = || {
            Vec::<Vec<usize>>::from_value(value).ok()?.into_iter().map(cell).collect::<Option<_>>()
        };
        let blank = share
            .filter(|share| (0.0..=1.0).contains(share))
            .map(Self::Share)
            .or(cells().map(Self::Cells));
        blank.ok_or_else(|| {
            expected("true, a share from 0 to 1, or cells as in [[row, column], ...]", value)
        })
    }
}
