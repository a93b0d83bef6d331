//! A formula on one line of ordinary letters, as in `x² + (a + b)/2`.

use ratex_font::{get_math_symbol, get_text_symbol};
use ratex_parser::ParseNode;
use ratex_parser::parse_node::AtomFamily;
use unicode_segmentation::UnicodeSegmentation;

use crate::support::text::composed;

/// Letters, and what they become.
type Alphabet = [&'static str; 2];

const RAISED: Alphabet = [
    "0123456789+−=()abcdefghijklmnoprstuvwxyzT∘′∗",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ°′*",
];
const LOWERED: Alphabet =
    ["0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,"];
const DOUBLE_STRUCK: Alphabet = ["CNPQRZ", "ℂℕℙℚℝℤ"];
/// What `\not` gives. It comes before the sign that it strikes out, but must combine after it.
const STROKE: &str = "\u{338}";

pub fn spelt(nodes: &[ParseNode]) -> String {
    let whole = line(nodes);
    let mut parts = whole.split(STROKE);
    let mut written = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let sign = part.len() - part.trim_start().len();
        let (struck, rest) = part.split_at(part.ceil_char_boundary(sign + 1));
        written.extend([struck, STROKE, rest]);
    }
    composed(&written).into()
}

fn line(nodes: &[ParseNode]) -> String {
    row(nodes).split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",")
}

fn one(node: &ParseNode) -> String {
    line(std::slice::from_ref(node))
}

fn row(nodes: &[ParseNode]) -> String {
    let mut written = String::new();
    let mut follows_operand = false;
    for (i, node) in nodes.iter().enumerate() {
        let text = part(node);
        let family = if let ParseNode::Atom { family, .. } = node { Some(*family) } else { None };
        let next = nodes.get(i + 1);
        let is_followed = next.is_some_and(starts_operand);
        written += &match (family, node) {
            (Some(AtomFamily::Bin), _) if follows_operand => format!(" {text} "),
            (Some(AtomFamily::Rel), _) => format!(" {text} "),
            (Some(AtomFamily::Punct), _) => format!("{text} "),
            // Without brackets, a/b and then c would read as a/(bc).
            (_, ParseNode::GenFrac { has_bar_line: true, .. }) if is_followed => {
                format!("({text})")
            }
            _ if is_operator(node) => {
                let [before, after] =
                    [follows_operand, is_followed].map(|gap| if gap { " " } else { "" });
                format!("{before}{text}{after}")
            }
            _ => text,
        };
        follows_operand = !is_operator(node)
            && matches!(family, None | Some(AtomFamily::Close | AtomFamily::Inner));
    }
    written
}

fn starts_operand(node: &ParseNode) -> bool {
    use ParseNode::{Atom, Kern, LeftRight, SpacingNode};
    !matches!(node, Atom { .. } | Kern { .. } | LeftRight { .. } | SpacingNode { .. })
}

/// A sum, a logarithm or the like, with any limits.
fn is_operator(node: &ParseNode) -> bool {
    match node {
        ParseNode::SupSub { base: Some(base), .. } => is_operator(base),
        _ => matches!(node, ParseNode::Op { .. } | ParseNode::OperatorName { .. }),
    }
}

