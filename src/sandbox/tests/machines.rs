//! Carts and other machines, built and driven as a user does.

use sandcastle_engine::{BodyId, JointKind, JointState};

use super::hand::Hand;
use super::*;
use crate::sandbox::rules::{Control, axle_radius, motors};

const MIDDLE: f32 = 480.0;

#[derive(Clone, Copy, Debug)]
pub struct Cart {
    size: Vec2,
    radii: [f32; 2],
    /// Of the wheels' centres, in radii: in from the box's ends, and below its bottom edge.
    inset: f32,
    drop: f32,
    /// Of the box and of the wheels.
    materials: [&'static str; 2],
    is_paused: bool,
    has_wheels_first: bool,
    has_freehand_wheels: bool,
    is_sprung: bool,
}

impl Cart {
    pub const PLAIN: Self = Self {
        size: Vec2::new(70.0, 16.0),
        radii: [10.0; 2],
        inset: 1.0,
        drop: 0.0,
        materials: ["Wood"; 2],
        is_paused: false,
        has_wheels_first: false,
        has_freehand_wheels: false,
        is_sprung: false,
    };

    fn seeded(seed: i32) -> Self {
        let between = |salt: u32, least: f32, most: f32| least + chance(seed, salt) * (most - least);
        let radius = between(1, 7.0, 17.0);
        Self {
            size: Vec2::new(4.8 * radius + between(2, 0.0, 50.0), between(3, 8.0, 28.0)),
            radii: [radius, radius * between(4, 0.85, 1.15)],
            inset: between(5, 0.0, 1.2),
            drop: between(6, -0.3, 0.5),
            materials: [7, 8].map(|salt| ["Wood", "Stone", "Brick", "Steel"][between(salt, 0.0, 4.0) as usize]),
            is_paused: seed % 2 == 0,
            has_wheels_first: seed / 2 % 2 == 0,
            has_freehand_wheels: chance(seed, 9) < 0.25,
            is_sprung: chance(seed, 10) < 0.25,
        }
    }

    fn is_masonry(self) -> bool {
        matches!(self.materials[0], "Stone" | "Brick")
    }

    /// Where loads break things, a long box of masonry snaps as any lintel does. So it is built where they do not.
    fn workshop(self, scene: &str, window: Window) -> Hand {
        if !self.is_masonry() {
            return Hand::on(scene, window);
        }
        let text = String::from_utf8(Assets::builtin().bytes(&format!("scenes/{scene}.toml")).unwrap()).unwrap();
        let link = Link::holding("sandbox", "yard.toml", text.replace("collapse = true", "").as_bytes());
        let mut hand = Hand::following(&link, &MemoryStore::default(), window);
        hand.press(&["Play"]);
        hand
    }

    /// Draws it where its parts are then seen to be, and clicks the wheels' centres. Returns the box.
    pub fn build(self, hand: &mut Hand) -> BodyId {
        if self.is_paused {
            hand.press(&["Pause"]);
        }
        hand.press(&["Shape"]);
        let ground = |x: i32| hand.workspace().bench.model().footing(Vec2::new(MIDDLE + x as f32, 0.0)).y;
        let floor = (-70..=70).map(ground).fold(f32::MAX, f32::min);
        let (half, mut bottom) = (self.size / 2.0, floor - 2.0 * self.radii[0] - 4.0);
        let hub = |end: usize| {
            Vec2::new([-1.0, 1.0][end] * (half.x - self.inset * self.radii[end]), self.drop * self.radii[end])
        };
        if self.has_wheels_first {
            let wheels = [0, 1].map(|end| self.draw_wheel(end, Vec2::new(MIDDLE, bottom) + hub(end), hand));
            bottom = (position(hand, wheels[0]).y - hub(0).y + position(hand, wheels[1]).y - hub(1).y) / 2.0;
        } else if self.is_masonry() {
            // It would shatter if it were dropped.
            bottom = floor - 4.0;
        }
        hand.press(&["Box", self.materials[0]]);
        let chassis =
            draw(&[Vec2::new(MIDDLE - half.x, bottom - self.size.y), Vec2::new(MIDDLE + half.x, bottom)], hand);
        for end in (0..2).filter(|_| !self.has_wheels_first) {
            let centre = hand.world().body(chassis).unwrap().to_world(hub(end) + Vec2::new(0.0, half.y));
            self.draw_wheel(end, centre, hand);
        }
        let wheels: Vec<_> = hand.world().bodies().map(|body| body.id()).filter(|&id| id != chassis).collect();
        for fastening in ["Hinge", if self.is_sprung { "Suspension" } else { "Hinge" }, "Motor"] {
            hand.press(&["Joint", fastening]);
            wheels.iter().for_each(|&wheel| hand.stroke(&[position(hand, wheel) + Vec2::new(2.0, -1.0)]));
        }
        chassis
    }

