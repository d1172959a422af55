//! Progress and settings, kept as versioned JSON. What cannot be read is set aside, never overwritten.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::platform::Shelf;

/// Something kept from one run to the next. Give it `#[serde(default)]`, so that it can gain fields.
pub trait Stored: Serialize + DeserializeOwned + Default {
    const NAME: &str;
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    data: T,
}

/// Without a shelf, or once it has failed, things are kept in memory until the game ends.
#[derive(Default)]
pub struct Storage {
    shelf: Option<Shelf>,
    memory: BTreeMap<&'static str, String>,
    /// What the user should be told.
    pub messages: Vec<String>,
}

impl Storage {
    pub fn on(shelf: Result<Shelf, String>) -> Self {
        let mut storage = Self::default();
        storage.shelf = shelf.map_err(|problem| storage.give_up(&problem)).ok();
        storage
    }

    pub fn load<T: Stored>(&mut self) -> T {
        let value = self.read_shelf().or_else(|| parse(self.memory.get(T::NAME)?.as_bytes()).ok());
        value.unwrap_or_default()
    }

    pub fn store<T: Stored>(&mut self, value: &T) {
        // Sets aside whatever a newer release, or damage, has put there since.
        self.read_shelf::<T>();
        let text = match serde_json::to_string_pretty(&Envelope { version: T::VERSION, data: value }) {
            Ok(text) => text,
            Err(error) => return self.messages.push(format!("Cannot keep your {}: {error}", T::NAME)),
        };
        if let Some(Err(problem)) = self.shelf.as_ref().map(|shelf| shelf.write(T::NAME, &text)) {
            self.give_up(&problem);
        }
        self.memory.insert(T::NAME, text);
    }

    fn read_shelf<T: Stored>(&mut self) -> Option<T> {
        self.try_read_shelf().map_err(|problem| self.give_up(&problem)).ok()?
    }

    fn try_read_shelf<T: Stored>(&mut self) -> Result<Option<T>, String> {
        let Some(shelf) = &self.shelf else { return Ok(None) };
        let Some(bytes) = shelf.read(T::NAME)? else { return Ok(None) };
        match parse(&bytes) {
            Ok(value) => {
                self.memory.insert(T::NAME, sandcastle_engine::decode_text(&bytes));
                Ok(Some(value))
            }
            Err(fault) => {
                let new_name = shelf.set_aside(T::NAME)?;
                self.messages.push(format!("Your {} file {fault}. It is set aside as {new_name}", T::NAME));
                Ok(None)
            }
        }
    }

    fn give_up(&mut self, problem: &str) {
        self.shelf = None;
        self.messages.push(format!("Progress and settings will not be kept: {problem}"));
    }
}

fn parse<T: Stored>(bytes: &[u8]) -> Result<T, &'static str> {
    const DAMAGED: &str = "is damaged";
    let text = sandcastle_engine::decode_text(bytes);
    let envelope: Envelope<serde_json::Value> = serde_json::from_str(&text).map_err(|_| DAMAGED)?;
    if envelope.version > T::VERSION {
        return Err("is from a newer release");
    }
    serde_json::from_value(envelope.data).map_err(|_| DAMAGED)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::shell::app::Settings;

    const QUIET: Settings = Settings { volume: 0.25, full_screen: true, shake: false };

    #[test]
    fn version_1_settings_still_load() {
        let fixture = r#"{"version": 1, "data": {"volume": 0.25, "full_screen": true, "shake": false}}"#;
        assert_eq!(parse(fixture.as_bytes()), Ok(QUIET));
    }

    #[test]
    fn a_damaged_or_newer_file_is_set_aside_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let storage = || Storage::on(Ok(Shelf::at(folder.path().into())));
        for (text, aside, fault) in [
            ("{\"vers", "settings.unread.json", "is damaged"),
            (r#"{"version": 2, "data": 0}"#, "settings.unread-2.json", "newer release"),
        ] {
            fs::write(folder.path().join("settings.json"), text).unwrap();
            let mut first_run = storage();
            first_run.store(&QUIET);
            assert!(first_run.messages[0].contains(fault) && first_run.messages[0].contains(aside));
            assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), text);
            assert_eq!(storage().load::<Settings>(), QUIET);
        }
    }

    #[test]
    fn without_a_place_to_write_things_last_until_the_game_ends() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut storage = Storage::on(Ok(Shelf::at(file.path().join("data"))));
        storage.store(&QUIET);
        assert_eq!((storage.load::<Settings>(), storage.messages.len()), (QUIET, 1));
    }
}
