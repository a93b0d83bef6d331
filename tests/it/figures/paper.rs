//! Real sizes, backgrounds and fonts.

use std::io::Cursor;

use algoslate::figure::font;

use super::files::{decode_png, saved};
use super::pdf::{Document, POINTS_IN_A_CM};
use crate::common::{Desk, assert_mentions};

const FOUR: &str = "segment([0, 0], [2.4, 3.2])";

pub fn svg_of(code: &str, options: &str) -> String {
    String::from_utf8(saved(&Desk::new(), code, "a.svg", options)).unwrap()
}

#[test]
fn a_length_is_kept_in_a_pdf_whatever_else_is_asked() {
    for (options, cm) in [
        ("unit: `cm`", 4.0),
        ("unit: `cm`, paper: `A4`", 4.0),
        ("unit: `cm`, paper: `a5 landscape`, title: `word `.repeat(40)", 4.0),
        ("unit: `cm`, size: [900, 900], scale: 3", 4.0),
        ("unit: `5 mm`", 2.0),
        ("unit: `0.5in`, paper: `letter`", 5.08),
    ] {
        let pdf = Document::of(FOUR, options);
        assert_eq!(pdf.count_of_length(cm), 1, "{options}: {:?}", pdf.lengths());
        assert_mentions(&pdf.objects, &["/PrintScaling /None"]);
    }
}

#[test]
fn a_length_is_kept_in_panels_steps_and_worksheets() {
    let bisector = "let c = construction(#{AB: segment([0, 0], [4, 0])});
        c.perpendicular_bisector(`m`, `A`, `B`); c";
    for (code, options, count) in [
        (format!("panels([{FOUR}, {FOUR}, [[1]]], #{{unit: `cm`}})"), "", 2),
        (format!("panels([draw({FOUR}, #{{unit: `cm`}}), bar_chart([1])])"), "paper: `A3`", 1),
        (format!("|i| {FOUR}"), "unit: `cm`, frames: 3", 3),
        (format!("worksheet([{FOUR}, draw({FOUR}, #{{unit: `cm`}})], #{{key: true}})"), "", 4),
        (format!("worksheet([{{ {bisector} }}], #{{names: [1, 2, 3], key: true}})"), "", 6),
    ] {
        assert_eq!(Document::of(&code, options).count_of_length(4.0), count, "{code}");
    }
}

#[test]
fn a_length_is_kept_in_an_svg() {
    let text = svg_of(FOUR, "unit: `cm`, paper: `A4`, scale: 3");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let root = svg.root_element();
    assert_eq!([root.attribute("width"), root.attribute("height")], [Some("210mm"), Some("297mm")]);
    let numbers = |text: &str| -> Vec<f64> {
        text.split([' ', ',']).map(|number| number.parse().unwrap()).collect()
    };
    let line = root.children().find(|node| node.has_tag_name("polyline")).unwrap();
    let [ends, view] = [line.attribute("points"), root.attribute("viewBox")].map(Option::unwrap);
    let (ends, view) = (numbers(ends), numbers(view));
    let mm = (ends[0] - ends[2]).hypot(ends[1] - ends[3]) * 210.0 / view[2];
    assert!((mm - 40.0).abs() < 0.02, "{mm}");
}

#[test]
fn paper_has_its_size_and_shrinks_what_has_no_real_one() {
    for (paper, cm) in [("A4", [21.0, 29.7]), ("Letter landscape", [27.94, 21.59])] {
        let [page] = Document::of("[to_array(0..90)]", &format!("paper: `{paper}`")).pages()[..]
        else {
            panic!("one page")
        };
        assert!((0..2).all(|i| (page[i] / POINTS_IN_A_CM - cm[i]).abs() < 0.001), "{page:?}");
    }
    let code = "let f = draw([to_array(0..90)], #{paper: `A4`});
        [f.texts.len(), f.texts.all(|t| t.x > 20 && t.x + t.width < f.size[0] - 20)]";
    assert_eq!(Desk::new().eval(code), "[90, true]");
}

