//! How large a target must be for a finger.

use crate::platform::Viewport;

/// In CSS pixels, as are the sizes below.
const FINGERTIP: f32 = 40.0;
/// The shorter side of a phone's page. A smaller window has no room for such targets.
const PHONE_SIDES: std::ops::RangeInclusive<f32> = 280.0..=500.0;

/// In canvas pixels, and 0 unless the window is upright or of a phone's size. `density` is the system's scale factor.
pub fn least_target(viewport: Viewport, density: f32) -> i32 {
    let [width, height] = viewport.window.map(|side| side as f32 / density);
    let is_phone = PHONE_SIDES.contains(&width.min(height)) || (height > width && width >= *PHONE_SIDES.start());
    if is_phone { (FINGERTIP * density / viewport.scale as f32).ceil() as i32 } else { 0 }
}
