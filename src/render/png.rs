//! PNG files.

use std::io::Write;

use png::{ColorType, EncodingError, PixelDimensions, Unit};

use super::Image;
use crate::figure::paper::MM;
use crate::figure::{Rgb, Scene};
use crate::support::{Error, Result, memory, stop};

/// A file that states its resolution, so that a document shows it at the scene's own size.
pub fn png(scene: Scene, scale: f64) -> Result<Vec<u8>> {
    let per_metre = (1000.0 * MM * scale).round() as u32;
    let resolution = Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter });
    if !scene.is_transparent {
        let image = Image::of(scene, scale)?;
        return encoded(image.width, image.pixels.as_flattened(), ColorType::Rgb, resolution);
    }
    let on_black = Image::on([0; 3], scene.clone(), scale)?;
    let on_white = Image::on([u8::MAX; 3], scene, scale)?;
    memory::reserve("the transparent image", on_black.pixels.len(), 4)?;
    let pairs = on_black.pixels.iter().zip(&on_white.pixels);
    let pixels = stop::collect(pairs.map(|(&dark, &light)| unblended(dark, light)))?;
    encoded(on_black.width, pixels.as_flattened(), ColorType::Rgba, resolution)
}

/// How much a pixel changes with its background tells how much of that shows through.
fn unblended(on_black: Rgb, on_white: Rgb) -> [u8; 4] {
    let alpha = u8::MAX - on_white[1].saturating_sub(on_black[1]);
    let own = |level: u8| (u32::from(level) * 255).checked_div(alpha.into()).unwrap_or(255);
    let [r, g, b] = on_black.map(|level| own(level).min(255) as u8);
    [r, g, b, alpha]
}

pub(super) fn of_pixels(width: usize, pixels: &[Rgb]) -> Result<Vec<u8>> {
    encoded(width, pixels.as_flattened(), ColorType::Rgb, None)
}

fn encoded(
    width: usize,
    samples: &[u8],
    colours: ColorType,
    resolution: Option<PixelDimensions>,
) -> Result<Vec<u8>> {
    let (mut bytes, row_length) = (Vec::new(), width * colours.samples());
    let mut encoder =
        png::Encoder::new(&mut bytes, width as u32, (samples.len() / row_length) as u32);
    encoder.set_color(colours);
    encoder.set_pixel_dims(resolution);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let write = || -> Result<(), EncodingError> {
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        for row in samples.chunks(row_length).take_while(|_| !stop::is_requested()) {
            stream.write_all(row)?;
        }
        stream.finish()?;
        writer.finish()
    };
    let written = write();
    stop::check()?;
    written.map_err(|error| Error::new(format!("cannot encode the PNG: {error}")))?;
    Ok(bytes)
}