    fn draw_wheel(self, end: usize, centre: Vec2, hand: &mut Hand) -> BodyId {
        let spoke = Vec2::new(self.radii[end], 0.0);
        hand.press(&[if self.has_freehand_wheels { "Freehand" } else { "Ball" }, self.materials[1]]);
        let shaky = |notch: i32| centre + spoke.rotated(notch as f32 * 20.0) * (0.95 + 0.1 * chance(notch, 0));
        draw(&if self.has_freehand_wheels { (0..18).map(shaky).collect() } else { vec![centre, centre + spoke] }, hand)
    }
}

/// Waits for the new body to land. Balls that have become wheels are new too.
fn draw(path: &[Vec2], hand: &mut Hand) -> BodyId {
    let before: Vec<BodyId> = hand.world().bodies().map(|body| body.id()).collect();
    hand.stroke(path);
    let is_wheel = |id: &BodyId| joints(hand).iter().any(|joint| joint.bodies.0 == *id);
    let new = hand.world().bodies().map(|body| body.id()).filter(|id| !before.contains(id)).min_by_key(is_wheel);
    hand.app.run(45);
    new.unwrap_or_else(|| panic!("nothing was drawn: {}", hand.toasts()))
}

fn position(hand: &Hand, body: BodyId) -> Vec2 {
    hand.world().body(body).unwrap().position()
}

fn joints(hand: &Hand) -> Vec<JointState> {
    let world = hand.world();
    world.joints().filter_map(|id| world.joint(id)).collect()
}

/// How far the first joint's body goes.
fn travel(hand: &mut Hand, action: impl FnOnce(&mut Hand)) -> Vec2 {
    let (body, start) = joints(hand).first().map(|joint| (joint.bodies.0, position(hand, joint.bodies.0))).unwrap();
    action(hand);
    position(hand, body) - start
}

fn drive(hand: &mut Hand, key: Key, steps: u32) -> Vec2 {
    travel(hand, |hand| hand.drive(key, steps))
}

fn click_a_motor(hand: &mut Hand) {
    let at = motors(&hand.world())[0].joint.anchors[0];
    hand.stroke(&[at]);
}

#[test]
fn any_cart_that_is_built_the_obvious_way_has_whole_wheels_on_its_box_and_drives_both_ways() {
    for seed in 0..64 {
        let window = [DESKTOPS[seed as usize % 4], PHONES[seed as usize % 9]][seed as usize / 4 % 2];
        let cart = Cart::seeded(seed);
        let mut hand = cart.workshop("empty", window);
        let (chassis, what) = (cart.build(&mut hand), format!("{seed}: {cart:?} in {window:?}"));
        assert_eq!((hand.world().bodies().count(), joints(&hand).len()), (3, 2), "{what}");
        for joint in joints(&hand) {
            let radius = axle_radius(&hand.world(), &joint).unwrap_or(0.0);
            assert!(cart.radii.iter().any(|drawn| (radius - drawn).abs() < 1.0), "{radius} for {what}");
            assert_eq!((joint.bodies.1, joint.motor.is_some()), (Some(chassis), true), "{what}");
        }
        assert!(hand.world().body(chassis).unwrap().pixels() as f32 > 0.88 * cart.size.x * cart.size.y, "{what}");

        let right = drive(&mut hand, Key::Right, 150).x;
        hand.app.run(90);
        let at_rest = travel(&mut hand, |hand| hand.app.run(20)).x;
        let left = drive(&mut hand, Key::Left, 150).x;
        assert!(right > 80.0 && at_rest.abs() < 1.0 && left < -80.0, "{right}, {at_rest}, {left} for {what}");
        assert!(hand.world().body(chassis).unwrap().angle().abs() < 20.0, "{what}");
    }
}

#[test]
fn a_cart_that_is_built_on_hills_of_turf_drives_over_them() {
    for seed in 0..12 {
        let (mut cart, window) = (Cart::seeded(seed), [DESKTOPS[0], PHONES[1]][seed as usize / 4 % 2]);
        // Loose balls roll off a hill before a box can be drawn over them.
        cart.has_wheels_first &= cart.is_paused;
        let mut hand = cart.workshop("hills", window);
        let (chassis, what) = (cart.build(&mut hand), format!("{seed}: {cart:?}"));
        let is_driven_axle = |joint: &JointState| {
            joint.bodies.1 == Some(chassis) && joint.motor.is_some() && axle_radius(&hand.world(), joint).is_some()
        };
        assert_eq!(joints(&hand).iter().map(is_driven_axle).collect::<Vec<_>>(), [true; 2], "{what}");
        let (right, left) = (drive(&mut hand, Key::Right, 150).x, drive(&mut hand, Key::Left, 240).x);
        assert!(right > 50.0 && left < -50.0, "{right}, {left} for {what}");
    }
}

#[test]
fn a_second_click_opens_a_motors_settings_which_apply_to_the_whole_cart_as_one_edit() {
    for window in [DESKTOPS[0], PHONES[1]] {
        let mut hand = Hand::on("empty", window);
        Cart::PLAIN.build(&mut hand);
        let depths = hand.workspace().bench.depths();
        click_a_motor(&mut hand);
        assert_eq!((joints(&hand).len(), hand.workspace().bench.depths()), (2, depths));
        assert!(crate::sandbox::ui::help::of(&hand.workspace().bench).starts_with("These settings"));

        let mut goes = |labels: &[&str]| {
            hand.press(labels);
            hand.app.run(100);
            travel(&mut hand, |hand| hand.app.run(30)).x.round()
        };
        assert_eq!([goes(&["Run"]), goes(&["Reverse"]), goes(&["Stop"]), goes(&["Run"])], [35.0, -35.0, 0.0, -35.0]);
        hand.press(&["Keys ← →", "Reverse", "Done"]);
        hand.app.run(60);
        assert!(drive(&mut hand, Key::Right, 90).x > 50.0);

        click_a_motor(&mut hand);
        hand.press(&["Stop", "Undo"]);
        assert_eq!(hand.workspace().bench.depths(), (depths.0, 1));
        assert!(motors(&hand.world()).iter().all(|each| each.motor.control == Control::LeftRight));
    }
}

#[test]
fn a_cart_drives_on_from_a_save_an_export_a_short_link_and_a_draft() {
    for window in [DESKTOPS[0], PHONES[1]] {
        let store = MemoryStore::default();
        let mut hand = Hand::following(&Link::to_level("sandbox", "empty"), &store, window);
        Cart::PLAIN.build(&mut hand);
        hand.drive(Key::Right, 320);
        let mut links = Vec::new();
        for command in ["Save", "Export scene"] {
            hand.press(&["Menu", command]);
            links.push((Link::holding("sandbox", "cart", &hand.app.cx.last_offered), MemoryStore::default()));
        }
        hand.press(&["Menu", "Share"]);
        assert!(hand.app.cx.last_copied.len() < 1200, "{}", hand.app.cx.last_copied);
        assert!(hand.app.close());
        links.extend([(hand.shared_link(), MemoryStore::default()), (Link::to("sandbox"), store.in_new_tab())]);
        for (link, store) in links {
            let mut friend = Hand::following(&link, &store, window);
            let is_in_sight = |hand: &Hand| {
                hand.app.cx.bounds().contains(hand.workspace().camera.to_canvas(joints(hand)[0].anchors[0]))
            };
            assert!(is_in_sight(&friend));
            assert!(drive(&mut friend, Key::Left, 400).x < -250.0 && is_in_sight(&friend));
        }
    }
}

#[test]
fn grab_carries_a_cart_whole_whether_or_not_time_runs() {
    for (is_paused, window) in [(true, DESKTOPS[0]), (false, DESKTOPS[0]), (true, PHONES[0]), (false, PHONES[0])] {
        let mut hand = Hand::on("empty", window);
        Cart { is_paused, materials: ["Steel", "Wood"], ..Cart::PLAIN }.build(&mut hand);
        hand.press(&["Grab"]);
        let places = |hand: &Hand| hand.world().bodies().map(|body| body.position()).collect::<Vec<_>>();
        let (before, by) = (places(&hand), Vec2::new(90.0, -80.0));
        let hub = joints(&hand)[0].anchors[0];
        let wheel = hand.workspace().camera.to_canvas(hub);
        hand.trace(&[wheel, wheel + by], 90);
        let (after, held) = (places(&hand), joints(&hand)[0].anchors[0]);
        assert!((held - hub - by).length() < 1.0, "{hub:?} to {held:?}");
        for (from, to) in before.into_iter().zip(after) {
            // A cart that stood askew is held level.
            let stretch = (to - held).length() - (from - hub).length();
            assert!(stretch.abs() < 0.5 && (to - from - by).length() < 4.0, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_mill_runs_at_once_and_is_carried_with_its_pin_while_paused() {
    let mut hand = Hand::on("empty", DESKTOPS[0]);
    let (hub, by) = (Vec2::new(MIDDLE, 600.0), Vec2::new(-60.0, 20.0));
    hand.press(&["Pause", "Shape", "Beam"]);
    hand.stroke(&[hub]);
    hand.press(&["Joint", "Motor"]);
    hand.stroke(&[hub]);
    hand.press(&["Grab"]);
    hand.stroke(&[hub, hub + by]);
    hand.press(&["Play"]);
    hand.app.run(60);
    let [joint] = &joints(&hand)[..] else { panic!("{:?}", joints(&hand)) };
    assert!((joint.anchors[0] - hub - by).length() < 1.0 && joint.angle > 110.0, "{joint:?}");
}

#[test]
fn a_winch_a_ram_and_a_motor_on_a_slider_each_lift_a_load_and_hold_it() {
    let (load, above) = (Vec2::new(MIDDLE, 640.0), Vec2::new(MIDDLE, 560.0));
    for (tool, kind, end) in [
        ("Winch", JointKind::Rope, above),
        ("Ram", JointKind::Rod, Vec2::new(MIDDLE, 700.0)),
        ("Slider", JointKind::Slider, above),
    ] {
        let mut hand = Hand::on("empty", PHONES[0]);
        hand.press(&["Pause", "Shape", "Box", "Steel"]);
        hand.stroke(&[load]);
        hand.press(&["Joint", tool]);
        hand.stroke(&[load, end]);
        hand.press(&["Motor"]);
        hand.stroke(&[load]);
        let lifted = drive(&mut hand, Key::Up, 60).y;
        let sunk = travel(&mut hand, |hand| hand.app.run(40)).y;
        assert!(lifted < -25.0 && sunk.abs() < 2.0, "{tool}: {lifted}, {sunk}");
        assert_eq!(joints(&hand).iter().map(|joint| joint.kind).collect::<Vec<_>>(), [kind]);
    }
}

#[test]
fn driving_a_scenes_own_motor_keeps_the_rest_of_its_game_table() {
    let scene = "version = 1\nsize = [320, 200]\ngame = { lives = 3 }\n\
        body = [{ name = 'sail', material = 'wood', rect = [130, 98, 60, 4] }]\n\
        joint = [{ kind = 'hinge', bodies = ['sail'], at = [160, 100], motor = { speed = 0, max_torque = 1e6 } }]";
    let mut hand =
        Hand::following(&Link::holding("sandbox", "mill.toml", scene.as_bytes()), &MemoryStore::default(), DESKTOPS[0]);
    hand.press(&["Joint", "Motor"]);
    click_a_motor(&mut hand);
    hand.press(&["Keys ↑ ↓"]);
    hand.drive(Key::Down, 30);
    assert!(joints(&hand)[0].angle > 40.0);
    assert_eq!(hand.world().game().read::<u32>("lives").unwrap(), 3);

    let wrong = scene.replace("lives = 3", "sandbox_motors = { a = { control = 'mind', speed = 1 } }");
    hand.press(&["Undo"]);
    hand.app.drop_file("wrong.toml", wrong.as_bytes());
    assert!(hand.toasts().contains("wrong.toml:3:"), "{}", hand.toasts());
}
