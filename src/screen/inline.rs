//! A picture among the lines of a terminal: a real image where it can show one, and characters
//! elsewhere.

use std::io::{IsTerminal, stdout};

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::terminal;

use super::protocol::Protocol;
use super::{Cells, Colours, sixel};
use crate::figure::{Figure, Metrics, Scene, natural_size, resolve};
use crate::render::Image;
use crate::screen::output;
use crate::support::{Point, Result};

/// The most rows for a diagram, which may scroll.
const MOST_ROWS: usize = 200;
/// A chart in fewer rows than this cannot be read, so it scrolls instead.
const FEWEST_ROWS: usize = 12;
/// Rows kept free for the line that asked for a picture, and for the next prompt.
const PROMPT_ROWS: usize = 2;

struct Window {
    cols: usize,
    rows: usize,
    /// In the screen's pixels.
    cell: Point,
}

impl Window {
    /// For a pipe, or a terminal that does not know its size.
    const ASSUMED: Self = Self { cols: 100, rows: 32, cell: Metrics::CELL };

    fn of_stdout() -> Self {
        if !stdout().is_terminal() {
            return Self::ASSUMED;
        }
        let Ok((cols @ 1.., rows @ 1..)) = terminal::size() else { return Self::ASSUMED };
        // Windows never tells the size in pixels, and some terminals say zero.
        let cell = match terminal::window_size() {
            Ok(size) if size.width >= cols && size.height >= rows => {
                Point::new(f64::from(size.width / cols), f64::from(size.height / rows))
            }
            _ => Metrics::CELL,
        };
        Self { cols: cols.into(), rows: rows.into(), cell }
    }

    /// The scale at which a scene's text is about as large as the terminal's own, if that fits.
    fn zoom_for(&self, scene: &Scene) -> f64 {
        let rows = self.rows.saturating_sub(PROMPT_ROWS).max(PROMPT_ROWS);
        let room = Point::new(self.cols as f64 * self.cell.x, rows as f64 * self.cell.y);
        (self.cell.y / Metrics::CELL.y).min(room.x / scene.size.x).min(room.y / scene.size.y)
    }

    /// The columns and rows that a scene reaches into.
    fn cells_for(&self, scene: &Scene) -> (f64, f64) {
        // An exact fit must not spill into the next cell by a rounding error.
        const SLACK: f64 = 1e-6;
        let pixels = scene.size * self.zoom_for(scene);
        let count = |length: f64, cell: f64| (length / cell - SLACK).ceil().max(1.0);
        (count(pixels.x, self.cell.x), count(pixels.y, self.cell.y))
    }
}

/// Writes a figure to standard output, and returns what the user should know about it.
pub fn show(figure: &Figure) -> Result<Vec<String>> {
    let window = Window::of_stdout();
    let encode = match Protocol::of_stdout()? {
        Protocol::Text => return in_characters(figure, &window),
        Protocol::Kitty => as_kitty,
        Protocol::Iterm => as_iterm,
        Protocol::Sixel => as_sixel,
    };
    let scene = resolve(figure, figure.size, Metrics::Font)?;
    let remarks = scene.remarks_on_pixels();
    output::line(&encode(scene, &window)?);
    Ok(remarks)
}

pub fn is_too_large(figure: &Figure) -> Result<bool> {
    if !stdout().is_terminal() || Protocol::of_stdout()? != Protocol::Text || figure.unit.is_none()
    {
        return Ok(false);
    }
    let (window, natural) = (Window::of_stdout(), natural_size(figure, Metrics::Cells)?);
    Ok(natural.x > window.cols as f64 * Metrics::CELL.x
        || natural.y > window.rows as f64 * Metrics::CELL.y)
}

fn in_characters(figure: &Figure, window: &Window) -> Result<Vec<String>> {
    let natural = natural_size(figure, Metrics::Cells)?;
    let cols = (natural.x / Metrics::CELL.x).ceil() as usize;
    let rows = (natural.y / Metrics::CELL.y).ceil() as usize;
    let is_diagram = figure.unit.is_some();
    let most_rows = if is_diagram {
        MOST_ROWS
    } else {
        // One row more is kept for a remark.
        window.rows.saturating_sub(PROMPT_ROWS + 1).max(FEWEST_ROWS)
    };
    let cells = Cells::paint(figure, cols.min(window.cols), rows.min(most_rows))?;
    let colours = Colours::of_stdout();
    let lines: Vec<String> = cells.rows().map(|row| colours.write(row).trim_end().into()).collect();
    output::line(lines.join("\n").trim_matches('\n'));
    let mut remarks = cells.scene.notes;
    if cells.scene.labels_left_out > 0 || (is_diagram && (cols > window.cols || rows > most_rows)) {
        remarks
            .push("the terminal is too small for all of this figure; `save` it to see more".into());
    }
    Ok(remarks)
}

/// The scale to draw at, where the terminal does the scaling. Its screen may have twice the pixels
/// that it reports.
fn oversampled(zoom: f64) -> f64 {
    if zoom >= 2.0 { zoom } else { 2.0 * zoom }
}

fn as_kitty(mut scene: Scene, window: &Window) -> Result<String> {
    /// In base 64 these are the 4096 bytes that the protocol allows.
    const BYTES_IN_A_PIECE: usize = 3072;
    let zoom = window.zoom_for(&scene);
    let (cols, rows) = window.cells_for(&scene);
    // Older kitties scale only the sides that they are given, and all stretch the image over its
    // cells. So both are given, and the paper grows to whole cells.
    scene.size = Point::new(cols * window.cell.x, rows * window.cell.y) / zoom;
    let png = Image::of(scene, oversampled(zoom))?.png()?;
    let count = png.len().div_ceil(BYTES_IN_A_PIECE);
    let mut text = String::new();
    for (i, piece) in png.chunks(BYTES_IN_A_PIECE).enumerate() {
        text += "\x1b_G";
        if i == 0 {
            text += &format!("a=T,f=100,q=2,c={cols},r={rows},");
        }
        let has_more = u8::from(i + 1 < count);
        text += &format!("m={has_more};{}\x1b\\", BASE64_STANDARD.encode(piece));
    }
    Ok(text)
}

fn as_iterm(scene: Scene, window: &Window) -> Result<String> {
    /// In bytes. iTerm2 drops a longer one.
    const LONGEST_SEQUENCE: usize = 1 << 20;
    /// A PNG does not shrink quite as fast as its area.
    const MARGIN: f64 = 0.9;
    let (cols, _) = window.cells_for(&scene);
    let mut scale = oversampled(window.zoom_for(&scene));
    loop {
        let png = Image::of(scene.clone(), scale)?.png()?;
        let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
        let text = format!("\x1b]1337;File=inline=1;size={size};width={cols}:{data}\x07");
        if text.len() <= LONGEST_SEQUENCE {
            return Ok(text);
        }
        scale *= MARGIN * (LONGEST_SEQUENCE as f64 / text.len() as f64).sqrt();
    }
}

fn as_sixel(scene: Scene, window: &Window) -> Result<String> {
    /// xterm draws nothing past 1000 pixels. This is the last whole band of six within that.
    const LONGEST_SIDE_IN_XTERM: f64 = 996.0;
    let mut zoom = window.zoom_for(&scene);
    let may_be_xterm = Protocol::detected() == Protocol::Text;
    if may_be_xterm {
        zoom = zoom.min(LONGEST_SIDE_IN_XTERM / scene.size.x.max(scene.size.y));
    }
    sixel::encode(&Image::of(scene, zoom)?)
}
