//! The narrow phase: finding the contacts that are stale again.

mod manifold;
mod polygons;
mod round;
mod search;

pub use self::round::distance_to_piece;
use self::search::{Search, Surroundings};
use crate::base::settings::Simd;
use crate::base::workers::Crew;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::collision::graph::ContactGraph;
use crate::physics::collision::ground::{Ground, GroundColliders};
use crate::physics::joints::set::JointSet;
use crate::physics::parallel::shares::{Marks, PerTask, Share, runs};

/// Scratch space for finding contacts.
#[derive(Default)]
pub struct NarrowPhase {
    /// The bodies whose contacts must be looked at, and some more.
    due: Vec<u32>,
    is_due: Marks,
    searches: PerTask<Search>,
    /// The sleepers that something has touched.
    pub disturbed: Vec<u32>,
}

/// What the narrow phase reads and writes.
pub struct Collision<'a> {
    pub graph: &'a mut ContactGraph,
    pub bodies: &'a mut BodySet,
    pub joints: &'a JointSet,
    pub colliders: &'a mut GroundColliders,
    pub ground: &'a dyn Ground,
}

impl NarrowPhase {
    pub fn find_contacts(
        &mut self,
        Collision { graph, bodies, joints, colliders, ground }: Collision<'_>,
        simd: Simd,
        crew: &Crew,
    ) {
        self.list_due_owners(graph, crew);
        let ContactGraph { contacts, proxies, stale, broad } = graph;
        // Tracing writes to the colliders, so an owner that needs it has its turn in a second round.
        while !self.due.is_empty() {
            let around = Surroundings { bodies, joints, proxies, broad, colliders, ground, simd };
            let runs = runs(&self.due, crew);
            let shares = Share::for_runs(contacts, runs.clone(), |&owner| owner);
            let tasks = self.searches.hand_out(runs.len()).zip(runs).zip(shares);
            crew.each(tasks, |((search, owners), contacts)| search.refresh(owners, around, contacts));
            self.due.clear();
            for findings in self.searches.iter_mut().map(|search| &mut search.findings) {
                self.disturbed.append(&mut findings.disturbed);
                for (owner, untraced) in findings.put_off.drain(..) {
                    colliders.trace(ground, untraced);
                    self.due.push(owner);
                }
                for (index, escape) in findings.burials.drain(..) {
                    bodies.states[index as usize].is_buried = escape.is_some();
                    escape.into_iter().for_each(|escape| bodies.details[index as usize].escape = escape);
                }
            }
        }
        stale.drain(..).for_each(|index| bodies.states[index as usize].is_stale = false);
    }

    fn list_due_owners(&mut self, graph: &mut ContactGraph, crew: &Crew) {
        let count = graph.proxies.len();
        self.is_due.reset(count);
        graph.broad.update_neighbours(&mut self.is_due, crew);
        if 2 * graph.stale.len() > count {
            return self.due.extend(GROUND + 1..count as u32);
        }
        for &index in &graph.stale {
            // Of two dynamic bodies the later owns their contacts.
            let least_owner = if graph.proxies[index as usize].is_dynamic { index } else { GROUND };
            self.is_due.mark(index);
            graph.broad.neighbours(index).iter().for_each(|&other| self.is_due.mark(other.max(least_owner)));
        }
        self.is_due.list(&mut self.due);
    }
}
