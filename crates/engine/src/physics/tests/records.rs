use super::determinism::{collapse, play_on};
use super::*;
use crate::Error;

fn saved(rig: &Rig) -> Vec<u8> {
    postcard::to_allocvec(&rig.to_record()).unwrap()
}

/// `record`, with the ground and the bodies' pixels of `rig`.
fn restored(rig: &Rig, record: &PhysicsRecord) -> Result<Rig, Error> {
    let solid = |id: BodyId| {
        let surface = rig.bodies.details[id.index()].surface;
        (id, Solid { hull: rig.hull(id).clone(), mass: rig.mass(id), inertia: rig.inertia(id), surface })
    };
    let settings = Settings::new(rig.cells.bounds.right as u32, rig.cells.bounds.bottom as u32);
    let physics = Physics::from_record(&settings, record, rig.bodies.ids().map(solid).collect())?;
    Ok(Rig { physics, cells: rig.cells.clone(), simd: rig.simd, workers: rig.workers.clone() })
}

fn round_trip(rig: &Rig) -> Rig {
    restored(rig, &postcard::from_bytes(&saved(rig)).unwrap()).unwrap()
}

/// Something of every kind that a record holds.
fn workshop() -> (Rig, [BodyId; 5]) {
    let mut rig = Rig::new(128, 100).floor(80);
    let ids = [(10, 64), (10, 48), (50, 30), (70, 30), (100, 64)].map(|(x, y)| rig.add(block(x, y, BOX, BOX)));
    rig.add(block(40, 5, 8, 8).motion(Motion::Kinematic).moving(1.0, 0.0));
    let hinge = Joint::hinge(ids[2], None, [50.0, 30.0]).limits(-40.0, 40.0).motor(20.0, 1e5).name("crank");
    let spare = rig.add_joint(&Joint::weld(ids[0], None, [10.0, 70.0])).unwrap();
    rig.add_joint(&hinge).unwrap();
    rig.add_joint(&Joint::rod(ids[2], Some(ids[3]), [60.0, 35.0], [75.0, 35.0]).breaks_at(1e9)).unwrap();
    rig.add_joint(&Joint::weld(ids[4], None, [105.0, 70.0])).unwrap();
    rig.remove_joint(spare);
    rig.run(60);
    rig.remove(ids[4]);
    rig.apply_force(ids[3], Vec2::new(4e5, 0.0), Vec2::ZERO);
    let point = rig.position(ids[3]);
    rig.add_bearing(
        ids[3],
        Bearing { point, normal: Vec2::new(0.0, -1.0), max_force: 1e5, friction: 0.6, partner: None },
    );
    (rig, ids)
}

#[test]
fn a_restored_collapse_goes_on_as_the_original() {
    let (rig, ids) = collapse();
    assert_eq!(play_on(round_trip(&rig), &ids), play_on(rig, &ids));
}

#[test]
fn saving_between_any_edit_and_any_step_changes_nothing() {
    let (mut plain, ids) = collapse();
    let mut resaved = plain.clone();
    for (step, &id) in ids.iter().enumerate() {
        let edit = |rig: &mut Rig| match step % 4 {
            0 => rig.set_pose(id, Pose { position: Vec2::new(step as f32 + 20.0, 30.0), rotation: Rot::IDENTITY }),
            1 => rig.remove(ids[step - 1]),
            2 => rig.set_motion(id, Motion::Fixed),
            _ => _ = rig.add(block(2 * step as i32 - 4, 60, 5, 5).moving(0.0, 400.0)),
        };
        edit(&mut plain);
        edit(&mut resaved);
        resaved = round_trip(&resaved);
        assert_eq!(resaved.awake(), plain.awake());
        for rig in [&mut plain, &mut resaved] {
            rig.run(step as u32 % 3);
        }
        assert_eq!(resaved.hash(), plain.hash(), "after edit {step}");
    }
}

#[test]
fn handles_outlive_a_save() {
    let (mut rig, ids) = workshop();
    let mut copy = round_trip(&rig);
    assert!(copy.contains(ids[3]) && !copy.contains(ids[4]) && copy.is_asleep(ids[1]));
    let joints = |rig: &Rig| rig.joints().map(|id| (id, rig.joint(id))).collect::<Vec<_>>();
    assert_eq!(joints(&copy), joints(&rig));
    let [new, same] = [&mut rig, &mut copy].map(|rig| {
        let body = rig.add(block(100, 10, 8, 8));
        let joint = rig.add_joint(&Joint::hinge(body, None, [100.0, 10.0]));
        rig.run(30);
        (body, joint, rig.hash())
    });
    assert_eq!(new, same);
}

