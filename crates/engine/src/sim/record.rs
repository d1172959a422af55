//! Bodies' pixels and grains in flight, as a save holds them. Every later release must read [`MatterRecord`], so its
//! fields never change. A [`SimulationCache`] is for the release that wrote it.

use super::bodies::{BodyMatter, Traits, TraitsRecord, check_body_size};
use super::damage::Fuse;
use super::forces::LoadSummary;
use super::particles::Grain;
use super::simulation::Simulation;
use super::stamps::{Cargo, Plight, Stowaway};
use crate::base::cell::Cell;
use crate::base::hash::hash_record;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::materials::Palette;
use crate::physics::{Physics, PhysicsRecord};
use crate::shape::Bitmap;
use crate::{Area, BodyId, Error, Material, Materials};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// Pixels, and pixels per second. Nothing in a world gets this far or this fast.
const MAX_SAVED_NUMBER: f32 = 1e8;

#[derive(Serialize, Deserialize)]
pub(crate) struct MatterRecord {
    bodies: Vec<BodyRecord>,
    /// Position, velocity, and the cell.
    flying: Vec<([f32; 2], [f32; 2], CellRecord)>,
    /// Column, row and radius.
    fuses: Vec<(i32, i32, f32)>,
}

/// The index of a material, and a shade and age as in the grid's record.
type CellRecord = [u8; 2];

#[derive(Serialize, Deserialize)]
struct BodyRecord {
    handle: u64,
    traits: TraitsRecord,
    width: u16,
    /// Row by row, each a `CellRecord`.
    #[serde(with = "serde_bytes")]
    cells: Vec<u8>,
}

/// The pose of its stamp, the summary of its load, whether that is out of date, and when and where it last
/// moved.
type BodyCache = (Option<[f32; 4]>, [f32; 3], u32, bool, u64, Option<[f32; 4]>);

/// What is stamped, watched or waiting to be looked at.
#[derive(Serialize, Deserialize)]
pub(crate) struct SimulationCache {
    bodies: Vec<BodyCache>,
    reacting: Vec<u64>,
    has_loose: Vec<bool>,
    is_zone_used: bool,
    active: Vec<u32>,
    /// The body and place of each of the last grains in flight, which are stowaways.
    stowaways: Vec<(u64, [f32; 2], u8, Plight)>,
    cargoes: Vec<(u64, Cargo)>,
}

fn cell_record(cell: Cell, palette: &Palette) -> CellRecord {
    [palette.index(cell.material), cell.extra]
}

fn restore_cell([index, extra]: CellRecord, palette: &Palette) -> Result<Cell, Error> {
    Ok(Cell { material: palette.material(index)?, extra })
}

fn restore_vector(vector: [f32; 2]) -> Result<Vec2, Error> {
    Error::unless_bounded("a position or velocity", vector.into(), MAX_SAVED_NUMBER).map(|()| vector.into())
}

fn restore_pose([x, y, cos, sin]: [f32; 4]) -> Result<Pose, Error> {
    Error::unless_within("a stamp's rotation", cos * cos + sin * sin, 0.99..=1.01)?;
    Ok(Pose { position: restore_vector([x, y])?, rotation: Rot { cos, sin } })
}

impl BodyRecord {
    fn restore(self, palette: &Palette, materials: &Materials) -> Result<BodyMatter, Error> {
        let width = i32::from(self.width);
        let (cells, _) = self.cells.as_chunks::<2>();
        let bounds = Rect::new(0, 0, width, cells.len() as i32 / width.max(1));
        check_body_size(bounds)?;
        let mut bitmap = Bitmap::new(bounds.width(), bounds.height());
        for ((x, y), &cell) in bounds.cells().zip(cells) {
            bitmap.set(x, y, restore_cell(cell, palette)?);
        }
        if bitmap.cells().iter().any(|cell| cell.material.is_loose()) || !bitmap.is_one_island() {
            return Err(Error::invalid("a body", "is not one piece of solids"));
        }
        let traits = Traits::from(self.traits);
        traits.check()?;
        Ok(BodyMatter::new(BodyId::from_bits(self.handle), traits.shape(bitmap, materials), traits))
    }
}

