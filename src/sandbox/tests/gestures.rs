//! Double clicks, pans, pinches and the size of targets, in windows of many shapes.

use super::hand::Hand;
use super::machines::Cart;
use super::*;
use crate::siege::kit::Pieces;

const TOOLS: [&str; 8] = ["Pieces", "Joint", "Grab", "Shape", "Throw", "Blast", "Dig", "Paint"];

/// All that a gesture could have changed.
fn work(hand: &Hand) -> (u64, Pieces, (usize, usize)) {
    let bench = &hand.workspace().bench;
    (bench.model().world.hash(), bench.model().pieces.clone(), bench.depths())
}

fn check_every_page(hand: &mut Hand, window: Window) {
    let mut check = |labels: &[&str]| {
        hand.press(labels);
        hand.app.assert_targets_fit(window);
    };
    TOOLS.iter().for_each(|tool| check(&[tool]));
    for path in [&["More…"][..], &["Menu"], &["Menu", "Keys"], &["Menu", "Level…"], &["Menu", "Level…", "Red has"]]
    {
        check(path);
        check(&["Back"]);
    }
    // Last, since each further step would make one of its pictures.
    check(&["Menu", "Gallery"]);
}

#[test]
fn every_target_fits_the_window_and_a_finger() {
    let small = [(320, 200, 1.0), (320, 568, 1.0), (539, 300, 1.0), (540, 300, 1.0)];
    for window in DESKTOPS.into_iter().chain(PHONES).chain(small) {
        let mut hand = Hand::on("empty", window);
        hand.press(&["Inspect"]);
        hand.app.run(3);
        hand.app.assert_targets_fit(window);
        hand.press(&["Inspect", "Pause", "Shape"]);
        let (load, hook) = (Vec2::new(480.0, 700.0), Vec2::new(480.0, 670.0));
        hand.stroke(&[load]);
        hand.press(&["Joint", "Winch"]);
        hand.stroke(&[load, hook]);
        hand.stroke(&[hook]);
        hand.press(&["Reverse"]);
        hand.app.assert_targets_fit(window);
        for _starts_and_stops in 0..2 {
            hand.app.tap(Key::Char('g'));
            hand.app.assert_targets_fit(window);
        }
        check_every_page(&mut hand, window);
        assert_eq!(hand.app.cx.assets.problems(), [""; 0]);
    }
}

#[test]
fn a_double_click_on_a_card_of_the_gallery_does_not_press_discard() {
    for (window, gap) in [(DESKTOPS[0], 3), (DESKTOPS[1], 20), (PHONES[1], 20), (PHONES[6], 3)] {
        let mut hand = Hand::on("empty", window);
        hand.stroke(&[Vec2::new(480.0, 650.0)]);
        hand.press(&["Menu", "Gallery"]);
        // The question is in the middle of the canvas, with Discard in the middle of its last row.
        let (x, y) = hand.app.cx.bounds().centre();
        let place = Vec2::new(x as f32 + 4.0, y as f32 + 12.0);
        hand.app.click_repeatedly(place, 2, gap, hand.is_finger);
        let under = hand.app.cx.ui.controls().find(|(rect, _)| rect.contains(place)).map(|(_, label)| label);
        assert_eq!(under, Some("Discard"), "{window:?}");
        assert!(hand.workspace().bench.has_unsaved_work(), "{window:?}");
    }
}

#[test]
fn a_pinch_with_any_tool_only_zooms_and_keeps_redo() {
    for window in [PHONES[0], PHONES[3], PHONES[6]] {
        let mut hand = Hand::on("empty", window);
        Cart::PLAIN.build(&mut hand);
        hand.press(&["Pause", "Undo"]);
        let before = work(&hand);
        for (tool, lag) in TOOLS.into_iter().flat_map(|tool| [(tool, 0), (tool, 30)]) {
            hand.press(&[tool]);
            let (camera, cart) = (hand.workspace().camera, hand.world().bodies().next().unwrap().position());
            hand.app.pinch(camera.to_canvas(cart), lag);
            assert_eq!((work(&hand), hand.workspace().camera.zoom()), (before.clone(), 2.0), "{tool} after {lag}");
            hand.press(&["Zoom out"]);
        }
    }
}

