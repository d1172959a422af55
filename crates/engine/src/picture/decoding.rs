//! A PNG, GIF or JPEG file as pixels.

use super::pixels::Picture;
use crate::base::error::Error;

pub(crate) const MAX_PICTURE_BYTES: usize = 32 << 20;

impl Picture {
    /// Reads a PNG, GIF or JPEG file, which needs the feature `image`. `file` is the name that errors give.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause: String| Error::File { file: file.to_owned(), line: None, cause };
        let picture = decode(bytes).map_err(|error| refuse(error.to_string()))?;
        if is_truncated_jpeg(bytes) { Err(refuse("it ends too early".to_owned())) } else { Ok(picture) }
    }
}

/// Looks at the size that the header claims before unpacking anything.
#[cfg(feature = "image")]
pub(crate) fn decode(bytes: &[u8]) -> Result<Picture, Box<dyn std::error::Error>> {
    use super::pixels::{MAX_PIXELS, check_size};
    use image::{DynamicImage, ImageDecoder, ImageReader};

    if bytes.len() > MAX_PICTURE_BYTES {
        return Err(format!("the file is larger than the limit of {} MiB", MAX_PICTURE_BYTES >> 20).into());
    }
    let mut file = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format()?;
    if !file.format().is_some_and(|format| format.reading_enabled()) {
        return Err("expected a PNG, GIF or JPEG file".into());
    }
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_PIXELS * 8);
    file.limits(limits);
    let mut decoder = file.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(Picture::new(picture.width(), picture.height(), picture.into_rgba8().into_raw())?)
}

#[cfg(not(feature = "image"))]
pub(crate) fn decode(_: &[u8]) -> Result<Picture, Box<dyn std::error::Error>> {
    Err("this program was built without the engine's feature \"image\"".into())
}

/// Whether this is a JPEG with no "end of image" after its first "start of scan". A decoder makes the rest grey.
pub fn is_truncated_jpeg(jpeg: &[u8]) -> bool {
    let mut at = 2;
    // Skips the segments before the scan by their lengths, since a thumbnail in one has markers of its own.
    while let Some(&[0xFF, marker, high, low]) = jpeg.get(at..at + 4)
        && marker != 0xDA
    {
        at += if marker == 0xFF { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
    }
    jpeg.starts_with(&[0xFF, 0xD8]) && !jpeg.get(at..).unwrap_or_default().windows(2).any(|pair| pair == [0xFF, 0xD9])
}
