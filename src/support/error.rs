use std::fmt;

use rhai::{Dynamic, EvalAltResult, Position};

use super::stop::Reason;

const HINT_LABEL: &str = "\nhint: ";

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq)]
pub enum Error {
    /// Something the user can mend; the hint says how.
    Invalid { message: String, hint: Option<String> },
    /// The work was called off. Scripts cannot catch this.
    Stopped(Reason),
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Invalid { message: message.into(), hint: None }
    }

    /// Adds a cure, unless a more specific one is there already.
    pub fn hint(mut self, cure: impl Into<String>) -> Self {
        if let Self::Invalid { hint, .. } = &mut self {
            hint.get_or_insert_with(|| cure.into());
        }
        self
    }

    /// Names the place: a file, a line, an argument.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        if let Self::Invalid { message, .. } = &mut self {
            *message = format!("{place}: {message}");
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid { message, hint: None } => f.write_str(message),
            Self::Invalid { message, hint: Some(hint) } => write!(f, "{message}{HINT_LABEL}{hint}"),
            Self::Stopped(reason) => reason.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// A result that may carry a script's own error through native code.
pub type Res<T> = Result<T, Box<EvalAltResult>>;

/// A script that catches the error gets it as text. The text's tag says how much of it is the hint,
/// so the two fields come back whole, whatever either of them says.
impl From<Error> for Box<EvalAltResult> {
    fn from(error: Error) -> Self {
        Box::new(match &error {
            Error::Stopped(reason) => {
                EvalAltResult::ErrorTerminated(Dynamic::from(*reason), Position::NONE)
            }
            Error::Invalid { hint, .. } => {
                let mut thrown = Dynamic::from(error.to_string());
                thrown.set_tag(hint.as_ref().map_or(0, String::len).try_into().unwrap_or(0));
                EvalAltResult::ErrorRuntime(thrown, Position::NONE)
            }
        })
    }
}

impl Error {
    /// A script's error, where it must cross code that knows nothing of scripts.
    pub fn from_script(error: &EvalAltResult) -> Self {
        let inner = error.unwrap_inner();
        let known = match inner {
            EvalAltResult::ErrorTerminated(reason, _) => {
                reason.clone().try_cast().map(Self::Stopped)
            }
            EvalAltResult::ErrorRuntime(thrown, _) => Self::thrown(thrown),
            _ => None,
        };
        known.unwrap_or_else(|| Self::new(inner.to_string()))
    }

    /// The error that a thrown string stands for.
    pub fn thrown(value: &Dynamic) -> Option<Self> {
        let text = value.as_immutable_string_ref().ok()?;
        let fields = || {
            let hint_length = usize::try_from(value.tag()).ok().filter(|&length| length > 0)?;
            let (rest, hint) = text.split_at_checked(text.len().checked_sub(hint_length)?)?;
            Some(Self::new(rest.strip_suffix(HINT_LABEL)?).hint(hint))
        };
        fields().or_else(|| Some(Self::new(text.as_str())))
    }
}

/// Returns an error, with an optional hint after a semicolon.
#[macro_export]
macro_rules! bail {
    ($($message:expr),+ $(; $($hint:expr),+)?) => {
        return Err(
            $crate::support::Error::new(format!($($message),+))
                $(.hint(format!($($hint),+)))?
                .into(),
        )
    };
}
