//! One frame of a GIF: what has changed since the image before, in at most 256 colours.

use std::cmp::Reverse;
use std::iter::repeat_n;
use std::ops::Range;

use gif::Frame;
use rustc_hash::{FxHashMap, FxHashSet};
use weezl::BitOrder;

use super::Image;
use crate::figure::Rgb;
use crate::support::{Error, Result, stop};

/// The transparent entry of the palette.
const UNCHANGED: u8 = 0;
const PALETTE_SIZE: usize = 256;
/// The pixels that are compressed between two looks at the stop flag.
const CHUNK: usize = 1 << 16;

/// Pixels of one colour along a row. Colour 0 stands for those that have not changed.
struct Run {
    colour: u32,
    length: u32,
}

/// The rows that differ from the image before, with their unchanged pixels transparent.
pub fn changes(image: &Image, before: Option<&Image>) -> Result<Frame<'static>> {
    let differs = |&y: &usize| before.is_none_or(|before| before.row(y) != image.row(y));
    let ends_search = |y: &usize| differs(y) || stop::is_requested();
    let top = (0..image.height).find(ends_search).unwrap_or(0);
    let bottom = (top..image.height).rfind(ends_search).unwrap_or(top);
    let (runs, colours) = runs(image, before, top..bottom + 1)?;
    let palette = palette(colours.clone());
    let entries = colours.iter().map(|&(rgb, _)| nearest(&palette, rgb));
    let entries = stop::collect([UNCHANGED].into_iter().chain(entries))?;
    Ok(Frame {
        top: top as u16,
        width: image.width as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(UNCHANGED),
        palette: Some(palette.into_flattened()),
        buffer: compressed(&runs, &entries)?.into(),
        ..Frame::default()
    })
}

/// A colour, and how many pixels have it.
type Tally = (Rgb, u32);

/// The runs of some rows, and their colours, which are numbered from one as they are met.
fn runs(
    image: &Image,
    before: Option<&Image>,
    rows: Range<usize>,
) -> Result<(Vec<Run>, Vec<Tally>)> {
    let mut numbers: FxHashMap<Rgb, u32> = FxHashMap::default();
    let (mut runs, mut colours) = (Vec::new(), Vec::<Tally>::new());
    for y in rows {
        stop::check()?;
        let (row, old) = (image.row(y), before.map(|before| before.row(y)));
        let changed_to = |x: usize| match old {
            Some(old) if old[x] == row[x] => None,
            _ => Some(row[x]),
        };
        let mut x = 0;
        while x < row.len() {
            let change = changed_to(x);
            let end = (x + 1..row.len()).find(|&x| changed_to(x) != change).unwrap_or(row.len());
            let mut run = Run { colour: 0, length: (end - x) as u32 };
            if let Some(rgb) = change {
                run.colour = *numbers.entry(rgb).or_insert_with(|| {
                    colours.push((rgb, 0));
                    colours.len() as u32
                });
                colours[run.colour as usize - 1].1 += run.length;
            }
            runs.push(run);
            x = end;
        }
    }
    Ok((runs, colours))
}

/// The commonest colours, exactly, so that flat areas never flicker. Each region of colour space
/// gets one entry before any gets two.
pub fn palette(mut colours: Vec<Tally>) -> Vec<Rgb> {
    colours.sort_by_key(|&(_, count)| Reverse(count));
    let mut regions = FxHashSet::default();
    let (first, rest): (Vec<Rgb>, Vec<Rgb>) = colours
        .into_iter()
        .map(|(rgb, _)| rgb)
        .partition(|rgb| regions.insert(rgb.map(|part| part >> 4)));
    [[0; 3]].into_iter().chain(first).chain(rest).take(PALETTE_SIZE).collect()
}

fn nearest(palette: &[Rgb], rgb: Rgb) -> u8 {
    let distance =
        |&i: &usize| (0..3).map(|c| u32::from(palette[i][c].abs_diff(rgb[c])).pow(2)).sum::<u32>();
    (1..palette.len()).min_by_key(distance).unwrap_or(0) as u8
}

/// The code size and then the LZW codes, as a GIF has them. The `gif` crate would compress a whole
/// frame in one call, which cannot be interrupted.
fn compressed(runs: &[Run], entries: &[u8]) -> Result<Vec<u8>> {
    const LEAST_CODE_SIZE: u8 = 2;
    let failed = |error| Error::new(format!("cannot compress the GIF: {error}"));
    let highest = entries.iter().copied().max().unwrap_or(UNCHANGED);
    let code_size = ((u8::BITS - highest.leading_zeros()) as u8).max(LEAST_CODE_SIZE);
    let mut bytes = vec![code_size];
    let mut encoder = weezl::encode::Encoder::new(BitOrder::Lsb, code_size);
    let mut stream = encoder.into_stream(&mut bytes);
    stream.set_buffer_size(CHUNK);
    let mut pixels = Vec::new();
    for run in runs {
        if pixels.len() >= CHUNK {
            stop::check()?;
            stream.encode(&pixels[..]).status.map_err(failed)?;
            pixels.clear();
        }
        pixels.extend(repeat_n(entries[run.colour as usize], run.length as usize));
    }
    stream.encode_all(&pixels[..]).status.map_err(failed)?;
    Ok(bytes)
}
