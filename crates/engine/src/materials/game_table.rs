//! A game's own data, which the engine keeps and never reads.

use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::error::Error;
use crate::document::{Document, Table};

/// The key that the table has in a file.
const KEY: &str = "game";

/// The free `game` table of a scene, a body or a material. Saves and exports keep it, and a clone is cheap.
///
/// ```
/// use sandcastle_engine::{Area, Body, GameTable, World};
///
/// let mut world = World::new(64, 64)?;
/// let loot = GameTable::parse("chest", "gold = 12\nkeys = ['red']")?;
/// let chest = world.spawn(Body::new(Area::rect(8, 8, 12, 8), world.material("wood")?).game(loot))?;
///
/// let table = world.body(chest).unwrap().game();
/// assert_eq!(table.read::<u32>("gold")?, 12);
/// assert_eq!(table.read::<Option<bool>>("is_locked")?, None);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct GameTable(Option<Arc<Contents>>);

struct Contents {
    document: Document,
    /// As an inline table, whatever way it was written.
    text: String,
    digest: u64,
    /// Whether the document's lines are those of a file that a person can look at.
    has_lines: bool,
}

impl GameTable {
    /// Reads the keys of a table from TOML. `file` is the name that errors give.
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        Self::of(Document::parse(file, text.as_bytes())?.root())
    }

    /// The value at a path, as [`Document::read`] gives it: `""` is the whole table, and a value that is absent reads as
    /// `None` into an `Option`.
    pub fn read<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        match self.0.as_deref() {
            Some(Contents { document, has_lines: true, .. }) => document.read(path),
            Some(Contents { document, .. }) => document.read(path).map_err(without_line),
            None => Document::parse("an empty game table", b"")?.read(path),
        }
    }

    /// Whether it has no keys.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The `game` table within another, which may have none.
    pub(crate) fn within(table: Table<'_>) -> Result<Self, Error> {
        table.table(KEY)?.map_or(Ok(Self::default()), Self::of)
    }

    /// The table whose [`Display`](fmt::Display) gave this text. `owner` names it in errors.
    pub(crate) fn from_inline(owner: &str, text: &str) -> Result<Self, Error> {
        let file = Document::parse(owner, format!("{KEY} = {text}").as_bytes()).map_err(without_line)?;
        let table = file.root().table(KEY)?.unwrap_or(file.root());
        Ok(Self::new(table, text.to_owned(), false))
    }

    /// It stands for the text in a world's hash.
    pub(crate) fn digest(&self) -> u64 {
        self.0.as_ref().map_or(0, |contents| contents.digest)
    }

    fn of(table: Table<'_>) -> Result<Self, Error> {
        let text = toml::Value::Table(table.read()?).to_string();
        // A table at a file's limits may be past them in this form, and a save of it would not open.
        Self::from_inline(KEY, &text).map_err(|error| table.error("", error))?;
        Ok(Self::new(table, text, true))
    }

    fn new(table: Table<'_>, text: String, has_lines: bool) -> Self {
        let (document, digest) = (Document::of(table), xxh3_64(text.as_bytes()));
        Self((text != "{}").then(|| Arc::new(Contents { document, text, digest, has_lines })))
    }

    fn text(&self) -> &str {
        self.0.as_ref().map_or("{}", |contents| &contents.text)
    }
}

fn without_line(error: Error) -> Error {
    match error {
        Error::File { file, cause, .. } => Error::File { file, line: None, cause },
        other => other,
    }
}

/// As an inline TOML table.
impl fmt::Display for GameTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

impl fmt::Debug for GameTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

impl PartialEq for GameTable {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}
