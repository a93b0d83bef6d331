//! What must hold of every scene, whatever was drawn.

use algoslate::figure::chart::{self, Series};
use algoslate::figure::{
    Axes, Colour, Dash, Figure, Mark, Metrics, Scene, Steps, Style, Theme, brightness, resolve,
};
use algoslate::support::{Point, Rect};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;

pub fn point(reach: f64) -> impl Strategy<Value = Point> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| Point::new(x, y))
}

fn page() -> impl Strategy<Value = Option<Point>> {
    proptest::option::of((100.0..1500.0, 100.0..1000.0).prop_map(|(x, y)| Point::new(x, y)))
}

fn word_map(words: &[(Point, String)]) -> Figure {
    let mut figure = Figure { title: Some("A map".into()), ..Figure::default() };
    for (at, word) in words {
        figure.dot(*at, 4.0, Style::default());
        figure.label(*at, word, Style::default());
    }
    figure
}

#[track_caller]
fn assert_text_is_clear(scene: &Scene) {
    let texts: Vec<_> = scene.texts().collect();
    for (i, text) in texts.iter().enumerate() {
        assert!(
            Rect::new(Point::ZERO, scene.size).grown(0.01).encloses(text.area),
            "{text:?} leaves {:?}",
            scene.size
        );
        let covered = texts[..i].iter().find(|other| other.area.overlaps(text.area.grown(-0.01)));
        assert!(covered.is_none(), "{text:?} covers {covered:?}");
    }
}

fn line_chart(series: Vec<Vec<Point>>, axes: Axes) -> Figure {
    let named = |(i, values)| Series { colour: None, name: Some(format!("series {i}")), values };
    chart::lines(series.into_iter().enumerate().map(named).collect(), axes).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn labels_never_overlap_and_all_are_counted(
        words in vec((point(5.0), "[a-zЖW]{1,14}"), 1..120),
        size in page(),
    ) {
        let scene = resolve(&word_map(&words), size, Metrics::Font).unwrap();
        assert_text_is_clear(&scene);
        prop_assert_eq!(scene.texts().count() - 1 + scene.labels_left_out, words.len());
        prop_assert!(scene.labels_left_out < words.len());
        prop_assert_eq!(scene.remarks().is_empty(), scene.labels_left_out == 0);
    }

    #[test]
    fn labels_never_overlap_in_a_terminal(words in vec((point(5.0), "[a-z語]{1,9}"), 1..80)) {
        assert_text_is_clear(
            &resolve(&word_map(&words), Some(Point::new(640.0, 384.0)), Metrics::Cells).unwrap(),
        );
    }

    #[test]
    fn frames_share_a_view_and_labels_keep_their_side(
        moves in vec((point(9.0), point(3.0)), 2..25),
    ) {
        let at = |i: usize, frame: usize| moves[i].0.towards(moves[i].1, frame as f64 / 3.0);
        let frame = |frame| {
            Ok(word_map(
                &(0..moves.len()).map(|i| (at(i, frame), i.to_string())).collect::<Vec<_>>(),
            ))
        };
        let frames = Steps::new(4, frame).steadied().unwrap().all().unwrap();
        let scenes: Vec<Scene> = frames
            .iter()
            .map(|figure| resolve(figure, figure.size, Metrics::Font).unwrap())
            .collect();
        let offset = |i: usize, frame: usize| {
            let label = scenes[frame].texts().find(|text| text.text == i.to_string())?;
            Some(label.area.centre() - scenes[frame].transform.to_pixel(at(i, frame)))
        };
        for (frame, scene) in scenes.iter().enumerate() {
            assert_text_is_clear(scene);
            prop_assert!(scene.size.distance(scenes[3].size) < 1e-6);
            prop_assert!(
                scene
                    .transform
                    .to_pixel(Point::ZERO)
                    .distance(scenes[3].transform.to_pixel(Point::ZERO))
                    < 1e-6
            );
            for (i, now) in (0..moves.len()).filter_map(|i| Some((i, offset(i, frame)?))) {
                prop_assert!(now.distance(offset(i, 3).unwrap()) < 1e-6);
            }
        }
    }

    #[test]
    fn charts_keep_their_text_clear(
        series in vec(vec(point(1.0), 1..9), 1..6),
        power in -30..30,
        size in page(),
        log: bool,
    ) {
        let scaled = |p: Point| {
            if log {
                Point::new(p.x, 10f64.powf(p.y * f64::from(power)))
            } else {
                p * 10f64.powi(power)
            }
        };
        let mut axes = Axes::default();
        (axes.x.name, axes.y.name, axes.y.log) =
            (Some("along".into()), Some("upwards".into()), log);
        let figure = line_chart(
            series.into_iter().map(|points| points.into_iter().map(scaled).collect()).collect(),
            axes,
        );
        assert_text_is_clear(&resolve(&figure, size, Metrics::Font).unwrap());
    }

    #[test]
    fn ticks_are_round_and_lie_at_their_values(low in -50.0..0.0, high in 0.5..50.0) {
        let figure =
            line_chart(vec![vec![Point::new(0.0, low), Point::new(1.0, high)]], Axes::default());
        let scene = resolve(&figure, None, Metrics::Font).unwrap();
        let beside =
            scene.texts().filter(|text| scene.transform.to_figure(text.area.max).x < -0.04);
        let ticks: Vec<(f64, f64)> =
            beside.map(|text| (text.text.parse().unwrap(), text.area.centre().y)).collect();
        prop_assert!(ticks.len() > 2 && ticks.iter().any(|tick| tick.0 == 0.0), "{ticks:?}");
        for (value, y) in ticks {
            prop_assert!((scene.transform.to_pixel(Point::new(0.0, value)).y - y).abs() < 0.2);
        }
    }

    #[test]
    fn nothing_is_drawn_outside_a_view(a in point(2.0), b in point(2.0), power in 0..40) {
        let (far, style) =
            (10f64.powi(power), Style::coloured(Colour::RED).fill(Colour::BLUE).dash(Dash::Dotted));
        let mut figure = Figure { view: Some(Rect::default().grown(1.0)), ..Figure::default() };
        figure.circle(a * far, a.length() * far, style);
        figure.polygon(vec![a * far, b * far, -a], style);
        figure.arrow(a * far, b, style);
        figure.rect(Rect::new(a * far, b), style);
        let scene = resolve(&figure, None, Metrics::Font).unwrap();
        let page = Rect::new(Point::ZERO, scene.size).grown(1.0);
        prop_assert!(
            scene.marks.len() < 10_000
                && scene.marks.iter().all(|mark| page.encloses(mark.bounds()))
        );
    }

    #[test]
    fn a_pixel_maps_back_to_its_point_and_item(
        words in vec((point(5.0), "[a-z]{3}"), 2..5),
        size in page(),
    ) {
        let mut figure = word_map(&words);
        figure.dot(words[0].0, 6.0, Style::default()).id = Some("first".into());
        let scene = resolve(&figure, size, Metrics::Font).unwrap();
        let pixel = scene.transform.to_pixel(words[0].0);
        prop_assert!(scene.transform.to_figure(pixel).distance(words[0].0) < 1e-9);
        prop_assert_eq!((scene.item_at(pixel), scene.item_at(Point::ZERO)), (Some("first"), None));
    }
}

