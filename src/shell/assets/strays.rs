//! Files in an assets folder that look like assets, but that nothing reads.

use std::collections::BTreeMap;
use std::path::Path;

use sandcastle_engine::Document;
use serde::de::IgnoredAny;

use super::folder::{is_listed, is_litter};
use crate::platform;

/// Any file of these folders is offered to the player.
const OPEN_FOLDERS: [&str; 3] = ["levels", "puzzles", "scenes"];
/// The folder may be a whole home.
const MOST_ENTRIES: usize = 500;

/// A warning for each, in the folder and in those directly below it.
pub fn find(root: &Path, builtin: &BTreeMap<String, &[u8]>) -> Vec<String> {
    let below = |name: String| names_in(&root.join(&name)).into_iter().map(move |inner| format!("{name}/{inner}"));
    let paths = names_in(root).into_iter().chain(names_in(root).into_iter().flat_map(below));
    let warning = |path: String| {
        let advice = advice(root, &path, builtin)?;
        Some(format!("{}: no asset has this name, so it is not read; {advice}", root.join(path).display()))
    };
    paths.filter_map(warning).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES);
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| !is_litter(name));
    names.sort();
    names
}

/// `None` for a file that is read, or that was hardly meant to be.
fn advice(root: &Path, path: &str, builtin: &BTreeMap<String, &[u8]>) -> Option<String> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_text = name.to_lowercase().contains(".toml") || name.to_lowercase().ends_with(".txt") || !name.contains('.');
    let is_added = OPEN_FOLDERS.contains(&folder) && is_listed(name);
    if builtin.contains_key(path) || !is_text || !root.join(path).is_file() {
        return None;
    }
    // Where letter case does not count, such a file is read.
    if builtin.contains_key(&path.to_lowercase()) && root.join(path.to_lowercase()).exists() {
        return None;
    }
    let namesakes: Vec<&str> = builtin.keys().map(String::as_str).filter(|known| stem(known) == stem(path)).collect();
    let same_folder = namesakes.iter().find(|known| known.rsplit_once('/').unwrap_or_default().0 == folder);
    match (same_folder, is_added) {
        // `dam.v2.toml` is a scene of its own, but `1.toml` and `dam.toml.toml` were meant to replace one.
        (_, true) if name.matches('.').count() > 1 && !name.ends_with(".toml.toml") => None,
        (Some(known), _) => Some(format!("did you mean {known}?")),
        (None, true) => None,
        // A scene may lie anywhere, to be named on the command line.
        _ if stem(path).parse::<u32>().is_err() && is_a_world(&root.join(path)) => None,
        _ if !namesakes.is_empty() => Some(format!("did you mean {}?", namesakes.join(" or "))),
        _ if !name.to_lowercase().contains(".toml") => None,
        _ if folder.is_empty() || builtin.keys().any(|known| known.starts_with(&format!("{folder}/"))) => {
            Some("`sandcastle assets DIR` writes every name".to_owned())
        }
        _ => None,
    }
}

/// Without its folder, its endings, its capitals or its leading zeros.
fn stem(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.split('.').next().unwrap_or_default().trim_start_matches('0').to_lowercase()
}

/// A scene or a puzzle.
fn is_a_world(path: &Path) -> bool {
    let document = platform::read_file(path).ok().and_then(|bytes| Document::parse("", &bytes).ok());
    let has = |document: &Document, key: &str| matches!(document.read::<Option<IgnoredAny>>(key), Ok(Some(_)));
    document.is_some_and(|document| has(&document, "size") || has(&document, "map"))
}