fn part(node: &ParseNode) -> String {
    use ParseNode::*;
    match node {
        Atom { text, .. } | MathOrd { text, .. } | TextOrd { text, .. } | OpToken { text, .. } => {
            if node.mode() == ratex_parser::Mode::Text && !text.starts_with('\\') {
                text.clone()
            } else {
                symbol(text)
            }
        }
        DelimSizing { delim, .. } | Middle { delim, .. } => delimiter(delim),
        SpacingNode { .. } => " ".into(),
        Kern { dimension, .. } if dimension.number > 0.0 => " ".into(),
        Cr { .. } => "; ".into(),
        Verb { body, .. } => body.clone(),
        Op { body: Some(body), .. } => row(body),
        Op { name: Some(name), .. } => symbol(name),
        MClass { mclass, body, .. } if mclass == "mrel" || mclass == "mbin" => {
            format!(" {} ", row(body))
        }
        OrdGroup { body, .. }
        | OperatorName { body, .. }
        | Text { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | MClass { body, .. }
        | Href { body, .. }
        | HBox { body, .. }
        | Pmb { body, .. }
        | Tag { body, .. }
        | Html { body, .. }
        | HtmlMathMl { mathml: body, .. }
        | MathChoice { text: body, .. } => row(body),
        Font { font, body, .. } if font == "mathbb" => {
            let letters = one(body);
            respelt(&letters, DOUBLE_STRUCK).unwrap_or(letters)
        }
        Font { body, .. }
        | Underline { body, .. }
        | Smash { body, .. }
        | Enclose { body, .. }
        | Lap { body, .. }
        | RaiseBox { body, .. }
        | VCenter { body, .. }
        | AccentUnder { base: body, .. }
        | HorizBrace { base: body, .. } => part(body),
        Overline { body, .. } => one(body).graphemes(true).flat_map(|c| [c, "\u{305}"]).collect(),
        Accent { label, base, .. } => accented(label, &one(base)),
        XArrow { label, body, .. } if label.contains("left") => format!(" ←{}— ", one(body)),
        XArrow { body, .. } => format!(" —{}→ ", one(body)),
        SupSub { base, sup, sub, .. } => {
            let base = base.as_deref().map(part).unwrap_or_default();
            [base, script(sub.as_deref(), '_', LOWERED), script(sup.as_deref(), '^', RAISED)]
                .concat()
        }
        GenFrac { numer, denom, has_bar_line: true, .. } => {
            format!("{}/{}", bracketed(&one(numer)), bracketed(&one(denom)))
        }
        GenFrac { numer, denom, left_delim: Some(_), .. } => {
            format!("({} choose {})", one(numer), one(denom))
        }
        GenFrac { numer, denom, .. } => format!("{}; {}", one(numer), one(denom)),
        Sqrt { body, index, .. } => {
            format!("{}√{}", script(index.as_deref(), '^', RAISED), bracketed(&one(body)))
        }
        LeftRight { body, left, right, .. } => {
            // The cases of a definition have no brace to end them.
            let right = if right == "." && left == "\\{" { "\\}" } else { right };
            format!("{}{}{}", delimiter(left), line(body), delimiter(right))
        }
        Array { body, .. } => {
            let cells =
                |cells: &Vec<ParseNode>| cells.iter().map(one).collect::<Vec<_>>().join(" ");
            body.iter().map(cells).collect::<Vec<_>>().join("; ")
        }
        _ => String::new(),
    }
}

fn symbol(name: &str) -> String {
    let known = get_math_symbol(name).or_else(|| get_text_symbol(name));
    match known.and_then(|symbol| symbol.codepoint) {
        _ if name == "\\@not" => STROKE.into(),
        Some('∣') => "|".into(),
        Some(letter) => letter.into(),
        None => name.trim_start_matches('\\').into(),
    }
}

fn delimiter(name: &str) -> String {
    if name == "." { String::new() } else { symbol(name) }
}

fn respelt(text: &str, [from, to]: Alphabet) -> Option<String> {
    text.chars().map(|letter| to.chars().nth(from.chars().position(|c| c == letter)?)).collect()
}

fn script(node: Option<&ParseNode>, sign: char, alphabet: Alphabet) -> String {
    let Some(text) = node.map(one) else { return String::new() };
    respelt(&text.replace(' ', ""), alphabet)
        .unwrap_or_else(|| format!("{sign}{}", bracketed(&text)))
}

/// In brackets, unless it is one number or one letter.
fn bracketed(text: &str) -> String {
    let is_script = |c: char| RAISED[1].contains(c) || LOWERED[1].contains(c);
    let base = text.trim_end_matches(is_script);
    let is_number = base.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_number || base.graphemes(true).count() == 1 { text.into() } else { format!("({text})") }
}

fn accented(command: &str, base: &str) -> String {
    let accent = match command.trim_start_matches('\\') {
        "hat" | "widehat" | "^" => '\u{302}',
        "tilde" | "widetilde" | "~" => '\u{303}',
        "bar" | "=" => '\u{304}',
        "vec" | "overrightarrow" => '\u{20d7}',
        "dot" | "." => '\u{307}',
        "ddot" | "\"" => '\u{308}',
        "acute" | "'" => '\u{301}',
        "grave" | "`" => '\u{300}',
        "check" | "v" => '\u{30c}',
        "breve" | "u" => '\u{306}',
        "mathring" | "r" => '\u{30a}',
        "c" => '\u{327}',
        _ => return base.into(),
    };
    format!("{base}{accent}")
}
