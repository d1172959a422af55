//! Seeded random sequences of calls.

use crate::{Lab, audit, seeded, with_floor};
use proptest::prelude::*;
use sandcastle_engine::{Area, Body, BodyId, Edges, Joint, Material, Motion, QueryFilter, Settings, Simd, World};
use std::collections::BTreeSet;

/// Mostly inside a small world, and sometimes anything at all.
fn number() -> impl Strategy<Value = f32> {
    prop_oneof![40 => -20.0_f32..140.0, 1 => prop::num::f32::ANY, 1 => prop::sample::select(vec![0.0, 1e6, -1e6, 9e4])]
}

pub type Call = (u8, u8, [f32; 5]);

pub fn calls() -> impl Strategy<Value = Vec<Call>> {
    prop::collection::vec((0_u8..22, any::<u8>(), prop::array::uniform5(number())), 10..50)
}

pub fn make_call(world: &mut World, handles: &mut Vec<BodyId>, (call, choice, [a, b, c, d, e]): Call) {
    let materials: Vec<Material> = world.materials().iter().collect();
    let material = materials[usize::from(choice) % materials.len()];
    let area = match choice % 4 {
        0 => Area::rect(a, b, c / 3.0, d / 3.0),
        1 => Area::disc(a, b, (c / 8.0).min(300.0)),
        2 => Area::line([a, b], [c, d], e / 40.0),
        _ => Area::polygon([[a, b], [c, d], [e, a], [b, c]]),
    };
    let handle = |offset: usize| handles.get((usize::from(choice) + offset) % handles.len().max(1)).copied();
    let motion = [Motion::Dynamic, Motion::Dynamic, Motion::Fixed, Motion::Kinematic][usize::from(choice / 64)];
    // Refusals are as welcome as successes here.
    match (call, handle(0)) {
        (0 | 1, _) => _ = world.fill(area, material),
        (2 | 3, _) => _ = world.pour(area, material),
        (4, _) => _ = world.dig(area),
        (5, _) => _ = world.blast([a, b], c / 4.0),
        (6, _) => _ = world.throw_grain(material, [a, b], [c, d]),
        (7, Some(id)) => _ = world.attach(id, area, material),
        (8, Some(id)) => _ = world.remove_body(id),
        (9, Some(id)) => _ = world.set_pose(id, [a, b], c),
        (10, Some(id)) => _ = world.apply_impulse(id, [c * 900.0, d * 900.0], [a, b]),
        (11, Some(id)) => _ = world.set_motion(id, motion),
        (12, Some(id)) => _ = world.add_joint(Joint::hinge(id, handle(1), [a, b])),
        (13, Some(id)) => _ = world.add_joint(Joint::rope(id, None, [a, b], [c, d])),
        (14, _) => {
            _ = (
                world.cast_ray([a, b], [c, d], QueryFilter::default()),
                world.count(&area, material),
                world.matter_at(a as i32, b as i32),
            )
        }
        _ => handles.extend(world.spawn(Body::new(area, material).velocity(d * 4.0, e * 4.0).angle(e).motion(motion))),
    }
    (0..choice % 8).for_each(|_| world.step());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_calls_keep_the_ledger_and_a_scalar_clone_keeps_the_bits(
        edges in prop::sample::select(vec![Edges::Closed, Edges::Open, Edges::Sky]),
        calls in calls(),
    ) {
        let mut settings = Settings::new(131, 117);
        settings.edges = edges;
        let (mut world, mut handles) = (World::with_settings(settings, Default::default()).unwrap(), Vec::new());
        for call in calls {
            make_call(&mut world, &mut handles, call);
            audit(&world);
        }
        let mut clone = world.clone();
        clone.set_simd(Simd::Scalar);
        world.run(30);
        clone.run(30);
        prop_assert_eq!(world.hash(), clone.hash());
    }

    #[test]
    fn the_terrain_that_stays_is_what_a_full_flood_finds(cuts in prop::collection::vec(prop::array::uniform4(0.0_f32..90.0), 1..30)) {
        let mut world = with_floor(90, 90, "steel", 10);
        for [x, y, to_x, to_y] in cuts {
            let cut = Area::line([x, y], [to_x, to_y], 1.2);
            let mut left: BTreeSet<_> = world.cells("steel").into_iter().filter(|&(x, y)| !cut.contains(x, y)).collect();
            let mut front: Vec<_> = left.iter().copied().filter(|&(x, y)| x == 0 || x == 89 || y == 89).collect();
            let mut held = BTreeSet::new();
            while let Some((x, y)) = front.pop() {
                if left.remove(&(x, y)) {
                    held.insert((x, y));
                    front.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
                }
            }
            world.dig(cut).unwrap();
            prop_assert_eq!(world.cells("steel").into_iter().collect::<BTreeSet<_>>(), held);
            audit(&world);
        }
    }
}
