//! TOML files as people write them, with mistakes reported by file, line and cause.

mod deserialize;
mod fault;
mod node;
mod table;
mod text;

use serde::de::DeserializeOwned;

use self::fault::Fault;
use self::node::TomlNode;
pub(crate) use self::table::Table;
pub use self::text::decode_text;
pub(crate) use self::text::{closest, quoted};
use crate::base::error::Error;

/// A TOML file that a person wrote. Scenes are read through it, and a game can read its own files the same way.
///
/// It is text as [`decode_text`] reads it. `8.0` is `8`, and a key or an enum's variant may be in any letter case.
/// A number that is not finite is an error, and so is a key that a struct lacks, with a suggestion.
///
/// ```
/// use sandcastle_engine::Document;
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Soldier {
///     health: u32,
/// }
///
/// let good = Document::parse("tuning.toml", b"[soldier]\nhealth = 8.0")?;
/// assert_eq!(good.read::<Soldier>("soldier")?.health, 8);
///
/// let bad = Document::parse("tuning.toml", b"[soldier]\nhelth = 8")?;
/// let error = bad.read::<Soldier>("soldier").unwrap_err();
/// assert_eq!(error.to_string(), r#"tuning.toml:2: unknown key "helth"; did you mean "health"?"#);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    file: String,
    root: TomlNode,
}

impl Document {
    /// The size of the largest file that is read.
    pub const MAX_BYTES: usize = 8 << 20;

    /// Parses a file's bytes. `file` is the name that errors give.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let root = match bytes.len() > Self::MAX_BYTES {
            true => Err(Fault::new(format!("the file is larger than the limit of {} MiB", Self::MAX_BYTES >> 20))),
            false => TomlNode::parse(&decode_text(bytes)),
        };
        Ok(Self { file: file.to_owned(), root: root.map_err(|fault| fault.in_file(file))? })
    }

    /// Reads and parses a file, without reading on past the size limit.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        let file = path.as_ref().display().to_string();
        let bytes = read_capped(path.as_ref(), Self::MAX_BYTES)
            .map_err(|error| Fault::new(format!("cannot read it: {error}")).in_file(&file))?;
        Self::parse(&file, &bytes)
    }

    /// Takes every key that this file lacks from `defaults`, in tables at any depth. Lists are not merged.
    #[must_use]
    pub fn laid_over(mut self, defaults: &Self) -> Self {
        self.root.fill_from(&defaults.root);
        self
    }

    /// The value at a path of keys and list positions, such as `"siege.kings.0"`. `""` is the whole file.
    /// A value that is absent reads as `None` into an `Option`, and is otherwise an error.
    pub fn read<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        let key = path.rsplit('.').find(|step| step.parse::<usize>().is_err()).unwrap_or_default();
        let (node, found) = self.root.follow(path);
        let value = if found { deserialize::read(node, key) } else { deserialize::absent(node, key) };
        value.map_err(|fault| fault.in_file(&self.file))
    }

    /// An error about the value at a path, for checks that its type does not make.
    /// It gives the line of that value, or else of the nearest table around it.
    pub fn error(&self, path: &str, cause: impl std::fmt::Display) -> Error {
        Error::File { file: self.file.clone(), line: self.root.follow(path).0.line, cause: cause.to_string() }
    }

    /// What is doubtful in the file, though it opens. A warning is an [`Error::File`] that stops nothing.
    pub fn warnings(&self) -> Vec<Error> {
        let warning = |is_doubtful: fn(&TomlNode) -> bool, cause: &str| {
            let (key, node) = self.root.find("", is_doubtful)?;
            Some(Fault::new(format!("{}: {cause}", key.escape_debug())).on_line(node.line).in_file(&self.file))
        };
        let stray = "a byte that is not UTF-8 reads as \u{FFFD}; save the file as UTF-8";
        let escape = r#"between """ a backslash is an escape, so this is not read as it looks; put it between '''"#;
        [warning(TomlNode::has_a_stray_byte, stray), warning(|node| node.lost_a_backslash, escape)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// One table of a file as a document of its own, which keeps the file's name and lines.
    pub(crate) fn of(table: Table<'_>) -> Self {
        Self { file: table.file.to_owned(), root: table.node.clone() }
    }

    pub(crate) fn root(&self) -> Table<'_> {
        Table::new(&self.file, &self.root)
    }
}

/// Reads at most one byte more than `limit`, so that the caller can refuse a vast or endless file at once.
pub(crate) fn read_capped(path: &std::path::Path, limit: usize) -> std::io::Result<Vec<u8>> {
    use std::io::Read;
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests;
