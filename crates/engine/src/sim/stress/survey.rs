//! Finds the stress in all that is in view, for a picture. It changes nothing in the world.

use super::mesh::model::{BLOCK, Mesh};
use super::meshing::{mesh_body, mesh_ground};
use super::queue::DISTRICT;
use super::solve::job::{Job, System};
use super::state::Stress;
use crate::base::math::{Rect, Vec2};
use crate::sim::matter::Matter;

/// For each cell of a rectangle, its stress in hundredths of its strength, up to 100. Most heap has none.
pub(crate) struct StressMap {
    pub cells: Rect,
    percents: Vec<Option<u8>>,
}

impl StressMap {
    pub fn of(stress: &Stress, matter: &Matter, view: Rect) -> Self {
        let mut map = Self::blank(view.intersection(matter.grid.bounds()));
        if matter.conditions.settings.gravity > 0.0 {
            let mut system = System::default();
            map.add_ground(stress, matter, &mut system);
            map.add_bodies(matter, &mut system);
        }
        map
    }

    fn blank(cells: Rect) -> Self {
        Self { cells, percents: vec![None; cells.width() as usize * cells.height() as usize] }
    }

    fn place(&self, x: i32, y: i32) -> Option<usize> {
        let Rect { left, top, .. } = self.cells;
        self.cells.contains(x, y).then(|| ((y - top) * self.cells.width() + x - left) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        self.percents[self.place(x, y)?]
    }

    /// Where two windows overlap, the worse stress shows.
    fn raise(&mut self, x: i32, y: i32, percent: Option<u8>) {
        if let Some(place) = self.place(x, y) {
            self.percents[place] = self.percents[place].max(percent);
        }
    }

    fn add_mesh(&mut self, mesh: Option<Mesh>, system: &mut System) {
        let Some(mesh) = mesh else { return };
        let parts = mesh.parts.clone();
        let stresses = Job::new(mesh).first_stresses(system);
        for part in parts {
            let percent = (100.0 * stresses[part.node as usize].min(1.0)) as u8;
            part.cells().for_each(|(x, y)| self.raise(x, y, Some(percent)));
        }
    }

    fn add_ground(&mut self, stress: &Stress, matter: &Matter, system: &mut System) {
        let mut heap = stress.heap.clone();
        matter.changed_ground.iter().for_each(|&cells| heap.forget(cells));
        heap.refresh(&matter.grid);
        let seen = self.cells;
        for top in (seen.top & -DISTRICT..seen.bottom).step_by(DISTRICT as usize) {
            for left in (seen.left & -DISTRICT..seen.right).step_by(DISTRICT as usize) {
                // A window often holds much of the next district too, which then needs none of its own.
                let is_wanted = |&(x, y): &(i32, i32)| {
                    matter.grid.material(x, y).is_solid() && !heap.holds(x, y - BLOCK) && self.get(x, y).is_none()
                };
                let cells = Rect::new(left, top, DISTRICT, DISTRICT).intersection(seen).cells().filter(is_wanted);
                let wanted = cells.fold(Rect::EMPTY, |wanted, (x, y)| wanted.union(Rect::new(x, y, 1, 1)));
                if !wanted.is_empty() {
                    self.add_mesh(mesh_ground(matter, &heap, &stress.watch, wanted, &mut 0), system);
                }
            }
        }
    }

    fn add_bodies(&mut self, matter: &Matter, system: &mut System) {
        let mut bodies = Vec::new();
        matter.physics.bodies_in(self.cells, &mut bodies);
        for id in bodies {
            let (shape, pose) = (&matter.bodies[id].shape, matter.physics.pose(id));
            let mut own = Self::blank(shape.bitmap.bounds());
            own.add_mesh(mesh_body(matter, id, &mut 0), system);
            for (x, y) in shape.bounds(pose).intersection(self.cells).cells() {
                let (column, row) = shape.pixel_under(pose, Vec2::centre_of(x, y));
                self.raise(x, y, own.get(column, row));
            }
        }
    }
}
