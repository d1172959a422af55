//! Why a frame cannot be recorded.

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error("a picture of {0} by {1} pixels cannot be recorded")]
    Size(u32, u32),
    #[error(transparent)]
    Png(#[from] image::ImageError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

pub fn check_size(rgba: &[u8], width: u32, height: u32) -> Result<(), RecordingError> {
    let fits = !rgba.is_empty() && rgba.len() as u64 == u64::from(width) * u64::from(height) * 4;
    if fits { Ok(()) } else { Err(RecordingError::Size(width, height)) }
}
