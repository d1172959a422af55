use super::*;

/// Steps with powder under the whole of a body's lower face.
fn run_on_powder(rig: &mut Rig, id: BodyId, max_force: f32, steps: u32) {
    for _ in 0..steps {
        for x in [-7.5, -2.5, 2.5, 7.5].into_iter().filter(|_| !rig.is_asleep(id)).collect::<Vec<f32>>() {
            let point = rig.position(id) + Vec2::new(x, 8.0);
            rig.add_bearing(
                id,
                Bearing {
                    point,
                    normal: Vec2::new(0.0, -1.0),
                    max_force: max_force / 4.0,
                    friction: 0.6,
                    partner: None,
                },
            );
        }
        rig.run(1);
    }
}

#[test]
fn a_stack_stands_on_bearings_without_creep() {
    let mut rig = Rig::sleepless(100, 200);
    let ids = [0, 1, 2, 3, 4].map(|i| rig.add(block(42, 100 - BOX * i, BOX, BOX)));
    run_on_powder(&mut rig, ids[0], 1e8, 120);
    let settled = rig.position(ids[0]);
    assert_near(settled.y, 108.0, 0.3);
    run_on_powder(&mut rig, ids[0], 1e8, 1200);
    assert_near((rig.position(ids[0]) - settled).length(), 0.0, 0.02);
}

#[test]
fn bearings_give_way_above_their_force_and_last_one_step() {
    let mut rig = Rig::new(100, 400);
    let id = rig.add(block(42, 20, BOX, BOX));
    let weight = rig.mass(id) * GRAVITY;
    run_on_powder(&mut rig, id, 0.75 * weight, 60);
    assert_near(rig.velocity(id).y, 0.25 * GRAVITY, 0.5);
    rig.run(30);
    assert_near(rig.velocity(id).y, 0.75 * GRAVITY, 0.5);
}

#[test]
fn a_body_sleeps_on_bearings_and_keeps_them_when_struck() {
    let mut rig = Rig::new(100, 200);
    let id = rig.add(block(42, 100, BOX, BOX));
    run_on_powder(&mut rig, id, 1e9, 60);
    assert!(rig.is_asleep(id));
    rig.add(block(46, 60, 8, 8).moving(0.0, 100.0));
    run_on_powder(&mut rig, id, 1e9, 60);
    assert_near(rig.position(id).y, 108.0, 0.1);
}

#[test]
fn a_load_adds_weight_lift_and_drag() {
    let mut rig = Rig::new(100, 400);
    let id = rig.add(block(42, 20, BOX, BOX));
    let mass = rig.mass(id);
    let load =
        Load { mass, force: Vec2::new(0.0, -mass * GRAVITY), drag: Vec2::new(0.0, 20.0 * mass), ..Load::default() };
    for _ in 0..120 {
        rig.set_load(id, load);
        rig.run(1);
    }
    assert_near(rig.velocity(id).y, GRAVITY / 20.0, 0.01);
}
