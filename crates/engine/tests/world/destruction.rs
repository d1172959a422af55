use crate::{Lab, weightless, with_floor};
use sandcastle_engine::{Area, Event, Joint, Motion, Vec2, World};

#[test]
fn a_cut_leaves_two_bodies_with_the_motion_of_their_pixels() {
    let mut world = weightless(400, 400);
    let bar = world
        .add("steel", Area::rect(150, 195, 100, 10), |body| body.name("bar").tag(7).spin(60.0).velocity(30.0, 0.0));
    assert_eq!(world.dig(Area::rect(180, 0, 10, 400)).unwrap().total(), 100);
    let pieces: Vec<_> = world.bodies().map(|body| (body.name(), body.tag(), body.pixels(), body.position())).collect();
    assert_eq!(pieces, [(Some("bar"), 7, 600, Vec2::new(220.0, 200.0)), (None, 7, 300, Vec2::new(165.0, 200.0))]);
    for body in world.bodies() {
        let due = Vec2::new(30.0, (body.position().x - 200.0) * 60_f32.to_radians());
        assert!((body.velocity() - due).length() < 0.01 && (body.spin() - 60.0).abs() < 0.01, "{body:?}");
    }
    world.run(1);
    assert!(
        matches!(world.events(), [Event::Reshaped { .. }, Event::Broke { body, pieces, .. }] if *body == bar && pieces.len() == 2)
    );
    world.run(1);
    assert_eq!(world.events(), []);
}

#[test]
fn a_joint_stays_with_the_piece_that_holds_its_anchor() {
    let mut world = World::new(200, 200).unwrap();
    let bar = world.add("steel", Area::rect(50, 20, 100, 10), |body| body);
    let weld = world.add_joint(Joint::weld(bar, None, [55.0, 25.0])).unwrap();
    world.dig(Area::rect(70, 0, 4, 50)).unwrap();
    world.run(120);
    let held = world.body(world.joint(weld).unwrap().bodies.0).unwrap();
    assert!(held.pixels() == 200 && held.position().y < 26.0 && world.body(bar).unwrap().position().y > 190.0);
}

#[test]
fn only_the_largest_piece_of_a_fixed_body_stays_fixed() {
    let mut world = World::new(200, 200).unwrap();
    world.add("steel", Area::rect(50, 20, 100, 10), |body| body.fixed());
    world.dig(Area::rect(70, 0, 4, 50)).unwrap();
    let pieces: Vec<_> = world.bodies().map(|body| (body.pixels(), body.motion())).collect();
    assert_eq!(pieces, [(760, Motion::Fixed), (200, Motion::Dynamic)]);
}

#[test]
fn attached_pixels_move_the_centre_of_mass_and_nothing_else() {
    let mut world = weightless(200, 200);
    let post = world.add("wood", Area::rect(100, 56, 8, 24), |body| body.angle(90.0));
    world.attach(post, Area::rect(112, 64, 12, 8), world.material("steel").unwrap()).unwrap();
    let body = world.body(post).unwrap();
    let due = (96.0 * 104.0 + 499.2 * 120.0) / 595.2;
    assert!(body.pixels() == 256 && (body.position() - Vec2::new(due, 68.0)).length() < 0.01, "{body:?}");
    assert_eq!(world.matter_at(92, 64), (world.material("wood").unwrap(), Some(post)));
}

#[test]
fn terrain_falls_once_its_last_path_to_the_border_is_cut() {
    let mut world = with_floor(320, 216, "bedrock", 200);
    world.put("steel", Area::rect(0, 60, 320, 10));
    world.dig(Area::rect(20, 0, 4, 100)).unwrap();
    assert!(world.sizes().is_empty());
    world.dig(Area::rect(224, 0, 4, 100)).unwrap();
    world.run(1);
    assert!(matches!(world.events(), [Event::Detached { .. }]));
    world.run(200);
    assert!(world.sizes() == [2000] && world.bodies().all(|deck| deck.position().y > 194.0));
}

#[test]
fn a_stone_shatters_only_when_thrown() {
    for (height, speed, shatters) in [(170, 0.0, false), (60, 700.0, true)] {
        let mut world = with_floor(400, 216, "bedrock", 200);
        world.add("stone", Area::disc(200, height, 14), |body| body.velocity(0.0, speed));
        let matter = world.matter();
        world.run(120);
        assert!(if shatters { world.sizes().len() >= 3 } else { world.sizes() == [616] }, "{:?}", world.sizes());
        assert_eq!(world.matter(), matter);
    }
}

#[test]
fn a_faster_shot_digs_a_larger_crater() {
    let dug = [300.0, 900.0].map(|speed| {
        let mut world = with_floor(300, 220, "earth", 100);
        world.add("steel", Area::disc(150, 80, 6), |body| body.velocity(0.0, speed));
        world.run(120);
        300 * 120 - world.amount("earth")
    });
    assert!(dug[0] > 0 && dug[1] > 2 * dug[0], "{dug:?}");
}

#[test]
fn a_fast_shot_breaches_a_thin_wall_and_a_slow_one_does_not() {
    let passed = [150.0, 700.0].map(|speed| {
        let mut world = weightless(900, 100);
        world.put("brick", Area::rect(100, 0, 6, 100));
        let shot = world.add("steel", Area::disc(60, 50, 6), |body| body.velocity(speed, 0.0));
        world.run(60);
        world.body(shot).unwrap().position().x > 130.0
    });
    assert_eq!(passed, [false, true]);
}

#[test]
fn a_resting_stack_never_breaks_itself() {
    let mut world = with_floor(200, 416, "earth", 400);
    for row in 0..30 {
        world.add(if row < 2 { "glass" } else { "stone" }, Area::rect(70, 388 - 12 * row, 60, 12), |body| body);
    }
    world.run(300);
    assert_eq!((world.sizes(), world.amount("earth")), (vec![720; 30], 3200));
}

