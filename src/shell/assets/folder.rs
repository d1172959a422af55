//! The files behind the assets: those built in, and a folder that `assets_manager` watches.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assets_manager::source::{DirEntry, FileSystem, RawEmbedded, Source, embed};
use assets_manager::{Asset, AssetCache, BoxedError, SharedString};
use sandcastle_engine::Materials;

use super::MATERIALS;
use crate::platform;

static EMBEDDED: RawEmbedded<'static> = embed!("assets");

/// Every built-in file, by its path.
pub fn builtin() -> BTreeMap<String, &'static [u8]> {
    let files = EMBEDDED.files.iter().map(|&((id, extension), bytes)| (path_of(id, extension), bytes));
    files.chain([(MATERIALS.to_owned(), Materials::BUILTIN_TOML.as_bytes())]).collect()
}

/// `assets_manager` parts folders with dots.
fn path_of(id: &str, extension: &str) -> String {
    format!("{}.{extension}", id.replace('.', "/"))
}

/// A file's bytes, none if it is absent, or why it cannot be read.
pub type Content = Result<Option<Arc<[u8]>>, String>;

/// Loading one never fails, so that an absent or unreadable file is watched too.
struct File(Content);

impl Asset for File {
    fn load(cache: &AssetCache, name: &SharedString) -> Result<Self, BoxedError> {
        let (id, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let path =
            cache.downcast_raw_source::<FileSystem>().map(|folder| folder.path_of(DirEntry::File(id, extension)));
        let size = path.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        if let Err(problem) = platform::check_file_size(size) {
            return Ok(Self(Err(problem)));
        }
        Ok(Self(match cache.source().read(id, extension) {
            Ok(content) => Ok(Some(content.as_ref().into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(format!("cannot read it: {error}")),
        }))
    }
}

pub struct Folder {
    root: PathBuf,
    cache: AssetCache,
}

impl Folder {
    pub fn open(root: &Path, is_watched: bool) -> Result<Self, String> {
        let source =
            FileSystem::new(root).map_err(|error| format!("{}: cannot read this folder: {error}", root.display()))?;
        let cache =
            if is_watched { AssetCache::with_source(source) } else { AssetCache::without_hot_reloading(source) };
        Ok(Self { root: root.to_owned(), cache })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The latest save. The same save gives the same `Arc`.
    pub fn read(&self, path: &str) -> Content {
        let content = match self.cache.load::<File>(&path.replace('/', ".")) {
            Ok(file) => file.read().0.clone(),
            Err(error) => Err(error.to_string()),
        };
        content.map_err(|problem| format!("{}: {problem}", self.root.join(path).display()))
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut paths = Vec::new();
        // Most folders replace only a few files, and lack the other subfolders.
        let _ = self.cache.source().read_dir(&folder.replace('/', "."), &mut |entry| {
            // Editors leave copies such as `01.toml~` and `01.toml.bak` about.
            if let DirEntry::File(id, extension) = entry
                && !extension.is_empty()
                && extension.chars().all(char::is_alphanumeric)
            {
                paths.push(path_of(id, extension));
            }
        });
        paths
    }
}
