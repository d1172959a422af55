//! Notices when the load on a body, or on a chunk of the ground, has changed enough to solve it again.

use super::pressure::{for_each_pressure, has_weight};
use crate::base::bits::set_bits;
use crate::base::chunk_map::{ChunkIndex, Chunks};
use crate::base::math::{Rect, Vec2};
use crate::grid::Grid;
use crate::physics::Physics;
use crate::sim::matter::Matter;
use crate::sim::stress::mesh::heap::Heap;
use crate::sim::stress::mesh::model::BLOCK;
use crate::sim::stress::queue::Queue;
use crate::sim::terrain::row_bits;
use crate::{BodyId, Motion};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Awake bodies take turns to be looked at. One must rest for several looks before it sleeps.
const STEPS_BETWEEN_LOOKS: u64 = 8;
/// So do chunks, whose loads change more slowly. Of 64 in a row, these are the ones whose turn comes first.
const STEPS_BETWEEN_GAUGINGS: u64 = 32;
const FIRST_TURN: u64 = 1 | 1 << STEPS_BETWEEN_GAUGINGS;
/// A load has changed when it differs by this share, and by the weight of this many pixels of water.
const CHANGE: f32 = 0.08;
const LEAST_CHANGE: f32 = 8.0;
/// So has one whose middle has moved this far, in pixels.
const LEAST_SHIFT: f32 = 3.0;
/// Forces that differ by more than this share from one look to the next are a blow, which is not a load.
const UNSTEADINESS: f32 = 0.25;

