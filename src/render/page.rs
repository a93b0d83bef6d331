//! Steps as one HTML file, which works offline and is stepped through by hand.
//!
//! Each step is kept as its differences from the one before, a line of SVG at a time. All the
//! user's text travels inside compressed data, so none of it can be taken for the page's own code.

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::svg;
use crate::figure::{Colour, Figure, Metrics, Scene, Steps, Theme, resolve};
use crate::support::{Error, Result, stop};

const MARKUP: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");
const COMPRESSION_LEVEL: u8 = 6;
/// The differences before compression. A phone still opens this much quickly.
const MOST_BYTES: usize = 64 << 20;

#[derive(Serialize, Default)]
struct Content {
    paper: String,
    ink: String,
    milliseconds: f64,
    titles: Vec<String>,
    captions: Vec<String>,
    /// For each pane, the pieces of each step.
    panes: Vec<Vec<Vec<Piece>>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Piece {
    New(String),
    /// The first and the number of some lines of the step before.
    Kept(usize, usize),
}

/// The first pane is the picture, and gives the title and the caption. A second stands beside it on
/// a wide screen, and a third beneath it on a tall one. Returns the page, and the picture's last
/// scene.
pub fn page(panes: Vec<Steps>, seconds_per_step: f64) -> Result<(String, Scene)> {
    let mut content = Content { milliseconds: 1000.0 * seconds_per_step, ..Content::default() };
    let mut scenes = Vec::new();
    for mut pane in panes {
        let mut words = vec![<(String, String)>::default(); pane.count];
        // As HTML they wrap and keep their size, where the picture has to shrink.
        let wordless = Steps::new(pane.count, |step| {
            let figure = (pane.frame)(step)?;
            let written = |text: &Option<String>| text.clone().unwrap_or_default();
            words[step] = (written(&figure.title), written(&figure.caption));
            Ok(Figure { title: None, caption: None, ..figure })
        });
        let (steps, last) = differences(wordless)?;
        if content.panes.is_empty() {
            (content.titles, content.captions) = words.into_iter().unzip();
            content.paper = hex(last.theme, Colour::PAPER);
            content.ink = hex(last.theme, Colour::INK);
        }
        content.panes.push(steps);
        scenes.push(last);
    }
    let json = serde_json::to_vec(&content).map_err(|error| Error::new(error.to_string()))?;
    let data = miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION_LEVEL);
    let data = BASE64_STANDARD.encode(data);
    let html = format!(
        "{MARKUP}<script id=\"steps\" type=\"text/plain\">{data}</script>\n\
         <script type=\"module\">\n{SCRIPT}</script>\n"
    );
    Ok((html, scenes.into_iter().next().unwrap_or_default()))
}

fn hex(theme: Theme, colour: Colour) -> String {
    let [r, g, b] = theme.line(colour);
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn differences(steps: Steps) -> Result<(Vec<Vec<Piece>>, Scene)> {
    let mut steps = steps.steadied()?;
    let progress = stop::watch().progress("drawing steps", steps.count);
    let (mut all, mut before, mut scene) = (Vec::new(), String::new(), Scene::default());
    let mut bytes = 0;
    for step in 0..steps.count {
        let figure = (steps.frame)(step)?;
        scene = resolve(&figure, figure.size, Metrics::Font)?;
        let markup = svg(&scene, 1.0)?;
        let pieces = pieces(&before, &markup);
        let size = |piece: &Piece| if let Piece::New(line) = piece { line.len() } else { 0 };
        bytes += pieces.iter().map(size).sum::<usize>();
        if bytes > MOST_BYTES {
            crate::bail!("these steps change too much to fit one page";
                "keep fewer with the option `frames`, as in #{{frames: {}}}", step.max(1));
        }
        all.push(pieces);
        before = markup;
        progress.advance(1)?;
    }
    Ok((all, scene))
}

fn pieces(before: &str, now: &str) -> Vec<Piece> {
    let old: Vec<&str> = before.lines().collect();
    let places: FxHashMap<&str, usize> = old.iter().copied().zip(0..).collect();
    let mut pieces = Vec::new();
    for line in now.lines() {
        match (pieces.last_mut(), places.get(line)) {
            (Some(Piece::Kept(first, count)), _) if old.get(*first + *count) == Some(&line) => {
                *count += 1;
            }
            (_, Some(&first)) => pieces.push(Piece::Kept(first, 1)),
            (_, None) => pieces.push(Piece::New(line.into())),
        }
    }
    pieces
}
