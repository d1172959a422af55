//! The shots that are left, and the stars that a win can still bring.

use super::attempt::Attempt;
use crate::shell::app::Context;
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW};
use crate::shell::ui::{Rect, Stance, Text};
use crate::siege::progress::MOST_STARS;

const BLINK_STEPS: u32 = 18;

pub fn show(attempt: &Attempt, rect: Rect, cx: &mut Context) {
    let (battle, side) = (&attempt.battle, attempt.side());
    let (fired, left) = (battle.shots_fired(side), battle.shots_left(side));
    if attempt.is_duel() && left.is_none() {
        return;
    }
    let (count, words, colour) = match left {
        None => (fired, "fired", palette::SILVER),
        Some(0) => (0, "shots left", palette::ROSE),
        Some(1) => (1, "LAST SHOT", [YELLOW, palette::ORANGE][(attempt.age / BLINK_STEPS % 2) as usize]),
        Some(left) => (left, "shots left", WHITE),
    };
    let mut panel = rect.centred(rect.w, 28);
    cx.ui.panel(panel);
    let (x, y) = panel.cut_left(36).centre();
    let scale = if count < 100 { 2 } else { 1 };
    cx.ui.label(&count.to_string(), x + 2, y - 7 * scale / 2, Text::new(colour).scale(scale).shadow(INK).centred());
    cx.ui.label(words, panel.x, y - if attempt.is_duel() { 3 } else { 10 }, Text::new(colour).shadow(INK));
    if attempt.is_duel() {
        return;
    }
    let stars = battle.stars_for(fired);
    // The last lit star flickers when one more shot would put it out.
    let is_at_stake =
        battle.stars_for(fired + 1) < stars && left != Some(0) && (attempt.age / BLINK_STEPS).is_multiple_of(2);
    for star in 0..MOST_STARS {
        let opacity = if is_at_stake && star + 1 == stars { 0.45 } else { 1.0 };
        let stance = Stance::default().frame(usize::from(star < stars)).opacity(opacity);
        cx.ui.sprite(cx.assets.sprite("ui/star"), panel.x + 5 + 13 * star as i32, y + 5, stance);
    }
}
