//! A picture among the lines of a terminal: a real image where it can show one, and characters elsewhere.

use std::io::{IsTerminal, stdout};

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::terminal::{WindowSize, window_size};

use super::{Cells, Colours};
use crate::choice;
use crate::figure::{Figure, Metrics, natural_size, resolve};
use crate::render::Image;
use crate::support::choice::Choice;
use crate::support::{Error, Point, Result, output};

const SETTING: &str = "ALGOSLATE_IMAGES";
/// The most rows for a diagram, which may scroll.
const MOST_ROWS: usize = 200;

choice! {
    enum Protocol as "kind of image" {
        Kitty = "kitty",
        Iterm = "iterm",
        Sixel = "sixel",
        Text = "text",
    }
}

impl Protocol {
    /// Goes by the environment. Asking the terminal would swallow whatever the user has typed ahead.
    fn of_terminal() -> Result<Self> {
        let variable = |name: &str| std::env::var(name).unwrap_or_default().to_lowercase();
        let names = ["TERM", "TERM_PROGRAM", "LC_TERMINAL"].map(variable).join(" ");
        let is_any = |known: &[&str]| known.iter().any(|name| names.contains(name));
        Ok(match variable(SETTING).as_str() {
            "" if !stdout().is_terminal()
                || is_any(&["tmux", "screen"])
                || !variable("TMUX").is_empty() =>
            {
                Self::Text
            }
            "" if is_any(&["kitty", "ghostty"]) => Self::Kitty,
            "" if is_any(&["iterm", "wezterm", "mintty"])
                || !variable("KONSOLE_VERSION").is_empty() =>
            {
                Self::Iterm
            }
            "" if is_any(&["sixel", "foot", "mlterm", "contour", "yaft"]) => Self::Sixel,
            "" => Self::Text,
            name => Self::named(name).map_err(|error| error.at(SETTING))?,
        })
    }
}

struct Window {
    cols: usize,
    rows: usize,
    /// In the screen's pixels.
    cell: Point,
}

impl Window {
    fn of_stdout() -> Self {
        match window_size() {
            Ok(WindowSize { columns: cols @ 1.., rows: rows @ 1.., width, height })
                if stdout().is_terminal() =>
            {
                let cell = Point::new(f64::from(width / cols), f64::from(height / rows));
                Self {
                    cols: cols.into(),
                    rows: rows.into(),
                    cell: if cell.x * cell.y > 0.0 { cell } else { Metrics::CELL },
                }
            }
            _ => Self { cols: 100, rows: 32, cell: Metrics::CELL },
        }
    }
}

/// Writes a figure to standard output, and returns what the user should know about it.
pub fn show(figure: &Figure) -> Result<Vec<String>> {
    let (protocol, window) = (Protocol::of_terminal()?, Window::of_stdout());
    if protocol == Protocol::Text {
        return in_characters(figure, &window);
    }
    let scene = resolve(figure, figure.size, Metrics::Font)?;
    let remarks = scene.remarks_on_pixels();
    // Text in the picture comes out about as large as the terminal's own, if that fits.
    let room = Point::new(
        window.cols as f64 * window.cell.x,
        (window.rows.max(4) - 2) as f64 * window.cell.y,
    );
    let zoom =
        (window.cell.y / Metrics::CELL.y).min(room.x / scene.size.x).min(room.y / scene.size.y);
    let cols = (scene.size.x * zoom / window.cell.x).round().max(1.0);
    let image = Image::of(
        scene,
        if protocol == Protocol::Sixel || zoom >= 2.0 { zoom } else { 2.0 * zoom },
    )?;
    output::line(&match protocol {
        Protocol::Kitty => kitty(&image.png()?, cols),
        Protocol::Iterm => iterm(&image.png()?, cols),
        _ => sixel(&image)?,
    });
    Ok(remarks)
}

pub fn is_too_large(figure: &Figure) -> Result<bool> {
    if !stdout().is_terminal()
        || Protocol::of_terminal()? != Protocol::Text
        || figure.unit.is_none()
    {
        return Ok(false);
    }
    let (window, natural) = (Window::of_stdout(), natural_size(figure, Metrics::Cells)?);
    Ok(natural.x > window.cols as f64 * Metrics::CELL.x
        || natural.y > window.rows as f64 * Metrics::CELL.y)
}

fn in_characters(figure: &Figure, window: &Window) -> Result<Vec<String>> {
    let natural = natural_size(figure, Metrics::Cells)?;
    let (cols, rows) = (
        (natural.x / Metrics::CELL.x).ceil() as usize,
        (natural.y / Metrics::CELL.y).ceil() as usize,
    );
    let is_diagram = figure.unit.is_some();
    let most_rows = if is_diagram { MOST_ROWS } else { window.rows.saturating_sub(3).max(12) };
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

fn kitty(png: &[u8], cols: f64) -> String {
    const BYTES_IN_A_PIECE: usize = 3072;
    let count = png.len().div_ceil(BYTES_IN_A_PIECE);
    let piece = |(i, bytes): (usize, &[u8])| {
        let start = if i == 0 { format!("a=T,f=100,q=2,c={cols},") } else { String::new() };
        format!(
            "\x1b_G{start}m={};{}\x1b\\",
            u8::from(i + 1 < count),
            BASE64_STANDARD.encode(bytes)
        )
    };
    png.chunks(BYTES_IN_A_PIECE).enumerate().map(piece).collect()
}

fn iterm(png: &[u8], cols: f64) -> String {
    format!(
        "\x1b]1337;File=inline=1;size={};width={cols}:{}\x07",
        png.len(),
        BASE64_STANDARD.encode(png)
    )
}

fn sixel(image: &Image) -> Result<String> {
    let rgba: Vec<u8> = image.pixels.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    let undithered = icy_sixel::EncodeOptions { diffusion: 0.0, ..Default::default() };
    icy_sixel::sixel_encode(&rgba, image.width, image.height, &undithered)
        .map_err(|error| Error::new(format!("cannot encode the image: {error}")))
}
