//! Pixels in RGBA, which give terrain and bodies their own colours.

mod decoding;
mod pixels;

pub use decoding::is_truncated_jpeg;
pub(crate) use decoding::{MAX_PICTURE_BYTES, decode};
pub use pixels::Picture;
pub(crate) use pixels::{Art, OPAQUE_ALPHA, check_size};
