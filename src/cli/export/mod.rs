//! `export`: a script, or the playground, as one HTML file with the core inside it.

mod fonts;
mod packing;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::Args;
use super::bundled;
use crate::bail;
use crate::files::{self, Files};
use crate::interpreter::{Report, Source};
use crate::screen::live::web;
use crate::support::{Error, Result};
use crate::system::{Disk, output};

const MARKUP: &str = include_str!("page.html");
const WORKER: &str = include_str!("worker.js");
const UNPACKER: &str = include_str!("unpack.js");
const RUNNER: &str = include_str!("runner.js");
const PLAYGROUND: &str = include_str!("playground.js");
const COMPRESSION_LEVEL: u8 = 9;

/// The core for a browser, compressed, and the JavaScript that loads it. `build.rs` makes both.
#[cfg(feature = "export")]
const PLAYER: Option<(&[u8], &str)> = Some((
    include_bytes!(concat!(env!("OUT_DIR"), "/player.wasm.lzma")),
    include_str!(concat!(env!("OUT_DIR"), "/player.js")),
));
#[cfg(not(feature = "export"))]
const PLAYER: Option<(&[u8], &str)> = None;

#[derive(clap::Args)]
pub struct Export {
    /// A script, the name of a bundled one, or `playground`
    #[arg(value_name = "FILE.rhai")]
    script: String,
    #[arg(value_name = "OUT.html")]
    out: PathBuf,
    /// Also pack this file, or all the files in this folder
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
    /// Pack the fonts for formulas, PNG, GIF and PDF, even if a game mentions none of them
    #[arg(long)]
    all_fonts: bool,
    /// The script's arguments
    #[arg(value_name = "ARG")]
    args: Vec<String>,
}

impl Export {
    pub fn write(&self, args: &Args) -> Result<(), Report> {
        let Some((player, loader)) = PLAYER else {
            bail!("this algoslate was built without the player that a page needs";
                "install it again, from its source, with these two commands:\n  \
                 rustup target add wasm32-unknown-unknown\n  \
                 cargo install --locked --features export --path .");
        };
        if !matches!(&*files::extension(&self.out), "html" | "htm") {
            bail!("cannot export to \"{}\"", self.out.display(); "end the name with .html");
        }
        let disk: &dyn Files = &Disk::default();
        let source = self.source(disk)?;
        let mut paths = packing::included(&self.include)?;
        let mut is_game = false;
        if let Some(source) = &source {
            let rehearsal = packing::rehearse(source, &self.args, args.limits())?;
            paths.extend(rehearsal.files);
            is_game = rehearsal.has_played;
        }
        paths.retain(|path| disk.identity(path) != disk.identity(&self.out));
        let packed = packing::read_all(disk, &paths)?;
        let texts = paths.iter().filter_map(|path| disk.read_text(path).ok());
        let mut texts = texts.chain(source.iter().map(|s| s.text.clone())).chain(self.args.clone());
        let with_outlines =
            self.all_fonts || !is_game || texts.any(|text| fonts::may_need_outlines(&text));
        let title = Path::new(&self.script).file_stem().unwrap_or_default().to_string_lossy();
        let content = json!({
            "title": title,
            "script": source.map(|source| json!({"name": source.name, "code": source.text})),
            "args": self.args,
            "seed": args.seed.map(|seed| seed.to_string()),
            "files": packed,
            "screen": web::html(""),
            "worker": format!("{loader}\n{WORKER}"),
        });
        let mut html = String::from(MARKUP);
        html += &text_element("id=\"digits\"", &String::from_iter(digits()));
        // The user's text travels compressed, so none of it can be taken for the page's own code.
        html += &data_element("id=\"content\"", &deflated(content.to_string().as_bytes()));
        html += &data_element("id=\"player\"", player);
        for (name, font) in fonts::chosen(with_outlines) {
            html += &data_element(&format!("data-font=\"{name}\""), &deflated(&font));
        }
        let (loader, editor) =
            if self.script == "playground" { (loader, PLAYGROUND) } else { ("", "") };
        html += &format!("<script>\n{loader}\n{UNPACKER}\n{RUNNER}\n{editor}</script>\n");
        disk.write(&self.out, html.as_bytes())?;
        let names: Vec<String> =
            paths.iter().map(|path| format!("\n  {}", path.display())).collect();
        let holding = if names.is_empty() {
            ".".into()
        } else {
            format!(", with these files inside:{}", names.concat())
        };
        let megabytes = html.len() as f64 / 1e6;
        output::notice(&format!("Wrote {} ({megabytes:.1} MB){holding}", self.out.display()));
        Ok(())
    }

    /// `None` for the playground.
    fn source(&self, disk: &dyn Files) -> Result<Option<Source>, Error> {
        let path = Path::new(&self.script);
        if self.script == "playground" {
            Ok(None)
        } else if path.is_file() || path.extension().is_some() {
            Source::read(disk, &packing::relative(path)).map(Some)
        } else {
            Ok(Some(bundled::find(&self.script)?.source()))
        }
    }
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION_LEVEL)
}

/// The 116 characters that data is written in. Base 64 would make a page a seventh larger. None of
/// them can end an element or a line, or begin a terminal's escape sequence.
fn digits() -> Vec<char> {
    let controls = ('\x01'..='\x19').filter(|control| !matches!(control, '\t' | '\n' | '\r'));
    controls.chain(' '..='~').filter(|&digit| digit != '<').collect()
}

/// Six bytes make seven digits.
fn data_element(attribute: &str, bytes: &[u8]) -> String {
    let digits = digits();
    let base = digits.len() as u64;
    let mut text = String::new();
    for group in bytes.chunks(6) {
        let mut number = group.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
        for _ in 0..=group.len() {
            text.push(digits[(number % base) as usize]);
            number /= base;
        }
    }
    text_element(attribute, &text)
}

fn text_element(attribute: &str, text: &str) -> String {
    format!("<script {attribute} type=\"text/plain\">{text}</script>\n")
}
