//! Snapshots and `.sand` files. `docs/saves.md` describes the format.

mod checkpoint;
mod colours;
mod container;
mod narrow;
mod options;
mod schedule;
mod settings;
#[cfg(test)]
mod tests;

pub use self::checkpoint::Checkpoint;
use self::colours::{ColoursRecord, art_of_spawns};
use self::container::{MAX_UNPACKED_BYTES, Packing, SaveParts, SaveWriter, Tag};
use self::narrow::NarrowRecord;
use self::options::OptionsRecord;
use self::schedule::ScheduledRecord;
use self::settings::SettingsRecord;
use crate::base::hash::{append_record, hash_record};
use crate::grid::{Grid, GridCache, Liquids};
use crate::materials::{Ledger, Palette};
use crate::sim::{Anchors, AnchorsRecord, Conditions, Simulation, SimulationCache, StressCache};
use crate::{Error, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3;

const SETTINGS: Tag = *b"LAWS";
const GRID: Tag = *b"GRID";
const LEDGER: Tag = *b"LEDG";
const MATTER: Tag = *b"MATR";
const PHYSICS: Tag = *b"PHYS";
const MACHINES: Tag = *b"MACH";
const SCHEDULE: Tag = *b"ACTS";
const LIQUIDS: Tag = *b"LIQD";
const NARROW: Tag = *b"NARW";
const COLOURS: Tag = *b"TINT";
const OPTIONS: Tag = *b"OPTS";
/// Whether the world has collapse, and its anchors. A save without this part has neither.
const COLLAPSE: Tag = *b"FALL";
/// Change the number with the layout or meaning of this cache, and an older one's world is solved afresh.
const STRESS_CACHE: Tag = *b"S001";
const GAME: Tag = *b"GAME";
/// Change the number with the layout or meaning of either cache, and older ones are passed over.
const CACHE: Tag = *b"C006";

/// What a `.sand` file holds. Every later release opens it, and this one goes on from it bit for bit.
///
/// ```
/// use sandcastle_engine::{Save, World};
///
/// let bytes = Save { world: World::new(64, 64)?, game: b"score = 12".to_vec() }.to_bytes()?;
/// assert_eq!(Save::from_bytes("slot1.sand", &bytes)?.game, b"score = 12");
/// assert!(Save::from_bytes("slot1.sand", &bytes[..bytes.len() - 1]).is_err());
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save {
    /// With its materials and the actions still to come. Handles into it stay valid.
    pub world: World,
    /// Whatever the game keeps beside the world. The engine does not read it.
    pub game: Vec<u8>,
}

impl Save {
    /// The most bytes that a save may have, packed or unpacked.
    pub const MAX_BYTES: usize = MAX_UNPACKED_BYTES;

    /// Whether these bytes start as a save does.
    pub fn is_save(bytes: &[u8]) -> bool {
        container::has_magic(bytes)
    }

    /// The compressed file. It fails if the save would be too large to open again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let writer = write(&self.world, &self.game, CACHE);
        if writer.unpacked_bytes() > Self::MAX_BYTES {
            return Err(Error::invalid(
                "world",
                format!("is too large to save: the limit is {} bytes", Self::MAX_BYTES),
            ));
        }
        Ok(writer.finish(Packing::Deflated))
    }

    /// Reads a file or a snapshot. `file` is the name that errors give.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let save = read(file, bytes)?;
        if save.world.ledger().iter().any(|row| row.grid + row.bodies + row.flying + row.removed != row.added) {
            return Err(refusal(file, "it is damaged: its ledger does not balance".to_owned()));
        }
        Ok(save)
    }
}

impl World {
    /// The whole world as bytes: a [`Save`] that is not compressed, and so is quick enough to take in a frame.
    ///
    /// ```
    /// use sandcastle_engine::{Area, World};
    ///
    /// let mut world = World::new(64, 64)?;
    /// world.fill(Area::disc(32, 16, 10), world.material("sand")?)?;
    /// let mut copy = World::restore(&world.snapshot())?;
    /// world.step();
    /// copy.step();
    /// assert_eq!(world.hash(), copy.hash());
    /// # Ok::<(), sandcastle_engine::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        write(self, &[], CACHE).finish(Packing::Plain)
    }

    /// The world of a snapshot, which goes on exactly as the original does. It has no events yet, and the default
    /// threads and [`Simd`](crate::Simd).
    pub fn restore(snapshot: &[u8]) -> Result<Self, Error> {
        read("snapshot", snapshot).map(|save| save.world)
    }

    /// A hash of all that a snapshot holds. Within one release it is the same on every platform, thread count and
    /// [`Simd`](crate::Simd). It reads only the cells that have changed since it was last taken.
    pub fn hash(&self) -> u64 {
        let (palette, mut hasher) = (Palette::of(self.materials()), Xxh3::new());
        let laws = (SettingsRecord::without_materials(self), self.materials().digest());
        hash_record(&mut hasher, &(laws, schedule_record(self, &palette), art_of_spawns(self), NarrowRecord::of(self)));
        hash_record(&mut hasher, &OptionsRecord::for_hash(self));
        self.sim.hash_into(&mut hasher, &palette);
        hasher.digest()
    }
}

