//! Chains, trees, loops and meshes of joints under loads that are hard for a solver.

use super::*;

/// The widest that any joint comes open in so many steps.
fn widest_opening(rig: &mut Rig, steps: u32) -> f32 {
    let mut widest = 0.0_f32;
    for _ in 0..steps {
        rig.run(1);
        for joint in rig.joints().map(|id| rig.read(id)) {
            let excess = (joint.anchors[0] - joint.anchors[1]).length() - joint.length;
            widest = widest.max(if joint.kind == JointKind::Rope { excess } else { excess.abs() });
        }
    }
    widest
}

#[test]
fn a_welded_beam_stays_straight() {
    assert_all_within(0.0..0.005, [(3, 1.0), (10, 1.0), (10, 1000.0), (40, 1.0), (100, 1.0)], |(count, load)| {
        let (mut rig, mut last) = (Rig::new(1300, 300), None);
        for i in 0..count {
            let id = rig.add(block(10 + 12 * i, 40, 12, 8).density(if i + 1 == count { load } else { 1.0 }));
            rig.join(Joint::weld(id, last.replace(id), [10.0 + 12.0 * i as f32, 44.0]));
        }
        let sag = rig.track(last.unwrap(), 200).iter().map(|at| (at.y - 44.0).abs()).fold(0.0, f32::max);
        assert!(rig.awake().is_empty());
        sag / (12 * count) as f32
    });
}

/// Links that lie level from a point of the world, and a last one that has `ratio` times their mass.
fn chain(rig: &mut Rig, kind: JointKind, count: i32, ratio: f32) -> Vec<BodyId> {
    let mut ids: Vec<BodyId> = Vec::new();
    for i in 0..=count {
        let (x, at) = (600 + 8 * i, 600.0 + 8.0 * i as f32);
        let def = match kind {
            _ if i == count => block(x, 190, 20, 20).density(ratio * 16.0 / 400.0),
            JointKind::Hinge => block(x, 199, 8, 2).density(1.0),
            _ => block(x - 1, 199, 2, 2).density(4.0),
        };
        let (id, last) = (rig.add(BodyDef { layers: Layers { member: 1, mask: 0 }, ..def }), ids.last().copied());
        rig.join(match kind {
            JointKind::Hinge => Joint::hinge(id, last, [at, 200.0]),
            JointKind::Rod => Joint::rod(id, last, [at, 200.0], [at - 8.0, 200.0]),
            _ => Joint::rope(id, last, [at, 200.0], [at - 8.0, 200.0]),
        });
        ids.push(id);
    }
    ids
}

const CHAINS: [(i32, f32); 9] =
    [(4, 25.0), (5, 0.3), (16, 1.0), (30, 2.0), (16, 25.0), (16, 300.0), (10, 5000.0), (60, 25.0), (60, 1000.0)];
const KINDS: [JointKind; 3] = [JointKind::Hinge, JointKind::Rod, JointKind::Rope];

#[test]
fn a_swinging_chain_keeps_its_length_and_gains_no_energy() {
    assert_all_within(
        -0.01..0.02,
        KINDS.into_iter().flat_map(|kind| CHAINS.map(|chain| (kind, chain))),
        |(kind, (count, ratio))| {
            let mut rig = Rig::new(1200, 800);
            let ids = chain(&mut rig, kind, count, ratio);
            let pin = Vec2::new(if kind == JointKind::Hinge { 600.0 } else { 592.0 }, 200.0);
            let (end, energy) = (ids[count as usize], rig.energy(&ids, GRAVITY));
            let length = (rig.position(end) - pin).length();
            let scale = ids.iter().map(|&id| rig.mass(id)).sum::<f32>() * GRAVITY * length;
            let excess = |_| {
                rig.run(1);
                ((rig.position(end) - pin).length() / length - 1.0).max((rig.energy(&ids, GRAVITY) - energy) / scale)
            };
            (0..600).map(excess).fold(0.0, f32::max)
        },
    );
}

