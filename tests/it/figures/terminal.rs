use base64::prelude::{BASE64_STANDARD, Engine};
use portable_pty::PtySize;

use super::files::decode_png;
use super::sixel;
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
            "let fig = figure(#{{unit: {unit}}});
            fig.add([[1, 2], [3, 4], [5, 6], [7, 8]]); show(fig)"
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

    let sixel = sixel::decode(shown_on(&[("TERM", "foot")]).trim_end());
    assert!((500..=110 * 8).contains(&sixel.width));
}

/// On a screen whose cells are 19 by 41 pixels.
fn shown_large(code: &str, env: &[(&str, &str)]) -> String {
    let size = PtySize { cols: 100, rows: 50, pixel_width: 1900, pixel_height: 2050 };
    let desk = Desk::new();
    let mut terminal = Terminal::with_size(&desk, &["-e", code], env, size);
    assert_eq!(terminal.finish(), 0);
    String::from_utf8(terminal.raw.clone()).unwrap()
}

#[test]
fn a_kitty_image_has_the_shape_of_its_cells() {
    for size in ["[640, 400]", "[2000, 130]", "[130, 2000]"] {
        let code = format!("show(bar_chart([1, 2], #{{size: {size}}}))");
        let shown = shown_large(&code, &[("TERM", "xterm-kitty")]);
        let number = |key: &str| -> f64 {
            shown.split(',').find_map(|field| field.strip_prefix(key)).unwrap().parse().unwrap()
        };
        let pieces = shown.split("\x1b\\").filter_map(|piece| piece.strip_prefix("\x1b_G"));
        let data: String = pieces.map(|piece| piece.split_once(';').unwrap().1).collect();
        let (width, bytes) = decode_png(&BASE64_STANDARD.decode(data).unwrap());
        let height = bytes.len() / 3 / width;
        let (cols, rows) = (number("c="), number("r="));
        let stretch = (cols * 19.0 / width as f64) / (rows * 41.0 / height as f64);
        assert!((stretch - 1.0).abs() < 0.01 && cols <= 100.0 && rows <= 48.0, "{size}");
    }
}

#[test]
fn images_keep_within_what_xterm_and_iterm_accept() {
    let longest_side = |env: &[(&str, &str)]| {
        let image = sixel::decode(shown_large("show(bar_chart([1, 2]))", env).trim_end());
        image.width.max(image.height)
    };
    assert!((900..=1000).contains(&longest_side(&[("ALGOSLATE_IMAGES", "sixel")])));
    assert!(longest_side(&[("TERM", "foot")]) > 1000);

    let noise = "let rows = (0..700).map(|y| (0..700).map(|x| random()));
        show(heatmap(rows, #{size: [760, 760]}))";
    assert!(shown_large(noise, &[("TERM", "xterm-kitty")]).len() > 1 << 20);
    let shown = shown_large(noise, &[("TERM_PROGRAM", "iTerm.app")]);
    assert!(shown.starts_with("\x1b]1337") && (1 << 18..=1 << 20).contains(&shown.len()));
}

#[test]
fn the_innermost_terminal_decides() {
    const TEXT: &str = "dogs";
    const KITTY: &str = "\x1b_G";
    const ITERM: &str = "\x1b]1337";
    let (konsole, iterm) = (("KONSOLE_VERSION", "230805"), ("LC_TERMINAL", "iTerm2"));
    let (vscode, kitty) = (("TERM_PROGRAM", "vscode"), ("TERM", "xterm-kitty"));
    let cases: [(&[(&str, &str)], &str); 11] = [
        (&[konsole], ITERM),
        (&[iterm], ITERM),
        (&[kitty, vscode, konsole], KITTY),
        (&[("KONSOLE_VERSION", "211203")], TEXT),
        (&[konsole, vscode], TEXT),
        (&[iterm, vscode], TEXT),
        (&[konsole, ("VTE_VERSION", "7006")], TEXT),
        (&[("TERM_PROGRAM", "WezTerm"), ("TERM", "alacritty")], TEXT),
        (&[("TERM_PROGRAM", "ghostty"), ("XTERM_VERSION", "XTerm(379)")], TEXT),
        (&[kitty, ("ZELLIJ", "0")], TEXT),
        (&[iterm, ("NVIM", "socket")], TEXT),
    ];
    for (env, sign) in cases {
        assert!(shown_on(env).contains(sign), "{env:?}");
    }
}

#[test]
fn a_lesson_waits_for_enter() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["-e", "wait_for_enter(); 6 * 7"]);
    terminal.expect("Enter goes on").send("abc\r").expect("42");
}

#[test]
fn characters_serve_elsewhere() {
    let in_tmux = shown_on(&[("TERM", "xterm-kitty"), ("TMUX", "1"), ("COLORTERM", "truecolor")]);
    assert!(in_tmux.contains("dogs") && in_tmux.contains("48;2;0;114;178"));
    let plain =
        shown_on(&[("TERM", "xterm-kitty"), ("ALGOSLATE_IMAGES", "text"), ("NO_COLOR", "1")]);
    assert!(plain.contains("███") && !plain.contains('\x1b'));
}
