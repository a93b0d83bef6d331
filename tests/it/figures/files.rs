//! Saved pictures.

use std::fs;
use std::io::Cursor;

use crate::common::{Desk, assert_mentions};

pub const SHAPES: &str = r#"
    let fig = figure(#{title: "Shapes", size: [320, 240]});
    fig.circle([0, 0], 1, #{fill: "light blue", colour: "blue", legend: "disc"});
    fig.line([-1.5, 1], [1.5, 1], #{colour: "red", dash: "dashed"});
    fig.polygon([[1.5, -1], [2.5, -1], [2.5, 0]], #{fill: "orange"});
    fig.arrow([0, 0], [2, 0.5], #{bend: 0.1});
    fig.dot([0, 0]);
    fig.label([0, 0], "Ω");
    fig"#;

/// The width, and the pixels as RGB.
pub fn decode_png(bytes: &[u8]) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

pub fn saved(desk: &Desk, code: &str, name: &str, options: &str) -> Vec<u8> {
    desk.eval(&format!("let picture = {{ {code} }}; save(picture, \"{name}\", #{{{options}}})"));
    fs::read(desk.path(name)).unwrap()
}

/// How many colour values differ by more than the eye would pass over.
pub fn far_apart(a: &[u8], b: &[u8]) -> usize {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 24).count()
}

#[test]
fn the_bytes_do_not_depend_on_the_run_or_the_threads() {
    let code = format!(
        r#"let fig = {{ {SHAPES} }};
        for name in ["a.png", "a.svg", "a.gif"] {{ save([fig, histogram([1, 2, 2])], name) }}"#
    );
    let [one, many] = ["1", "5"].map(|threads| {
        let desk = Desk::new();
        assert!(
            desk.command(&["-e", &code])
                .env("RAYON_NUM_THREADS", threads)
                .status()
                .unwrap()
                .success()
        );
        ["a.png", "a.svg", "a.gif"].map(|name| fs::read(desk.path(name)).unwrap())
    });
    assert!(one == many);
}

#[test]
fn size_and_scale_set_the_pixels() {
    let desk = Desk::new();
    let size = |code, options| {
        let (width, pixels) = decode_png(&saved(&desk, code, "a.PNG", options));
        (width, pixels.len() / 3 / width)
    };
    for code in ["[[1, 2]]", "line_chart([1, 2])", "figure()"] {
        assert_eq!(size(code, "size: [301, 77]"), (301, 77));
        assert_eq!(size(code, "size: [100, 50], scale: 3"), (300, 150));
        assert_eq!(size(code, "").0, 2 * size(code, "scale: 1").0);
    }
}

#[test]
fn users_text_stays_text_in_svg() {
    let code = r#"draw([["<script>&amp;]]>", "a\x00b"]], #{title: "</svg>\"'"})"#;
    let svg = String::from_utf8(saved(&Desk::new(), code, "a.svg", "")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert_eq!(texts, ["<script>&amp;]]>", "a␀b", "</svg>\"'"]);
}

/// Each frame's delay, and the whole picture as it then stands.
pub fn play_gif(bytes: &[u8]) -> Vec<(u16, Vec<u8>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut picture = vec![[0; 3]; width * usize::from(decoder.height())];
    let show = |frame: Result<gif::Frame, _>| {
        let frame = frame.unwrap();
        for (pixel, rgba) in
            picture[usize::from(frame.top) * width..].iter_mut().zip(frame.buffer.chunks(4))
        {
            if rgba[3] > 0 {
                pixel.copy_from_slice(&rgba[..3]);
            }
        }
        (frame.delay, picture.concat())
    };
    decoder.into_iter().map(show).collect()
}

#[test]
fn a_gif_plays_back_as_its_frames() {
    let (desk, size) = (Desk::new(), "size: [200, 160]");
    let frames = play_gif(&saved(
        &desk,
        "|i| heatmap([[i, 0], [9, 4]])",
        "a.gif",
        &format!("{size}, frames: 6, fps: 10"),
    ));
    assert_eq!(frames.iter().map(|frame| frame.0).collect::<Vec<_>>(), [10, 10, 10, 10, 10, 200]);
    for i in [0, 4, 5] {
        let still =
            decode_png(&saved(&desk, &format!("heatmap([[{i}, 0], [9, 4]])"), "a.png", size)).1;
        assert!(far_apart(&frames[i].1, &still) < 100, "frame {i}");
    }
}

#[test]
fn frames_of_different_kinds_share_one_page() {
    let frames = play_gif(&saved(
        &Desk::new(),
        r#"[[[1]], line_chart([1, 1e9]), draw([[1]], #{scale: 0.5})]"#,
        "a.gif",
        "",
    ));
    assert_eq!(frames.len(), 3);
}

#[test]
fn a_long_gif_fits_in_little_memory() {
    let code = r#"save(|i| [[i]], "a.gif", #{frames: 250, size: [300, 200]})"#;
    let outcome = Desk::new().run(&["--max-memory", "24M", "-e", code]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
}

#[test]
fn the_user_is_told_what_a_picture_lacks() {
    let desk = Desk::new();
    let crowd = r#"let fig = figure();
        for i in 0..60 { fig.label([0, 0], `word ${i}`); }
        fig.save("a.svg")"#;
    assert_mentions(&desk.run(&["-e", crowd]).err, &["labels left out", "size"]);
    assert_mentions(
        &desk.run(&["-e", r#"save([["\U0010fffd"]], "a.png")"#]).err,
        &["no font has", "U+10FFFD"],
    );
    assert_eq!(desk.run(&["-e", r#"save([["Ελλάς", "мир"]], "a.png")"#]).err, "");
}

#[test]
fn a_gif_is_at_scale_1_unless_asked() {
    let desk = Desk::new();
    for (options, scale) in [("#{}", 1), ("#{scale: 2}", 2)] {
        let width =
            desk.eval(&format!("let f = draw([[1]]); save([f, f], `a.gif`, {options}); f.size[0]"));
        let bytes = std::fs::read(desk.path("a.gif")).unwrap();
        assert_eq!(u16::from_le_bytes([bytes[6], bytes[7]]), scale * width.parse::<u16>().unwrap());
    }
}
