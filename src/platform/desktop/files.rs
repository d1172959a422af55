//! The user's files on a desktop.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::write::write_new_file;
use crate::platform::file_rules::{LARGEST_FILE_BYTES, check_file_size, numbered_names};

pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let outcome = File::open(path).and_then(|file| file.take(LARGEST_FILE_BYTES + 1).read_to_end(&mut bytes));
    let size = outcome.map_err(|error| explain(path, "read", &error))?;
    check_file_size(size as u64).map(|()| bytes).map_err(|problem| format!("{}: {problem}", path.display()))
}

/// Writes a new file in the current folder, or in the home folder if that is closed to us. Returns its path.
pub fn offer_file(name: &str, bytes: &[u8]) -> Result<String, String> {
    let name = name.replace(['/', '\\', ':'], "-");
    let written = write_new(Path::new(""), &name, bytes).or_else(|error| match (error.kind(), etcetera::home_dir()) {
        (ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem, Ok(home)) => write_new(&home, &name, bytes),
        _ => Err(error),
    });
    written.map(|path| path.display().to_string()).map_err(|error| explain(Path::new(&name), "write", &error))
}

/// Writes a whole file under the first free name.
fn write_new(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    for path in numbered_names(stem, extension).map(|name| folder.join(name)) {
        match write_new_file(&path, bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| path),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

pub fn explain(path: &Path, verb: &str, error: &io::Error) -> String {
    format!("{}: cannot {verb} it: {error}", path.display())
}

/// The checkout that this program was built in, if it is being run from there.
pub fn checkout() -> Option<&'static Path> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == root);
    (is_run_by_cargo || std::env::current_exe().is_ok_and(|program| program.starts_with(root))).then_some(root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_overwrites_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["first", "second"].map(|text| write_new(folder.path(), "shot.png", text.as_bytes()).unwrap());
        assert_eq!(paths, ["shot.png", "shot-2.png"].map(|name| folder.path().join(name)));
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["first", "second"]);
    }
}
