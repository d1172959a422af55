//! A gesture does what the hand meant, in windows of every shape.

use super::*;

/// One of each kind of layout.
const WINDOWS: [Window; 5] = [DESKTOPS[0], DESKTOPS[1], PHONES[1], PHONES[2], PHONES[6]];

fn ready_in(level: &str, setup: Setup, window: Window) -> Player {
    let mut player = Player::in_level(level, setup).in_window(window).waiting(5);
    player.until("ready");
    player
}

impl Player {
    /// A drag that would fire for the side whose turn it is, if it began on the catapult. Returns how far the camera went.
    fn drag_back(&mut self, from: Vec2, by_finger: bool) -> i64 {
        let to = from + Vec2::new(if self.get("side") == "blue" { -50.0 } else { 50.0 }, 40.0);
        self.0.settle();
        let before = self.camera_x();
        if by_finger {
            self.0.swipe(&[from, to]);
        } else {
            self.hold(from, to);
            self.let_go();
        }
        self.camera_x() - before
    }

    fn sky(&self) -> Vec2 {
        let bounds = self.0.cx.bounds();
        Vec2::new(bounds.w as f32 * 0.55, bounds.h as f32 * 0.35)
    }
}

#[test]
fn a_drag_in_the_sky_fires_nothing_at_any_moment() {
    for (window, by_finger) in WINDOWS.into_iter().zip([false, false, true, true, false]) {
        // Before a shot, as it flies, and after it has landed.
        for steps_after_shot in [None, Some(20), Some(150), Some(220)] {
            let mut player = ready_in(FIELD, Setup::default(), window);
            if let Some(steps) = steps_after_shot {
                player.shoot();
                player.wait(steps);
            }
            let shots = player.get("shots");
            let went = player.drag_back(player.sky(), by_finger);
            let moment = format!("{window:?} {steps_after_shot:?}");
            assert_eq!((player.get("shots"), player.get("aiming")), (shots, false.into()), "{moment}");
            assert!(went >= 45 || player.camera_x() + i64::from(player.0.cx.bounds().w) / 2 >= 999, "{moment}: {went}");
        }
    }
}

#[test]
fn only_the_ring_aims_even_where_the_whole_field_is_in_view() {
    let mut player = ready_in(FIELD, Setup::default(), (2400, 720, 1.0));
    for (offset, shots) in [([300.0, -100.0], 0), ([50.0, 0.0], 0), ([0.0, -50.0], 0), ([30.0, -30.0], 1)] {
        player.drag_back(player.grip() + Vec2::from(offset), false);
        assert_eq!(player.get("shots"), shots, "{offset:?}");
    }
}

#[test]
fn neither_a_drag_in_the_sky_nor_tapping_space_fires_a_friend_s_shot() {
    for window in WINDOWS {
        let mut player = ready_in(&field_for_two(), DUEL, window);
        let mut taps_into_red_s_turn = 0;
        while taps_into_red_s_turn < 30 {
            player.send([Event::KeyDown(Key::Space), Event::KeyUp(Key::Space)]);
            player.wait(10);
            taps_into_red_s_turn += u32::from(player.get("side") == "red");
        }
        assert_eq!((player.get("shots"), player.get("aiming")), (0.into(), false.into()), "{window:?}");

        let mut player = ready_in(&field_for_two(), DUEL, window);
        player.shoot();
        player.wait_for("red's turn", |player| player.get("side") == "red");
        player.drag_back(player.sky(), false);
        assert_eq!((player.get("shots"), player.get("aiming")), (0.into(), false.into()), "{window:?}");
    }
}

#[test]
fn a_pinch_only_zooms() {
    for (window, lag) in WINDOWS.into_iter().zip([0, 30, 0, 30, 30]) {
        let mut player = ready_in(FIELD, Setup::default(), window);
        player.0.pinch(player.grip(), lag);
        assert_eq!(
            (player.get("zoom"), player.get("shots"), player.get("aiming")),
            (2.0.into(), 0.into(), false.into())
        );
        player.0.draw();
        player.drag_back(player.grip(), true);
        player.wait(2);
        assert_eq!((player.get("zoom"), player.get("shots")), (1.0.into(), 1.into()), "{window:?}");

        let mut player = Player::with_stars_up_to(1).in_window(window);
        player.click("Campaign");
        player.0.pinch(player.widget("1").unwrap(), lag);
        assert_eq!(player.waiting(2).get("screen"), "map");
    }
}

#[test]
fn a_double_click_on_the_title_answers_no_dialog() {
    for window in DESKTOPS.into_iter().chain(PHONES) {
        let mut player = Player::at_title().in_window(window);
        for (label, gap) in [("Skirmish", 4), ("Campaign", 20)] {
            player.0.click_repeatedly(player.widget(label).unwrap(), 2, gap, PHONES.contains(&window));
            assert!(player.get("screen") == "title" && player.widget("Hard").is_some(), "{label} in {window:?}");
            player.key(Key::Escape);
            player.wait(2);
        }
        assert_eq!(player.0.cx.load::<Progress>(), Progress::default());
    }
}

#[test]
fn tapping_space_does_not_skip_a_verdict_or_fire_in_the_next_level() {
    let tap = |player: &mut Player, gap| {
        player.send([Event::KeyDown(Key::Space), Event::KeyUp(Key::Space)]);
        player.wait(gap);
    };
    let mut player = Player::in_battle(Origin::Campaign(1), Setup::default(), Assets::builtin());
    player.until("ready");
    while player.get("over") == false {
        player.shoot();
        player.wait_for("the shot to land", |player| player.get("ready") == true || player.get("over") == true);
    }
    [12; 25].into_iter().chain([31, 45, 90, 12]).for_each(|gap| tap(&mut player, gap));
    assert!(player.get("level") == 1 && player.widget("Next").is_some());
    player.send([Event::KeyDown(Key::Enter), Event::KeyUp(Key::Enter)]);
    (0..15).for_each(|_| tap(&mut player, 12));
    assert_eq!((player.get("level"), player.get("shots")), (2.into(), 0.into()));
}
