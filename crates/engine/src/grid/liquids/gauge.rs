//! What bodies and pictures may know of a slot. Here `y` counts downward, as it does outside the liquids.

use super::heights::flip;
use super::pool::PASS_SECONDS;
use super::slot::{Node, Slot};
use crate::base::cell::Material;

/// Rows. A thinner film wets no body.
const LEAST_WETTING: i32 = 2;
const HIGHEST_CRACK: i32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Gauge<'a>(pub(super) &'a Slot);

impl<'a> Gauge<'a> {
    #[inline]
    pub fn has_liquid(&self) -> bool {
        self.0.has_liquid()
    }

    /// There is air over its liquid, or over its bed.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.0.is_open()
    }

    /// It is dry, and so low that it may be a bubble that a body has left under water, with no way to the open air.
    pub fn is_crack(&self) -> bool {
        !self.has_liquid() && self.0.ceiling - self.0.bed <= HIGHEST_CRACK
    }

    /// The row of the wall on which it stands.
    #[inline]
    pub fn floor_row(&self) -> i32 {
        flip(self.0.floor - 1)
    }

    /// The rows of its liquid.
    #[inline]
    pub fn rows(&self) -> std::ops::Range<i32> {
        -self.0.top..-self.0.bed
    }

    #[inline]
    pub fn liquids(self) -> impl Iterator<Item = Material> + use<'a> {
        self.0.nodes.iter().filter(|node| node.cells > 0).map(|node| node.liquid)
    }

    /// The `y` to which a liquid would rise by the pressure that it has here. In a slot that has none of it, that is the
    /// pressure where it would lie.
    #[inline]
    pub fn head(&self, liquid: Material, density: f32) -> f32 {
        -self.0.layer(liquid, density).head()
    }

    /// The same by its pool's mean surface, which is all that a slot under a roof can tell without thrashing.
    #[inline]
    pub fn level(&self, liquid: Material) -> f32 {
        let node = self.0.nodes.iter().rev().find(|node| node.cells > 0 && node.liquid >= liquid);
        -node.map_or(self.0.bed as f32, |node| node.level)
    }

    /// The liquid at a face whose middle is at `y`, and the share of the face that it wets.
    #[inline]
    pub fn wetting(&self, y: f32) -> Option<(Material, f32)> {
        let slot = self.0;
        let (lightest, heavier) = slot.nodes[..slot.nodes.iter().rposition(|node| node.cells > 0)? + 1].split_last()?;
        let is_at_face = |node: &&Node| node.cells > 0 && -y <= slot.layer(node.liquid, node.density).surface();
        let node = heavier.iter().find(is_at_face).unwrap_or(lightest);
        let share = if node.is_full { 1.0 } else { (slot.free_surface() + y + 0.5).min(1.0) };
        let is_deep_enough = node.is_full || slot.top - slot.bed >= LEAST_WETTING;
        (is_deep_enough && share > 0.0 && -y >= slot.bed as f32 - 1.0).then_some((node.liquid, share))
    }

    /// Pixels per second to the right.
    #[inline]
    pub fn current(&self) -> f32 {
        let flux: f32 = self.0.nodes.iter().map(|node| node.flux).sum();
        flux / PASS_SECONDS / (self.0.free_surface() - self.0.bed as f32).max(1.0)
    }

    /// From 0 to 1, on its surface if that is open.
    #[inline]
    pub fn foam(&self) -> f32 {
        self.0.nodes.iter().rfind(|node| node.cells > 0).filter(|_| self.is_open()).map_or(0.0, |node| node.foam)
    }
}