/// The forces on a body, in brief.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Loading {
    /// The sum of their sizes, in weights of a pixel of water, and the middle of their points.
    total: f32,
    middle: [f32; 2],
    /// Where it bears on the ground.
    footing: Rect,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct BodyWatch {
    last_total: f32,
    /// When it was last queued.
    judged: Loading,
    judged_pixels: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Watch {
    /// By the bits of their handles.
    bodies: BTreeMap<u64, BodyWatch>,
    /// A bit for each chunk that has been awake since its last look, in words of 64 chunks.
    restless: BTreeMap<u32, u64>,
    /// The pressure on each chunk when it was last queued, unless there was none.
    pressures: BTreeMap<ChunkIndex, f32>,
}

fn differs(a: f32, b: f32, share: f32) -> bool {
    (a - b).abs() > share * a.max(b) + LEAST_CHANGE
}

impl Loading {
    fn of(physics: &Physics, id: BodyId, gravity: f32) -> Self {
        let (mut total, mut moment, mut footing) = (0.0, Vec2::ZERO, Rect::EMPTY);
        let mut add = |point: Vec2, force: f32, on_ground: Option<Vec2>| {
            if force > 0.0 {
                (total, moment) = (total + force, moment + point * force);
                footing = on_ground.map_or(footing, |point| footing.union(Rect::covering(point, point)));
            }
        };
        physics.for_each_touch(id, |touch| {
            for (point, force) in touch.points.into_iter().zip(touch.pressing) {
                add(point, force, touch.other.is_none().then_some(point));
            }
        });
        physics.for_each_pull(id, |pull| add(pull.point, pull.force.length(), pull.ground_anchor));
        let middle = moment / total;
        if middle.is_finite() {
            Self { total: total / gravity, middle: middle.into(), footing }
        } else {
            Self::default()
        }
    }

    fn differs_from(&self, other: &Self) -> bool {
        let shift = (Vec2::from(self.middle) - Vec2::from(other.middle)).length();
        differs(self.total, other.total, CHANGE) || shift > LEAST_SHIFT
    }
}

impl Watch {
    pub fn look_at_bodies(&mut self, matter: &Matter, queue: &mut Queue) {
        let step = matter.conditions.steps;
        let has_turn = |id: &&BodyId| (id.index() as u64 + step).is_multiple_of(STEPS_BETWEEN_LOOKS);
        for &id in matter.physics.awake().iter().filter(has_turn) {
            if matter.physics.motion(id) == Motion::Dynamic {
                self.look_at_body(matter, id, queue);
            }
        }
        if self.bodies.len() > 2 * matter.bodies.count() {
            self.bodies.retain(|&bits, _| matter.bodies.contains(BodyId::from_bits(bits)));
        }
    }

    fn look_at_body(&mut self, matter: &Matter, id: BodyId, queue: &mut Queue) {
        let now = Loading::of(&matter.physics, id, matter.conditions.settings.gravity);
        let (watch, bitmap) = (self.bodies.entry(id.to_bits()).or_default(), &matter.bodies[id].shape.bitmap);
        let is_steady = !differs(now.total, std::mem::replace(&mut watch.last_total, now.total), UNSTEADINESS);
        if is_steady && (now.differs_from(&watch.judged) || bitmap.pixel_count() != watch.judged_pixels) {
            // The ground that it has left may have needed its weight.
            for footing in [watch.judged.footing, now.footing] {
                queue.load_ground(footing.intersection(matter.grid.bounds().grown(1)), matter.conditions.steps);
            }
            if now.total > 0.0 && bitmap.width().max(bitmap.height()) > BLOCK {
                queue.load_body(id, matter.conditions.steps);
            }
            (watch.judged, watch.judged_pixels) = (now, bitmap.pixel_count());
        }
    }

    /// Takes the forces on a body for steady, and queues it. It may be asleep, and so never be looked at.
    pub fn adopt(&mut self, matter: &Matter, id: BodyId, queue: &mut Queue) {
        let last_total = Loading::of(&matter.physics, id, matter.conditions.settings.gravity).total;
        self.bodies.insert(id.to_bits(), BodyWatch { last_total, ..BodyWatch::default() });
        self.look_at_body(matter, id, queue);
    }

    /// Whether the forces on a body are a load, and not a blow.
    pub fn is_steady(&self, matter: &Matter, id: BodyId) -> bool {
        let now = || Loading::of(&matter.physics, id, matter.conditions.settings.gravity).total;
        let is_as_before = |watch: &BodyWatch| !differs(now(), watch.last_total, UNSTEADINESS);
        matter.physics.is_asleep(id) || self.bodies.get(&id.to_bits()).is_some_and(is_as_before)
    }

    /// Has a body queued again once it is steady.
    pub fn reconsider(&mut self, id: BodyId) {
        self.bodies.entry(id.to_bits()).and_modify(|watch| watch.judged_pixels = 0);
    }

    /// The bodies that were last seen to bear on the ground within these cells, though they may hang far from it.
    pub fn bodies_bearing_on(&self, cells: Rect) -> impl Iterator<Item = BodyId> {
        let bears = move |watch: &BodyWatch| !watch.judged.footing.intersection(cells).is_empty();
        self.bodies.iter().filter(move |(_, watch)| bears(watch)).map(|(&bits, _)| BodyId::from_bits(bits))
    }

    pub fn has_chunks_to_see(&self, grid: &Grid) -> bool {
        !self.restless.is_empty() || !grid.awake_chunks().is_empty()
    }

    /// Stops once it has done `budget` of work, and leaves the rest for their next turn. Returns the work done.
    pub fn look_at_chunks(&mut self, matter: &Matter, heap: &Heap, queue: &mut Queue, budget: usize) -> usize {
        for run in matter.grid.awake_chunks().chunk_by(|a, b| a / 64 == b / 64) {
            *self.restless.entry(run[0] / 64).or_default() |=
                run.iter().fold(0, |word, chunk| word | 1 << (chunk % 64));
        }
        let turn = FIRST_TURN << (matter.conditions.steps % STEPS_BETWEEN_GAUGINGS);
        let due = self.restless.iter().flat_map(|(&index, &word)| set_bits(word & turn).map(move |bit| (index, bit)));
        let mut due: Vec<ChunkIndex> = due.map(|(index, bit)| index * 64 + bit as u32).collect();
        // In a world that is too busy for the budget, a different chunk comes first each time.
        let first = matter.conditions.random_at((0, 0)).below(due.len() as u32);
        due.rotate_left(first as usize);
        let mut work = 0;
        for chunk in due {
            if work < budget {
                self.restless.entry(chunk / 64).and_modify(|word| *word &= !(1 << (chunk % 64)));
                work += self.look_at_chunk(matter, heap, chunk, queue);
            }
        }
        self.restless.retain(|_, word| *word != 0);
        work
    }

    fn look_at_chunk(&mut self, matter: &Matter, heap: &Heap, chunk: ChunkIndex, queue: &mut Queue) -> usize {
        let (grid, chunks) = (&matter.grid, Chunks::of(matter.grid.bounds()));
        let cells = chunks.cells_of(chunk);
        let (mut total, mut pressed) = (0.0, Rect::EMPTY);
        let work = for_each_pressure(grid, &matter.conditions.materials, heap, cells, |x, y, force| {
            total += force[0].abs() + force[1].abs();
            pressed = pressed.union(Rect::new(x, y, 1, 1));
        });
        if differs(total as f32, self.pressures.get(&chunk).copied().unwrap_or(0.0), CHANGE) {
            queue.load_ground(if pressed.is_empty() { cells } else { pressed }, matter.conditions.steps);
            match total {
                0.0 => self.pressures.remove(&chunk),
                _ => self.pressures.insert(chunk, total as f32),
            };
        }
        // What lands on a deep pile weighs on the sleeping chunks under it.
        if cells.bottom < grid.bounds().bottom && row_bits(grid, cells.left, cells.bottom - 1, has_weight) != 0 {
            let below = chunks.at(cells.left, cells.bottom);
            *self.restless.entry(below / 64).or_default() |= 1 << (below % 64);
        }
        work
    }

    pub fn fits(&self, world: Rect) -> bool {
        let is_chunk = |index: u32, word: u64| {
            set_bits(word).all(|bit| u64::from(index) * 64 + (bit as u64) < Chunks::of(world).count() as u64)
        };
        self.restless.iter().all(|(&index, &word)| is_chunk(index, word))
    }
}
