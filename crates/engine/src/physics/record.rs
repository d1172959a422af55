//! The physics in a save. Every later release must read the record, so its fields never change.
//!
//! What only this solver needs to go on bit for bit is in a cache, which a release that cannot use it skips. Colliders
//! and masses follow from the bodies' pixels.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::bodies::{BodyCache, BodySet, RigidBodyRecord, Solid};
use super::checks::require;
use super::collision::record::ContactCache;
use super::handles::BodyId;
use super::joints::link::JOINT_ROWS;
use super::joints::record::{JointExtrasRecord, JointRecord};
use super::loads::LoadCache;
use super::pipeline::Physics;
use super::sleep::RestCache;
use crate::base::error::Error;
use crate::base::hash::{append_record, hash_record};
use crate::base::settings::Settings;

/// Goes up whenever a part's cache changes, or what it means, or how a bitmap is cut into convex pieces.
const CACHE_VERSION: u32 = 4;

/// Every body and joint. Handles are their `to_bits`, and angles are radians unless they are named otherwise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PhysicsRecord {
    steps: u64,
    bodies: Vec<RigidBodyRecord>,
    /// The handles that new bodies will get, the last first.
    spare_bodies: Vec<u64>,
    joints: Vec<JointRecord>,
    spare_joints: Vec<u64>,
    /// A cache of any other version is skipped.
    pub(in crate::physics) cache_version: u32,
    #[serde(with = "serde_bytes")]
    cache: Vec<u8>,
    /// A part of its own, which the first release's saves lack.
    #[serde(skip)]
    pub machines: MachinesRecord,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MachinesRecord {
    joints: Vec<JointExtrasRecord>,
    belts: Vec<(u64, f32)>,
}

/// In the order of the handles.
#[derive(Serialize, Deserialize)]
struct SolverCache {
    bodies: Vec<(BodyCache, ContactCache, RestCache, LoadCache)>,
    joints: Vec<[f32; JOINT_ROWS]>,
}

impl Physics {
    pub fn to_record(&self) -> PhysicsRecord {
        let ((bodies, spare_bodies), (joints, spare_joints)) = (self.bodies.to_record(), self.joints.to_record());
        let mut cache = Vec::new();
        append_record(&mut cache, &self.to_cache());
        PhysicsRecord {
            steps: self.steps,
            bodies,
            spare_bodies,
            joints,
            spare_joints,
            cache_version: CACHE_VERSION,
            cache,
            machines: MachinesRecord { joints: self.joints.to_extras_record(), belts: self.bodies.to_belt_record() },
        }
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        let record = self.to_record();
        hash_record(hasher, &(&record, &record.machines));
    }

    /// `solids` has every body's, in the order of [`BodyId::index`]. Neither it nor the record is trusted.
    pub fn from_record(
        settings: &Settings,
        record: &PhysicsRecord,
        solids: Vec<(BodyId, Solid)>,
    ) -> Result<Self, Error> {
        let mut physics =
            Self::with_bodies(settings, BodySet::from_record(&record.bodies, &record.spare_bodies, solids)?);
        physics.steps = record.steps;
        physics.bodies.restore_belts(&record.machines.belts)?;
        physics.joints.restore((&record.joints, &record.spare_joints), &record.machines.joints, &physics.bodies)?;
        let ids: Vec<BodyId> = physics.bodies.ids().collect();
        if record.cache_version == CACHE_VERSION {
            let cache = postcard::from_bytes(&record.cache);
            physics.restore_cache(&ids, cache.map_err(|_| Error::invalid("the contacts", "cannot be read"))?)?;
        } else {
            // Sleepers wake too: without their contacts, nothing would tell them when their support goes.
            ids.iter().for_each(|id| physics.graph.mark_stale(&mut physics.bodies, id.index));
            ids.iter().for_each(|&id| physics.wake(id));
        }
        Ok(physics)
    }

    fn to_cache(&self) -> SolverCache {
        let Self { bodies, graph, sleep, loads, .. } = self;
        let of_body = |id: BodyId| {
            (
                bodies.to_cache(id),
                graph.to_cache(bodies, id.index),
                sleep.to_cache(id.index),
                loads.to_cache(bodies, id.index),
            )
        };
        SolverCache { bodies: bodies.ids().map(of_body).collect(), joints: self.joints.to_cache() }
    }

    fn restore_cache(&mut self, ids: &[BodyId], cache: SolverCache) -> Result<(), Error> {
        require(cache.bodies.len() == ids.len(), "the contacts", "are of other bodies")?;
        for (&id, (body, contacts, rest, load)) in ids.iter().zip(cache.bodies) {
            self.bodies.restore_cache(id, &body)?;
            self.graph.restore_cache(&mut self.bodies, id.index, contacts)?;
            self.sleep.restore_cache(id.index, &rest)?;
            self.loads.restore_cache(&mut self.bodies, id.index, load)?;
        }
        self.bodies.order_awake_by_slot();
        self.graph.rebuild_broad_phase();
        self.joints.restore_cache(cache.joints)
    }
}
