use std::fmt;

use super::stop::Reason;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq)]
pub enum Error {
    /// Something the user can mend; the hint says how.
    Invalid { message: String, hint: Option<String> },
    /// The work was called off. Scripts cannot catch this.
    Stopped(Reason),
}

impl Error {
    /// Separates message from hint where an error travels as one string.
    pub const HINT_MARK: &str = "\nhint: ";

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
            Self::Invalid { message, hint: Some(hint) } => {
                write!(f, "{message}{}{hint}", Self::HINT_MARK)
            }
            Self::Stopped(reason) => reason.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// Returns an error, with an optional hint after a semicolon.
#[macro_export]
macro_rules! bail {
    ($($message:expr),+ $(; $($hint:expr),+)?) => {
        return Err($crate::support::Error::new(format!($($message),+))$(.hint(format!($($hint),+)))?.into())
    };
}
