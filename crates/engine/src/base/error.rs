//! What a caller or a file can get wrong.

use crate::Vec2;
use std::ops::RangeInclusive;

/// Why the engine refused a call or a file. Its text is fit to show to a user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is not finite, or is outside its range.
    #[error("{what} {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The value's name, such as `density`.
        what: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// No material has this name.
    #[error("there is no material \"{name}\"{}", suggestion.as_ref().map_or(String::new(), |s| format!("; did you mean \"{s}\"?")))]
    #[non_exhaustive]
    UnknownMaterial {
        /// The name asked for.
        name: String,
        /// A known name that is spelt much like it.
        suggestion: Option<String>,
    },
    /// The body or joint behind a handle is gone.
    #[error("that body or joint no longer exists")]
    Gone,
    /// A scene, a materials file or a save is wrong.
    #[error("{file}{}: {cause}", line.map_or(String::new(), |line| format!(":{line}")))]
    #[non_exhaustive]
    File {
        /// The file's name, as it was given.
        file: String,
        /// The line at fault, counted from 1.
        line: Option<u32>,
        /// What is wrong there.
        cause: String,
    },
}

impl Error {
    pub(crate) fn invalid(what: &'static str, problem: impl Into<String>) -> Self {
        Self::Invalid { what, problem: problem.into() }
    }

    /// Also refuses what is not a number.
    pub(crate) fn unless_within(what: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        Err(Self::invalid(what, format!("must be from {} to {}, not {value}", range.start(), range.end())))
    }

    /// Refuses a vector with a part that is larger than `limit` either way.
    pub(crate) fn unless_bounded(what: &'static str, vector: Vec2, limit: f32) -> Result<(), Self> {
        Self::unless_within(what, vector.x, -limit..=limit)?;
        Self::unless_within(what, vector.y, -limit..=limit)
    }
}
