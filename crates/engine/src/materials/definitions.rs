//! The tables of a materials file, merged key by key. Every value remembers where it was written.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use toml::Value;

use crate::base::error::Error;
use crate::document::closest;
use crate::document::{Document, Table, quoted};

const VERSION: u32 = 1;
/// Bounds on one file, well above what the materials that fit in a byte can use.
const MAX_ENTRIES: usize = 2048;
const MAX_KEYS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Definitions {
    pub materials: Vec<Entry>,
    pub reactions: Vec<Entry>,
}

/// One material or one reaction.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub name: String,
    place: Place,
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    key: String,
    pub value: Value,
    place: Place,
}

#[derive(Clone, Debug)]
struct Place {
    file: String,
    line: Option<u32>,
    /// How many files this one lies over.
    layer: u32,
}

impl Definitions {
    pub fn merge(&mut self, file: &str, text: &str) -> Result<(), Error> {
        let document = Document::parse(file, text.as_bytes())?;
        let root = document.root();
        if let Some(version) = root.get::<u32>("version")?.filter(|&version| version != VERSION) {
            return Err(root.error("version", format!("this release reads version {VERSION}, not version {version}")));
        }
        root.allow(&[&["version", "materials", "reactions"]])?;
        let fields = self.materials.iter().chain(&self.reactions).flat_map(|entry| &entry.fields);
        let layer = fields.map(|field| field.place.layer + 1).max().unwrap_or(0);
        merge_section(&mut self.materials, root, "materials", layer)?;
        merge_section(&mut self.reactions, root, "reactions", layer)
    }

    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        for (section, entries) in [("materials", &self.materials), ("reactions", &self.reactions)] {
            for entry in entries {
                let _ = writeln!(text, "\n[{section}.{}]", entry.name);
                for field in &entry.fields {
                    let _ = writeln!(text, "{} = {}", field.key, field.value);
                }
            }
        }
        text
    }
}

fn merge_section(entries: &mut Vec<Entry>, root: Table<'_>, key: &str, layer: u32) -> Result<(), Error> {
    let Some(section) = root.table(key)? else { return Ok(()) };
    let mut tables: Vec<_> = root.need::<BTreeMap<String, BTreeMap<String, Value>>>(key)?.into_iter().collect();
    if tables.len() > MAX_ENTRIES || tables.iter().any(|(_, values)| values.len() > MAX_KEYS) {
        return Err(root.error(key, format!("the limit is {MAX_ENTRIES} {key}, each with {MAX_KEYS} keys")));
    }
    tables.sort_by_cached_key(|(name, _)| Place::of(section, name, layer).line);
    for (spelling, values) in tables {
        let name = plain_name(&spelling);
        let index = entries.iter().position(|entry| entry.name == name).unwrap_or_else(|| {
            entries.push(Entry { name, place: Place::of(section, &spelling, layer), fields: Vec::new() });
            entries.len() - 1
        });
        let table = section.table(&spelling)?.unwrap_or(section);
        for (key, value) in values {
            let place = Place::of(table, &key, layer);
            let key = key.to_lowercase().replace("color", "colour");
            entries[index].fields.retain(|field| field.key != key);
            entries[index].fields.push(Field { key, value, place });
        }
    }
    Ok(())
}

/// "Wet sand" and "wet-sand" both mean `wet_sand`.
pub(super) fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|integer| integer as f64))
}

fn unknown<'a>(what: &str, wrong: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match closest(wrong, known.clone()) {
        Some(right) => format!("unknown {what} {}; did you mean \"{right}\"?", quoted(wrong)),
        None => format!("unknown {what} {}; expected one of: {}", quoted(wrong), known.collect::<Vec<_>>().join(", ")),
    }
}

impl Place {
    fn of(table: Table<'_>, key: &str, layer: u32) -> Self {
        match table.error(key, "") {
            Error::File { file, line, .. } => Self { file, line, layer },
            _ => Self { file: String::new(), line: None, layer },
        }
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::File { file: self.file.clone(), line: self.line, cause: cause.to_string() }
    }
}

impl Entry {
    pub fn error(&self, cause: impl Display) -> Error {
        self.place.error(format!("{}: {cause}", self.name.escape_debug()))
    }

    /// Checks the name, and that no key is unknown.
    pub fn check(&self, keys: &[&str]) -> Result<(), Error> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        if !(1..=40).contains(&self.name.len()) || !self.name.chars().all(is_plain) {
            return Err(self.error("a name is 1 to 40 letters from a to z, digits or underscores"));
        }
        match self.fields.iter().find(|field| !keys.contains(&field.key.as_str())) {
            Some(field) => Err(field.place.error(unknown("key", &field.key, keys.iter().copied()))),
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn require(&self, key: &str) -> Result<&Field, Error> {
        self.get(key).ok_or_else(|| self.error(format!("the key \"{key}\" is missing")))
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f32>, default: f32) -> Result<f32, Error> {
        self.get(key).map_or(Ok(default), |field| field.number(range))
    }

    pub fn flag(&self, key: &str) -> Result<bool, Error> {
        self.get(key).map_or(Ok(false), |field| field.value.as_bool().ok_or_else(|| field.expected("true or false")))
    }
}

impl Field {
    pub fn error(&self, cause: impl Display) -> Error {
        self.place.error(format!("{}: {cause}", self.key))
    }

    pub fn expected(&self, what: impl Display) -> Error {
        self.error(format!("expected {what}, found {}", self.value))
    }

    /// Of two values that clash, the one written last is at fault.
    pub fn later<'a>(&'a self, other: &'a Self) -> &'a Self {
        if other.place.layer > self.place.layer { other } else { self }
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Result<f32, Error> {
        let value = number(&self.value).map(|value| value as f32).filter(|value| range.contains(value));
        value.ok_or_else(|| self.expected(format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn text(&self) -> Result<&str, Error> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// A list of texts, or one alone.
    pub fn texts(&self) -> Result<Vec<&str>, Error> {
        let values = self.value.as_array().map_or(std::slice::from_ref(&self.value), Vec::as_slice);
        values
            .iter()
            .map(|value| value.as_str().ok_or_else(|| self.expected("text in quotes, or a list of it")))
            .collect()
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Error> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let names = choices.iter().map(|&(name, _)| name);
        found.map(|&(_, choice)| choice).ok_or_else(|| self.place.error(unknown(&self.key, text, names)))
    }
}