#[test]
fn a_stack_stands_and_can_fall_when_the_cache_is_skipped() {
    let (rig, ids) = workshop();
    let mut record = rig.to_record();
    record.cache_version += 1;
    let [mut left, mut robbed] = [(); 2].map(|()| restored(&rig, &record).unwrap());
    robbed.remove(ids[0]);
    left.run(90);
    robbed.run(90);
    assert!(left.is_asleep(ids[1]));
    assert_near(left.position(ids[1]).y, 56.0, 0.2);
    assert_near(robbed.position(ids[1]).y, 72.0, 0.2);
}

#[test]
fn a_damaged_record_is_refused_or_runs() {
    let (rig, ids) = workshop();
    let (bytes, mut refused) = (saved(&rig), 0);
    for (place, byte) in (0..bytes.len()).flat_map(|place| [0, 1, 2, 0x4b, 0x70, 0x7f, 0xf0].map(|byte| (place, byte)))
    {
        let mut damaged = bytes.clone();
        damaged[place] = byte;
        let Some(mut rig) = postcard::from_bytes(&damaged).ok().and_then(|record| restored(&rig, &record).ok()) else {
            refused += 1;
            continue;
        };
        rig.wake(ids[1]);
        rig.run(5);
        rig.remove(ids[0]);
        rig.add(block(10, 20, 8, 8));
        rig.run(3);
        assert!(rig.bodies.ids().all(|id| rig.position(id).is_finite() && rig.velocity(id).is_finite()));
    }
    assert!(refused > bytes.len());
}

/// Enough to be cut into regions: a heap of boxes and balls with a net, chains, a paddle and a buried box.
fn crowd() -> (Rig, Vec<BodyId>) {
    let mut rig = Rig::new(640, 420).floor(380);
    let mut ids = Vec::new();
    for (x, y) in Rect::new(0, 0, 72, 30).cells() {
        let (left, top) = (20 + 8 * x + y % 3, 130 + 8 * y);
        let body = if (x + y) % 7 == 0 { disc(left + 3, top + 3, 3) } else { block(left, top, 5 + x % 2, 6) };
        ids.push(rig.add(body.surface(0.5, if x % 5 == 0 { 0.6 } else { 0.0 }).moving(y as f32 * 3.0 - 40.0, 60.0)));
    }
    let net = (0..72 * 12).flat_map(|place| [(place, place + 72), (place, place + 1)]);
    let chains = (72 * 20..72 * 22).filter(|place| place % 12 != 0).map(|place| (place, place + 1));
    for (a, b) in net.filter(|&(a, _)| (24..48).contains(&(a % 72))).chain(chains) {
        let middle = (rig.position(ids[a]) + rig.position(ids[b])) * 0.5;
        rig.add_joint(&Joint::hinge(ids[a], Some(ids[b]), middle).breaks_at(2e6)).unwrap();
    }
    let paddle = rig.add(block(240, 372, 160, 6));
    rig.set_motion(paddle, Motion::Kinematic);
    rig.set_velocity(paddle, Vec2::new(0.0, -30.0), 0.2);
    rig.add(block(500, 376, 20, 30));
    rig.add(block(300, 20, 30, 30).moving(0.0, 900.0));
    (rig, ids)
}

#[test]
fn a_crowd_gives_the_same_bits_on_any_threads_and_after_a_save() {
    let (mut rig, ids) = crowd();
    rig.run(25);
    assert!(rig.awake().len() > 2048);
    let play = |mut rig: Rig| {
        let mut impacts = 0;
        for &id in &ids[..25] {
            rig.run(1);
            impacts += rig.impacts().len();
            rig.remove(id);
        }
        (rig.hash(), impacts)
    };
    let alone = play(rig.clone());
    assert!(alone.1 > 0);
    for (threads, simd) in [(2, Simd::Auto), (5, Simd::Scalar)] {
        assert_eq!(play(Rig { workers: Workers::new(threads), simd, ..rig.clone() }), alone, "{threads} threads");
    }
    assert_eq!(play(round_trip(&rig)), alone);
}
