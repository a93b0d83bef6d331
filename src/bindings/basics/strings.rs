use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::figure::{Metrics, Style};
use crate::formats::list;
use crate::support::{memory, stop, text};
use crate::values::items::Items;
use crate::values::pieces::{piece_end, pieces};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Text", functions: FUNCTIONS, kinds: &[] };

/// A value as `${value}` writes it.
fn written(context: Context, value: &Dynamic) -> Res<Text> {
    match value.as_immutable_string_ref() {
        Ok(text) => Ok(text.clone()),
        Err(_) if value.is_int() || value.is_char() => Ok(value.to_string().into()),
        Err(_) => {
            let text = context.call_native_fn("to_string", (value.flatten_clone(),))?;
            // An array that was stopped halfway gives a placeholder.
            stop::check()?;
            Ok(text)
        }
    }
}

fn padding(text: &Text, width: usize, fill: Option<Text>) -> Res<String> {
    let fill = fill.unwrap_or_else(|| " ".into());
    if fill.width() != 1 {
        bail!("the fill must be one column wide"; "give one character, such as '0' or '.'");
    }
    memory::reserve("the padding", width, 2 * fill.len())?;
    Ok(fill.repeat(width.saturating_sub(text_width(text.clone())?)))
}

natives!(
    /// The items as one string, with `separator` (default none) between them.
    ///
    /// ```rhai
    /// assert_eq([1, "two", 3.5].join(", "), "1, two, 3.5");
    /// ```
    fn join(context: Context, list: &Dynamic, separator: Option<&Dynamic>) -> Res<String> {
        // Python's `", ".join(list)` can mean nothing else.
        let (list, separator) = match separator {
            Some(items) if items.is_array() && !list.is_array() => (items, Some(list)),
            _ => (list, separator),
        };
        let separator = separator.map(Text::from_value).transpose()?.unwrap_or_default();
        let mut joined = String::new();
        for (i, item) in Items::of(context, list)?.iter().enumerate() {
            stop::check()?;
            joined.push_str(if i > 0 { &separator } else { "" });
            joined.push_str(&written(context, item)?);
        }
        Ok(joined)
    }

    /// A value as text, filled out on the left to `width` terminal columns.
    ///
    /// ```rhai
    /// assert_eq(pad_left(7, 3, '0'), "007");
    /// ```
    fn pad_left(
        context: Context,
        value: &Dynamic,
        width: usize,
        fill: Option<Text>,
    ) -> Res<String> {
        let text = written(context, value)?;
        Ok(padding(&text, width, fill)? + text.as_str())
    }

    /// A value as text, filled out on the right to `width` terminal columns.
    ///
    /// ```rhai
    /// assert_eq("Zoë".pad_right(5) + "|", "Zoë  |");
    /// ```
    fn pad_right(
        context: Context,
        value: &Dynamic,
        width: usize,
        fill: Option<Text>,
    ) -> Res<String> {
        let text = written(context, value)?;
        Ok(format!("{text}{}", padding(&text, width, fill)?))
    }

    /// A copy without the spaces around it. Rhai's `trim` changes its string in place.
    ///
    /// ```rhai
    /// assert_eq(["Ann ", " Ann"].unique(|name| name.trimmed()), ["Ann "]);
    /// ```
    fn trimmed(text: Text) -> Res<String> {
        Ok(list::trim(&text).into())
    }

    /// A copy with every `old` changed to `by`. Rhai's `replace` changes its string in place.
    ///
    /// ```rhai
    /// assert_eq("O'Neil".replaced("'", ""), "ONeil");
    /// ```
    fn replaced(context: Context, text: Text, old: Text, by: Text) -> Res<Dynamic> {
        let mut args: [Dynamic; 3] = [text, old, by].map(Into::into);
        let _ = context.call_native_fn_raw("replace", true, &mut args.each_mut())?;
        Ok(args[0].take())
    }

    /// The letters of a text as a reader sees them: an accent or an emoji's parts stay together.
    ///
    /// ```rhai
    /// assert_eq(graphemes("Zoe\u0308").len(), 3);
    /// ```
    fn graphemes(text: Text) -> Res<Array> {
        Ok(stop::collect(text.graphemes(true).map(IntoValue::into_value))?)
    }

    /// The columns that a text takes in a terminal.
    ///
    /// ```rhai
    /// assert_eq(text_width("a語"), 3);
    /// ```
    fn text_width(text: Text) -> Res<usize> {
        let mut width = 0;
        for piece in pieces(&text) {
            stop::check()?;
            width += piece.width();
        }
        Ok(width)
    }

    /// A text cut to at most `columns`, ending in … if it was longer.
    ///
    /// ```rhai
    /// assert_eq(shorten("memoization", 5), "memo…");
    /// ```
    fn shorten(text: Text, columns: usize) -> Res<String> {
        let mut short = String::new();
        let mut columns_left = columns;
        let mut rest = text.as_str();
        // Pieces that fit with room to spare are taken whole, with a look at Ctrl-C after each.
        while let (piece, after) = rest.split_at(piece_end(rest, 0))
            && !after.is_empty()
            && columns_left > 2 * piece.len()
        {
            stop::check()?;
            let shown = text::shorten(piece, columns_left);
            columns_left -= shown.graphemes(true).map(|letter| letter.width()).sum::<usize>();
            short += &shown;
            rest = after;
        }
        Ok(short + text::shorten(rest, columns_left).as_str())
    }

    /// A text as lines of at most `columns`, broken between words where it can be.
    ///
    /// ```rhai
    /// assert_eq(wrap("to be or not", 5), ["to be", "or", "not"]);
    /// ```
    fn wrap(text: Text, columns: usize) -> Res<Array> {
        let width = columns as f64 * Metrics::CELL.x;
        let mut lines = Array::new();
        // The last line of each piece may have room left, so it is wrapped again with the next.
        let (mut open_line, mut rest) = (String::new(), text.as_str());
        loop {
            let piece;
            (piece, rest) = rest.split_at(piece_end(rest, open_line.len()));
            let wrapped = Metrics::Cells.wrap(&(open_line + piece), &Style::PLAIN, width);
            let open_from = match wrapped.rfind('\n') {
                _ if rest.is_empty() => wrapped.len(),
                Some(line_end) => line_end + 1,
                None => 0,
            };
            lines.extend(wrapped[..open_from].lines().map(IntoValue::into_value));
            stop::check()?;
            if rest.is_empty() {
                return Ok(lines);
            }
            open_line = wrapped[open_from..].into();
        }
    }

    /// A number as text, with exactly `decimals` digits after the point.
    ///
    /// ```rhai
    /// assert_eq(fixed(2.0 / 3, 2), "0.67");
    /// ```
    fn fixed(number: &Dynamic, decimals: usize) -> Res<String> {
        const MOST_DECIMALS: usize = 100;
        if decimals > MOST_DECIMALS {
            bail!("{decimals} decimals are too many"; "ask for at most {MOST_DECIMALS}");
        }
        if let Ok(whole) = number.as_int() {
            return Ok(format!("{whole}{}", &format!("{:.decimals$}", 0.0)[1..]));
        }
        let text =
            format!("{:.decimals$}", number.as_float().map_err(|_| expected("a number", number))?);
        let is_zero = text.chars().all(|c| matches!(c, '-' | '0' | '.'));
        Ok(if is_zero { text.replace('-', "") } else { text })
    }

    /// A number as text, with commas between the thousands and `decimals` (default 0) digits after
    /// the point.
    ///
    /// ```rhai
    /// assert_eq(with_commas(1234567), "1,234,567");
    /// assert_eq(with_commas(-1234.5, 2), "-1,234.50");
    /// ```
    fn with_commas(number: &Dynamic, decimals: Option<usize>) -> Res<String> {
        Ok(text::with_commas(&fixed(number, decimals.unwrap_or(0))?))
    }
);
