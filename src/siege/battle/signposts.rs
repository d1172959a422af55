//! Buttons at the canvas's edge that lead to the enemy's king, or back to the catapult, while that is out of sight.

use super::attempt::Attempt;
use super::layout::{GAP, Places};
use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::{Button, Stance};
use crate::siege::stage::Gaze;

pub fn offer(attempt: &mut Attempt, places: &Places, input: &Input, cx: &mut Context) {
    let (side, pieces) = (attempt.side(), attempt.battle.pieces());
    let enemy_ground = attempt.stage.camera.enemy_ground(&attempt.battle).map(Gaze::At);
    let king = pieces.king(side.other()).map(|king| king.position).zip(enemy_ground);
    let home = pieces.catapult(side).map(|catapult| (catapult.position, Gaze::Home));
    let portrait = format!("siege_icons/{}_king", side.other().name());
    let camera = &mut attempt.stage.camera;
    if input.pressed(Key::Char('e')) {
        camera.gaze = king.filter(|_| camera.gaze == Gaze::Home).map_or(Gaze::Home, |(_, gaze)| gaze);
    }
    let (mut field, (width, height)) = (places.field, (places.tool.w + 8, places.tool.h));
    let mut free = [field.cut_left(width), field.cut_right(width)].map(|edge| edge.centred(width, height));
    for (place, label, icon) in [(home, "Your catapult", "siege_icons/catapult"), (king, "Enemy king", &*portrait)] {
        let Some((position, gaze)) = place else { continue };
        let seen_at = camera.to_canvas(position);
        if places.bounds.contains(seen_at) || camera.gaze == Gaze::Shot {
            continue;
        }
        let is_right = seen_at.x > places.bounds.w as f32 / 2.0;
        let rect = free[usize::from(is_right)];
        free[usize::from(is_right)].y += height + GAP;
        if cx.ui.press(Button::new(rect, label).icon_only().hint(&format!("{label} (E)"))) {
            camera.gaze = gaze;
        }
        let ((x, y), outward) = (rect.centre(), if is_right { 1 } else { -1 });
        let is_beside = !(0.0..places.bounds.w as f32).contains(&seen_at.x);
        let arrow = match is_beside {
            true => Stance::default().flip(!is_right),
            false => Stance::default().angle(90.0 * seen_at.y.signum()),
        };
        cx.ui.sprite(cx.assets.sprite(icon), x - 4 * outward, y - 1, Stance::default());
        cx.ui.sprite(cx.assets.sprite("siege_icons/arrow"), x + 10 * outward, y - 1, arrow);
    }
}
