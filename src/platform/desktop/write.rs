//! The one way to write a file. After a failure, a full disk or a kill, there is the old file or the whole new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows before it gives up on a loop.
const MOST_LINKS: usize = 40;

/// Where a path leads.
enum Target {
    File(PathBuf),
    /// A pipe, a device, or a file that the program was handed open. It is added to, and never replaced.
    Stream(PathBuf),
    /// Not opened anew, or what the program prints afterwards would land on top of it.
    StandardOutput,
}

/// Replaces a file in one move. A symbolic link stays, and the file that it names is written.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match target(path)? {
        Target::File(path) => {
            let mut file = open(&path)?;
            file.write_all(bytes)?;
            file.commit()
        }
        Target::Stream(path) => File::options().append(true).open(path)?.write_all(bytes),
        Target::StandardOutput => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    }
}

/// Like [`write_file`], but fails with `AlreadyExists` if the name is taken.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Two windows take turns, where the system can lock a folder.
    let _turn = File::open(folder_of(path)).and_then(|folder| folder.lock().map(|()| folder));
    if path.symlink_metadata().is_ok() { Err(ErrorKind::AlreadyExists.into()) } else { write_file(path, bytes) }
}

/// The file that [`write_file`] would replace, under its one true name, or `None` for a stream.
/// It fails if writing could not even begin, so that a long run is not wasted, and it changes nothing.
pub fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    let Target::File(path) = target(path)? else { return Ok(None) };
    open(&path)?.discard()?;
    Ok(Some(path))
}

fn target(path: &Path) -> io::Result<Target> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        let (folder, name) = (folder_of(&path).canonicalize()?, path.file_name().ok_or(ErrorKind::InvalidFilename)?);
        if Path::new("/dev/fd").canonicalize().is_ok_and(|open_files| open_files == folder) {
            return Ok(if name == "1" { Target::StandardOutput } else { Target::Stream(path) });
        }
        match (fs::read_link(&path), path.metadata()) {
            (Ok(onward), _) => path = folder.join(onward),
            (_, Ok(file)) if file.is_file() => return path.canonicalize().map(Target::File),
            (_, Ok(_)) => return Ok(Target::Stream(path)),
            (_, Err(_)) => return Ok(Target::File(folder.join(name))),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    AtomicWriteFile::open(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_stays_whether_or_not_its_file_is_there() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, plain, circle] = ["link", "file", "plain", "circle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        symlink("circle", &circle).unwrap();
        fs::write(&plain, "").unwrap();
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode();
        for text in ["first", "second"] {
            write_file(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!((fs::read_to_string(&file).unwrap().as_str(), mode(&file)), (text, mode(&plain)));
        }
        assert_eq!(file_to_replace(&link).unwrap(), file.canonicalize().ok());
        assert!(write_file(&circle, b"").is_err());
    }

    #[test]
    fn a_new_file_replaces_nothing_and_a_check_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save");
        file_to_replace(&path).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        write_new_file(&path, b"first").unwrap();
        assert_eq!(write_new_file(&path, b"second").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
    }
}
