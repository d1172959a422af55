//! One named table of a materials file, and the mistakes that can be in it.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::Error;
use crate::document::Table;

/// One material or one reaction.
#[derive(Clone, Debug)]
pub(super) struct Entry<Keys> {
    /// `materials` or `reactions`.
    pub section: &'static str,
    pub name: String,
    pub keys: Keys,
}

/// Something wrong with merged files. Those underneath were right by themselves, so the topmost is at fault.
pub(super) struct Mistake {
    /// Each a section, a name and a key. The first that the topmost file has is blamed.
    suspects: Vec<(&'static str, String, &'static str)>,
    cause: String,
}

/// "Wet sand" and "wet-sand" both mean `wet_sand`.
pub(super) fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '\u{A0}', '-'], "_")
}

impl<Keys> Entry<Keys> {
    /// The key `""` is the entry as a whole.
    pub fn mistake(&self, key: &'static str, cause: impl Display) -> Mistake {
        Mistake { suspects: Vec::new(), cause: cause.to_string() }.or_in(self, key)
    }

    pub fn require<'a, T>(&self, key: &'static str, value: &'a Option<T>) -> Result<&'a T, Mistake> {
        value.as_ref().ok_or_else(|| self.mistake("", format!("the key \"{key}\" is missing")))
    }
}

impl<Keys: Serialize + DeserializeOwned> Entry<Keys> {
    /// The keys that it has.
    pub fn table(&self) -> toml::Table {
        toml::Table::try_from(&self.keys).expect("keys hold only what TOML can")
    }

    pub fn take_keys_of(&mut self, other: &Self) {
        let (mut table, mut newer) = (self.table(), other.table());
        // A game's own keys are laid over one by one, as the engine's are.
        if let (Some(toml::Value::Table(old)), Some(toml::Value::Table(new))) =
            (table.get("game"), newer.get_mut("game"))
        {
            *new = old.clone().into_iter().chain(std::mem::take(new)).collect();
        }
        table.extend(newer);
        self.keys = table.try_into().expect("each key was read as this type before");
    }
}

impl Mistake {
    /// Adds a place that may be to blame instead.
    pub fn or_in<Keys>(mut self, entry: &Entry<Keys>, key: &'static str) -> Self {
        self.suspects.push((entry.section, entry.name.clone(), key));
        self
    }

    pub fn in_file(self, root: Table<'_>) -> Error {
        let written = self.suspects.iter().filter_map(|(section, name, key)| {
            let entries = root.named_tables(section).ok()?;
            let (_, table) = entries.into_iter().rfind(|(spelling, _)| plain_name(spelling) == *name)?;
            Some((table, name, *key))
        });
        match written.min_by_key(|(table, _, key)| !table.has(key)) {
            Some((table, _, key)) if table.has(key) => table.error(key, format!("{key}: {}", self.cause)),
            Some((table, name, _)) => table.error("", format!("{}: {}", name.escape_debug(), self.cause)),
            None => root.error("", &self.cause),
        }
    }
}