#[test]
fn a_chain_that_snaps_taut_holds() {
    assert_all_within(
        0.0..2.0,
        KINDS.into_iter().flat_map(|kind| [25.0, 300.0, 2000.0].map(|ratio| (kind, ratio))),
        |(kind, ratio)| {
            let mut rig = Rig::new(1200, 800);
            let ids = chain(&mut rig, kind, 16, ratio);
            rig.set_velocity(ids[16], Vec2::new(-150.0, -120.0), 0.0);
            widest_opening(&mut rig, 400)
        },
    );
}

#[test]
fn a_far_body_changes_nothing() {
    let end = |far: bool| {
        let mut rig = Rig::new(1200, 800);
        let ids = chain(&mut rig, JointKind::Hinge, 8, 60.0);
        if far {
            let id = rig.add(block(100, 100, 100, 100));
            rig.join(Joint::hinge(id, None, [102.0, 102.0]));
        }
        rig.track(ids[8], 200)
    };
    assert_eq!(end(true), end(false));
}

#[test]
fn a_weight_on_a_light_arm_keeps_spinning() {
    assert_all_within(0.9..1.03, [(1.0, 2.0), (1.0, 12.0), (50.0, 6.0), (500.0, 6.0)], |(density, spin)| {
        let mut rig = Rig::weightless(200, 200);
        let arm = rig.add(block(100, 99, 40, 2).density(1.0).moving(0.0, 20.0 * spin).spinning(f32::to_degrees(spin)));
        let weight =
            rig.add(block(140, 96, 8, 8).density(density).moving(0.0, 44.0 * spin).spinning(spin.to_degrees()));
        rig.join(Joint::hinge(arm, None, [100.0, 100.0]));
        rig.join(Joint::weld(weight, Some(arm), [140.0, 100.0]));
        rig.run(600);
        rig.spin(weight) / spin
    });
}

/// Blocks in rows and columns, each joined to its neighbours. The first column is joined to the world.
fn grid(rig: &mut Rig, [across, down]: [i32; 2], join: fn(BodyId, Option<BodyId>, [f32; 2]) -> Joint) -> Vec<BodyId> {
    let mut ids: Vec<BodyId> = Vec::new();
    for (x, y) in Rect::new(0, 0, across, down).cells() {
        let id = rig.add(BodyDef {
            layers: Layers { member: 1, mask: 0 },
            ..block(300 + 10 * x, 20 + 10 * y, 8, 8).density(1.0)
        });
        let [left, top] = [299.0 + 10.0 * x as f32, 19.0 + 10.0 * y as f32];
        rig.join(join(id, ids.last().copied().filter(|_| x > 0), [left, top + 5.0]));
        if y > 0 {
            rig.join(join(id, Some(ids[ids.len() - across as usize]), [left + 5.0, top]));
        }
        ids.push(id);
    }
    ids
}

#[test]
fn loops_and_meshes_hold_and_report_no_false_strain() {
    let cases =
        [[20, 2], [12, 4], [6, 6], [12, 12], [20, 20]].into_iter().flat_map(|size| [(size, true), (size, false)]);
    assert_all_within(0.0..1.0, cases, |(size, is_welded)| {
        let mut rig = Rig::new(800, 800);
        let ids = grid(&mut rig, size, if is_welded { Joint::weld } else { Joint::hinge });
        let widest = widest_opening(&mut rig, 300);
        let most = rig.joints().map(|id| rig.read(id).force).fold(0.0, f32::max);
        assert!(most < 20.0 * ids.len() as f32 * rig.mass(ids[0]) * GRAVITY, "{size:?}: {most}");
        widest
    });
}

#[test]
fn a_chain_with_a_heavy_end_hangs_from_a_mesh() {
    assert_all_within(0.0..2.0, [1.0, 5.0, 10.0], |density| {
        let mut rig = Rig::new(800, 800);
        let mut last = *grid(&mut rig, [14, 14], Joint::hinge).last().unwrap();
        for i in 0..=10 {
            let def = if i == 10 {
                block(518, 144, 20, 20).density(density)
            } else {
                block(438 + 8 * i, 153, 8, 2).density(1.0)
            };
            let id = rig.add(def);
            rig.join(Joint::hinge(id, Some(std::mem::replace(&mut last, id)), [438.0 + 8.0 * i as f32, 154.0]));
        }
        widest_opening(&mut rig, 400)
    });
}