fn write(world: &World, game: &[u8], cache_tag: Tag) -> SaveWriter {
    let (matter, palette) = (world.matter(), Palette::of(world.materials()));
    let cells = world.settings().width as usize * world.settings().height as usize;
    let mut writer = SaveWriter::with_capacity(cells * 5 / 2);
    encode(&mut writer, SETTINGS, &SettingsRecord::of(world, &palette));
    encode(&mut writer, GRID, &matter.grid.to_record(&palette));
    encode(&mut writer, LEDGER, &matter.ledger.to_record(&palette));
    encode(&mut writer, MATTER, &world.sim.to_record(&palette));
    let physics = matter.physics.to_record();
    encode(&mut writer, PHYSICS, &physics);
    encode(&mut writer, MACHINES, &physics.machines);
    encode(&mut writer, SCHEDULE, &schedule_record(world, &palette));
    encode(&mut writer, LIQUIDS, &matter.liquids.to_record(&matter.grid, &palette));
    encode(&mut writer, NARROW, &NarrowRecord::of(world));
    encode(&mut writer, COLOURS, &ColoursRecord::of(world));
    encode(&mut writer, OPTIONS, &OptionsRecord::of(world));
    encode(&mut writer, cache_tag, &(matter.grid.to_cache(), world.sim.to_cache()));
    encode(&mut writer, COLLAPSE, &(world.settings().collapse, matter.anchors.to_record()));
    encode(&mut writer, STRESS_CACHE, &world.sim.stress.to_cache(matter));
    writer.part(GAME, |bytes| bytes.extend_from_slice(game));
    writer
}

fn schedule_record(world: &World, palette: &Palette) -> Vec<ScheduledRecord> {
    world.schedule.iter().map(|entry| ScheduledRecord::of(entry, palette)).collect()
}

fn encode(writer: &mut SaveWriter, tag: Tag, record: &impl Serialize) {
    writer.part(tag, |bytes| append_record(bytes, record));
}

fn read(file: &str, bytes: &[u8]) -> Result<Save, Error> {
    let parts = SaveParts::unpack(bytes).map_err(|cause| refusal(file, cause))?;
    let world = read_world(&parts).map_err(|error| refusal(file, format!("it is damaged: {error}")))?;
    Ok(Save { world, game: parts.get(GAME).unwrap_or_default().to_vec() })
}

fn read_world(parts: &SaveParts) -> Result<World, Error> {
    let record: SettingsRecord = decode(parts, SETTINGS)?;
    let (collapse, anchors): (bool, AnchorsRecord) = decode_if_there(parts, COLLAPSE)?.unwrap_or_default();
    let (settings, materials, palette) = record.restore(collapse)?;
    let cache: Option<(GridCache, SimulationCache)> = decode_if_there(parts, CACHE)?;
    let grid = Grid::from_record(&decode(parts, GRID)?, cache.as_ref().map(|cache| &cache.0), &settings, &palette)?;
    let mut sim = Simulation::new(Conditions { steps: record.steps, ..Conditions::new(settings, materials) }, grid);
    sim.matter.ledger = Ledger::from_record(&decode(parts, LEDGER)?, &palette)?;
    let mut physics: crate::physics::PhysicsRecord = decode(parts, PHYSICS)?;
    physics.machines = decode_if_there(parts, MACHINES)?.unwrap_or_default();
    sim.restore(decode(parts, MATTER)?, &physics, &palette)?;
    if let Some(record) = decode_if_there(parts, LIQUIDS)? {
        let matter = &mut sim.matter;
        matter.liquids = Liquids::from_record(&record, &mut matter.grid, &matter.conditions.materials, &palette)?;
    }
    let narrow: NarrowRecord = decode_if_there(parts, NARROW)?.unwrap_or_default();
    narrow.restore_bodies(&mut sim)?;
    match cache {
        Some((_, cache)) => sim.restore_cache(cache)?,
        None => sim.rebuild_cache(),
    }
    sim.matter.anchors = Anchors::from_record(&anchors, sim.matter.grid.bounds())?;
    match decode_if_there::<StressCache>(parts, STRESS_CACHE)? {
        Some(cache) => sim.stress.restore_cache(&mut sim.matter, cache)?,
        None => sim.stress.reconsider_all(&sim.matter),
    }
    let mut world = World::of(sim);
    world.set_wind(record.wind)?;
    for entry in decode::<Vec<ScheduledRecord>>(parts, SCHEDULE)? {
        entry.schedule_in(&mut world, &palette)?;
    }
    narrow.restore_schedule(&mut world)?;
    decode_if_there::<ColoursRecord>(parts, COLOURS)?.unwrap_or_default().restore(&mut world)?;
    decode_if_there::<OptionsRecord>(parts, OPTIONS)?.unwrap_or_default().restore(&mut world)?;
    Ok(world)
}

fn decode<T: DeserializeOwned>(parts: &SaveParts, tag: Tag) -> Result<T, Error> {
    let record = parts.get(tag).and_then(|bytes| postcard::from_bytes(bytes).ok());
    record.ok_or_else(|| Error::invalid("its part", format!("{} is missing or wrong", tag.escape_ascii())))
}

fn decode_if_there<T: DeserializeOwned>(parts: &SaveParts, tag: Tag) -> Result<Option<T>, Error> {
    parts.get(tag).map(|_| decode(parts, tag)).transpose()
}

fn refusal(file: &str, cause: String) -> Error {
    Error::File { file: file.to_owned(), line: None, cause }
}
