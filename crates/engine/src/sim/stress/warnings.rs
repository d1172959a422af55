//! What is about to give way creaks first, and sheds dust. It is then solved again, so a prop may still save it.

use super::breaking::{shed_dust, stuff_at};
use super::ragged::Stuff;
use crate::base::math::{Rect, Vec2};
use crate::sim::damage::Cuts;
use crate::sim::event::Event;
use crate::sim::matter::Matter;
use crate::{BodyId, Material};
use serde::{Deserialize, Serialize};

/// From a creak to the fall.
const WARNING_STEPS: u64 = 30;
/// For this many steps more, and within this many pixels, a collapse goes on with no new warning.
const LASTING_STEPS: u64 = 90;
const REACH: i32 = 96;
/// Each grain from a body has its outline traced again, so those come more slowly.
const STEPS_BETWEEN_GRAINS: u64 = 2;
const STEPS_BETWEEN_GRAINS_OF_A_BODY: u64 = 6;
/// A creak's material is looked for within this many pixels.
const MATERIAL_REACH: i32 = 8;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Warning {
    /// The bits of a body's handle, in whose bitmap `cell` then is.
    body: Option<u64>,
    cell: (i32, i32),
    due: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    fn near(&mut self, body: Option<BodyId>, (x, y): (i32, i32)) -> Option<&mut Warning> {
        let (body, reach) = (body.map(BodyId::to_bits), Rect::new(x, y, 1, 1).grown(REACH));
        self.0.iter_mut().find(|warning| warning.body == body && reach.contains(warning.cell.0, warning.cell.1))
    }

    /// Creaks, unless something near has just done so. Returns the step from which it may fall.
    pub fn warn(&mut self, matter: &mut Matter, body: Option<BodyId>, cell: (i32, i32)) -> u64 {
        if let Some(warning) = self.near(body, cell) {
            return warning.due;
        }
        let mut around = (0..=MATERIAL_REACH).flat_map(|reach| Rect::new(cell.0, cell.1, 1, 1).grown(reach).cells());
        let material = around.find_map(|(x, y)| match stuff_at(matter, body, x, y) {
            Stuff::Breakable(material) => Some(material),
            Stuff::Open | Stuff::Held => None,
        });
        let point = match body {
            Some(id) => matter.bodies[id].shape.place_of(matter.physics.pose(id), cell.0, cell.1),
            None => Vec2::centre_of(cell.0, cell.1),
        };
        matter.events.push(Event::Creak { body, point, material: material.unwrap_or(Material::AIR) });
        let due = matter.conditions.steps + WARNING_STEPS;
        self.0.push(Warning { body: body.map(BodyId::to_bits), cell, due });
        due
    }

    /// Something has fallen here, so what follows it needs no warning.
    pub fn note_fall(&mut self, body: Option<BodyId>, cell: (i32, i32), step: u64) {
        match self.near(body, cell) {
            Some(warning) => warning.due = step,
            None => self.0.push(Warning { body: body.map(BodyId::to_bits), cell, due: step }),
        }
    }

    pub fn trickle(&mut self, matter: &mut Matter, cuts: &mut Cuts) {
        let step = matter.conditions.steps;
        self.0.retain(|warning| step < warning.due.saturating_add(LASTING_STEPS));
        for warning in self.0.iter().filter(|warning| step < warning.due) {
            let body = warning.body.map(BodyId::from_bits);
            let pace = if body.is_some() { STEPS_BETWEEN_GRAINS_OF_A_BODY } else { STEPS_BETWEEN_GRAINS };
            if step.is_multiple_of(pace) && body.is_none_or(|id| matter.bodies.contains(id)) {
                shed_dust(matter, cuts, body, warning.cell);
            }
        }
    }

    pub fn lie_within(&self, bounds: Rect) -> bool {
        self.0.iter().all(|warning| bounds.contains(warning.cell.0, warning.cell.1))
    }
}
