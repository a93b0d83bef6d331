//! Figures side by side.

use std::sync::Arc;

use super::plan::LABEL_ROOM;
use super::resolve::Page;
use super::{Figure, Metrics, Plan, Shape};
use crate::bail;
use crate::support::text::counted;
use crate::support::{Point, Rect, Result, stop};

const MOST_PANELS: usize = 400;
const MOST_NESTED: usize = 500;
const DEEPEST: usize = 8;
/// A picture that can be drawn at any size is drawn this much smaller in a panel, if its labels
/// allow.
const SHRINK: f64 = 0.64;
/// But it keeps this many pixels of width for its caption.
const NARROWEST: f64 = 260.0;
/// The width of a screen over its height.
const SCREEN_SHAPE: f64 = 1.9;
/// A height that leaves only the width to decide how words wrap.
const AMPLE_HEIGHT: f64 = 1e4;

impl Figure {
    /// Figures in a grid, each with its own title and caption. A legend that they all have is shown
    /// once. Unless `columns` is given, it is shaped for the `page`. The grid's coordinates are
    /// pixels from its top left corner.
    pub fn panels(
        mut figures: Vec<Figure>,
        columns: Option<usize>,
        page: Option<Point>,
    ) -> Result<Self> {
        check_count(figures.len())?;
        let mut grid = Self::diagram(1.0);
        grid.theme = figures[0].theme;
        if figures.iter().all(|figure| {
            figure.legend.is_empty() || figure.legend == figures[figures.len() - 1].legend
        }) {
            for figure in &mut figures {
                grid.legend = std::mem::take(&mut figure.legend);
            }
        }
        let sizes: Vec<Point> = figures.iter().map(panel_size).collect::<Result<_>>()?;
        let columns = columns
            .unwrap_or_else(|| {
                page.map_or_else(|| best_columns(&sizes), |page| columns_to_fill(page, &sizes))
            })
            .clamp(1, figures.len());
        grid.panel_columns = Some(columns);
        let widths = column_widths(&sizes, columns);
        let mut top = 0.0;
        for (row, sizes) in figures.chunks_mut(columns).zip(sizes.chunks(columns)) {
            let heights = align(row, sizes, &widths)?;
            let mut left = 0.0;
            for ((figure, width), height) in row.iter_mut().zip(&widths).zip(&heights) {
                grid.inset(
                    Rect::new(Point::new(left, top), Point::new(left + width, top - height)),
                    std::mem::take(figure).nested()?,
                );
                left += width;
            }
            top -= heights.into_iter().fold(0.0, f64::max);
        }
        Ok(grid)
    }

    /// Sets the pixels to a unit, of each panel if this is a grid.
    pub fn set_unit(&mut self, unit: f64, is_real: bool) -> Result<()> {
        let Some(columns) = self.panel_columns else {
            (self.unit, self.has_real_size) = (Some(unit), is_real);
            return Ok(());
        };
        let mut panels = Vec::new();
        for item in &self.items {
            let Shape::Inset { figure, .. } = &item.shape else {
                bail!("a grid that has been drawn on cannot be given a `unit`";
                    "give the unit to `panels`, and draw afterwards");
            };
            panels.push_mut(Self::clone(figure)).set_unit(unit, is_real)?;
        }
        let grid = Self::panels(panels, Some(columns), None)?;
        (self.items, self.has_real_size) = (grid.items, grid.has_real_size);
        Ok(())
    }

    /// The figure, if it can lie inside another.
    pub fn nested(self) -> Result<Self> {
        self.count_insets(1, &mut 0)?;
        Ok(self)
    }

    fn count_insets(&self, depth: usize, count: &mut usize) -> Result<()> {
        *count += 1;
        if depth > DEEPEST || *count > MOST_NESTED {
            bail!("too many figures lie inside each other";
                "the most is {DEEPEST} deep, and {MOST_NESTED} within one");
        }
        for item in &self.items {
            if let Shape::Inset { figure, .. } = &item.shape {
                figure.count_insets(depth + 1, count)?;
            }
        }
        Ok(())
    }
}

