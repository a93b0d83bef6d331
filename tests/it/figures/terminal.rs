use base64::prelude::{BASE64_STANDARD, Engine};

use super::files::decode_png;
use crate::common::Desk;
use crate::terminal::Terminal;

fn shown_on(env: &[(&str, &str)]) -> String {
    let desk = Desk::new();
    let mut terminal =
        Terminal::with_env(&desk, &["-e", "show(bar_chart(#{cats: 3, dogs: 5}))"], env);
    assert_eq!(terminal.finish(), 0);
    String::from_utf8(terminal.raw.clone()).unwrap()
}

#[test]
fn a_figure_at_the_prompt_appears() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &[]);
    terminal
        .expect(">")
        .send("line_chart([100, 300], #{title: \"Gro\" + \"wth\"})\r")
        .expect("Growth")
        .expect("250│")
        .expect("└──");
}

#[test]
fn a_piped_table_is_plain_text_in_even_rows() {
    for unit in [32, 40] {
        let code = format!(
            "let fig = figure(#{{unit: {unit}}}); fig.add([[1, 2], [3, 4], [5, 6], [7, 8]]); show(fig)"
        );
        let shown = Desk::new().eval(&code);
        let rows: Vec<usize> = shown
            .lines()
            .enumerate()
            .filter(|(_, line)| !line.is_empty())
            .map(|(i, _)| i)
            .collect();
        assert_eq!(shown.split_whitespace().collect::<String>(), "12345678");
        assert_eq!(rows, [0, 1, 2, 3].map(|row| row * rows[1]));
    }
}

#[test]
fn each_terminal_gets_its_own_kind_of_image() {
    let width = |data: &str| decode_png(&BASE64_STANDARD.decode(data).unwrap()).0;
    let kitty = shown_on(&[("TERM", "xterm-kitty")]);
    let pieces: Vec<(&str, &str)> = kitty
        .split("\x1b\\")
        .filter_map(|piece| piece.strip_prefix("\x1b_G")?.split_once(';'))
        .collect();
    assert!(pieces[0].0.starts_with("a=T,f=100") && pieces[pieces.len() - 1].0 == "m=0");
    assert!(pieces.iter().all(|piece| piece.1.len() <= 4096));
    assert!(width(&pieces.iter().map(|piece| piece.1).collect::<String>()) > 600);

    let iterm = shown_on(&[("TERM_PROGRAM", "iTerm.app")]);
    assert!(iterm.starts_with("\x1b]1337;File=inline=1"));
    assert!(width(iterm.split([':', '\x07']).nth(1).unwrap()) > 600);

    let sixel =
        icy_sixel::SixelImage::decode(shown_on(&[("TERM", "foot")]).trim_end().as_bytes()).unwrap();
    assert!((500..=110 * 8).contains(&sixel.dimensions().0));
}

#[test]
fn characters_serve_elsewhere() {
    let in_tmux = shown_on(&[("TERM", "xterm-kitty"), ("TMUX", "1"), ("COLORTERM", "truecolor")]);
    assert!(in_tmux.contains("dogs") && in_tmux.contains("48;2;0;114;178"));
    let plain =
        shown_on(&[("TERM", "xterm-kitty"), ("ALGOSLATE_IMAGES", "text"), ("NO_COLOR", "1")]);
    assert!(plain.contains("███") && !plain.contains('\x1b'));
}
