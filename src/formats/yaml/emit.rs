//! Writes YAML that versions 1.1 and 1.2 read alike. The library leaves `no` and `1:30` bare.

use serde_yaml::Value;

use crate::support::{Result, stop};

/// A longer key needs a `?` in front.
const LONGEST_KEY: usize = 1000;

/// Writes a value from the current place, and any further lines after `indent`.
pub fn block(value: &Value, indent: &str, out: &mut String) -> Result<()> {
    stop::check()?;
    match value {
        Value::Sequence(items) if !items.is_empty() => {
            let inner = format!("{indent}  ");
            for (i, item) in items.iter().enumerate() {
                out.extend([if i > 0 { indent } else { "" }, "- "]);
                block(item, &inner, out)?;
            }
        }
        Value::Mapping(entries) if !entries.is_empty() => {
            for (i, (key, value)) in entries.iter().enumerate() {
                out.push_str(if i > 0 { indent } else { "" });
                match scalar(key) {
                    key if key.len() > LONGEST_KEY => out.extend(["? ", &key, "\n", indent, ":"]),
                    key => out.extend([&key, ":"]),
                }
                after_key(value, indent, out)?;
            }
        }
        Value::Tagged(tagged) => {
            out.push_str(&tagged.tag.to_string());
            after_key(&tagged.value, indent, out)?;
        }
        _ => out.extend([&scalar(value), "\n"]),
    }
    Ok(())
}

fn after_key(value: &Value, indent: &str, out: &mut String) -> Result<()> {
    let inner = format!("{indent}  ");
    match value {
        Value::Sequence(items) if !items.is_empty() => {
            out.extend(["\n", indent]);
            return block(value, indent, out);
        }
        Value::Mapping(entries) if !entries.is_empty() => out.extend(["\n", &inner]),
        _ => out.push(' '),
    }
    block(value, if matches!(value, Value::Tagged(_)) { indent } else { &inner }, out)
}

fn scalar(value: &Value) -> String {
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => match number.to_string().split_once('e') {
            // Version 1.1 wants a point and a sign.
            Some((digits, power)) => {
                let point = if digits.contains('.') { "" } else { ".0" };
                format!("{digits}{point}e{}{power}", if power.starts_with('-') { "" } else { "+" })
            }
            None => number.to_string(),
        },
        Value::String(text) => string(text),
        Value::Sequence(_) => "[]".into(),
        Value::Mapping(_) => "{}".into(),
        Value::Null | Value::Tagged(_) => "null".into(),
    }
}

fn string(text: &str) -> String {
    const TYPED: [&str; 7] = ["yes", "no", "on", "off", "true", "false", "null"];
    if text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " _-./".contains(c))
        && !TYPED.iter().any(|word| word.eq_ignore_ascii_case(text))
    {
        return text.into();
    }
    // The reader counts open brackets without looking at quotes.
    let is_open = text.matches(['[', '{']).count() > text.matches([']', '}']).count();
    let mut quoted = String::from('"');
    for c in text.chars() {
        let is_hidden = c.is_control()
            || c.is_whitespace()
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
        match c {
            '"' | '\\' | '\n' | '\t' | ' ' => quoted.extend(c.escape_default()),
            _ if is_hidden || is_open && "[{".contains(c) => {
                quoted.push_str(&format!("\\u{:04x}", c as u32))
            }
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