#[test]
fn a_blast_waits_for_the_finger_to_lift() {
    let mut hand = Hand::on("hills", PHONES[0]);
    hand.press(&["Pause", "Blast"]);
    let ground = hand.workspace().camera.to_canvas(Vec2::new(480.0, 680.0));
    send(&mut hand.app, [Event::FingerDown(1, ground)]);
    hand.app.run(30);
    assert_eq!(hand.workspace().bench.depths(), (0, 0));
    send(&mut hand.app, [Event::FingerUp(1)]);
    assert_eq!(hand.workspace().bench.depths(), (1, 0));
}

#[test]
fn a_pinch_neither_rewinds_nor_disturbs_a_running_world() {
    for tool in ["Paint", "Dig", "Grab"] {
        let [mut pinched, mut untouched] = [(); 2].map(|()| Hand::on("stacked_boxes", PHONES[1]));
        pinched.press(&[tool]);
        pinched.app.settle();
        let body = pinched.world().bodies().last().unwrap().position();
        let place = pinched.workspace().camera.to_canvas(body);
        pinched.app.pinch(place, 30);
        untouched.app.run((pinched.app.cx.steps() - untouched.app.cx.steps()) as u32);
        assert_eq!(work(&pinched), work(&untouched), "{tool}");
    }
}

#[test]
fn a_pan_keeps_the_world_under_the_hand_and_changes_nothing() {
    for window in [DESKTOPS[0], DESKTOPS[2], PHONES[0], PHONES[3], PHONES[6]] {
        let mut hand = Hand::on("empty", window);
        hand.press(&["Pause"]);
        hand.stroke(&[Vec2::new(480.0, 690.0)]);
        hand.press(&["Undo", "Zoom in"]);
        let before = work(&hand);
        for (tool, way) in TOOLS.into_iter().zip([1.0, -1.0].into_iter().cycle()) {
            hand.press(&[tool]);
            let (from, by) = (hand.workspace().camera.centre(), Vec2::new(30.0, 20.0) * way);
            let held = hand.workspace().camera.to_world(from);
            match tool {
                "Grab" => hand.trace(&[from, from + by], 0),
                _ => hand.pan(from, by),
            }
            assert!((hand.workspace().camera.to_canvas(held) - from - by).length() < 1.5, "{tool} in {window:?}");
            assert_eq!(work(&hand), before, "{tool} in {window:?}");
        }
    }
}

#[test]
fn a_double_click_on_what_opens_or_closes_a_page_does_what_one_click_does() {
    let paths = [
        &["Menu"][..],
        &["Menu", "Back"],
        &["Menu", "Restart"],
        &["Menu", "Share"],
        &["Menu", "Level…"],
        &["Menu", "Level…", "Back"],
        &["Paint", "More…"],
        &["Paint", "More…", "Back"],
        &["Done"],
    ];
    for window in [DESKTOPS[0], DESKTOPS[1], PHONES[1], PHONES[6]] {
        for path in paths {
            let [once, twice] = [1, 2].map(|count| {
                let (mut hand, hub) = (Hand::on("empty", window), Vec2::new(480.0, 680.0));
                hand.press(&["Pause", "Shape"]);
                hand.stroke(&[hub]);
                hand.press(&["Joint", "Motor"]);
                (0..2).for_each(|_| hand.stroke(&[hub]));
                let (last, first) = path.split_last().unwrap();
                hand.press(first);
                hand.app.click_repeatedly(hand.app.place_of(last), count, 12, hand.is_finger);
                let labels: Vec<_> = hand.app.cx.ui.controls().map(|(_, label)| label.to_owned()).collect();
                (work(&hand), labels, format!("{:?}", hand.workspace().bench.kit))
            });
            assert_eq!(once, twice, "{path:?} in {window:?}");
        }
    }
}

#[test]
fn a_double_click_places_one_king_and_draws_one_wheel() {
    for window in [DESKTOPS[0], PHONES[1]] {
        let mut hand = Hand::on("empty", window);
        hand.press(&["Pause", "Shape", "Beam"]);
        hand.stroke(&[Vec2::new(480.0, 680.0)]);
        for (labels, x) in [(&["Ball"][..], 500.0), (&["Pieces", "King"], 400.0)] {
            hand.press(labels);
            let place = hand.workspace().camera.to_canvas(Vec2::new(x, 683.0));
            hand.app.click_repeatedly(place, 2, 6, hand.is_finger);
        }
        let status = hand.app.status();
        assert_eq!([&status["bodies"], &status["joints"], &status["figures"], &status["undos"]], [2, 1, 1, 3]);
    }
}
