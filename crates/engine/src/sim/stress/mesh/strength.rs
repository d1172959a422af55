//! The stresses that each material bears, from the spans and heights that its file gives.

use super::field::HELD;
use crate::Materials;

/// A stress that nothing reaches. Unlike infinity, it can be averaged and divided.
pub(crate) const UNBREAKABLE: f64 = 1e30;
/// The thickness of the ledge whose reach is a material's `overhang`, in pixels.
const LEDGE_THICKNESS: f64 = 8.0;
/// Every material stretches this much before it cracks. Only the ratios of stiffnesses matter.
pub(super) const BREAKING_STRAIN: f64 = 100.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Strength {
    pub density: f64,
    pub tension: f64,
    /// Across a level face.
    pub bedded_tension: f64,
    pub compression: f64,
    /// The strain that a stress of 1 causes.
    pub compliance: f64,
}

/// A [`Strength`] for each byte of a field.
pub(crate) struct Strengths(Box<[Strength; 256]>);

impl Strengths {
    /// `density` replaces what each material weighs, but not what it bears.
    pub fn new(materials: &Materials, density: Option<f32>) -> Self {
        let rigid = Strength {
            density: 0.0,
            tension: UNBREAKABLE,
            bedded_tension: UNBREAKABLE,
            compression: UNBREAKABLE,
            compliance: 0.0,
        };
        let mut table = Box::new([Strength::default(); 256]);
        table[usize::from(HELD)] = rigid;
        for material in materials.iter().filter(|material| material.is_solid()) {
            let properties = materials.get(material);
            let (own_density, overhang) = (f64::from(properties.density), f64::from(properties.overhang));
            // The stress at the root of a ledge that bears only itself.
            let tension = 3.0 * own_density * overhang * overhang / LEDGE_THICKNESS;
            let strength = Strength {
                density: density.map_or(own_density, f64::from),
                tension,
                bedded_tension: tension * f64::from(properties.bedding),
                compression: own_density * f64::from(properties.pillar),
                compliance: BREAKING_STRAIN / tension,
            };
            let lasting = Strength { density: strength.density, compliance: strength.compliance, ..rigid };
            table[material.index()] = if properties.permanent { lasting } else { strength };
        }
        Self(table)
    }

    #[inline]
    pub(super) fn of(&self, byte: u8) -> &Strength {
        &self.0[usize::from(byte)]
    }
}
