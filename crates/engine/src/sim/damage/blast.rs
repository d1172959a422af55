//! Explosions: rubble and shrapnel inside the radius, cracks just outside it, and a push that fades with distance.

use super::cracks::shatter;
use super::cuts::Cuts;
use super::fuses::Fuse;
use super::shadow::Shadow;
use super::splitting::{add_piece, is_speck};
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::base::random::Random;
use crate::materials::Ledger;
use crate::shape::Bitmap;
use crate::sim::bodies::{Placement, Traits};
use crate::sim::event::Event;
use crate::sim::matter::Matter;
use crate::sim::particles::{Grain, crumbled};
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
/// It takes this many cells set off by another blast to make one of their material's radius.
const CELLS_FOR_FULL_BLAST: f32 = 96.0;

struct Burst {
    centre: Vec2,
    radius: f32,
    /// Away from the mass of the ground. What flew straight outward would mostly hit the crater's wall.
    opening: Vec2,
    random: Random,
    shadow: Shadow,
}

impl Burst {
    fn direction(&self, from: Vec2) -> Vec2 {
        ((from - self.centre) / self.radius + self.opening).normalized()
    }

    /// The grain that a cell becomes, unless it withstands the blast or is hidden from it.
    fn throw(&mut self, position: Vec2, cell: Cell, materials: &Materials, ledger: &mut Ledger) -> Option<Grain> {
        let gives = if cell.material.is_solid() {
            materials.get(cell.material).strength.is_finite()
        } else {
            !cell.material.is_airy()
        };
        let nearness = 1.0 - 0.5 * (position - self.centre).length() / self.radius;
        let speed = (130.0 + 5.0 * self.radius).min(380.0) * nearness * self.random.between(0.3, 1.0);
        let direction = self.direction(position) + Vec2::new(self.random.between(-0.15, 0.15), 0.0);
        (gives && !self.shadow.hides(position)).then(|| Grain {
            position,
            velocity: direction * speed,
            cell: crumbled(cell, materials, ledger),
        })
    }
}

pub(super) fn blast(matter: &mut Matter, cuts: &mut Cuts, fuses: &mut Vec<Fuse>, centre: Vec2, radius: f32) {
    if radius < 1.0 {
        return;
    }
    matter.events.push(Event::Blast { centre, radius });
    let disc = Area::disc(centre.x, centre.y, radius);
    let mut near = Vec::new();
    matter.physics.bodies_in(Area::disc(centre.x, centre.y, REACH * radius).bounds(), &mut near);
    near.retain(|&id| !matter.bodies[id].traits.options.is_sensor);
    let (opening, shadow) = (opening(matter, &disc, centre), Shadow::cast(matter, centre, REACH * radius, &near));
    let mut burst = Burst { centre, radius, opening, random: matter.conditions.random_at(centre.cell()), shadow };
    matter.physics.bodies_in(disc.bounds(), &mut near);
    let shrapnel = cut_shrapnel(matter, cuts, &mut burst);
    blast_grid(matter, cuts, fuses, &disc, &mut burst);
    for &id in &near {
        cuts.carve_body(&mut matter.bodies[id], matter.physics.pose(id), &disc, |position, cell| {
            let grain = burst.throw(position, cell, &matter.conditions.materials, &mut matter.ledger);
            matter.flying.extend(grain);
            grain.is_some()
        });
    }
    cuts.settle(matter);
    for_bodies_in_reach(matter, &burst, crack_by_shock);
    for_bodies_in_reach(matter, &burst, push_away);
    for (bitmap, placement) in shrapnel {
        add_piece(matter, bitmap, Vec2::ZERO, Traits { is_debris: true, ..Traits::default() }, placement);
    }
}

fn opening(matter: &Matter, disc: &Area, centre: Vec2) -> Vec2 {
    let (mut away, mut cells) = (Vec2::ZERO, 0.0);
    disc.for_each_span(matter.grid.bounds(), |y, columns| {
        for x in columns.filter(|&x| !matter.grid.material(x, y).is_airy()) {
            away += centre - Vec2::centre_of(x, y);
            cells += 1.0;
        }
    });
    // In the open, or deep in the ground, there is no better way than up.
    (away + Vec2::new(0.0, -0.5 * cells - 1.0)).normalized() * 0.9
}

