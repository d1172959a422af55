//! Levels, sprites and tuning: built in, replaceable from a folder, and reloaded when saved.
//!
//! A file with a mistake in it keeps its last good value, and the mistake is listed until it is mended.

mod folder;
mod strays;
#[cfg(test)]
mod tests;
mod watched_file;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use folder::Folder;
pub use folder::MATERIALS;
use sandcastle_engine::{Document, Event, Materials, World, decode_text};
use serde::de::{DeserializeOwned, IgnoredAny};
use watched_file::Content;
pub use watched_file::WatchedFile;

use crate::platform;
use crate::shell::ui::Sprite;

pub const SKIES: &str = "skies.toml";

/// Paths are below `assets/`, such as `levels/01.toml`. Clones share everything.
#[derive(Clone)]
pub struct Assets(Rc<Shared>);

struct Shared {
    builtin: BTreeMap<String, &'static [u8]>,
    folder: Option<Folder>,
    is_watched: bool,
    files: RefCell<BTreeMap<String, File>>,
    problems: RefCell<BTreeMap<String, String>>,
    /// Those that the user has not yet been shown.
    warnings: RefCell<Vec<String>>,
}

/// A file that has been asked for.
struct File {
    /// None without a folder.
    source: Option<WatchedFile>,
    /// The folder's version, as of this step.
    content: Content,
    has_changed: bool,
    /// The last good value of each type that it was read as, and whether `content` has been tried for that type.
    values: BTreeMap<TypeId, (Rc<dyn Any>, bool)>,
}

impl Assets {
    pub fn builtin() -> Self {
        Self::over(None, false)
    }

    /// Lays a folder, if one is given, over the built-in files.
    pub fn open(folder: Option<&Path>) -> Result<Self, String> {
        let Some(root) = folder else { return Ok(Self::builtin()) };
        let assets = Self::over(Some(Folder::open(root)?), false);
        assets.materials();
        assets.check().map(|()| assets)
    }

    /// The same assets, following saves. Without a folder, a game that runs from a checkout follows that.
    pub fn watched(&self) -> Self {
        let folder = self.0.folder.clone().or_else(|| Folder::in_checkout(platform::checkout()?));
        folder.map_or_else(|| self.clone(), |folder| Self::over(Some(folder), true))
    }

    fn over(folder: Option<Folder>, is_watched: bool) -> Self {
        let (files, problems) = Default::default();
        let builtin = folder::builtin();
        let warnings =
            folder.iter().flat_map(|folder| strays::find(folder.root(), &builtin)).collect::<Vec<_>>().into();
        Self(Rc::new(Shared { builtin, folder, is_watched, files, problems, warnings }))
    }

