//! What is kept between runs on a desktop: a folder of JSON files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::files::{explain, read_file};
use super::write::write_file;
use crate::platform::file_rules::check_file_size;
use crate::platform::interface::Store;

/// The folder, or why there is none.
pub struct LocalStore(Result<PathBuf, String>);

impl LocalStore {
    pub fn usual() -> Self {
        if let Some(folder) = std::env::var_os("SANDCASTLE_DATA").filter(|folder| !folder.is_empty()) {
            return Self::at(folder.into());
        }
        let folders = etcetera::base_strategy::choose_native_strategy().map_err(|error| error.to_string());
        Self(folders.map(|folders| folders.data_dir().join("sandcastle")))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self(Ok(folder))
    }

    fn folder(&self) -> Result<&Path, String> {
        self.0.as_deref().map_err(String::clone)
    }

    fn path(&self, name: &str) -> Result<PathBuf, String> {
        Ok(self.folder()?.join(format!("{name}.json")))
    }
}

impl Store for LocalStore {
    fn names(&self) -> Result<Vec<String>, String> {
        let folder = self.folder()?;
        let name = |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned());
        match fs::read_dir(folder) {
            Ok(entries) => Ok(entries.flatten().filter_map(name).collect()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(explain(folder, "read", &error)),
        }
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        let path = self.path(name)?;
        if matches!(path.try_exists(), Ok(false)) { Ok(None) } else { read_file(&path).map(Some) }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        // What could not be read back is not kept.
        check_file_size(bytes.len() as u64)?;
        let path = self.path(name)?;
        let written = fs::create_dir_all(self.folder()?).and_then(|()| write_file(&path, bytes));
        written.map_err(|error| explain(&path, "write", &error))
    }

    fn remove(&self, name: &str) -> Result<(), String> {
        let path = self.path(name)?;
        fs::remove_file(&path).map_err(|error| explain(&path, "remove", &error))
    }

    fn location(&self, name: &str) -> String {
        self.path(name).map_or_else(|_| name.to_owned(), |path| path.display().to_string())
    }
}
