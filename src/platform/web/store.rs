//! What is kept between visits in a browser: its local storage, which other pages of the same site share.

use super::page;
use crate::platform::interface::Store;

const PREFIX: &str = "sandcastle/";
const SUFFIX: &str = ".json";
const BLOCKED: &str = "the browser's storage is blocked";

pub struct LocalStore;

impl LocalStore {
    pub fn usual() -> Self {
        Self
    }
}

impl Store for LocalStore {
    fn names(&self) -> Result<Vec<String>, String> {
        let name = |key: &String| Some(key.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.to_owned());
        Ok(page::item_keys().map_err(|_| BLOCKED)?.iter().filter_map(name).collect())
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(page::read_item(&self.location(name)).map_err(|_| BLOCKED)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let written = page::write_item(&self.location(name), &String::from_utf8_lossy(bytes));
        Ok(written.map_err(|_| "the browser's storage is full")?)
    }

    fn remove(&self, name: &str) -> Result<(), String> {
        Ok(page::remove_item(&self.location(name)).map_err(|_| BLOCKED)?)
    }

    fn location(&self, name: &str) -> String {
        format!("{PREFIX}{name}{SUFFIX}")
    }

    fn bookmarks(&self) -> Vec<String> {
        page::bookmarks().unwrap_or_default()
    }

    /// Without them a reload finds the newest work, which is this tab's unless another is at work too.
    fn set_bookmarks(&self, names: &[String]) {
        _ = page::set_bookmarks(names.to_vec());
    }
}
