//! A reader of sixels, to hold the writer to.

use algoslate::figure::Rgb;
use algoslate::render::Image;
use algoslate::screen::sixel;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;

/// Takes numbers, with semicolons between them, from the start of a text.
fn take_numbers(text: &mut &str) -> Vec<usize> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ';').unwrap();
    let (numbers, rest) = text.split_at(end);
    *text = rest;
    numbers.split(';').map(|number| number.parse().unwrap()).collect()
}

/// Fails unless each pixel is painted exactly once.
pub fn decode(text: &str) -> Image {
    let mut rest = text.strip_prefix("\x1bP0;1q\"1;1;").unwrap();
    let [width, height] = take_numbers(&mut rest)[..] else { panic!("no size") };
    let mut pixels: Vec<Option<Rgb>> = vec![None; width * height];
    let mut palette = [None; 256];
    let (mut x, mut top, mut colour, mut repeat) = (0, 0, None, 1);
    while rest != "\x1b\\" {
        let command = rest.as_bytes()[0];
        rest = &rest[1..];
        match command {
            b'#' => match take_numbers(&mut rest)[..] {
                [index] => colour = palette[index],
                [index, 2, r, g, b] => {
                    palette[index] = Some([r, g, b].map(|part| ((part * 255 + 50) / 100) as u8));
                }
                _ => panic!("a malformed colour"),
            },
            b'!' => repeat = take_numbers(&mut rest)[0],
            b'$' => x = 0,
            b'-' => (x, top) = (0, top + 6),
            b'?'..=b'~' => {
                for row in (0..6).filter(|row| (command - b'?') >> row & 1 == 1) {
                    let line = &mut pixels[(top + row) * width..][..width];
                    for pixel in &mut line[x..x + repeat] {
                        assert_eq!(pixel.replace(colour.unwrap()), None);
                    }
                }
                (x, repeat) = (x + repeat, 1);
            }
            other => panic!("byte {other} is no sixel"),
        }
    }
    Image { width, height, pixels: pixels.into_iter().map(Option::unwrap).collect() }
}

fn largest_error(image: &Image) -> u8 {
    let read = decode(&sixel::encode(image).unwrap());
    assert_eq!((read.width, read.height), (image.width, image.height));
    let parts = read.pixels.as_flattened().iter().zip(image.pixels.as_flattened());
    parts.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn too_many_colours_become_near_ones() {
    let pixels = (0..200 * 200).map(|i| [(i % 200) as u8, (i / 200) as u8, 99]).collect();
    assert!(largest_error(&Image { width: 200, height: 200, pixels }) < 16);
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Sixels give colours in hundredths, which is all that may be lost.
    #[test]
    fn an_image_reads_back(runs in vec((any::<Rgb>(), 1..30_usize), 1..40), width in 1..40_usize) {
        let mut pixels: Vec<Rgb> = runs.into_iter().flat_map(|(rgb, n)| vec![rgb; n]).collect();
        let height = pixels.len().div_ceil(width);
        pixels.resize(width * height, [255; 3]);
        let image = Image { width, height, pixels };
        prop_assert!(largest_error(&image) <= 1);
    }
}
