//! One long run with something of everything, on every path.

use crate::{Lab, with_floor};
use sandcastle_engine::{Action, Area, Joint, Simd, Timing, World};

fn siege() -> World {
    let mut world = with_floor(400, 220, "earth", 170);
    world.put("water", Area::rect(60, 170, 90, 30));
    world.put("sand", Area::disc(190, 140, 20));
    for (column, course) in (0..32).map(|block| (block % 4, block / 4)) {
        let material = if course % 3 == 2 { "wood" } else { "stone" };
        world.add(material, Area::rect(260 + 16 * column + 8 * (course % 2), 160 - 10 * course, 16, 10), |body| body);
    }
    let sign = world.add("wood", Area::rect(100, 60, 40, 8), |body| body);
    world.add_joint(Joint::rope(sign, None, [102.0, 64.0], [90.0, 20.0])).unwrap();
    let shot = world.made_of("stone", Area::disc(20, 80, 7)).velocity(380.0, -20.0);
    world.schedule(Action::spawn(shot), Timing::at(0).every(70).until(700)).unwrap();
    world.schedule(Action::blast([250.0, 168.0], 18.0), Timing::at(200).every(250).until(700)).unwrap();
    let fire = Action::pour(Area::rect(320, 100, 20, 50), world.material("fire").unwrap());
    world.schedule(fire, Timing::at(0).every(5).until(100)).unwrap();
    world
}

/// A change to the simulation changes this hash: put in the new one. A change of machine never may.
#[test]
fn a_long_run_has_the_pinned_hash_on_every_path() {
    let hashes = [(Simd::Auto, 1), (Simd::Auto, 3), (Simd::Scalar, 1)].map(|(simd, threads)| {
        let mut world = siege();
        world.set_simd(simd);
        world.set_threads(threads);
        world.run(1200);
        format!("{:016x}", world.hash())
    });
    assert_eq!(hashes, ["ca1ca03e96ebd1bc"; 3]);
}
