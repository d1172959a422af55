//! What stands in for files in a browser.

use std::path::Path;

use super::page;

pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    Err(format!("{}: a page can open only the files that are dropped on it", path.display()))
}

pub fn offer_file(name: &str, bytes: &[u8]) -> Result<String, String> {
    page::download(name, bytes);
    Ok(name.to_owned())
}

pub fn checkout() -> Option<&'static Path> {
    None
}
