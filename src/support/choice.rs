//! Names that users pick from a list, and what to say when they miss.

use super::{Error, Result};

pub trait Choice: Copy + PartialEq + 'static {
    const KIND: &str;
    const ALL: &[(&str, Self)];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }

    fn named(name: &str) -> Result<Self> {
        lookup(Self::KIND, name, Self::ALL).copied()
    }
}

/// Declares an enum whose variants users choose by name.
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $vis:vis enum $type:ident as $kind:literal {
            $($(#[$about:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $vis enum $type { $($(#[$about])* $variant,)+ }

        impl $crate::support::choice::Choice for $type {
            const KIND: &str = $kind;
            const ALL: &[(&str, Self)] = &[$(($name, Self::$variant),)+];
        }
    };
}

/// Names are spelt the British way, and taken either way.
pub fn british(name: &str) -> &str {
    match name {
        "color" => "colour",
        "center" => "centre",
        "gray" => "grey",
        other => other,
    }
}

pub fn lookup<'a, T>(kind: &str, name: &str, table: &'a [(&str, T)]) -> Result<&'a T> {
    let found = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(british(name)));
    found
        .map(|(_, value)| value)
        .ok_or_else(|| unknown(kind, name, table.iter().map(|(known, _)| *known)))
}

pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    const MOST_LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    let guess =
        closest(name, known.iter().copied()).map(|guess| format!("did you mean `{guess}`? "));
    let choices = match known.len() {
        0 => "There are none here".to_string(),
        1..=MOST_LISTED => format!("The choices are: {}", known.join(", ")),
        _ => format!("The choices start: {}, …", known[..5].join(", ")),
    };
    Error::new(format!("unknown {kind} `{}`", super::text::shorten(name, 60)))
        .hint(guess.unwrap_or_default() + choices.as_str())
}

/// The known name that `typo` most likely meant.
pub fn closest<'a>(typo: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typo = typo.to_lowercase();
    let allowed = (typo.chars().count() / 3).clamp(1, 4);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typo.len()) <= 4 * allowed)
        .map(|name| (strsim::osa_distance(&typo, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}
