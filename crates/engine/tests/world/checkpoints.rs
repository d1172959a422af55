//! Checkpoints, the hash and the list of changes, which all follow only what has changed, held to whole copies.

use crate::random_calls::{calls, make_call};
use crate::{Lab, seeded, with_floor};
use proptest::prelude::*;
use sandcastle_engine::{Area, DrawLayers, Edges, Materials, Picture, Revision, Settings, View, World};

fn terrain(world: &World, view: View) -> Vec<u8> {
    let mut frame = vec![0; (view.width * view.height * 4) as usize];
    world.draw_layers(&mut frame, view, DrawLayers { terrain: true, ..DrawLayers::NONE });
    // What is hot flickers, though it does not change.
    let cells = world.read_cells(view).zip(frame.as_chunks::<4>().0);
    let still =
        cells.map(|(cell, &drawn)| (cell, if world.materials().get(cell.material).hot { [0; 4] } else { drawn }));
    still.flat_map(|(cell, drawn)| [cell.colour, drawn]).flatten().collect()
}

/// A renderer that reads only the chunks that it is told of.
#[derive(Default)]
struct Mirror {
    seen: Revision,
    chunks: std::collections::BTreeMap<(i32, i32), Vec<u8>>,
}

impl Mirror {
    fn is_right_after_following(&mut self, world: &World) -> bool {
        self.chunks.extend(world.changed_since(&self.seen).map(|view| ((view.x, view.y), terrain(world, view))));
        self.seen = world.revision();
        world.changed_since(&Revision::default()).all(|view| self.chunks[&(view.x, view.y)] == terrain(world, view))
    }
}

/// Painted stone over a lake, which collapses when it is cut.
fn cave(edges: Edges) -> World {
    let mut settings = Settings::new(150, 140);
    (settings.edges, settings.collapse) = (edges, true);
    let mut world = World::with_settings(settings, Default::default()).unwrap();
    world.put("stone", Area::rect(0, 50, 150, 90));
    world.put("air", Area::rect(20, 64, 110, 60));
    world.put("water", Area::rect(20, 90, 50, 34));
    world.put("sand", Area::disc(64, 20, 14));
    world.paint(30, 40, &Picture::new(70, 50, (0..70 * 50 * 4).map(|byte| (byte * 7 % 251) as u8).collect()).unwrap());
    world
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_checkpoint_in_any_order_is_the_world_as_it_was(
        edges in prop::sample::select(vec![Edges::Closed, Edges::Open, Edges::Sky]),
        calls in calls(),
        jumps in prop::collection::vec(any::<u8>(), 50),
    ) {
        let (mut world, mut handles, mut mirror, mut kept) = (cave(edges), Vec::new(), Mirror::default(), Vec::new());
        for (call, jump) in calls.into_iter().zip(jumps) {
            if jump % 2 == 0 {
                kept.push((world.checkpoint(), world.snapshot()));
            }
            make_call(&mut world, &mut handles, call);
            prop_assert_eq!(world.hash(), World::restore(&world.snapshot()).unwrap().hash());
            prop_assert!(mirror.is_right_after_following(&world));
            if jump % 3 == 0 && !kept.is_empty() {
                let (checkpoint, snapshot) = &kept[usize::from(jump) % kept.len()];
                world.rewind(checkpoint);
                prop_assert!(world.snapshot() == *snapshot && World::from(checkpoint).snapshot() == *snapshot);
                prop_assert!(mirror.is_right_after_following(&world));
                let mut twin = World::restore(snapshot).unwrap();
                for _ in 0..4 {
                    world.step();
                    twin.step();
                    prop_assert_eq!(world.hash(), twin.hash());
                    prop_assert!(mirror.is_right_after_following(&world));
                }
            }
        }
    }
}

#[test]
fn rolling_back_in_every_step_of_a_flood_and_a_cave_in_changes_nothing() {
    let advance = |world: &mut World| {
        match world.steps() {
            20 => _ = world.dig(Area::rect(20, 50, 4, 14)).unwrap(),
            50 => world.blast([124.0, 56.0], 9.0).unwrap(),
            _ => {}
        }
        world.step();
        world.hash()
    };
    let (mut plain, mut world) = (cave(Edges::Closed), cave(Edges::Closed));
    let hashes: Vec<u64> = (0..240).map(|_| advance(&mut plain)).collect();
    assert!(plain.bodies().count() > 0, "the roof has not come down");
    let mut checkpoints = vec![world.checkpoint()];
    for end in 1..=hashes.len() {
        checkpoints.truncate(end.saturating_sub(5) + 1);
        world.rewind(checkpoints.last().unwrap());
        for hash in &hashes[checkpoints.len() - 1..end] {
            assert_eq!(advance(&mut world), *hash, "step {}", world.steps());
            checkpoints.push(world.checkpoint());
        }
    }
}

#[test]
fn a_checkpoint_of_another_world_or_of_other_materials_is_whole_and_all_is_drawn_again() {
    let (mut world, mut other) = (cave(Edges::Sky), with_floor(300, 40, "earth", 20));
    world.set_threads(1);
    let (before, snapshot) = (world.checkpoint(), world.snapshot());
    let red = Materials::builtin().with_overrides("red.toml", "materials.stone.colours = ['#ff0000']").unwrap();
    world.set_materials(red).unwrap();
    for (checkpoint, snapshot, chunks) in [(before, snapshot, 9), (other.checkpoint(), other.snapshot(), 5)] {
        let seen = world.revision();
        world.rewind(&checkpoint);
        assert!(world.snapshot() == snapshot);
        assert_eq!((world.changed_since(&seen).count(), world.threads()), (chunks, 1));
    }
}

#[test]
fn only_the_chunks_round_an_edit_have_changed() {
    let mut world = with_floor(2048, 512, "stone", 200);
    world.run(3);
    let seen = world.revision();
    world.run(3);
    assert_eq!(world.changed_since(&seen).count(), 0);
    world.dig(Area::disc(992, 224, 5)).unwrap();
    world.run(3);
    assert_eq!(world.changed_since(&seen).collect::<Vec<_>>(), [View { x: 960, y: 192, width: 64, height: 64 }]);
    assert_eq!(world.clone().changed_since(&seen).count(), 32 * 8);
}
