//! GIFs, written a few frames at a time.

use std::io::Write;

use gif::{Encoder, Frame, Repeat};
use rayon::prelude::*;

use super::{Image, gif_frame};
use crate::bail;
use crate::figure::{Figure, Metrics, Scene, Steps, resolve};
use crate::support::{Error, Result, stop};

/// Frames in memory at once, unless fewer already have this many pixels.
const BATCH: usize = 4;
const BATCH_PIXELS: f64 = 8e6;
/// In hundredths of a second.
const LAST_PAUSE: u16 = 200;

/// Writes the frames, `delay` hundredths of a second apart, and returns the scene of the last.
pub fn gif(steps: Steps, delay: u16, out: &mut dyn Write) -> Result<Scene> {
    let failed = |error: gif::EncodingError| Error::new(format!("cannot write the GIF: {error}"));
    let mut steps = steps.steadied()?;
    let progress = stop::watch().progress("drawing frames", steps.count);
    let mut camera = Camera::default();
    let mut frames = camera.next_batch(&mut steps)?;
    let Some(whole) = frames.first() else { return Ok(camera.last_scene) };
    let mut encoder = Encoder::new(out, whole.width, whole.height, &[]).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let mut written = 0;
    while !frames.is_empty() {
        for mut frame in frames {
            written += 1;
            frame.delay = if written == steps.count { delay.max(LAST_PAUSE) } else { delay };
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(failed)?;
            progress.advance(1)?;
        }
        frames = camera.next_batch(&mut steps)?;
    }
    encoder.into_inner().map_err(failed)?;
    Ok(camera.last_scene)
}

/// Turns steps into frames, each of which holds only what has changed.
#[derive(Default)]
struct Camera {
    taken: usize,
    last_scene: Scene,
    last_image: Option<Image>,
}

impl Camera {
    /// Empty when there are no more.
    fn next_batch(&mut self, steps: &mut Steps) -> Result<Vec<Frame<'static>>> {
        let figures = self.next_figures(steps)?;
        let watch = stop::watch();
        let scenes: Vec<Scene> = figures
            .par_iter()
            .map(|figure| stop::obeying(watch, || resolve(figure, figure.size, Metrics::Font)))
            .collect::<Result<_>>()?;
        let Some(last) = scenes.last() else { return Ok(Vec::new()) };
        self.last_scene.clone_from(last);
        let scale = figures[0].pixel_scale(last.size);
        let mut images: Vec<Image> = scenes
            .into_par_iter()
            .map(|scene| stop::obeying(watch, || Image::of(scene, scale)))
            .collect::<Result<_>>()?;
        let before = |i: usize| if i == 0 { self.last_image.as_ref() } else { images.get(i - 1) };
        let frames = images
            .par_iter()
            .enumerate()
            .map(|(i, image)| stop::obeying(watch, || gif_frame::changes(image, before(i))))
            .collect();
        self.last_image = images.pop();
        frames
    }

    fn next_figures(&mut self, steps: &mut Steps) -> Result<Vec<Figure>> {
        let (mut figures, mut pixels) = (Vec::new(), 0.0);
        while self.taken < steps.count && figures.len() < BATCH && pixels < BATCH_PIXELS {
            let figure = (steps.frame)(self.taken)?;
            if figure.is_transparent {
                bail!("a GIF cannot be transparent"; "save it as PNG, SVG or PDF");
            }
            let page = figure.size.unwrap_or_default();
            pixels += page.x * page.y * figure.pixel_scale(page).powi(2);
            figures.push(figure);
            self.taken += 1;
        }
        Ok(figures)
    }
}
