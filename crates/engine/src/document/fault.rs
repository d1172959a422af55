//! What is wrong in a file, before it is known which file.

use std::fmt::{self, Display};

use serde::de;

use super::text::{closest, quoted};
use crate::base::error::Error;

/// A mistake on its way out of the tree. The innermost node that it passes gives it a line.
#[derive(Debug)]
pub(super) struct Fault {
    line: Option<u32>,
    cause: String,
    /// Whether the cause already says which key it is about.
    names_key: bool,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into(), names_key: true }
    }

    pub fn on_line(self, line: Option<u32>) -> Self {
        Self { line: self.line.or(line), ..self }
    }

    pub fn in_file(self, file: &str) -> Error {
        Error::File { file: file.to_owned(), line: self.line, cause: self.cause }
    }

    pub fn about(self, key: &str) -> Self {
        match self.names_key || key.is_empty() {
            true => self,
            false => Self { cause: format!("{}: {}", key.escape_debug(), self.cause), names_key: true, ..self },
        }
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        Self { line: None, cause: cause.to_string(), names_key: false }
    }

    fn missing_field(key: &'static str) -> Self {
        missing(key)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        unknown_key(key, known)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown word {}{}", quoted(word), hint(word, known)))
    }
}

pub(super) fn missing(key: &str) -> Fault {
    Fault::new(format!("the key {} is missing", quoted(key)))
}

pub(super) fn unknown_key(key: &str, known: &[&str]) -> Fault {
    Fault::new(format!("unknown key {}{}", quoted(key), hint(key, known)))
}

fn hint(wrong: &str, known: &[&str]) -> String {
    match closest(wrong, known.iter().copied()) {
        Some(name) => format!("; did you mean \"{name}\"?"),
        None => format!("; expected one of: {}", known.join(", ")),
    }
}
