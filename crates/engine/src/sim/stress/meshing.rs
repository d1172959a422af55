//! The mesh of some ground or of a body, with all that bears on it now.

use super::loads::contacts::{load_body, load_ground};
use super::loads::pressure::for_each_pressure;
use super::loads::watch::Watch;
use super::mesh::field::GroundField;
use super::mesh::heap::Heap;
use super::mesh::model::{BLOCK, Mesh};
use super::mesh::strength::Strengths;
use super::mesh::window::Window;
use crate::base::math::Rect;
use crate::sim::matter::Matter;
use crate::{BodyId, Motion};

/// Counted work for finding that there is nothing to do, and for making a table of strengths.
const GLANCE_WORK: usize = 20;
const TABLE_WORK: usize = 200;

/// Adds what it cost to `work`. `None` if nothing there can break.
pub(super) fn mesh_ground(matter: &Matter, heap: &Heap, watch: &Watch, edit: Rect, work: &mut usize) -> Option<Mesh> {
    let (grid, materials) = (&matter.grid, &matter.conditions.materials);
    let edit = edit.grown(BLOCK).intersection(grid.bounds());
    *work += GLANCE_WORK;
    if heap.buries(edit) {
        return None;
    }
    let (field, strengths) = (GroundField::new(grid, &matter.anchors, materials), Strengths::new(materials, None));
    let mut window = Window::around(edit, &field, &strengths, heap);
    let tiles = window.exposed_tiles();
    for &tile in &tiles {
        *work += for_each_pressure(grid, materials, heap, tile, |x, y, force| window.press(x, y, force));
    }
    let bounds = tiles.iter().fold(Rect::EMPTY, |bounds, tile| bounds.union(tile.grown(1)));
    for id in watch.bodies_bearing_on(bounds).filter(|&id| matter.bodies.contains(id) && watch.is_steady(matter, id)) {
        load_ground(&mut window, &matter.physics, &matter.bodies[id], matter.conditions.settings.gravity);
    }
    *work += TABLE_WORK + window.work();
    window.into_mesh()
}

/// The same, in the frame of a body's bitmap.
pub(super) fn mesh_body(matter: &Matter, id: BodyId, work: &mut usize) -> Option<Mesh> {
    let body = matter.bodies.get(id).filter(|_| matter.physics.motion(id) == Motion::Dynamic)?;
    let (x, y, _) = body.shape.bitmap.pixels().next()?;
    let strengths = Strengths::new(&matter.conditions.materials, body.traits.density);
    let mut window = Window::of_body((x, y), &body.shape.bitmap, &strengths);
    load_body(&mut window, &matter.physics, id, &body.shape, matter.conditions.settings.gravity);
    *work += TABLE_WORK + window.work();
    window.into_mesh()
}
