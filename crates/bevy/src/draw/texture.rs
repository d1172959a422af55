//! From the engine's pixels to Bevy's.

use bevy::image::ImageSampler;
use bevy::prelude::*;

/// An image that is never blurred.
pub(super) fn texture(width: u32, height: u32, rgba: Vec<u8>) -> Image {
    // The default image is sRGB with four bytes to a pixel, and its types are not public without the renderer.
    let mut image = Image { data: Some(rgba), sampler: ImageSampler::nearest(), ..default() };
    let size = &mut image.texture_descriptor.size;
    (size.width, size.height) = (width, height);
    image
}

/// Sprites take straight alpha. A glow adds light and covers nothing, so it gets the least alpha that can show it.
pub(super) fn straighten(premultiplied: &[u8]) -> Vec<u8> {
    let mut rgba = premultiplied.to_vec();
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255 && **pixel != [0; 4]) {
        let alpha = pixel[0].max(pixel[1]).max(pixel[2]).max(pixel[3]);
        *pixel = pixel.map(|part| (u32::from(part) * 255 / u32::from(alpha)) as u8);
        pixel[3] = alpha;
    }
    rgba
}
