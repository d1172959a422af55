//! The keys and the buttons that drive motors.

use sandcastle_engine::Vec2;

use crate::sandbox::rules::{Control, motors};
use crate::sandbox::workspace::Workspace;
use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::{Button, Rect};

pub const HELP: &str = "Drive with the arrow keys, or hold the arrows at the side.";

/// Which of the arrow keys have a motor to drive, and so do not pan.
#[derive(Clone, Copy)]
pub struct Claims {
    pub left_right: bool,
    pub up_down: bool,
}

impl Claims {
    pub fn of(workspace: &Workspace) -> Self {
        let motors = motors(&workspace.bench.model().world);
        let has = |control: Control| motors.iter().any(|each| each.motor.control == control);
        Self { left_right: has(Control::LeftRight), up_down: has(Control::UpDown) }
    }

    pub fn any(self) -> bool {
        self.left_right || self.up_down
    }

    /// The part of a direction that drives.
    pub fn part_of(self, way: Vec2) -> Vec2 {
        Vec2::new(if self.left_right { way.x } else { 0.0 }, if self.up_down { way.y } else { 0.0 })
    }
}

/// Shows the buttons, and returns the way in which they and the keys point.
pub fn steer(stage: Rect, claims: Claims, input: &Input, cx: &mut Context) -> Vec2 {
    let side = cx.ui.target_height(24) + 8;
    // In reach of the thumbs, and clear of whatever stands on the floor.
    let left =
        Rect::new(stage.x + 4, (stage.bottom() - (stage.h / 3).max(100) - side).max(stage.y + side / 2), side, side);
    let up = Rect { x: stage.right() - 4 - side, y: left.y - side / 2, ..left };
    let mut way = input.arrows();
    if !input.ctrl {
        way.x += f32::from(input.held(Key::Char('d'))) - f32::from(input.held(Key::Char('a')));
    }
    for (place, name, push) in [
        (left, "left", Vec2::new(-1.0, 0.0)),
        (left.moved(side + 2, 0), "right", Vec2::new(1.0, 0.0)),
        (up, "up", Vec2::new(0.0, -1.0)),
        (up.moved(0, side + 2), "down", Vec2::new(0.0, 1.0)),
    ] {
        let button = Button::new(place, &format!("Drive {name}")).icon(cx.assets.sprite(&format!("sandbox/{name}")));
        if claims.part_of(push) == push && cx.ui.hold(button.icon_only().primary().selected(way.dot(push) > 0.0)) {
            way += push;
        }
    }
    claims.part_of(Vec2::new(way.x.clamp(-1.0, 1.0), way.y.clamp(-1.0, 1.0)))
}