    /// Every built-in file, by its path.
    pub fn builtin_files() -> BTreeMap<String, &'static [u8]> {
        folder::builtin()
    }

    /// A built-in TOML file, with the folder's laid over it key by key.
    ///
    /// # Panics
    /// If the built-in file is absent or does not fit `T`, which is a fault in the game.
    pub fn toml<T: DeserializeOwned + 'static>(&self, path: &str) -> Rc<T> {
        let base = self.0.builtin.get(path).copied().unwrap_or_default();
        let merged = |file: &str, bytes: &[u8]| {
            let (mine, base) = (Document::parse(file, bytes)?, Document::parse(path, base)?);
            let known = names_in(&base);
            let unused = |name: &String| path != SKIES && !known.iter().any(|known| known.eq_ignore_ascii_case(name));
            let value = mine.clone().laid_over(&base).read("")?;
            let unknown = names_in(&mine).into_iter().find(unused);
            self.warn(unknown.map(|name| mine.error(&name, format!("nothing uses a table named {name:?}"))));
            self.warn(mine.warnings());
            Ok::<T, sandcastle_engine::Error>(value)
        };
        let value = self.parsed(path, |file, bytes| merged(file, bytes).map_err(|error| error.to_string()));
        value.unwrap_or_else(|problem| panic!("a built-in asset is wrong: {problem}"))
    }

    /// The tables of a built-in TOML file and of the folder's.
    pub fn table_names(&self, path: &str) -> BTreeSet<String> {
        let files = [self.builtin_file(path).map(<[u8]>::to_vec), self.bytes(path)].into_iter().flatten();
        files.filter_map(|bytes| Document::parse(path, &bytes).ok()).flat_map(|file| names_in(&file)).collect()
    }

    /// The folder's file, or else the built-in one, read by `parse` once after each save.
    pub fn parsed<T: 'static>(
        &self,
        path: &str,
        parse: impl Fn(&str, &[u8]) -> Result<T, String>,
    ) -> Result<Rc<T>, String> {
        let (content, known) =
            self.with_file(path, |file| (file.content.clone(), file.values.get(&TypeId::of::<T>()).cloned()));
        let known = known.and_then(|(value, is_current)| Some((value.downcast::<T>().ok()?, is_current)));
        if let Some((value, true)) = known {
            return Ok(value);
        }
        let builtin = || parse(path, self.builtin_file(path)?).map(Rc::new);
        let from_folder =
            content.and_then(|bytes| bytes.map(|bytes| parse(&self.shown_name(path), &bytes)).transpose());
        self.report(path, from_folder.as_ref().err().cloned());
        let value = match (from_folder, known) {
            (Ok(Some(value)), _) => Rc::new(value),
            (Ok(None), _) => builtin()?,
            (Err(_), Some((last_good, _))) => last_good,
            (Err(problem), None) => builtin().map_err(|_| problem)?,
        };
        self.with_file(path, |file| file.values.insert(TypeId::of::<T>(), (value.clone(), true)));
        Ok(value)
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        match self.with_file(path, |file| file.content.clone())? {
            Some(bytes) => Ok(bytes.to_vec()),
            None => self.builtin_file(path).map(<[u8]>::to_vec),
        }
    }

    /// The paths of the TOML files directly in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let builtin =
            self.0.builtin.keys().filter(|path| path.rsplit_once('/').is_some_and(|(parent, _)| parent == folder));
        let added = self.0.folder.iter().flat_map(|over| over.list(folder));
        builtin
            .filter(|path| path.ends_with(".toml"))
            .cloned()
            .chain(added)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// `ui/star` is the table `star` in `sprites/ui.toml`.
    pub fn sprite(&self, name: &str) -> Rc<Sprite> {
        #[derive(serde::Deserialize)]
        #[serde(from = "BTreeMap<String, Sprite>")]
        struct Sheet(BTreeMap<String, Rc<Sprite>>);

        impl From<BTreeMap<String, Sprite>> for Sheet {
            fn from(sprites: BTreeMap<String, Sprite>) -> Self {
                Self(sprites.into_iter().map(|(name, sprite)| (name, Rc::new(sprite))).collect())
            }
        }

        let (sheet, key) = name.split_once('/').unwrap_or_default();
        let path = format!("sprites/{sheet}.toml");
        let found = self.0.builtin.contains_key(&path).then(|| self.toml::<Sheet>(&path).0.get(key).cloned());
        found.flatten().unwrap_or_else(|| {
            self.report(name, Some(format!("{path}: there is no sprite \"{key}\"")));
            Rc::new(Sprite::missing())
        })
    }

    pub fn materials(&self) -> Materials {
        let parse = |file: &str, bytes: &[u8]| match bytes == Materials::BUILTIN_TOML.as_bytes() {
            true => Ok(Materials::builtin()),
            false => {
                let materials = Materials::builtin().with_overrides(file, &decode_text(bytes));
                materials.inspect(|materials| self.warn(materials.warnings())).map_err(|error| error.to_string())
            }
        };
        self.parsed(MATERIALS, parse).map_or_else(|_| Materials::builtin(), Rc::unwrap_or_clone)
    }

    /// True for the one step after the file was saved or removed.
    pub fn changed(&self, path: &str) -> bool {
        self.with_file(path, |file| file.has_changed)
    }

    pub fn has_changes(&self) -> bool {
        self.0.files.borrow().values().any(|file| file.has_changed)
    }

    /// Takes in what has been saved since the last step.
    pub fn refresh(&self) {
        if !self.0.is_watched {
            return;
        }
        for (path, file) in self.0.files.borrow_mut().iter_mut() {
            let change = file.source.as_mut().and_then(WatchedFile::next_change).filter(|new| *new != file.content);
            file.has_changed = change.is_some();
            if let Some(content) = change {
                file.content = content;
                file.values.values_mut().for_each(|(_, is_current)| *is_current = false);
                // Whoever reads it next reports what is still wrong, and nobody may.
                self.report(path, None);
            }
        }
        // Every mode rests on the materials, so a mistake there shows whatever the screen.
        if self.changed(MATERIALS) {
            self.materials();
        }
    }

    /// Lists a problem under `key`, or takes it off the list.
    pub fn report(&self, key: &str, problem: Option<String>) {
        let mut problems = self.0.problems.borrow_mut();
        match problem {
            Some(problem) => problems.insert(key.to_owned(), problem),
            None => problems.remove(key),
        };
    }

    pub fn problems(&self) -> Vec<String> {
        self.0.problems.borrow().values().cloned().collect()
    }

    /// Passes on what is doubtful in a file that opened. A window shows each as a toast, and a command prints it.
    pub fn warn(&self, warnings: impl IntoIterator<Item = impl ToString>) {
        let mut waiting = self.0.warnings.borrow_mut();
        for warning in warnings.into_iter().map(|warning| warning.to_string()) {
            if !waiting.contains(&warning) {
                waiting.push(warning);
            }
        }
    }

    /// Call it after each step of a world that has a scene's actions.
    pub fn warn_of_skipped_actions(&self, world: &World) {
        self.warn(world.events().iter().filter_map(|event| match event {
            Event::ActionSkipped { error, .. } => Some(format!("an action of the scene was skipped: {error}")),
            _ => None,
        }));
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.0.warnings.take()
    }

    /// The folder's files that are assets, which no output may replace.
    pub fn files_in_folder(&self) -> Vec<PathBuf> {
        let paths: Vec<String> = self.0.builtin.keys().chain(self.0.files.borrow().keys()).cloned().collect();
        self.0.folder.iter().flat_map(|folder| paths.iter().map(|path| folder.root().join(path))).collect()
    }

    /// The first problem in the files that have been asked for so far.
    pub fn check(&self) -> Result<(), String> {
        self.problems().into_iter().next().map_or(Ok(()), Err)
    }

    fn with_file<R>(&self, path: &str, look: impl FnOnce(&mut File) -> R) -> R {
        look(self.0.files.borrow_mut().entry(path.to_owned()).or_insert_with(|| {
            let source = self.place_of(path).map(WatchedFile::new);
            let content = source.as_ref().map_or(Ok(None), WatchedFile::read);
            File { source, content, has_changed: false, values: BTreeMap::new() }
        }))
    }

    fn place_of(&self, path: &str) -> Option<PathBuf> {
        self.0.folder.as_ref()?.place_of(path)
    }

    fn builtin_file(&self, path: &str) -> Result<&'static [u8], String> {
        self.0.builtin.get(path).copied().ok_or_else(|| format!("{path}: there is no such asset"))
    }

    fn shown_name(&self, path: &str) -> String {
        self.place_of(path).map_or_else(|| path.to_owned(), |place| place.display().to_string())
    }
}

fn names_in(document: &Document) -> Vec<String> {
    document.read::<BTreeMap<String, IgnoredAny>>("").unwrap_or_default().into_keys().collect()
}