#[test]
fn a_mesh_of_every_kind_gives_the_same_bits_on_scalars() {
    let hash = |simd: Simd| {
        let mut rig = Rig { simd, ..Rig::new(800, 400) };
        let ids = grid(&mut rig, [14, 14], |a, b, [x, y]| match (x + 3.0 * y) as u32 % 7 {
            0 => Joint::weld(a, b, [x, y]),
            1 => Joint::rod(a, b, [x + 2.0, y + 2.0], [x - 2.0, y - 2.0]).spring(JointSpring::new(8.0, 0.5)),
            2 => Joint::rope(a, b, [x + 2.0, y + 2.0], [x - 2.0, y - 2.0]).motor(-1.0, 1e4),
            3 => Joint::slider(a, b, [x, y], [1.0, 1.0]).limits(-2.0, 2.0).motor(1.0, 1e4),
            4 => Joint::wheel(a, b, [x, y], [0.0, 1.0]).spring(JointSpring::new(5.0, 1.0)).limits(-3.0, 3.0),
            _ => Joint::hinge(a, b, [x, y]).limits(-20.0, 20.0).motor(10.0, 1e4),
        });
        rig.run(600);
        assert!(rig.fastest(&ids) < 30.0, "{}", rig.fastest(&ids));
        rig.hash()
    };
    assert_eq!(hash(Simd::Scalar), hash(Simd::Auto));
}

#[test]
fn a_taut_bridge_bears_a_heavy_load_calmly() {
    assert_all_within(-1.0..12.0, [(12, 2.0), (12, 12.0), (12, 20.0), (40, 8.0)], |(count, density)| {
        let mut rig = Rig::new(800, 300);
        let planks: Vec<BodyId> =
            (0..count).map(|i| rig.add(block(40 + BOX * i as i32, 100, BOX, 4).density(1.0))).collect();
        for i in 0..=count {
            let other = (1..count).contains(&i).then(|| planks[i - 1]);
            rig.join(Joint::hinge(planks[i.min(count - 1)], other, [40.0 + 16.0 * i as f32, 102.0]));
        }
        let load = rig.add(block(28 + 8 * count as i32, 60, 24, BOX).density(density));
        rig.run(900);
        assert!(rig.fastest(&planks) < 8.0, "{count}, {density}: {}", rig.fastest(&planks));
        rig.position(load).y - 92.0
    });
}

#[test]
fn joints_that_contradict_each_other_stay_calm() {
    assert_all_within(0.0..5.0, [0.5, 0.9, 0.99], |share| {
        let mut rig = Rig::new(400, 300);
        let ids = [0, 1, 2].map(|i| rig.add(block(146 + 50 * i, 96, 8, 8)));
        for i in 0..4 {
            let [from, to] = [100.0 + 50.0 * i as f32, 150.0 + 50.0 * i as f32].map(|x| [x, 100.0]);
            let rod = if i == 0 {
                Joint::rod(ids[0], None, to, from)
            } else {
                Joint::rod(ids[i - 1], ids.get(i).copied(), from, to)
            };
            rig.join(rod.length(50.0 * share));
        }
        rig.run(300);
        rig.fastest(&ids)
    });
}

#[test]
fn a_jointed_body_that_is_moved_far_comes_back() {
    let mut rig = Rig::new(1200, 800);
    let ids = chain(&mut rig, JointKind::Hinge, 12, 25.0);
    rig.set_pose(ids[6], block(400, 400, 8, 2).turned(120.0).pose);
    rig.run(120);
    assert!(widest_opening(&mut rig, 60) < 0.3 && rig.fastest(&ids) < 600.0);
}
