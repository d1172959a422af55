//! What waits to be solved, the job that is under way, and their share of a step.

use super::breaking::{break_body, break_ground};
use super::loads::watch::Watch;
use super::mesh::heap::Heap;
use super::meshing::{mesh_body, mesh_ground};
use super::queue::{Queue, Reason, Request};
use super::solve::job::{Fall, Job, System};
use super::warnings::Warnings;
use crate::base::math::Rect;
use crate::base::scratch::Scratch;
use crate::sim::damage::Cuts;
use crate::sim::matter::Matter;

/// No slice is begun in a step that has done this much. One unit is a product of two 3×3 blocks, and the rest is
/// counted to match. A clock in its place would give each machine a different world.
const WORK_IN_A_STEP: usize = 48_000;
/// The part of it that may go on looking for changes of pressure.
const WATCHING_WORK: usize = WORK_IN_A_STEP / 4;

#[derive(Clone, Default)]
pub(crate) struct Stress {
    pub(super) queue: Queue,
    pub(super) watch: Watch,
    pub(super) warnings: Warnings,
    pub(super) active: Option<(Request, Job)>,
    pub(super) heap: Heap,
    system: Scratch<System>,
}

impl Stress {
    pub fn step(&mut self, matter: &mut Matter, cuts: &mut Cuts) {
        if !matter.conditions.settings.collapses() {
            return;
        }
        self.warnings.trickle(matter, cuts);
        self.note_edits(matter);
        if !self.queue.is_empty() || self.watch.has_chunks_to_see(&matter.grid) {
            self.heap.refresh(&matter.grid);
        }
        self.watch.look_at_bodies(matter, &mut self.queue);
        let mut work = self.watch.look_at_chunks(matter, &self.heap, &mut self.queue, WATCHING_WORK);
        while work < WORK_IN_A_STEP {
            if let Some((request, job)) = &mut self.active {
                let (request, fall) = (*request, job.advance(&mut self.system, &mut work));
                self.active.take_if(|(_, job)| job.is_over());
                if let Some(fall) = fall {
                    // Making bodies is dear, so it ends the step's work.
                    return self.give_way(matter, cuts, request, &fall);
                }
            } else if let Some(request) = self.queue.take(matter.conditions.steps) {
                self.begin(matter, request, &mut work);
            } else {
                return;
            }
        }
    }

    /// Call it when solids have been built or painted over. A job that is under way may not know of a new prop.
    pub fn note_building(&mut self, matter: &Matter, cells: Rect) {
        let cells = cells.intersection(matter.grid.bounds());
        if !matter.conditions.settings.collapses() || cells.is_empty() {
            return;
        }
        self.heap.forget(cells);
        let is_outdated = |(request, job): &mut (Request, Job)| {
            let is_near = |square: Rect| !square.grown(1).intersection(cells).is_empty();
            request.subject.body().is_none() && job.mesh().parts.iter().any(|part| is_near(part.square()))
        };
        if let Some((request, _)) = self.active.take_if(is_outdated) {
            self.queue.push(request);
        }
        self.queue.build(cells, matter.conditions.steps);
    }

    /// Has everything solved again, as when the materials' strengths have changed.
    pub fn reconsider_all(&mut self, matter: &Matter) {
        self.active = None;
        self.note_building(matter, matter.grid.bounds());
        if matter.conditions.settings.collapses() {
            matter.bodies.iter().for_each(|body| self.watch.adopt(matter, body.id, &mut self.queue));
        }
    }

    fn note_edits(&mut self, matter: &mut Matter) {
        for cells in matter.changed_ground.drain(..) {
            self.heap.forget(cells);
            self.queue.disturb_ground(cells, matter.conditions.steps);
        }
    }

    fn begin(&mut self, matter: &Matter, mut request: Request, work: &mut usize) {
        let mesh = match request.subject.body() {
            None => mesh_ground(matter, &self.heap, &self.watch, request.cells, work),
            Some(id) if !matter.bodies.contains(id) => return,
            Some(id) if !self.watch.is_steady(matter, id) => return self.watch.reconsider(id),
            Some(id) => {
                request.cells = matter.bodies[id].shape.bitmap.bounds();
                mesh_body(matter, id, work)
            }
        };
        self.active = mesh.map(|mesh| (request, Job::new(mesh)));
    }

    fn give_way(&mut self, matter: &mut Matter, cuts: &mut Cuts, request: Request, fall: &Fall) {
        let (body, step) = (request.subject.body(), matter.conditions.steps);
        // A body whose bitmap has been trimmed meanwhile no longer lies where its mesh does.
        if let Some(id) = body
            && matter.bodies.get(id).is_none_or(|body| body.shape.bitmap.bounds() != request.cells)
        {
            return self.queue.push(request);
        }
        let cell = (fall.point[0] as i32, fall.point[1] as i32);
        let due = if request.reason == Reason::Warned { step } else { self.warnings.warn(matter, body, cell) };
        if due > step {
            self.active = None;
            return self.queue.push(Request { reason: Reason::Warned, due, ..request });
        }
        self.active.iter_mut().for_each(|(request, _)| request.reason = Reason::Warned);
        self.warnings.note_fall(body, cell, step);
        match body {
            Some(id) => break_body(matter, id, fall),
            None => break_ground(matter, cuts, fall),
        }
    }
}
