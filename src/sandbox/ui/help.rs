//! A line on how to use the tool in hand.

use crate::sandbox::rules::{Bench, Fastening, Outline, Tool};

pub fn of(bench: &Bench) -> &'static str {
    let (kit, shows_motor) = (&bench.kit, bench.motor_in_settings().is_some());
    match kit.tool {
        _ if shows_motor => "These settings are for the ringed motor, and a vehicle's wheels share them.",
        Tool::Paint => "Drag to paint, and hold to pour. The right button or two fingers look around.",
        Tool::Dig => "Drag to dig. Whatever you cut loose falls.",
        Tool::Blast => "Click to blow things up, or drag for a barrage.",
        Tool::Throw => "Press in the sky, drag back, and let go.",
        Tool::Shape => match kit.outline {
            Outline::Free => "Draw a line or a loop, and it becomes a body.",
            Outline::Box => "Drag from corner to corner.",
            Outline::Ball => "Drag from its centre outward. Over the edge of a body, it becomes a wheel.",
            Outline::Beam => "Drag from end to end.",
        },
        Tool::Grab => "Drag a body or a machine, and let go to fling it. Drag anywhere else to look around.",
        Tool::Joint => match kit.fastening {
            Fastening::Hinge => "Click a body to pin it, or where two meet to join them.",
            Fastening::Motor => "Click a wheel or a joint to give it a motor. Click it again for its settings.",
            Fastening::Sprung => "Click a wheel to put its axle on a spring.",
            Fastening::Weld => "Click where two bodies meet to make them one.",
            Fastening::Slider => "Drag from a body along the rail that it is to slide on.",
            Fastening::Rope | Fastening::Rod | Fastening::Spring => "Drag from a body to another, or to a fixed point.",
            Fastening::Winch => "Drag from a load to where it hangs. Up and Down wind it.",
            Fastening::Ram => "Drag between the two things that it pushes apart. Up and Down work it.",
            Fastening::Cut => "Click a joint to remove it.",
        },
        Tool::Piece if kit.piece.is_none() => "Click a piece to remove it.",
        Tool::Piece => "Click to place, and drag to move. A level needs two kings and a blue catapult.",
    }
}
