//! Own colours, as a save holds them. Every later release must read this, so its fields never change.

use serde::{Deserialize, Serialize};

use crate::base::cell::NO_COLOUR;
use crate::base::chunk_map::ChunkIndex;
use crate::picture::Art;
use crate::{Action, BodyId, Error, Picture, World};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ColoursRecord {
    terrain: Vec<ArtRecord>,
    /// By handle, from the corner of the body's bitmap.
    bodies: Vec<(u64, ArtRecord)>,
    /// By the place in the schedule of the action that will spawn the body.
    spawns: Vec<(u32, ArtRecord)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ArtRecord {
    at: [i32; 2],
    size: [u32; 2],
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
}

impl ArtRecord {
    fn of(at: [i32; 2], picture: &Picture) -> Self {
        Self { at, size: [picture.width(), picture.height()], rgba: picture.rgba().to_vec() }
    }

    fn restore(self) -> Result<Art, Error> {
        Ok(Art { at: self.at, picture: Picture::new(self.size[0], self.size[1], self.rgba)? })
    }
}

fn misfit() -> Error {
    Error::invalid("a painted body", "is not in the world or its schedule")
}

pub(super) fn art_of_spawns(world: &World) -> Vec<(u32, ArtRecord)> {
    let art = |(place, entry): (u32, &crate::world::Scheduled)| match &entry.action {
        Action::Spawn { body } => body.art.as_ref().map(|art| (place, ArtRecord::of(art.at, &art.picture))),
        _ => None,
    };
    (0..).zip(&world.schedule).filter_map(art).collect()
}

impl ColoursRecord {
    pub fn of(world: &World) -> Self {
        let (chunks, colours) = (world.grid().chunks(), world.grid().colours());
        let terrain = (0..chunks.count() as ChunkIndex).filter_map(|chunk| {
            let cells = chunks.cells_of(chunk);
            colours.word(cells.left, cells.top)?;
            let picture = Picture::of(cells, |x, y| colours.get(x, y));
            let has_any = picture.colours().iter().any(|&colour| colour != NO_COLOUR);
            has_any.then(|| ArtRecord::of([cells.left, cells.top], &picture))
        });
        let bodies = world.matter().bodies.iter().filter(|body| body.shape.bitmap.has_colours()).map(|body| {
            let bitmap = &body.shape.bitmap;
            (body.id.to_bits(), ArtRecord::of([0, 0], &Picture::of(bitmap.bounds(), |x, y| bitmap.colour(x, y))))
        });
        Self { terrain: terrain.collect(), bodies: bodies.collect(), spawns: art_of_spawns(world) }
    }

    /// Call it once the world has its bodies and its schedule.
    pub fn restore(self, world: &mut World) -> Result<(), Error> {
        let matter = &mut world.sim.matter;
        for record in self.terrain {
            for (x, y, colour) in record.restore()?.pixels_in(matter.grid.bounds()) {
                matter.grid.paint(x, y, colour, matter.grid.get(x, y).shade());
            }
        }
        for (handle, record) in self.bodies {
            let id = matter.bodies.get(BodyId::from_bits(handle)).ok_or_else(misfit)?.id;
            let bitmap = &mut matter.bodies[id].shape.bitmap;
            for (x, y, colour) in record.restore()?.pixels_in(bitmap.bounds()) {
                bitmap.set_painted(x, y, (bitmap.get(x, y), colour));
            }
        }
        for (place, record) in self.spawns {
            match world.schedule.get_mut(place as usize).map(|entry| &mut entry.action) {
                Some(Action::Spawn { body }) => body.art = Some(record.restore()?),
                _ => return Err(misfit()),
            }
        }
        Ok(())
    }
}