impl Simulation {
    pub fn hash_into(&self, hasher: &mut Xxh3, palette: &Palette) {
        self.matter.grid.hash_into(hasher);
        self.matter.liquids.hash_into(hasher, palette);
        self.matter.physics.hash_into(hasher);
        self.matter.ledger.hash_into(hasher);
        self.matter.anchors.hash_into(hasher);
        self.stress.hash_into(&self.matter, hasher);
        let bodies = &self.matter.bodies;
        let digests = bodies.iter().fold(0, |sum: u64, body| sum.wrapping_add(bodies.digest_of(body.id)));
        hash_record(hasher, &(digests, self.record_with(Vec::new(), palette), self.to_cache()));
    }

    pub fn to_record(&self, palette: &Palette) -> MatterRecord {
        let body = |body: &BodyMatter| BodyRecord {
            handle: body.id.to_bits(),
            traits: (&body.traits).into(),
            width: body.shape.bitmap.width() as u16,
            cells: body.shape.bitmap.cells().iter().flat_map(|&cell| cell_record(cell, palette)).collect(),
        };
        self.record_with(self.matter.bodies.iter().map(body).collect(), palette)
    }

    fn record_with(&self, bodies: Vec<BodyRecord>, palette: &Palette) -> MatterRecord {
        let grain = |grain: Grain| (grain.position.into(), grain.velocity.into(), cell_record(grain.cell, palette));
        MatterRecord {
            bodies,
            flying: self.matter.grains().map(grain).collect(),
            fuses: self.damage.fuses.iter().map(|fuse| (fuse.x, fuse.y, fuse.radius)).collect(),
        }
    }

    pub fn to_cache(&self) -> SimulationCache {
        let matter = &self.matter;
        let pose = |Pose { position, rotation }: Pose| [position.x, position.y, rotation.cos, rotation.sin];
        let body = |body: &BodyMatter| {
            let (imprint, summary) = (&matter.stamps.imprints[body.id], self.forces.summaries[body.id]);
            (
                imprint.pose.map(pose),
                [summary.force.x, summary.force.y, summary.torque],
                summary.bearing_faces,
                imprint.is_unsurveyed,
                imprint.moving_until,
                imprint.followed_to.map(pose),
            )
        };
        SimulationCache {
            bodies: matter.bodies.iter().map(body).collect(),
            reacting: matter.bodies.reacting.iter().map(|id| id.to_bits()).collect(),
            has_loose: matter.stamps.zone.has_loose.values().to_vec(),
            is_zone_used: matter.stamps.zone.is_used,
            active: matter.stamps.zone.active.clone(),
            stowaways: matter
                .stamps
                .stowaways
                .0
                .iter()
                .map(|stowaway| (stowaway.body.to_bits(), stowaway.place.into(), stowaway.side, stowaway.plight))
                .collect(),
            cargoes: matter.stamps.cargoes.iter().map(|&(id, cargo)| (id.to_bits(), cargo)).collect(),
        }
    }

