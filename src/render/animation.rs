//! GIFs, written a few frames at a time. Each frame holds only what has changed.

use std::cmp::Reverse;
use std::io::Write;

use gif::{Encoder, Frame, Repeat};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Image;
use crate::figure::{Metrics, Rgb, Scene, Steps, resolve};
use crate::support::{Error, Progress, Result};

/// Frames in memory at once.
const BATCH: usize = 4;
const UNCHANGED: u8 = 0;
/// In hundredths of a second.
const LAST_PAUSE: u16 = 200;

/// Writes the frames, `delay` hundredths of a second apart, and returns the scene of the last.
pub fn gif(steps: Steps, delay: u16, out: &mut dyn Write) -> Result<Scene> {
    let failed = |error: gif::EncodingError| Error::new(format!("cannot write the GIF: {error}"));
    let mut steps = steps.steadied()?;
    let progress = Progress::new("drawing frames", steps.count);
    let (mut out, mut encoder) = (Some(out), None);
    let mut images: Vec<Image> = Vec::new();
    let mut last = Scene::default();
    for first in (0..steps.count).step_by(BATCH) {
        let figures: Vec<_> =
            (first..steps.count.min(first + BATCH)).map(&mut steps.frame).collect::<Result<_>>()?;
        let scenes: Vec<Scene> =
            figures.par_iter().map(|f| resolve(f, f.size, Metrics::Font)).collect::<Result<_>>()?;
        last.clone_from(&scenes[scenes.len() - 1]);
        let scale = figures[0].pixel_scale(last.size);
        images.drain(..images.len().saturating_sub(1));
        let kept = images.len();
        images.extend(
            scenes
                .into_par_iter()
                .map(|scene| Image::of(scene, scale))
                .collect::<Result<Vec<_>>>()?,
        );
        if let Some(out) = out.take() {
            let started = Encoder::new(out, images[0].width as u16, images[0].height as u16, &[])
                .map_err(failed)?;
            encoder.insert(started).set_repeat(Repeat::Infinite).map_err(failed)?;
        }
        let encode = |i: usize| changes(&images[i], i.checked_sub(1).map(|before| &images[before]));
        let frames: Vec<Frame> = (kept..images.len()).into_par_iter().map(encode).collect();
        for (i, mut frame) in frames.into_iter().enumerate() {
            frame.delay = if first + i + 1 == steps.count { delay.max(LAST_PAUSE) } else { delay };
            encoder
                .iter_mut()
                .try_for_each(|encoder| encoder.write_lzw_pre_encoded_frame(&frame))
                .map_err(failed)?;
        }
        progress.advance(figures.len())?;
    }
    encoder.map(Encoder::into_inner).transpose().map_err(failed)?;
    Ok(last)
}

/// The rows that differ from the image before, with their unchanged pixels transparent.
fn changes(image: &Image, before: Option<&Image>) -> Frame<'static> {
    let row = |y: usize| y * image.width..(y + 1) * image.width;
    let differs =
        |&y: &usize| before.is_none_or(|before| before.pixels[row(y)] != image.pixels[row(y)]);
    let top = (0..image.height).find(differs).unwrap_or(0);
    let bottom = (top..image.height).rfind(differs).unwrap_or(top);
    let part = row(top).start..row(bottom).end;
    let old = before.map(|before| &before.pixels[part.clone()]);

    // Colours are numbered as they are met, from one.
    let mut numbers: FxHashMap<Rgb, u32> = FxHashMap::default();
    let mut colours: Vec<(Rgb, u32)> = vec![([0; 3], 0)];
    let mut latest = 0;
    let number = |(i, &rgb): (usize, &Rgb)| {
        if old.is_some_and(|old| old[i] == rgb) {
            return 0;
        }
        if latest == 0 || colours[latest as usize].0 != rgb {
            latest = *numbers.entry(rgb).or_insert_with(|| {
                colours.push((rgb, 0));
                colours.len() as u32 - 1
            });
        }
        colours[latest as usize].1 += 1;
        latest
    };
    let numbered: Vec<u32> = image.pixels[part].iter().enumerate().map(number).collect();

    let palette = palette(colours[1..].to_vec());
    let nearest = |(rgb, _): &(Rgb, u32)| {
        let distance = |&i: &usize| {
            (0..3).map(|c| u32::from(palette[i][c].abs_diff(rgb[c])).pow(2)).sum::<u32>()
        };
        (1..palette.len()).min_by_key(distance).unwrap_or(0) as u8
    };
    let indices: Vec<u8> =
        [UNCHANGED].into_iter().chain(colours[1..].iter().map(nearest)).collect();
    let mut frame = Frame {
        top: top as u16,
        width: image.width as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(UNCHANGED),
        palette: Some(palette.into_flattened()),
        buffer: numbered.into_iter().map(|number| indices[number as usize]).collect(),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// The commonest colours, exactly, so that flat areas never flicker. Each region of colour space gets one
/// entry before any gets two.
pub fn palette(mut colours: Vec<(Rgb, u32)>) -> Vec<Rgb> {
    colours.sort_by_key(|&(_, count)| Reverse(count));
    let mut regions = FxHashSet::default();
    let (first, rest): (Vec<Rgb>, Vec<Rgb>) = colours
        .into_iter()
        .map(|(rgb, _)| rgb)
        .partition(|rgb| regions.insert(rgb.map(|part| part >> 4)));
    [[0; 3]].into_iter().chain(first).chain(rest).take(256).collect()
}
