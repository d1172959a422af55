//! The files behind the assets: those built in, and a folder that is laid over them.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};
use sandcastle_engine::Materials;

pub const MATERIALS: &str = "materials.toml";
/// What editors and version control leave about.
const BACKUP_ENDINGS: [&str; 5] = ["~", "#", ".bak", ".orig", ".swp"];

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every built-in file, by its path.
pub fn builtin() -> BTreeMap<String, &'static [u8]> {
    let mut files = BTreeMap::from([(MATERIALS.to_owned(), Materials::BUILTIN_TOML.as_bytes())]);
    let mut folders = vec![&EMBEDDED];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents())));
    }
    files.retain(|path, _| !path.split('/').any(is_litter));
    files
}

/// Whether a program left this name about, and no person chose it.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file of this name joins its folder's list. A copy such as `01.old.toml` would renumber a campaign.
pub fn is_listed(name: &str) -> bool {
    let Some((stem, endings)) = name.split_once('.') else { return false };
    let is_numbered_copy = stem.parse::<u32>().is_ok() && endings.contains('.');
    endings.rsplit('.').next() == Some("toml") && !is_litter(name) && !is_numbered_copy
}

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    materials: PathBuf,
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self, String> {
        root.read_dir().map_err(|error| format!("{}: cannot read this folder: {error}", root.display()))?;
        Ok(Self { root: root.to_owned(), materials: root.join(MATERIALS) })
    }

    /// In a checkout the materials lie with the engine.
    pub fn in_checkout(checkout: &Path) -> Option<Self> {
        let materials = checkout.join("crates/engine").join(MATERIALS);
        Some(Self { materials, ..Self::open(&checkout.join("assets")).ok()? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where an asset would be. A level names its own pictures, so a path that leads out of the folder has no place.
    pub fn place_of(&self, path: &str) -> Option<PathBuf> {
        let stays_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        stays_inside.then(|| if path == MATERIALS { self.materials.clone() } else { self.root.join(path) })
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        // Most folders replace only a few files, and lack the other subfolders.
        let entries = self.root.join(folder).read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        let names = files.filter_map(|file| file.file_name().into_string().ok()).filter(|name| is_listed(name));
        names.map(|name| format!("{folder}/{name}")).collect()
    }
}
