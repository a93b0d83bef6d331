//! The room that a page is laid out in.

use crate::figure::Metrics;
use crate::game::Browser;
use crate::support::Point;

/// A browser's window that is larger than this both ways magnifies the page.
const ROOMY: Point = Point::new(640.0, 520.0);

#[derive(Debug, Clone, Copy)]
pub struct Window {
    /// In the page's own pixels.
    pub size: Point,
    pub metrics: Metrics,
    /// Whether buttons should name their keys.
    pub has_keyboard: bool,
}

impl Window {
    /// For a saved picture or a film.
    pub const USUAL: Self =
        Self { size: Point::new(720.0, 480.0), metrics: Metrics::Font, has_keyboard: true };

    pub fn terminal(cols: u16, rows: u16) -> Self {
        let size = Point::new(f64::from(cols) * Metrics::CELL.x, f64::from(rows) * Metrics::CELL.y);
        Self { size, metrics: Metrics::Cells, has_keyboard: true }
    }

    pub fn browser(Browser { width, height, touch }: Browser) -> Self {
        let size = Point::new(width.into(), height.into());
        let zoom = (size.x / ROOMY.x).min(size.y / ROOMY.y).max(1.0);
        // Rounded so that the page is never larger than its window, which would make that scroll.
        let size = Point::new((size.x / zoom).ceil(), (size.y / zoom).floor());
        Self { size, metrics: Metrics::Font, has_keyboard: !touch }
    }
}