#[test]
fn what_cannot_be_printed_as_asked_is_refused() {
    let desk = Desk::new();
    desk.write("not.ttf", "words");
    for (options, parts) in [
        ("unit: `10 cm`, paper: `A4`", ["real size", "19.8 by 28.5 cm"]),
        ("unit: `cm`, size: [100, 100]", ["real size", "smaller `unit`"]),
        ("unit: `furlong`", ["option `unit`", "cm"]),
        ("unit: `0 cm`", ["option `unit`", "a length"]),
        ("unit: `-1 cm`", ["option `unit`", "5 mm"]),
        ("paper: `B9`", ["option `paper`", "letter"]),
        ("font: `No Such Family`", ["option `font`", "No Such Family"]),
        ("font: `not.ttf`", ["not.ttf", "TrueType"]),
        ("font: `absent.otf`", ["option `font`", "absent.otf"]),
    ] {
        assert_mentions(&desk.error(&format!("{FOUR}.save(`a.pdf`, #{{{options}}})")), &parts);
    }
    assert_mentions(&desk.error("save([[1]], `a.gif`, #{transparent: true})"), &["GIF", "PNG"]);
    assert!(!desk.path("a.pdf").exists() && !desk.path("a.gif").exists());
}

#[test]
fn a_png_states_its_resolution() {
    for (options, per_inch) in [("", 192), ("size: [99, 99]", 96), ("scale: 3.125", 300)] {
        let bytes = saved(&Desk::new(), "[[1]]", "a.png", options);
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let per_metre = reader.info().pixel_dims.unwrap().xppu;
        assert_eq!((f64::from(per_metre) * 0.0254).round() as i32, per_inch);
    }
}

#[test]
fn a_transparent_picture_on_white_is_the_usual_one() {
    let (desk, code) = (Desk::new(), "sketch(#{ABC: polygon([[0, 0], [4, 0], [0, 3]])})");
    let (_, usual) = decode_png(&saved(&desk, code, "a.png", "scale: 1"));
    let (_, clear) = decode_png(&saved(&desk, code, "a.png", "scale: 1, transparent: true"));
    assert_eq!((clear[3], clear.len() / 4), (0, usual.len() / 3));
    for (rgba, rgb) in clear.chunks(4).zip(usual.chunks(3)) {
        let on_white = |i: usize| 255 - (255 - u32::from(rgba[i])) * u32::from(rgba[3]) / 255;
        assert!((0..3).all(|i| on_white(i).abs_diff(rgb[i].into()) <= 4), "{rgba:?} {rgb:?}");
    }
    for (options, has_paper) in [("", true), ("transparent: true", false)] {
        assert_eq!(svg_of(FOUR, options).contains("<rect"), has_paper);
        let pdf = Document::of(FOUR, options);
        assert_eq!(pdf.contents().any(|page| page.contains(" re\n")), has_paper);
    }
}

#[test]
fn text_is_measured_and_drawn_in_a_font_from_a_file() {
    let desk = Desk::new();
    desk.write("mono.ttf", dejavu::sans_mono::regular()).write("bold.ttf", dejavu::serif::bold());
    let code =
        "let f = panels([[[`iiii`, `mmmm`]]], #{title: `T`, font: [`mono.ttf`, `bold.ttf`]}); f";
    assert_eq!(desk.eval(&format!("{code}.texts[0].width == f.texts[1].width")), "true");
    let pdf = Document::read(&saved(&desk, code, "a.pdf", ""));
    assert_mentions(&pdf.objects, &["+DejaVuSansMono", "+DejaVuSerif-Bold"]);
    let svg = String::from_utf8(saved(&desk, code, "a.svg", "")).unwrap();
    assert!(svg.contains("aria-label=\"iiii\"") && !svg.contains("<text"));
}

/// The letters of each glyph from left to right, and the glyphs.
fn shaped(line: &str) -> (String, Vec<u16>) {
    let (mut letters, mut glyphs) = (String::new(), Vec::new());
    font::set(line, None, false, |glyph, own| {
        letters += own;
        glyphs.push(glyph.id.0);
    });
    (letters, glyphs)
}

#[test]
fn hebrew_runs_from_the_right_around_its_numbers() {
    assert_eq!(shaped("Dan אבג 12 דה.").0, "Dan הד 12 גבא.");
    assert_eq!(shaped("(אב)").1, [shaped("(").1, shaped("אב").1, shaped(")").1].concat());
    assert_mentions(&svg_of("[[`אב!`]]", ""), &["direction=\"rtl\""]);
}

#[test]
fn arabic_letters_join() {
    let ([alone], [last, middle, first]) = (&shaped("ب").1[..], &shaped("ببب").1[..]) else {
        panic!("a glyph for each letter")
    };
    assert_eq!(std::collections::BTreeSet::from([alone, last, middle, first]).len(), 4);
    assert_eq!(shaped("لا").1.len(), 1);
}
