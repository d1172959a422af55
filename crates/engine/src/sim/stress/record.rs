//! The state of collapse, as a hash and as a save's cache. A release that cannot read the cache solves all afresh.

use super::loads::watch::Watch;
use super::mesh::model::Mesh;
use super::queue::{DISTRICT, Queue, Request};
use super::solve::job::{Job, MAX_ROUNDS, System};
use super::state::Stress;
use super::warnings::Warnings;
use crate::base::hash::hash_record;
use crate::base::math::Rect;
use crate::sim::bodies::check_body_size;
use crate::sim::matter::Matter;
use crate::{Error, Settings};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

#[derive(Serialize, Deserialize)]
pub(crate) struct StressCache {
    queue: Queue,
    watch: Watch,
    warnings: Warnings,
    changed_ground: Vec<Rect>,
    /// A job is its mesh and the number of its slices, which are done again when the save is opened.
    active: Option<(Request, Mesh, u32)>,
}

impl Stress {
    pub fn hash_into(&self, matter: &Matter, hasher: &mut Xxh3) {
        let active = self.active.as_ref().map(|(request, job)| (request, job.mesh().digest(), job.slices()));
        let is_on = matter.conditions.settings.collapse;
        hash_record(hasher, &(is_on, &self.queue, &self.watch, &self.warnings, &matter.changed_ground, active));
    }

    pub fn to_cache(&self, matter: &Matter) -> StressCache {
        StressCache {
            queue: self.queue.clone(),
            watch: self.watch.clone(),
            warnings: self.warnings.clone(),
            changed_ground: matter.changed_ground.clone(),
            active: self.active.as_ref().map(|(request, job)| (*request, job.mesh().clone(), job.slices())),
        }
    }

    pub fn restore_cache(&mut self, matter: &mut Matter, cache: StressCache) -> Result<(), Error> {
        if !cache.fits(matter.grid.bounds()) {
            return Err(Error::invalid("the state of collapse", "does not fit the world"));
        }
        (self.queue, self.watch, self.warnings) = (cache.queue, cache.watch, cache.warnings);
        matter.changed_ground = cache.changed_ground;
        self.active = cache.active.map(|(request, mesh, slices)| {
            let (mut job, mut system) = (Job::new(mesh), System::default());
            (0..slices).for_each(|_| drop(job.advance(&mut system, &mut 0)));
            (request, job)
        });
        Ok(())
    }
}

impl StressCache {
    fn fits(&self, world: Rect) -> bool {
        let anywhere = Rect::new(0, 0, Settings::MAX_SIDE as i32, Settings::MAX_SIDE as i32).grown(1);
        let lies_in = |cells: Rect, bounds: Rect| cells.is_empty() || cells.intersection(bounds) == cells;
        let is_sound = |&Request { subject, cells, .. }: &Request| match subject.body() {
            Some(_) => lies_in(cells, anywhere),
            None => lies_in(cells, world.grown(1)) && cells.width().max(cells.height()) <= 2 * DISTRICT + 1,
        };
        let is_job = |(request, mesh, slices): &(Request, Mesh, u32)| {
            let bounds = if request.subject.body().is_some() { request.cells } else { world };
            let is_small = || request.subject.body().is_none() || check_body_size(bounds).is_ok();
            is_sound(request) && is_small() && mesh.is_sound(bounds) && *slices < MAX_ROUNDS
        };
        self.queue.requests().all(is_sound)
            && self.watch.fits(world)
            && self.warnings.lie_within(anywhere)
            && self.changed_ground.iter().all(|&cells| lies_in(cells, world))
            && self.active.iter().all(is_job)
    }
}