#[test]
fn a_blast_keeps_its_matter_and_pushes_less_from_afar() {
    let mut world = with_floor(400, 300, "earth", 200);
    let crates = [230, 142, 290].map(|x| world.add("steel", Area::rect(x, 192, 8, 8), |body| body));
    let matter = world.matter();
    world.blast([200.0, 200.0], 24.0).unwrap();
    let [near, far, beyond] = crates.map(|id| world.body(id).unwrap().velocity().x.abs());
    assert!(near > far && far > 0.0 && beyond == 0.0, "{near} {far} {beyond}");
    assert!(world.flying() > 500 && world.sizes().len() > 3, "rubble and shrapnel");
    world.run(600);
    assert_eq!((world.flying(), world.matter()), (0, matter));
}

#[test]
fn excess_fragments_crumble_but_made_bodies_never_do() {
    let mut world = with_floor(3100, 40, "bedrock", 30);
    world.put("steel", Area::rect(0, 25, 3000, 5));
    let made = world.add("stone", Area::rect(3050, 26, 3, 4), |body| body);
    for slice in 0..=500 {
        world.dig(Area::rect(6 * slice, 0, 2, 29)).unwrap();
    }
    world.dig(Area::rect(0, 29, 3000, 1)).unwrap();
    let matter = world.matter();
    assert_eq!(world.sizes().len(), 501);
    world.run(200);
    assert!(world.sizes().len() == 401 && world.body(made).is_some() && world.matter() == matter);
}

#[test]
fn a_heavy_slab_crushes_a_hut_that_a_light_one_lands_on() {
    let crushed = [0.1, 7.8].map(|density| {
        let mut world = with_floor(200, 216, "bedrock", 200);
        let hut = world.add("wood", Area::rect(88, 180, 24, 20), |body| body);
        world.add("steel", Area::rect(60, 120, 80, 40), |body| body.density(density));
        world.run(120);
        world.body(hut).is_none_or(|hut| hut.pixels() < 400)
    });
    assert_eq!(crushed, [false, true]);
}

#[test]
fn a_joint_breaks_when_the_matter_at_its_anchor_goes_at_once_or_bit_by_bit() {
    for stroke in [60, 1] {
        let mut world = World::new(200, 200).unwrap();
        let beam = world.add("wood", Area::rect(60, 60, 100, 8), |body| body);
        let joint = world.add_joint(Joint::weld(beam, None, [60.0, 64.0])).unwrap();
        let mut reports = 0;
        for left in (60..120).step_by(stroke) {
            world.dig(Area::rect(left, 50, stroke as i32, 24)).unwrap();
            world.step();
            reports += world.events().iter().filter(|event| matches!(event, Event::JointBroke { .. })).count();
        }
        world.run(200);
        assert_eq!(reports, 1);
        assert!(world.joint(joint).unwrap().broken && world.body(beam).unwrap().position().y > 180.0);
    }
}

#[test]
fn a_splinter_that_points_at_a_joint_does_not_hold_it() {
    for (length, gap) in [(40.0, 8.0), (60.0, 12.0), (80.0, 20.0), (100.0, 6.0), (100.0, 25.0)] {
        let mut world = weightless(300, 200);
        let beam = world.add("wood", Area::rect(60, 60, 200, 9), |body| body);
        let joint = world.add_joint(Joint::weld(beam, None, [62.0, 64.5])).unwrap();
        let (tip, butt) = (62.0 + gap, 62.0 + gap + length);
        let notch = [[50.0, 59.0], [butt, 59.0], [tip, 64.5], [butt, 70.0], [50.0, 70.0]];
        world.dig(Area::polygon(notch)).unwrap();
        assert!(world.joint(joint).unwrap().broken, "a splinter {length} long, {gap} from the joint");
    }
}

#[test]
fn what_a_blast_cannot_break_shields_what_lies_behind_it() {
    for (case, thickness) in [1, 1, 1, 3, 8, 1, 2].into_iter().enumerate() {
        let lean = [0.0, 12.0, -30.0, 5.0, 0.0, 0.0, 20.0][case];
        let mut world = crate::weightless(240, 200);
        let along = sandcastle_engine::Vec2::new(0.0, 140.0).rotated(lean);
        if case < 5 {
            world.put(
                "bedrock",
                Area::line(
                    [100.0 - along.x, 100.0 - along.y],
                    [100.0 + along.x, 100.0 + along.y],
                    0.2 + f64::from(thickness) / 2.0,
                ),
            );
        } else {
            world.add("steel", Area::rect(100, 10, thickness, 180), |body| body.angle(lean).fixed());
        }
        world.put("brick", Area::rect(125, 0, 10, 200));
        let hidden = world.add("wood", Area::rect(110, 94, 12, 12), |body| body);
        let exposed = world.add("steel", Area::rect(60, 94, 12, 12), |body| body);
        world.blast([90.0, 100.0], 44.0).unwrap();
        let hidden = world.body(hidden).unwrap();
        assert_eq!(
            (hidden.pixels(), hidden.velocity().length(), world.amount("brick")),
            (144, 0.0, 2000),
            "case {case}"
        );
        assert!(world.body(exposed).unwrap().velocity().x < -20.0, "case {case}");
    }
}

#[test]
fn a_blast_on_bare_bedrock_still_breaks_what_stands_on_it() {
    let mut world = with_floor(200, 120, "bedrock", 100);
    world.put("brick", Area::rect(110, 40, 6, 60));
    world.blast([100.0, 100.0], 24.0).unwrap();
    assert!(world.amount("brick") < 360 - 90, "{}", world.amount("brick"));
}
