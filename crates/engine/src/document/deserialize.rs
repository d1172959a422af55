//! Nodes into Rust values, forgiving how a value is spelt and explaining what is wrong with it.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};

use super::fault::{Fault, missing, unknown_key};
use super::node::{TomlNode, Value};
use super::text::quoted;

/// The value of `key`, which `node` holds.
pub(super) fn read<T: DeserializeOwned>(node: &TomlNode, key: &str) -> Result<T, Fault> {
    let reader = NodeReader { node, key };
    reader.placed(T::deserialize(reader))
}

/// What a key that `table` lacks reads as: `None` for an `Option`, and otherwise an error.
pub(super) fn absent<T: DeserializeOwned>(table: &TomlNode, key: &str) -> Result<T, Fault> {
    T::deserialize(().into_deserializer()).map_err(|_: Fault| missing(key).on_line(table.line))
}

/// Refuses a key that is unknown in any letter case, or that is there in two.
pub(super) fn check_keys(table: &TomlNode, known: &[&str]) -> Result<(), Fault> {
    let mut seen = Vec::new();
    for (key, node) in table.entries() {
        let key = respelt(key, known);
        if !known.contains(&key) {
            return Err(unknown_key(key, known).on_line(node.line));
        }
        if seen.contains(&key) {
            return Err(Fault::new(format!("the key {} is here twice", quoted(key))).on_line(node.line));
        }
        seen.push(key);
    }
    Ok(())
}

/// The known word that this is in another letter case, or else itself.
fn respelt<'a>(word: &'a str, known: &[&'a str]) -> &'a str {
    known.iter().copied().find(|known| known.eq_ignore_ascii_case(word.trim())).unwrap_or(word)
}

/// A key of a map. As an enum's variant it may be in any letter case.
struct Key<'a>(&'a str);

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, words: &[&str], visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_enum(StrDeserializer::new(respelt(self.0, words)))
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// Unlike serde's own reader of maps, this gives its line to a key or a value that its type refuses once it is read.
struct Entries<'a> {
    rest: std::slice::Iter<'a, (String, TomlNode)>,
    known: &'a [&'a str],
    value: NodeReader<'a>,
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let Some((key, node)) = self.rest.next() else { return Ok(None) };
        self.value = NodeReader { node, key };
        seed.deserialize(Key(respelt(key, self.known))).map(Some).map_err(|fault| fault.on_line(node.line))
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        self.value.placed(seed.deserialize(self.value))
    }
}

#[derive(Clone, Copy)]
struct NodeReader<'a> {
    node: &'a TomlNode,
    key: &'a str,
}

impl<'a> NodeReader<'a> {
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

    fn entries(self, known: &'a [&'a str]) -> Entries<'a> {
        Entries { rest: self.node.entries().iter(), known, value: self }
    }
}

impl<'a> IntoDeserializer<'a, Fault> for NodeReader<'a> {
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

impl<'a> Deserializer<'a> for NodeReader<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(match &self.node.value {
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Integer(..0) => self.deserialize_i64(visitor),
            Value::Integer(_) => self.deserialize_u64(visitor),
            Value::Float(_) => self.deserialize_f64(visitor),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => {
                SeqDeserializer::new(items.iter().map(|node| NodeReader { node, ..self })).deserialize_any(visitor)
            }
            Value::Table(_) => visitor.visit_map(self.entries(&[])),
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

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, keys: &'static [&str], visitor: V) -> Result<V::Value, Fault> {
        check_keys(self.node, keys)?;
        match self.node.value {
            Value::Table(_) => self.placed(visitor.visit_map(self.entries(keys))),
            _ => self.expected("a table"),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, words: &'static [&str], visitor: V) -> Result<V::Value, Fault> {
        self.placed(match &self.node.value {
            Value::Text(text) => visitor.visit_enum(StrDeserializer::new(respelt(text, words))),
            Value::Table(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(words)))
            }
            _ => self.expected(format!("one of: {}", words.join(", "))),
        })
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> char bytes byte_buf unit unit_struct tuple_struct identifier }
}
