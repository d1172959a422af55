//! RGBA colours, and the few that are not a material's.

pub(super) use crate::base::cell::Colour;

pub(super) const INK: Colour = [34, 32, 52, 255];
pub(super) const WHITE: Colour = [255, 255, 255, 255];

/// `weight` parts in 256 of `over`, and the rest of `under`.
#[inline]
pub(super) fn mix(under: Colour, over: Colour, weight: u32) -> Colour {
    // Two channels at a time, each with a spare byte above it.
    const LANES: u32 = 0x00FF_00FF;
    let (under, over) = (u32::from_le_bytes(under), u32::from_le_bytes(over));
    let lanes = |shift: u32| (under >> shift & LANES) * (256 - weight) + (over >> shift & LANES) * weight;
    (lanes(0) >> 8 & LANES | lanes(8) & !LANES).to_le_bytes()
}

/// Tints toward a light and adds some of it. A tint alone would turn a blue sky grey, not warm.
#[inline]
pub(super) fn lighten(under: Colour, light: Colour, weight: u32) -> Colour {
    let (tinted, added) = (mix(under, light, weight), mix([0; 4], with_alpha(light, 0), weight / 2));
    std::array::from_fn(|channel| tinted[channel].saturating_add(added[channel]))
}

/// `over` laid on `under` by its own alpha.
#[inline]
pub(super) fn blend(under: Colour, over: Colour) -> Colour {
    let alpha = u32::from(over[3]);
    mix(under, with_alpha(over, 255), alpha + (alpha >> 7))
}

#[inline]
pub(super) const fn with_alpha([r, g, b, _]: Colour, alpha: u8) -> Colour {
    [r, g, b, alpha]
}
