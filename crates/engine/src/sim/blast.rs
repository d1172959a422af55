//! Explosions: rubble and shrapnel inside the radius, cracks just outside it, and a push that fades with distance.

use super::flying::crumbled;
use super::{Event, Grain, Matter, Placement, Traits};
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::base::random::Random;
use crate::materials::Ledger;
use crate::shape::Bitmap;
use crate::{Area, BodyId, Material, Materials, Motion};

/// A blast pushes bodies out to this many radii.
const REACH: f32 = 2.5;
/// The impulse on a body at the centre, for each pixel of the blast's radius and of the body's width.
const PRESSURE: f32 = 400.0;
/// Pixels per second that a body at the centre gains at most, however light it is.
const MAX_PUSH: f32 = 450.0;
/// A blast strikes a body at its centre as hard as an impact at this many pixels per second.
const SHOCK_SPEED: f32 = 700.0;
/// Pixels per second. Fast enough to chip brick and dig into earth.
const SHRAPNEL_SPEED: f32 = 400.0;
const MAX_SHRAPNEL: u32 = 8;
/// Past this many grains in flight, rubble stays where it is made. It bounds the memory that a vast blast takes.
const MAX_FLYING: usize = 1 << 20;
/// Explosives within a square of this side go off as one.
const FUSE_SQUARE: i32 = 16;
const MAX_FUSE_RADIUS: f32 = 36.0;
/// It takes this many cells set off by another blast to make one of their material's radius.
const CELLS_FOR_FULL_BLAST: f32 = 96.0;

/// A blast that goes off in the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fuse {
    pub x: i32,
    pub y: i32,
    pub radius: f32,
}

impl Fuse {
    /// Blasts that are near each other add their areas.
    pub(super) fn light(fuses: &mut Vec<Self>, x: i32, y: i32, radius: f32) {
        let square = |x: i32, y: i32| (x / FUSE_SQUARE, y / FUSE_SQUARE);
        match fuses.iter_mut().rev().take(64).find(|fuse| square(fuse.x, fuse.y) == square(x, y)) {
            Some(fuse) => {
                fuse.radius = Vec2::new(fuse.radius, radius).length().min(MAX_FUSE_RADIUS).max(fuse.radius).max(radius)
            }
            None => fuses.push(Self { x, y, radius }),
        }
    }
}

struct Burst {
    centre: Vec2,
    radius: f32,
    /// Away from the mass of the ground. What flew straight outward would mostly hit the crater's wall.
    opening: Vec2,
    random: Random,
}

impl Burst {
    fn direction(&self, from: Vec2) -> Vec2 {
        ((from - self.centre) / self.radius + self.opening).normalized()
    }

    /// The grain that a cell becomes, unless it withstands the blast.
    fn throw(&mut self, position: Vec2, cell: Cell, materials: &Materials, ledger: &mut Ledger) -> Option<Grain> {
        let gives = if cell.material.is_solid() {
            materials.get(cell.material).strength.is_finite()
        } else {
            !cell.material.is_airy()
        };
        let nearness = 1.0 - 0.5 * (position - self.centre).length() / self.radius;
        let speed = (130.0 + 5.0 * self.radius).min(380.0) * nearness * self.random.between(0.3, 1.0);
        let direction = self.direction(position) + Vec2::new(self.random.between(-0.15, 0.15), 0.0);
        gives.then(|| Grain {
            position,
            velocity: direction * speed,
            cell: crumbled(cell, position, materials, ledger),
        })
    }
}

impl Matter {
    pub fn set_off_fuses(&mut self) {
        if !self.fuses.is_empty() {
            for Fuse { x, y, radius } in std::mem::take(&mut self.fuses) {
                self.blast(Vec2::centre_of(x, y), radius);
            }
        }
    }

    pub fn blast(&mut self, centre: Vec2, radius: f32) {
        if radius < 1.0 {
            return;
        }
        self.events.push(Event::Blast { centre, radius });
        let disc = Area::disc(centre.x, centre.y, radius);
        let mut burst =
            Burst { centre, radius, opening: self.opening(&disc, centre), random: self.random_at(centre.cell()) };
        let mut near = Vec::new();
        self.physics.bodies_in(disc.bounds(), &mut near);
        let shrapnel = self.cut_shrapnel(&mut burst);
        self.blast_grid(&disc, &mut burst);
        for &id in &near {
            self.cuts.carve_body(&mut self.bodies[id], self.physics.pose(id), &disc, |position, cell| {
                let grain = burst.throw(position, cell, &self.materials, &mut self.ledger);
                self.flying.extend(grain);
                grain.is_some()
            });
        }
        self.settle_cuts();
        self.for_bodies_in_reach(&burst, Self::crack_by_shock);
        self.for_bodies_in_reach(&burst, Self::push_away);
        for (bitmap, placement) in shrapnel {
            self.add_piece(bitmap, Vec2::ZERO, Traits { is_debris: true, ..Traits::default() }, placement);
        }
    }

    fn opening(&self, disc: &Area, centre: Vec2) -> Vec2 {
        let (mut away, mut cells) = (Vec2::ZERO, 0.0);
        disc.for_each_span(self.grid.bounds(), |y, columns| {
            for x in columns.filter(|&x| !self.grid.material(x, y).is_airy()) {
                away += centre - Vec2::centre_of(x, y);
                cells += 1.0;
            }
        });
        // In the open, or deep in the ground, there is no better way than up.
        (away + Vec2::new(0.0, -0.5 * cells - 1.0)).normalized() * 0.9
    }

