//! Text to and from the system's clipboard.

use std::sync::{Mutex, OnceLock, mpsc};
use std::time::Duration;

use copypasta::{ClipboardContext, ClipboardProvider};
use winit::event_loop::ActiveEventLoop;

/// The text comes from the program that copied it, which may have hung.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// A copy on Wayland takes a trip to the compositor and back. These are the waits for it, in milliseconds.
const WAITS_FOR_COPY: [u64; 4] = [0, 20, 80, 300];
/// Room for the longest address that a browser takes.
const LONGEST_PASTE_BYTES: usize = 2 << 20;

/// Empty until there is a window.
static CLIPBOARD: OnceLock<Mutex<Box<dyn ClipboardProvider>>> = OnceLock::new();

/// Call it before the window opens: on Wayland the clipboard must see the window get the keyboard.
pub fn connect(events: &ActiveEventLoop) {
    if let Some(clipboard) = on_wayland(events).or_else(|| Some(Box::new(ClipboardContext::new().ok()?))) {
        let _ = CLIPBOARD.set(Mutex::new(clipboard));
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "Wayland gives the clipboard only to the window's own connection")]
fn on_wayland(events: &ActiveEventLoop) -> Option<Box<dyn ClipboardProvider>> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    let connection = Box::leak(Box::new(events.owned_display_handle()));
    let RawDisplayHandle::Wayland(handle) = connection.display_handle().ok()?.as_raw() else { return None };
    // SAFETY: the display must outlive the clipboard, and the leaked handle keeps it open for good.
    let (_, clipboard) =
        unsafe { copypasta::wayland_clipboard::create_clipboards_from_external(handle.display.as_ptr()) };
    Some(Box::new(clipboard))
}

#[cfg(not(target_os = "linux"))]
fn on_wayland(_: &ActiveEventLoop) -> Option<Box<dyn ClipboardProvider>> {
    None
}

/// The error is for the user to read.
pub fn copy_text(text: &str) -> Result<(), String> {
    let text = text.to_owned();
    with_clipboard(move |clipboard| {
        // Wayland refuses a window that lacks the keyboard, and does not say so.
        let is_copied = clipboard.set_contents(text.clone()).is_ok()
            && WAITS_FOR_COPY.into_iter().any(|wait| {
                std::thread::sleep(Duration::from_millis(wait));
                clipboard.get_contents().is_ok_and(|held| held == text)
            });
        if is_copied { Ok(()) } else { Err("The clipboard did not take the text.".to_owned()) }
    })
}

/// Empty if the clipboard holds no text.
pub fn paste() -> Result<String, String> {
    with_clipboard(|clipboard| within_limit(clipboard.get_contents().unwrap_or_default()))
}

fn with_clipboard<T: Send + 'static>(
    action: impl FnOnce(&mut dyn ClipboardProvider) -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let clipboard = CLIPBOARD.get().ok_or("There is no clipboard.")?;
    let (answer, answers) = mpsc::channel();
    // It is still locked if an earlier action has hung.
    std::thread::spawn(move || _ = clipboard.try_lock().map(|mut it| action(it.as_mut())).map(|it| answer.send(it)));
    answers.recv_timeout(LONGEST_WAIT).map_err(|_| "The clipboard does not answer.")?
}

fn within_limit(text: String) -> Result<String, String> {
    if text.len() > LONGEST_PASTE_BYTES {
        return Err(format!("The clipboard holds more than the limit of {} MiB.", LONGEST_PASTE_BYTES >> 20));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vast_paste_is_refused() {
        assert!(within_limit("a".repeat(LONGEST_PASTE_BYTES + 1)).unwrap_err().contains("2 MiB"));
    }

    #[test]
    fn nothing_is_copied_without_a_window() {
        assert_eq!(copy_text("text"), Err("There is no clipboard.".to_owned()));
    }
}