    /// Adds the bodies and grains to a world that has only its grid. `restore_cache` or `rebuild_cache` must follow.
    pub fn restore(&mut self, record: MatterRecord, physics: &PhysicsRecord, palette: &Palette) -> Result<(), Error> {
        let matter = &mut self.matter;
        let bodies = record.bodies.into_iter().map(|body| body.restore(palette, &matter.conditions.materials));
        let bodies = bodies.collect::<Result<Vec<BodyMatter>, Error>>()?;
        let solids = bodies.iter().map(|body| (body.id, body.solid(&matter.conditions.materials))).collect();
        matter.physics = Physics::from_record(&matter.conditions.settings, physics, solids)?;
        for body in bodies {
            let id = body.id;
            matter.bodies.insert(body);
            self.damage.cuts.note_if_speck(matter, id);
        }
        for (position, velocity, cell) in record.flying {
            let cell = restore_cell(cell, palette)?;
            if !cell.material.is_loose() {
                return Err(Error::invalid("a grain in flight", "is not a powder, a liquid or a gas"));
            }
            matter.flying.push(Grain {
                position: restore_vector(position)?,
                velocity: restore_vector(velocity)?,
                cell,
            });
        }
        for (x, y, radius) in record.fuses {
            Area::disc(x, y, radius).check()?;
            self.damage.fuses.push(Fuse { x, y, radius });
        }
        Ok(())
    }

    pub fn restore_cache(&mut self, cache: SimulationCache) -> Result<(), Error> {
        let matter = &mut self.matter;
        let chunks = matter.stamps.zone.has_loose.values().len();
        if (cache.bodies.len(), cache.has_loose.len()) != (matter.bodies.count(), chunks)
            || cache.active.iter().any(|&chunk| chunk as usize >= chunks)
            || cache.stowaways.len() > matter.flying.len()
            || cache
                .stowaways
                .iter()
                .any(|&(body, _, side, _)| side > 3 || !matter.bodies.contains(BodyId::from_bits(body)))
            || cache.cargoes.iter().any(|(_, cargo)| !cargo.is_finite())
        {
            return Err(Error::invalid("the cache", "does not fit the world"));
        }
        matter.stamps.zone.has_loose.values_mut().copy_from_slice(&cache.has_loose);
        matter.stamps.zone.is_used = cache.is_zone_used;
        matter.stamps.zone.active = cache.active;
        let stowed = matter.flying.drain(matter.flying.len() - cache.stowaways.len()..);
        for (Grain { cell, .. }, (body, place, side, plight)) in stowed.zip(cache.stowaways) {
            matter.stamps.stowaways.0.push(Stowaway {
                body: BodyId::from_bits(body),
                place: restore_vector(place)?,
                side,
                cell,
                plight,
            });
        }
        matter.stamps.cargoes = cache.cargoes.into_iter().map(|(id, cargo)| (BodyId::from_bits(id), cargo)).collect();
        matter.bodies.reacting = cache.reacting.into_iter().map(BodyId::from_bits).collect();
        let ids: Vec<BodyId> = matter.bodies.iter().map(|body| body.id).collect();
        for (id, (stamped_at, [force_x, force_y, torque], bearing_faces, is_unsurveyed, moving_until, followed_to)) in
            ids.into_iter().zip(cache.bodies)
        {
            let imprint = &mut matter.stamps.imprints[id];
            self.forces.summaries[id] = LoadSummary { force: Vec2::new(force_x, force_y), torque, bearing_faces };
            (imprint.is_unsurveyed, imprint.moving_until) = (is_unsurveyed, moving_until);
            (imprint.pose, imprint.followed_to) =
                (stamped_at.map(restore_pose).transpose()?, followed_to.map(restore_pose).transpose()?);
            matter.stamps.imprints.restore_stamp(id, &matter.bodies[id].shape, matter.grid.bounds());
        }
        Ok(())
    }

    /// For a save whose cache is from another release: stamps every body afresh.
    pub fn rebuild_cache(&mut self) {
        let matter = &mut self.matter;
        let world = matter.grid.bounds();
        for y in world.rows() {
            matter.grid.fill_span(
                y,
                world.columns(),
                |_, cell| if cell.material == Material::STAMP { Cell::AIR } else { cell },
            );
        }
        let (stamps, mut site) = matter.stamping();
        stamps.follow_loose_matter(&mut site);
        let ids: Vec<BodyId> = matter.bodies.iter().map(|body| body.id).collect();
        ids.into_iter().for_each(|id| matter.bodies.watch_if_burning(id, &matter.conditions.materials));
    }
}