#[test]
fn a_fixed_view_can_move_between_frames() {
    let centre = |i: usize| Point::new(i as f64, 0.0);
    let frame = |i| {
        Ok(Figure {
            view: Some(Rect::centred(centre(i), Point::new(2.0, 1.0))),
            ..Figure::default()
        })
    };
    for (i, figure) in Steps::new(3, frame).steadied().unwrap().all().unwrap().iter().enumerate() {
        let scene = resolve(figure, figure.size, Metrics::Font).unwrap();
        assert_eq!(scene.transform.to_pixel(centre(i)), scene.size / 2.0);
    }
}

#[test]
fn a_long_series_is_thinned_but_keeps_its_spikes() {
    let value = |i: i32| Point::new(i.into(), if i == 31_415 { 9.0 } else { f64::from(i % 2) });
    let scene = resolve(
        &line_chart(vec![(0..50_000).map(value).collect()], Axes::default()),
        None,
        Metrics::Font,
    )
    .unwrap();
    let lines = scene.marks.iter().filter_map(|mark| {
        if let Mark::Stroke { points, .. } = mark { Some(points) } else { None }
    });
    let line = lines.max_by_key(|points| points.len()).unwrap();
    assert!(line.len() < 10_000 && line.contains(&scene.transform.to_pixel(value(31_415))));
}

#[test]
fn print_tells_series_apart_without_colour() {
    let level = |i: i32| vec![Point::new(0.0, i.into()), Point::new(1.0, i.into())];
    let figure =
        Figure { theme: Theme::Print, ..line_chart((0..4).map(level).collect(), Axes::default()) };
    let scene = resolve(&figure, None, Metrics::Font).unwrap();
    let dashes = |i: i32| {
        let y = scene.transform.to_pixel(level(i)[0]).y;
        scene
            .marks
            .iter()
            .filter(
                |mark| matches!(mark, Mark::Stroke { points, width: 2.0, .. } if points[0].y == y),
            )
            .count()
    };
    assert_eq!((0..4).map(dashes).collect::<std::collections::BTreeSet<_>>().len(), 4);
    let mut greys: Vec<u8> =
        (0..8).map(|i| brightness(Theme::Print.area(Colour::series(i)))).collect();
    greys.sort_unstable();
    assert!(greys.array_windows().all(|[a, b]| b - a >= 30), "{greys:?}");
}
