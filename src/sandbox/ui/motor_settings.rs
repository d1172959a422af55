//! One motor's settings, which take the place of the tool's in the tray.

use std::ops::RangeInclusive;

use crate::sandbox::rules::{Bench, Control, Motor, Mounted, turns};
use crate::shell::app::Context;
use crate::shell::ui::{Button, Rect};

/// The end of the slider: degrees per second for what turns, and pixels per second for what pushes.
const TOP_SPIN: f32 = 1440.0;
const TOP_SPEED: f32 = 150.0;
/// The start of the slider, as a share of it. A speed of 0 would have no direction.
const CRAWL: f32 = 0.05;
/// The slider's range, in doublings of the force that suits the machine.
const DOUBLINGS: RangeInclusive<f32> = -3.0..=4.0;

const CONTROLS: [(Control, &str, &str); 4] = [
    (Control::Running, "Run", "It runs by itself"),
    (Control::Stopped, "Stop", "It holds still"),
    (Control::LeftRight, "Keys ← →", "Left and Right drive it, as do A and D"),
    (Control::UpDown, "Keys ↑ ↓", "Up and Down drive it"),
];

/// Returns the places that it left empty, or nothing if no motor is chosen.
pub fn show<'a>(places: &'a [Rect], bench: &mut Bench, cx: &mut Context) -> Option<&'a [Rect]> {
    let Mounted { id, joint, motor: old } = bench.motor_in_settings()?;
    cx.ui.page("motor");
    let (suited, mut motor) = (Motor::suited_to(&bench.model().world, id, &joint), old);
    let wide = |index: usize| Rect { w: 2 * places[index].w, ..places[index] };

    let top = if turns(&joint) { TOP_SPIN } else { TOP_SPEED };
    let mut share = (motor.speed.abs() / top).sqrt().min(1.0);
    if cx.ui.slider(wide(0), "Speed", &mut share) {
        motor.speed = (share.max(CRAWL).powi(2) * top).copysign(motor.speed);
    }
    let span = DOUBLINGS.end() - DOUBLINGS.start();
    let mut share = (((motor.force / suited.force).log2() - DOUBLINGS.start()) / span).clamp(0.0, 1.0);
    if cx.ui.slider(wide(2), "Power", &mut share) {
        motor.force = suited.force * (DOUBLINGS.start() + share * span).exp2();
    }
    if cx.ui.button(places[4], "Reverse") {
        motor.speed = -if motor.speed == 0.0 { suited.speed } else { motor.speed };
    }
    for (&place, (control, label, hint)) in places[5..].iter().zip(CONTROLS) {
        if cx.ui.press(Button::new(place, label).hint(hint).selected(control == motor.control)) {
            motor = Motor { control, speed: if motor.speed == 0.0 { suited.speed } else { motor.speed }, ..motor };
        }
    }
    if motor != old {
        bench.set_chosen_motor(motor).unwrap_or_else(|error| cx.toast(error.to_string()));
    }
    if cx.ui.press(Button::new(places[9], "Done").primary()) {
        bench.chosen_motor = None;
    }
    Some(&places[10..])
}
