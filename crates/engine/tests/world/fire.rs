use crate::{Lab, with_floor};
use sandcastle_engine::{Action, Area, Timing, World};

fn pour(world: &mut World, material: &str, area: Area, from: u64, until: u64) {
    world
        .schedule(Action::pour(area, world.material(material).unwrap()), Timing::at(from).every(5).until(until))
        .unwrap();
}

#[test]
fn a_body_burns_away_unless_it_is_drowned_or_buried() {
    let left = [None, Some("water"), Some("sand")].map(|cover| {
        let mut world = World::new(120, 160).unwrap();
        world.add("wood", Area::rect(40, 130, 40, 30), |body| body.fixed());
        pour(&mut world, "fire", Area::rect(34, 120, 52, 40), 0, 40);
        if let Some(cover) = cover {
            pour(&mut world, cover, Area::rect(0, 20, 120, 100), 70, 70);
        }
        world.run(2400);
        world.amount("wood")
    });
    assert!(left[0] <= 240 && left[1] >= 720 && left[2] >= 720, "{left:?}");
}

#[test]
fn fire_eats_a_slanted_beam_until_it_parts() {
    let mut world = World::new(200, 200).unwrap();
    world.add("wood", Area::rect(20, 80, 160, 6), |body| body.fixed().angle(20.0));
    pour(&mut world, "fire", Area::disc(90, 80, 8), 0, 60);
    let parted = (0..900).any(|_| {
        world.step();
        world.sizes().iter().filter(|&&pixels| pixels > 100).count() == 2
    });
    assert!(parted);
}

#[test]
fn a_trail_of_gunpowder_breaks_a_wall() {
    let mut world = with_floor(300, 156, "bedrock", 140);
    world.put("brick", Area::rect(220, 60, 14, 80));
    world.put("gunpowder", Area::rect(20, 138, 200, 2));
    world.put("gunpowder", Area::polygon([[190.0, 140.0], [220.0, 110.0], [220.0, 140.0]]));
    pour(&mut world, "fire", Area::rect(16, 134, 10, 6), 30, 50);
    world.run(1200);
    assert!(world.amount("brick") <= 1060 && world.amount("gunpowder") < 200);
}

#[test]
fn a_blast_sets_off_the_gunpowder_that_it_reaches() {
    let mut world = with_floor(200, 100, "bedrock", 90);
    world.put("gunpowder", Area::rect(60, 75, 80, 15));
    world.blast([58.0, 85.0], 8.0).unwrap();
    world.run(300);
    assert!(world.amount("gunpowder") < 240, "{}", world.amount("gunpowder"));
}