pub fn check_count(count: usize) -> Result<()> {
    if !(1..=MOST_PANELS).contains(&count) {
        bail!("cannot make a grid of {}", counted(count, "panel");
            "give from 1 to {MOST_PANELS}");
    }
    Ok(())
}

fn panel_size(figure: &Figure) -> Result<Point> {
    stop::check()?;
    Ok(Page::new(figure, None, Metrics::Font, true)?.panel_size())
}

impl Page<'_> {
    pub(super) fn panel_size(&self) -> Point {
        let (figure, plan, size) = (self.surround.figure, &self.plan, self.size);
        let picture = plan.room(figure) - plan.overhang.size();
        let for_labels = (plan.label_area * LABEL_ROOM / (picture.x * picture.y).max(1.0)).sqrt();
        let kept = if figure.unit.is_some() { 1.0 } else { for_labels.clamp(SHRINK, 1.0) };
        let saved = picture * (1.0 - kept);
        let width = (size.x - saved.x).max(size.x.min(NARROWEST));
        figure.size.unwrap_or(Point::new(width, size.y - saved.y))
    }
}

/// The number of columns that makes the grid most like a screen, with few holes.
fn best_columns(sizes: &[Point]) -> usize {
    let typical = Point::mean(sizes);
    let cost = |&columns: &usize| {
        let rows = sizes.len().div_ceil(columns);
        let shape =
            (columns as f64 * typical.x / (rows as f64 * typical.y) / SCREEN_SHAPE).ln().abs();
        shape + 2.0 * (rows * columns - sizes.len()) as f64 / sizes.len() as f64
    };
    (1..=sizes.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(1)
}

/// The number of columns with which the grid can be drawn largest on a page.
fn columns_to_fill(page: Point, sizes: &[Point]) -> usize {
    let zoom = |&columns: &usize| {
        let height: f64 = sizes
            .chunks(columns)
            .map(|row| row.iter().map(|size| size.y).fold(0.0, f64::max))
            .sum();
        (page.x / column_widths(sizes, columns).iter().sum::<f64>()).min(page.y / height)
    };
    (1..=sizes.len()).max_by(|a, b| zoom(a).total_cmp(&zoom(b))).unwrap_or(1)
}

fn column_widths(sizes: &[Point], columns: usize) -> Vec<f64> {
    (0..columns)
        .map(|col| sizes.iter().skip(col).step_by(columns).map(|size| size.x).fold(0.0, f64::max))
        .collect()
}

/// Gives the panels of a row the same room for titles and captions, and returns their heights. A
/// diagram cannot grow, so it keeps its own, and its words stay beside it.
fn align(row: &mut [Figure], sizes: &[Point], widths: &[f64]) -> Result<Vec<f64>> {
    let (mut bands, mut pictures) = (Plan::default(), Vec::new());
    for ((figure, size), &width) in row.iter().zip(sizes).zip(widths) {
        let natural = Page::new(figure, None, Metrics::Font, true)?.plan;
        pictures.push(size.y - natural.header - natural.footer);
        let Plan { header, footer, .. } =
            Page::new(figure, Some(Point::new(width, AMPLE_HEIGHT)), Metrics::Font, true)?.plan;
        bands = bands.union(&Plan { header, footer, ..Plan::default() });
    }
    for figure in &mut *row {
        figure.shared = Some(Arc::new(
            figure.shared.as_ref().map_or(bands.clone(), |shared| shared.union(&bands)),
        ));
    }
    let tallest = pictures.iter().copied().fold(1.0, f64::max);
    let height =
        |(figure, own): (&Figure, f64)| if figure.unit.is_some() { own.max(1.0) } else { tallest };
    Ok(row
        .iter()
        .zip(pictures)
        .map(height)
        .map(|picture| (picture + bands.header + bands.footer).ceil())
        .collect())
}
