//! RGBA frames into the bytes of a PNG or a GIF. Nothing here touches a file, so it works in a browser too.

mod error;
mod film;
mod palette;
mod still;

pub use error::RecordingError;
pub use film::Film;
pub use still::png;
