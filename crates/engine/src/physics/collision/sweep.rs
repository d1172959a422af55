//! The last guard against tunnelling.
//!
//! Contacts are found along the path that a body is on when the step starts. One that is struck or deflected within the
//! step takes another path, so its core is traced along the way it really went, and put back before what it crossed.

use super::graph::{ContactGraph, MARGIN};
use super::ground::{Ground, GroundColliders, Untraced};
use super::segment::Segment;
use super::squeeze::{MAX_SINKING, StartPoses};
use crate::base::math::{Pose, Vec2};
use crate::base::workers::Crew;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::{BodySet, BodyState, GROUND};
use crate::physics::collider::Vertex;
use crate::physics::joints::set::JointSet;
use crate::physics::numbers::{larger, smaller};
use crate::physics::parallel::shares::{PerTask, runs};

/// Where a path first enters a convex piece from outside, as a share of its length, and the normal there.
fn entry(corners: &[Vertex], from: Vec2, path: Vec2) -> Option<(f32, Vec2)> {
    let (mut entered, mut left) = (None, 1.0);
    for face in corners {
        let (height, closing) = (face.normal.dot(from - face.point), -face.normal.dot(path));
        if height > 0.0 && closing <= height {
            return None;
        } else if height > 0.0 && entered.is_none_or(|(time, _)| height / closing > time) {
            entered = Some((height / closing, face));
        } else if closing < 0.0 {
            left = smaller(left, height / closing);
        }
    }
    entered.filter(|&(time, face)| time <= left && !face.is_seam).map(|(time, face)| (time, face.normal))
}

/// Where a core that crossed a surface at `time` should stop. Backing off along the path, and not along the normal,
/// cannot put it into anything else.
fn stop_short(from: Vec2, path: Vec2, time: f32, normal: Vec2, clearance: f32) -> Vec2 {
    from + path * larger(time + clearance / normal.dot(path), 0.0)
}

#[derive(Default)]
struct Buffers {
    segments: Vec<Segment>,
    found: Vec<u32>,
}

/// Scratch space for the sweep. For each task, its buffers and the bodies that may have to be put back.
#[derive(Default)]
pub struct Sweeper(PerTask<(Buffers, Vec<u32>)>);

/// What the sweep reads and writes.
pub struct Sweep<'a> {
    pub bodies: &'a mut BodySet,
    pub graph: &'a ContactGraph,
    pub joints: &'a JointSet,
    pub colliders: &'a mut GroundColliders,
    pub ground: &'a dyn Ground,
    pub starts: StartPoses<'a>,
}

/// The same, for tracing one body.
struct Trace<'a> {
    bodies: &'a BodySet,
    graph: &'a ContactGraph,
    joints: &'a JointSet,
    colliders: &'a GroundColliders,
    starts: StartPoses<'a>,
    scratch: &'a mut Buffers,
}

impl Sweeper {
    /// All bodies are traced at once. The few that crossed something are then traced again and put back in turn.
    pub fn run(&mut self, mut sweep: Sweep<'_>, crew: &Crew) {
        let runs = runs(&sweep.bodies.awake, crew);
        crew.each(self.0.hand_out(runs.len()).zip(runs), |((scratch, suspects), run)| {
            let mut trace = sweep.trace(scratch);
            suspects.extend(run.iter().map(|id| id.index).filter(|&index| !matches!(trace.stop(index), Ok(None))));
        });
        // Whether the ground was traced is a cache's history, so it must not decide who is put back.
        for (scratch, suspects) in self.0.iter_mut() {
            suspects.retain(|&index| sweep.stop(index, scratch).is_some());
        }
        for (scratch, suspects) in self.0.iter_mut() {
            for index in suspects.drain(..) {
                if let Some(stop) = sweep.stop(index, scratch) {
                    sweep.bodies.states[index as usize].pose.position = stop;
                }
            }
        }
    }
}

impl Sweep<'_> {
    fn trace<'a>(&'a self, scratch: &'a mut Buffers) -> Trace<'a> {
        let Self { bodies, graph, joints, colliders, starts, .. } = self;
        Trace { bodies, graph, joints, colliders, starts: *starts, scratch }
    }

    fn stop(&mut self, index: u32, scratch: &mut Buffers) -> Option<Vec2> {
        loop {
            match self.trace(scratch).stop(index) {
                Ok(stop) => return stop,
                Err(untraced) => self.colliders.trace(self.ground, untraced),
            }
        }
    }
}

