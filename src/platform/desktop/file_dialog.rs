//! Files that the user picks in a dialog, or drops on the window.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::files::read_file;
use crate::platform::event::{DroppedFile, Event};

/// A dialog that could not open looks like one that was cancelled, but nobody cancels this soon.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// What came of the dialog, from its thread.
static PICKED: Mutex<Option<Event>> = Mutex::new(None);
static TAKES_DROPS: AtomicBool = AtomicBool::new(true);

/// Whether a file that is dropped on the window arrives.
pub fn takes_drops() -> bool {
    TAKES_DROPS.load(Ordering::Relaxed)
}

pub fn set_takes_drops(takes_drops: bool) {
    TAKES_DROPS.store(takes_drops, Ordering::Relaxed);
}

pub fn pick_file() {
    // macOS wants the dialog made on the main thread; waiting for it there would stop the game.
    let choice = rfd::AsyncFileDialog::new().set_title("Open in Sandcastle").pick_file();
    let asked = Instant::now();
    std::thread::spawn(move || {
        let advice = if takes_drops() { "Drop the file on the window." } else { "Name the file on the command line." };
        let event = match pollster::block_on(choice) {
            Some(file) => opened(file.path().to_owned()),
            None if asked.elapsed() >= QUICKEST_CANCEL => return,
            None => Event::File(Err(format!("This desktop has no file dialog. {advice}"))),
        };
        if let Ok(mut picked) = PICKED.lock() {
            *picked = Some(event);
        }
    });
}

pub fn take_picked() -> Option<Event> {
    PICKED.lock().ok()?.take()
}

pub fn opened(path: PathBuf) -> Event {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Event::File(read_file(&path).map(|bytes| DroppedFile { name, bytes, path: Some(path) }))
}
