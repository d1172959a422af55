//! Files that are written whole or not at all, and streams whose reader may have left.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Outcome;
use crate::platform;

/// Replaces the file in one move. After a failure, a full disk or an interrupt, the old file is as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Outcome {
    platform::write_file(path, bytes).map_err(|error| cannot_write(path, &error).into())
}

/// Fails if `write_whole` could not even begin, so that a long run is not wasted. Changes nothing.
pub fn check_writable(path: &Path) -> Outcome {
    platform::file_to_replace(path).map(drop).map_err(|error| cannot_write(path, &error).into())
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