impl Trace<'_> {
    /// Where a body's centre must be put back to, if anywhere.
    #[inline]
    fn stop(&mut self, index: u32) -> Result<Option<Vec2>, Untraced> {
        let state = &self.bodies.states[index as usize];
        if !state.is_dynamic() || state.is_buried {
            return Ok(None);
        }
        let (start, mut pose) = (self.starts.of(state), state.pose);
        let (shift, safe) = (pose.position - start.position, self.graph.proxies[index as usize].core_radius);
        let is_fast = shift.dot(shift) > safe * safe;
        if is_fast || self.is_pressed_into_ground(index) {
            let core = self.bodies.details[index as usize].collider.core;
            let (from, to) = (start.to_world(core), pose.to_world(core));
            // What cannot give way has the last word: a body squeezed against it stays out of it, not out of the other.
            let stop = if is_fast { self.stop_at_bodies(index, from, to, |_| true) } else { to };
            let stop =
                if stop == to { to } else { self.stop_at_bodies(index, from, stop, |other| !other.is_dynamic()) };
            pose.position += self.stop_at_ground(index, from, stop)? - to;
        }
        if shift.dot(shift) > MARGIN * MARGIN {
            self.lift_corners_out_of_ground(index, start, &mut pose)?;
        }
        Ok((pose.position != state.pose.position).then_some(pose.position))
    }

    /// A body that was knocked out of its reach has met ground that it has no contacts with. If it broke there, its
    /// shards would start inside the ground.
    fn lift_corners_out_of_ground(&mut self, index: u32, start: Pose, pose: &mut Pose) -> Result<(), Untraced> {
        let (state, collider) = (&self.bodies.states[index as usize], &self.bodies.details[index as usize].collider);
        let (bounds, reach) = (collider.rough_bounds_at(*pose), self.graph.proxies[index as usize].reach);
        if reach.grown(MAX_SINKING).contains(bounds) {
            return Ok(());
        }
        self.colliders.gather(bounds.union(reach), &mut self.scratch.segments)?;
        // A circle's corners are only marks on it, so they need not turn.
        let start = if state.is_round() { Pose { position: start.position, ..state.pose } } else { start };
        for segment in &self.scratch.segments {
            for corner in collider.vertices.iter() {
                let (from, to) = (start.to_world(corner.point), pose.to_world(corner.point));
                let (before, after) = (segment.normal.dot(from - segment.from), segment.normal.dot(to - segment.from));
                let is_between_ends =
                    (to - from).cross(segment.from - from) * (to - from).cross(segment.to - from) <= 0.0;
                if before >= -MAX_SINKING && after < -2.0 * MAX_SINKING && is_between_ends {
                    pose.position -= segment.normal * (after + MAX_SINKING);
                }
            }
        }
        Ok(())
    }

    /// Whether something heavy has pushed a body's core past one of its contacts with the ground.
    #[inline]
    fn is_pressed_into_ground(&self, index: u32) -> bool {
        let mut on_ground = self.graph.contacts[index as usize].iter().take_while(|contact| contact.other == GROUND);
        on_ground.any(|contact| {
            let core =
                self.bodies.states[index as usize].pose.to_world(self.bodies.details[index as usize].collider.core);
            contact.normal().dot(core - contact.other_anchor(0)) >= 0.0
        })
    }

    fn stop_at_ground(&mut self, index: u32, from: Vec2, to: Vec2) -> Result<Vec2, Untraced> {
        let (path, clearance) = (to - from, self.graph.proxies[index as usize].core_radius);
        let (mut first, mut stop) = (f32::MAX, to);
        self.colliders.gather(Aabb::around([from, to]), &mut self.scratch.segments)?;
        for segment in &self.scratch.segments {
            let (before, after) = (segment.normal.dot(from - segment.from), segment.normal.dot(to - segment.from));
            let is_between_ends = path.cross(segment.from - from) * path.cross(segment.to - from) <= 0.0;
            if before > 0.0 && after <= 0.0 && is_between_ends && before / (before - after) < first {
                first = before / (before - after);
                stop = stop_short(from, path, first, segment.normal, clearance);
            }
        }
        Ok(stop)
    }

    /// The path is followed as each other body saw it, so that one that moved too is met where it was.
    fn stop_at_bodies(&mut self, index: u32, from: Vec2, to: Vec2, counts: fn(&BodyState) -> bool) -> Vec2 {
        let (near, proxy) = (Aabb::around([from, to]), &self.graph.proxies[index as usize]);
        let (proxies, found) = (&self.graph.proxies, &mut self.scratch.found);
        found.clear();
        if proxy.reach.contains(near) {
            found.extend(self.graph.broad.neighbours(index));
        } else {
            found.extend(self.graph.broad.overlapping(near).filter(|&other| other != index));
            found.sort_unstable();
        }
        // Without a branch, since which of them are in reach follows no pattern.
        let mut count = 0;
        for place in 0..found.len() {
            found[count] = found[place];
            count += usize::from(proxies[found[place] as usize].reach.overlaps(near));
        }
        let (mut first, mut stop) = (f32::MAX, to);
        for &other in &found[..count] {
            let state = &self.bodies.states[other as usize];
            let (from, to) = (self.starts.of(state).to_local(from), state.pose.to_local(to));
            let (path, collider) = (Aabb::around([from, to]), &self.bodies.details[other as usize].collider);
            if !(path.overlaps(collider.bounds) && counts(state) && self.joints.allow(self.bodies, index, other)) {
                continue;
            }
            for piece in collider.pieces_in(path) {
                if let Some((time, normal)) = entry(collider.corners(piece), from, to - from)
                    && time < first
                {
                    (first, stop) =
                        (time, state.pose.to_world(stop_short(from, to - from, time, normal, proxy.core_radius)));
                }
            }
        }
        stop
    }
}
