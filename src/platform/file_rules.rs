//! What holds for files on every platform.

/// Far above any scene, save or picture that the game can use.
pub const LARGEST_FILE_BYTES: u64 = 64 << 20;

pub fn check_file_size(bytes: u64) -> Result<(), String> {
    match bytes {
        ..=LARGEST_FILE_BYTES => Ok(()),
        _ => Err(format!("it is larger than the limit of {} MiB", LARGEST_FILE_BYTES >> 20)),
    }
}

/// `stem.extension`, then `stem-2.extension` and so on, for finding a name that is not taken.
pub fn numbered_names(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    let numbers = std::iter::once(String::new()).chain((2_u32..).map(|number| format!("-{number}")));
    numbers.map(move |number| format!("{stem}{number}{extension}"))
}
