//! One frame as a PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::error::{RecordingError, check_size};

/// Alpha is ignored.
pub fn png(rgba: &[u8], width: u32, height: u32) -> Result<Vec<u8>, RecordingError> {
    check_size(rgba, width, height)?;
    let rgb: Vec<u8> = rgba.as_chunks::<4>().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut bytes = Vec::new();
    // Filters help photographs. Pixel art repeats exact colours, which they would hide from the compressor.
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    encoder.write_image(&rgb, width, height, ExtendedColorType::Rgb8)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_holds_the_frame() {
        let frame = [1, 2, 3, 255, 200, 100, 0, 255];
        let decoded = image::load_from_memory(&png(&frame, 2, 1).unwrap()).unwrap();
        assert_eq!(decoded.to_rgba8().into_raw(), frame);
    }

    #[test]
    fn a_frame_of_the_wrong_size_is_refused() {
        assert!(png(&[0; 8], 3, 1).is_err());
        assert!(png(&[], 0, 0).is_err());
    }
}