    /// Lifts a few lumps of the ground out whole, before the rest turns to rubble.
    fn cut_shrapnel(&mut self, burst: &mut Burst) -> Vec<(Bitmap, Placement)> {
        let mut shrapnel = Vec::new();
        for _ in 0..((burst.radius / 3.0) as u32).min(2 * MAX_SHRAPNEL) {
            let size = burst.random.between(2.4, 3.6);
            let offset = Vec2::new(burst.random.between(0.4, 1.0) * (burst.radius - size - 2.0), 0.0);
            let middle = burst.centre + offset.rotated(burst.random.between(0.0, 360.0));
            let corners = [0.0, 1.0, 2.0, 3.0, 4.0]
                .map(|i| middle + Vec2::new(size, 0.0).rotated(72.0 * i + burst.random.between(0.0, 50.0)));
            let lump = Area::polygon(corners);
            let mut pixels = Vec::new();
            lump.for_each_span(self.grid.bounds(), |y, columns| pixels.extend(columns.map(|x| (x, y))));
            let (bitmap, (left, top)) = Bitmap::around(&pixels, |x, y| self.grid.get(x, y));
            let gives = |material: Material| material.is_solid() && self.materials.get(material).strength.is_finite();
            let is_whole = pixels.iter().all(|&(x, y)| gives(self.grid.material(x, y))) && bitmap.is_one_island();
            if is_whole && !self.is_speck(&bitmap) && shrapnel.len() < MAX_SHRAPNEL as usize {
                self.cuts.carve_grid(&mut self.grid, &lump, |_, _, _| Cell::AIR);
                let pose = Pose { position: Vec2::new(left as f32, top as f32), rotation: Rot::IDENTITY };
                let velocity = burst.direction(middle) * (SHRAPNEL_SPEED * burst.random.between(0.5, 1.0));
                shrapnel.push((
                    bitmap,
                    Placement { velocity, spin: burst.random.between(-9.0, 9.0), ..Placement::loose_at(pose) },
                ));
            }
        }
        shrapnel
    }

    fn blast_grid(&mut self, disc: &Area, burst: &mut Burst) {
        self.cuts.carve_grid(&mut self.grid, disc, |x, y, cell| {
            if let Some(change) =
                self.materials.set_off(cell, &mut burst.random).filter(|change| !change.cell.material.is_solid())
            {
                Fuse::light(&mut self.fuses, x, y, change.blast_radius / CELLS_FOR_FULL_BLAST.sqrt());
                self.ledger.convert(cell.material, change.cell.material);
                return change.cell;
            }
            match burst.throw(Vec2::centre_of(x, y), cell, &self.materials, &mut self.ledger) {
                Some(grain) if self.flying.len() < MAX_FLYING => {
                    self.flying.push(grain);
                    Cell::AIR
                }
                Some(grain) => grain.cell,
                None => cell,
            }
        });
    }

    /// `affect` gets the body's pixel nearest to the blast, and a share that fades from 1 at the centre to 0 at its reach.
    fn for_bodies_in_reach(&mut self, burst: &Burst, affect: impl Fn(&mut Self, BodyId, &Burst, Vec2, f32)) {
        let reach = Vec2::new(1.0, 1.0) * (REACH * burst.radius);
        let mut near = Vec::new();
        self.physics.bodies_in(Rect::covering(burst.centre - reach, burst.centre + reach), &mut near);
        for id in near {
            let Some(shape) = self.bodies.get(id).map(|body| &body.shape) else { continue };
            let pose = self.physics.pose(id);
            let centre = pose.to_local(burst.centre) + shape.centre;
            let distances = shape.bitmap.pixels().map(|(x, y, _)| ((Vec2::centre_of(x, y) - centre).length(), x, y));
            if let Some((distance, x, y)) =
                distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|nearest| nearest.0 < reach.x)
            {
                let point = shape.place_of(pose, x, y);
                affect(self, id, burst, point, 1.0 - distance / reach.x);
            }
        }
    }

    fn crack_by_shock(&mut self, id: BodyId, burst: &Burst, point: Vec2, share: f32) {
        let body = &self.bodies[id];
        // The shock reaches only part of a body that is larger than the blast.
        let reached = (burst.radius / body.shape.reach()).min(1.0);
        let overload = SHOCK_SPEED * share * share * reached / self.materials.get(body.material).strength;
        if overload >= 1.0 && body.shape.bitmap.pixel_count() >= 64 && self.physics.motion(id) == Motion::Dynamic {
            self.shatter(id, point, overload, 20.0);
        }
    }

    fn push_away(&mut self, id: BodyId, burst: &Burst, point: Vec2, share: f32) {
        if self.physics.motion(id) != Motion::Dynamic {
            return;
        }
        let (shape, position) = (&self.bodies[id].shape, self.physics.pose(id).position);
        let width = (shape.bitmap.pixel_count() as f32).sqrt().min(0.7 * burst.radius);
        let impulse = (PRESSURE * burst.radius * width).min(MAX_PUSH * shape.mass) * share;
        // The pressure is spread over the near side, so it acts between the nearest pixel and the middle.
        let at = (point + position) * 0.5;
        let direction = ((at - burst.centre).normalized() + burst.opening * 0.3).normalized();
        self.physics.apply_impulse(id, direction * impulse, at);
    }
}
