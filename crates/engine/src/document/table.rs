//! One table of a file, for readers that go key by key.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::deserialize;
use super::node::{TomlNode, Value};
use crate::base::error::Error;

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(super) file: &'a str,
    pub(super) node: &'a TomlNode,
}

impl<'a> Table<'a> {
    pub(super) fn new(file: &'a str, node: &'a TomlNode) -> Self {
        Self { file, node }
    }

    /// Refuses any key that is in none of the lists.
    pub fn allow(self, lists: &[&[&str]]) -> Result<(), Error> {
        deserialize::check_keys(self.node, &lists.concat()).map_err(|fault| fault.in_file(self.file))
    }

    pub fn has(self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    pub fn get<T: DeserializeOwned>(self, key: &str) -> Result<Option<T>, Error> {
        self.need(key)
    }

    pub fn need<T: DeserializeOwned>(self, key: &str) -> Result<T, Error> {
        let value = match self.node.get(key) {
            Some(node) => deserialize::read(node, key),
            None => deserialize::absent(self.node, key),
        };
        value.map_err(|fault| fault.in_file(self.file))
    }

    /// The whole table as one value.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Error> {
        deserialize::read(self.node, "").map_err(|fault| fault.in_file(self.file))
    }

    /// Overwrites a default, if the key is there.
    pub fn update<T: DeserializeOwned>(self, key: &str, value: &mut T) -> Result<(), Error> {
        if let Some(given) = self.get(key)? {
            *value = given;
        }
        Ok(())
    }

    /// The table `[key]`, if there is one.
    pub fn table(self, key: &str) -> Result<Option<Self>, Error> {
        match self.node.get(key) {
            None => Ok(None),
            Some(node @ TomlNode { value: Value::Table(_), .. }) => Ok(Some(Self { node, ..self })),
            Some(node) => {
                Err(self.error(key, format!("{key}: expected one [{key}] table, found {}", node.description())))
            }
        }
    }

    /// Every table `[[key]]`. A single `[key]` counts as one.
    pub fn tables(self, key: &str) -> Result<Vec<Self>, Error> {
        let nodes = match self.node.get(key) {
            None => &[],
            Some(TomlNode { value: Value::List(items), .. }) => items.as_slice(),
            Some(node) => std::slice::from_ref(node),
        };
        let as_table = |node: &'a TomlNode| match node.value {
            Value::Table(_) => Ok(Self { node, ..self }),
            _ => Err(Self { node, ..self }.error("", format!("{key}: expected a table, found {}", node.description()))),
        };
        nodes.iter().map(as_table).collect()
    }

    /// Every table `[key.NAME]` with its name, in the file's order.
    pub fn named_tables(self, key: &str) -> Result<Vec<(&'a str, Self)>, Error> {
        let named = |(name, node): &'a (String, TomlNode)| match node.value {
            Value::Table(_) => Ok((name.as_str(), Self { node, ..self })),
            _ => {
                let cause =
                    format!("{}: expected a table [{key}.NAME], found {}", name.escape_debug(), node.description());
                Err(Self { node, ..self }.error("", cause))
            }
        };
        self.table(key)?.iter().flat_map(|section| section.node.entries()).map(named).collect()
    }

    /// An error on the key's line, or on the table's own if the key is absent.
    pub fn error(self, key: &str, cause: impl Display) -> Error {
        let line = self.node.get(key).unwrap_or(self.node).line;
        Error::File { file: self.file.to_owned(), line, cause: cause.to_string() }
    }
}