/// Lifts a few lumps of the ground out whole, before the rest turns to rubble.
fn cut_shrapnel(matter: &mut Matter, cuts: &mut Cuts, burst: &mut Burst) -> Vec<(Bitmap, Placement)> {
    let mut shrapnel = Vec::new();
    for _ in 0..((burst.radius / 3.0) as u32).min(2 * MAX_SHRAPNEL) {
        let size = burst.random.between(2.4, 3.6);
        let offset = Vec2::new(burst.random.between(0.4, 1.0) * (burst.radius - size - 2.0), 0.0);
        let middle = burst.centre + offset.rotated(burst.random.between(0.0, 360.0));
        let corners = [0.0, 1.0, 2.0, 3.0, 4.0]
            .map(|i| middle + Vec2::new(size, 0.0).rotated(72.0 * i + burst.random.between(0.0, 50.0)));
        let lump = Area::polygon(corners);
        let mut pixels = Vec::new();
        lump.for_each_span(matter.grid.bounds(), |y, columns| pixels.extend(columns.map(|x| (x, y))));
        let (bitmap, (left, top)) = Bitmap::around(&pixels, |x, y| matter.grid.painted(x, y));
        let gives =
            |material: Material| material.is_solid() && matter.conditions.materials.get(material).strength.is_finite();
        let is_whole = pixels.iter().all(|&(x, y)| gives(matter.grid.material(x, y)))
            && bitmap.is_one_island()
            && !burst.shadow.hides(middle);
        if is_whole && !is_speck(&matter.conditions.materials, &bitmap) && shrapnel.len() < MAX_SHRAPNEL as usize {
            cuts.carve_grid(&mut matter.grid, &lump, |_, _, _| Cell::AIR);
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

fn blast_grid(matter: &mut Matter, cuts: &mut Cuts, fuses: &mut Vec<Fuse>, disc: &Area, burst: &mut Burst) {
    cuts.carve_grid(&mut matter.grid, disc, |x, y, cell| {
        if burst.shadow.hides(Vec2::centre_of(x, y)) {
            return cell;
        }
        if let Some(change) = matter
            .conditions
            .materials
            .set_off(cell, &mut burst.random)
            .filter(|change| !change.cell.material.is_solid())
        {
            Fuse::light(fuses, x, y, change.blast_radius / CELLS_FOR_FULL_BLAST.sqrt());
            matter.ledger.convert(cell.material, change.cell.material);
            return change.cell;
        }
        match burst.throw(Vec2::centre_of(x, y), cell, &matter.conditions.materials, &mut matter.ledger) {
            Some(grain) if matter.flying.len() < MAX_FLYING => {
                matter.flying.push(grain);
                Cell::AIR
            }
            Some(grain) => grain.cell,
            None => cell,
        }
    });
}

/// `affect` gets the body's nearest pixel that is not hidden from the blast, and a share that fades from 1 at the centre to 0 at its reach.
fn for_bodies_in_reach(matter: &mut Matter, burst: &Burst, affect: impl Fn(&mut Matter, BodyId, &Burst, Vec2, f32)) {
    let reach = Vec2::new(1.0, 1.0) * (REACH * burst.radius);
    let mut near = Vec::new();
    matter.physics.bodies_in(Rect::covering(burst.centre - reach, burst.centre + reach), &mut near);
    for id in near {
        let Some(shape) = matter.bodies.get(id).map(|body| &body.shape) else { continue };
        let pose = matter.physics.pose(id);
        let centre = pose.to_local(burst.centre) + shape.centre;
        let places = Rect::covering(centre - reach, centre + reach).intersection(shape.bitmap.bounds()).cells();
        let exposed =
            places.filter(|&(x, y)| shape.bitmap.is_set(x, y) && !burst.shadow.hides(shape.place_of(pose, x, y)));
        let distances = exposed.map(|(x, y)| ((Vec2::centre_of(x, y) - centre).length(), x, y));
        if let Some((distance, x, y)) =
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|nearest| nearest.0 < reach.x)
        {
            let point = shape.place_of(pose, x, y);
            affect(matter, id, burst, point, 1.0 - distance / reach.x);
        }
    }
}

fn crack_by_shock(matter: &mut Matter, id: BodyId, burst: &Burst, point: Vec2, share: f32) {
    let body = &matter.bodies[id];
    // The shock reaches only part of a body that is larger than the blast.
    let reached = (burst.radius / body.shape.reach()).min(1.0);
    let overload = SHOCK_SPEED * share * share * reached / matter.conditions.materials.get(body.material).strength;
    if overload >= 1.0 && body.shape.bitmap.pixel_count() >= 64 && matter.physics.motion(id) == Motion::Dynamic {
        shatter(matter, id, point, overload, 20.0);
    }
}

fn push_away(matter: &mut Matter, id: BodyId, burst: &Burst, point: Vec2, share: f32) {
    if matter.physics.motion(id) != Motion::Dynamic {
        return;
    }
    let (shape, position) = (&matter.bodies[id].shape, matter.physics.pose(id).position);
    let width = (shape.bitmap.pixel_count() as f32).sqrt().min(0.7 * burst.radius);
    let impulse = (PRESSURE * burst.radius * width).min(MAX_PUSH * shape.mass) * share;
    // The pressure is spread over the near side, so it acts between the nearest pixel and the middle.
    let at = (point + position) * 0.5;
    let direction = ((at - burst.centre).normalized() + burst.opening * 0.3).normalized();
    matter.physics.apply_impulse(id, direction * impulse, at);
}
