//! The files that a command writes, and streams whose reader may have left.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Outcome;
use crate::platform;
use crate::shell::assets::Assets;

/// A file that a command is going to write, and that is none of its inputs.
pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    /// Made before the work, so that a long run is not wasted on a file that cannot be written. Changes nothing.
    pub fn new(path: &'a Path, inputs: &[PathBuf], assets: &Assets) -> Outcome<Self> {
        let replaced = platform::file_to_replace(path).map_err(|error| cannot_write(path, &error))?;
        let is_replaced = |input: &&PathBuf| replaced.is_some() && input.canonicalize().ok() == replaced;
        match inputs.iter().chain(&assets.files_in_folder()).find(is_replaced) {
            Some(_) => Err(format!("{}: this would overwrite an input; choose another name", path.display()).into()),
            None => Ok(Self(path)),
        }
    }

    pub fn extension(&self) -> String {
        extension(self.0)
    }

    pub fn write(&self, bytes: &[u8]) -> Outcome {
        match platform::write_file(self.0, bytes) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(cannot_write(self.0, &error).into()),
            _ => Ok(()),
        }
    }
}

/// Refuses two outputs that are one file.
pub fn check_apart<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Outcome {
    let mut files = BTreeSet::new();
    for path in paths {
        let file = platform::file_to_replace(path).map_err(|error| cannot_write(path, &error))?;
        if file.is_some_and(|file| !files.insert(file)) {
            return Err(format!("{}: two outputs would share this file; choose another name", path.display()).into());
        }
    }
    Ok(())
}

/// A scene's file and the pictures that it names.
pub fn scene_files(scene: &Path, pictures: &[String]) -> Vec<PathBuf> {
    pictures.iter().map(|name| scene.with_file_name(name.replace('\\', "/"))).chain([scene.to_owned()]).collect()
}

/// Prints the warnings that reading files has raised so far.
pub fn warn(assets: &Assets) {
    assets.take_warnings().iter().for_each(|warning| note(&format!("warning: {warning}")));
}

/// Prints a result. Gives `false` once the reader has closed the pipe, which is no failure.
pub fn print(line: &str) -> Outcome<bool> {
    match writeln!(io::stdout().lock(), "{line}") {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(format!("cannot write to standard output: {error}").into()),
    }
}

/// Tells the user something on standard error. If that is closed, there is nobody left to tell.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr().lock(), "{line}");
}

/// The end of a file's name in lower case, without its dot. Empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A parser for a flag that names a file of one of these types. Any other is a wrong command line.
pub fn file_ending_in(extensions: &'static [&str]) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |name| match extensions.contains(&extension(Path::new(name)).as_str()) {
        true => Ok(name.into()),
        false => Err(format!("the name must end in .{}", extensions.join(" or ."))),
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("{}: cannot write it: {error}", path.display())
}
