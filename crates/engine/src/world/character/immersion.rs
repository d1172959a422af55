//! The liquid that a character wades or swims in.

use crate::base::math::Rect;
use crate::grid::thickness_of;
use crate::{Material, World};

/// Drag grows by this share for each unit of a liquid's thickness, as it does on bodies.
const THICK_DRAG: f32 = 0.25;

/// Each number is a mean over all the cells of the box.
#[derive(Default)]
pub(super) struct Immersion {
    pub share: f32,
    pub density: f32,
    /// Relative to water.
    pub viscosity: f32,
    /// Pixels per second, to the right.
    pub current: f32,
    pub lowest: Option<Material>,
}

impl Immersion {
    pub fn of(world: &World, cells: Rect) -> Self {
        let (liquids, mut sum) = (&world.matter().liquids, Self::default());
        for (x, y) in cells.cells().filter(|&(x, y)| world.cell(x, y).is_liquid()) {
            let properties = world.materials().get(world.cell(x, y));
            sum.share += 1.0;
            sum.density += properties.density;
            sum.viscosity += 1.0 + THICK_DRAG * thickness_of(properties.flow);
            sum.current += liquids.slot_at(x, y, Default::default()).map_or(0.0, |slot| liquids.gauge(slot).current());
            sum.lowest = Some(world.cell(x, y));
        }
        let [share, density, viscosity, current] = [sum.share, sum.density, sum.viscosity, sum.current]
            .map(|sum| sum / (cells.width() * cells.height()) as f32);
        Self { share, density, viscosity, current, ..sum }
    }
}
