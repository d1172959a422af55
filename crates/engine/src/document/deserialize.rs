//! Nodes into Rust values, forgiving how a value is spelt and explaining what is wrong with it.

use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::node::{Node, Value};
use super::quoted;
use crate::Error;
use crate::document::closest;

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

    fn about(self, key: &str) -> Self {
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
        Self::new(format!("unknown key {}{}", quoted(key), hint(key, known)))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown word {}{}", quoted(word), hint(word, known)))
    }
}

fn missing(key: &str) -> Fault {
    Fault::new(format!("the key {} is missing", quoted(key)))
}

fn hint(wrong: &str, known: &[&str]) -> String {
    match closest(wrong, known.iter().copied()) {
        Some(name) => format!("; did you mean \"{name}\"?"),
        None => format!("; expected one of: {}", known.join(", ")),
    }
}

/// The value of `key`, which `node` holds.
pub(super) fn read<T: DeserializeOwned>(node: &Node, key: &str) -> Result<T, Fault> {
    let reader = Reader { node, key };
    reader.placed(T::deserialize(reader))
}

/// What a key that `table` lacks reads as: `None` for an `Option`, and otherwise an error.
pub(super) fn absent<T: DeserializeOwned>(table: &Node, key: &str) -> Result<T, Fault> {
    T::deserialize(().into_deserializer()).map_err(|_: Fault| missing(key).on_line(table.line))
}

pub(super) fn check_keys(table: &Node, known: &[&str]) -> Result<(), Fault> {
    match table.entries().iter().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, node)) => {
            Err(Fault::new(format!("unknown key {}{}", quoted(key), hint(key, known))).on_line(node.line))
        }
        None => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    key: &'a str,
}

impl<'a> Reader<'a> {
    fn placed<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| fault.about(self.key).on_line(self.node.line))
    }

    fn expected<T>(self, what: impl Display) -> Result<T, Fault> {
        self.placed(Err(de::Error::custom(format!("expected {what}, found {}", self.node.description()))))
    }

    fn whole<T: TryFrom<i128> + Display>(self, min: T, max: T) -> Result<T, Fault> {
        let whole = match self.node.value {
            Value::Integer(value) => value,
            Value::Float(value) if value.fract() == 0.0 => value as i128,
            _ => return self.expected("a whole number"),
        };
        T::try_from(whole).or_else(|_| self.expected(format!("a whole number from {min} to {max}")))
    }

    fn number(self, largest: f64) -> Result<f64, Fault> {
        match self.node.value {
            Value::Integer(value) => Ok(value as f64),
            Value::Float(value) if value.abs() <= largest => Ok(value),
            Value::Float(_) => self.expected("a finite number"),
            _ => self.expected("a number"),
        }
    }

    fn entries(self) -> MapDeserializer<'a, impl Iterator<Item = (&'a str, Reader<'a>)>, Fault> {
        MapDeserializer::new(self.node.entries().iter().map(|(key, node)| (key.as_str(), Reader { node, key })))
    }
}

impl<'a> IntoDeserializer<'a, Fault> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($deserialize:ident $visit:ident $type:ty),*) => {$(
        fn $deserialize<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.placed(visitor.$visit(self.whole(<$type>::MIN, <$type>::MAX)?))
        }
    )*};
}

/// Reads a value of one kind of node, and says what was expected of any other.
macro_rules! only {
    ($($deserialize:ident $pattern:pat => $expected:literal),*) => {$(
        fn $deserialize<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
            if matches!(self.node.value, $pattern) { self.deserialize_any(visitor) } else { self.expected($expected) }
        }
    )*};
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(match &self.node.value {
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Integer(..0) => self.deserialize_i64(visitor),
            Value::Integer(_) => self.deserialize_u64(visitor),
            Value::Float(_) => self.deserialize_f64(visitor),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => {
                SeqDeserializer::new(items.iter().map(|node| Reader { node, ..self })).deserialize_any(visitor)
            }
            Value::Table(_) => self.entries().deserialize_any(visitor),
        })
    }

    whole_numbers!(
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64
    );

    only!(
        deserialize_bool Value::Bool(_) => "true or false",
        deserialize_str Value::Text(_) => "text in quotes",
        deserialize_string Value::Text(_) => "text in quotes",
        deserialize_seq Value::List(_) => "a list",
        deserialize_map Value::Table(_) => "a table"
    );

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(visitor.visit_f32(self.number(f32::MAX.into())? as f32))
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(visitor.visit_f64(self.number(f64::MAX)?))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(visitor.visit_some(self))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        self.placed(visitor.visit_newtype_struct(self))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match &self.node.value {
            Value::List(items) if items.len() == length => self.deserialize_any(visitor),
            _ => self.expected(format!("a list of {length}")),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, keys: &[&str], visitor: V) -> Result<V::Value, Fault> {
        check_keys(self.node, keys)?;
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, words: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.placed(match &self.node.value {
            Value::Text(text) => {
                let word = words.iter().copied().find(|word| word.eq_ignore_ascii_case(text.trim()));
                visitor.visit_enum(StrDeserializer::new(word.unwrap_or(text)))
            }
            Value::Table(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries()))
            }
            _ => self.expected(format!("one of: {}", words.join(", "))),
        })
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> char bytes byte_buf unit unit_struct tuple_struct identifier }
}
