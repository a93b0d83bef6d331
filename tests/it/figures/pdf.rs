//! PDF files, read back by a reader that knows only what ours hold. `tests/print` gives them to
//! poppler and pdflatex.

use std::fs;

use super::files::{SHAPES, saved};
use crate::common::{Desk, assert_mentions};

pub const POINTS_IN_A_CM: f64 = 72.0 / 2.54;

pub struct Document {
    /// All but the streams.
    pub objects: String,
    streams: Vec<String>,
}

fn find(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).position(|window| window == part)
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

impl Document {
    pub fn read(mut bytes: &[u8]) -> Self {
        assert!(bytes.starts_with(b"%PDF-1.5") && bytes.trim_ascii_end().ends_with(b"%%EOF"));
        let (mut objects, mut streams) = (String::new(), Vec::new());
        while let Some(start) = find(bytes, b"\nstream\n") {
            let end = find(bytes, b"\nendstream").unwrap();
            let packed = &bytes[start + "\nstream\n".len()..end];
            let stream = miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap();
            streams.push(String::from_utf8_lossy(&stream).into());
            objects += &String::from_utf8_lossy(&bytes[..start]);
            bytes = &bytes[end + "\nendstream".len()..];
        }
        objects += &String::from_utf8_lossy(bytes);
        Self { objects, streams }
    }

    pub fn of(code: &str, options: &str) -> Self {
        Self::read(&saved(&Desk::new(), code, "a.pdf", options))
    }

    /// The width and the height of each, in points.
    pub fn pages(&self) -> Vec<[f64; 2]> {
        let size = |rest: &str| numbers(rest.split(']').next().unwrap()).try_into().unwrap();
        self.objects.split("/MediaBox [0 0 ").skip(1).map(size).collect()
    }

    pub fn contents(&self) -> impl Iterator<Item = &String> {
        self.streams.iter().filter(|stream| stream.lines().next().unwrap_or("").ends_with(" cm"))
    }

    /// The length of each straight line on the pages, in centimetres.
    pub fn lengths(&self) -> Vec<f64> {
        let mut lengths = Vec::new();
        for content in self.contents() {
            let (scale, lines) = (numbers(content)[0], Vec::from_iter(content.lines()));
            for [from, to, end] in lines.array_windows() {
                if from.ends_with(" m") && to.ends_with(" l") && *end == "S" {
                    let (a, b) = (numbers(from), numbers(to));
                    lengths.push((a[0] - b[0]).hypot(a[1] - b[1]) * scale / POINTS_IN_A_CM);
                }
            }
        }
        lengths
    }

    pub fn count_of_length(&self, cm: f64) -> usize {
        self.lengths().iter().filter(|length| (*length - cm).abs() < 0.002).count()
    }

    /// Whether some glyph gives this letter when it is copied.
    fn can_copy(&self, letter: char) -> bool {
        let maps = self.streams.iter().filter(|stream| stream.contains("beginbfchar"));
        maps.into_iter().any(|map| map.contains(&format!("> <{:04X}>", letter as u32)))
    }
}

#[test]
fn a_page_is_cropped_to_its_figure_and_holds_no_image() {
    let pdf = Document::of(SHAPES, "");
    assert_eq!(pdf.pages(), [[240.0, 180.0]]);
    assert!(!pdf.objects.contains("/Subtype /Image"));
    assert!(pdf.contents().all(|page| page.contains(" c\n") && page.contains("TJ")));
}

#[test]
fn fonts_are_subsets_whose_text_can_be_copied() {
    let bytes = saved(&Desk::new(), SHAPES, "a.pdf", r"caption: tex(`\beta`)");
    assert!(bytes.len() < 40_000, "{} bytes", bytes.len());
    let pdf = Document::read(&bytes);
    assert_mentions(&pdf.objects, &["+DejaVuSans-Bold", "+KaTeX_Math-Italic", "/FontFile2"]);
    assert!("ShapesdiscΩβ".chars().all(|letter| pdf.can_copy(letter)) && !pdf.can_copy('z'));
}

#[test]
fn the_bytes_are_the_same_on_each_run() {
    let code = r"worksheet([solution(`midpoint`), draw([[1, 2, 3, 4]], #{blank: 0.5}),
        heatmap([[1, 2]], #{title: tex(`\sqrt2`)})], #{names: [`Ann`, `علي`], key: true})";
    let [first, second] = [(); 2].map(|()| saved(&Desk::new(), code, "a.pdf", ""));
    assert!(first == second);
}

#[test]
fn each_step_has_a_page_of_one_size() {
    let desk = Desk::new();
    let outcome = desk.run(&["-e", "solution(`midpoint`).save(`a.pdf`)"]);
    assert_mentions(&outcome.err, &["5 pages", "draw(value)"]);
    let pages = Document::read(&fs::read(desk.path("a.pdf")).unwrap()).pages();
    assert_eq!(pages, [pages[0]; 5]);
    for (code, options, count) in [
        ("solution(`midpoint`)", "frames: 3", 3),
        ("solution(`midpoint`)", "show: `key`", 1),
        ("draw(solution(`midpoint`))", "", 1),
        ("edit_table(`ab`, `ba`)", "step: -1", 1),
        ("edit_table(`ab`, `ba`)", "blank: true", 1),
        ("graph([[1, 2]])", "", 1),
        ("layout([`a`, `ab`])", "frames: 2", 2),
        ("|i| bar_chart([1, i])", "frames: 4", 4),
        ("[bar_chart([1]), draw([[1]])]", "", 2),
        ("[bar_chart([1]), draw([[1]])]", "columns: 2", 1),
        ("[[1, 2], [3, 4], [5, 6]]", "", 1),
        ("[circle([0, 0], 1), circle([1, 0], 1)]", "", 1),
    ] {
        assert_eq!(Document::of(code, options).pages().len(), count, "{code}, {options}");
    }
}

#[test]
fn a_failure_on_a_later_page_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("a.pdf", "old");
    desk.error("save([draw([[1]]), draw([[1]], #{title: `x`.repeat(30000)})], `a.pdf`)");
    assert_eq!(desk.read("a.pdf"), "old");
}

#[test]
fn a_huge_page_is_reduced_unless_its_size_is_real() {
    let code = "let f = figure(#{unit: 1}); f.line([0, 0], [50000, 0]); f";
    assert_eq!(Document::of(code, "").pages()[0][0], 14_400.0);
    let report = Desk::new().error("segment([0, 0], [600, 0]).save(`a.pdf`, #{unit: `cm`})");
    assert_mentions(&report, &["5 metres", "`unit`"]);
}
