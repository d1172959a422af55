//! What a test that drives a window or a page can know of a battle.

use serde_json::{Value, json};

use super::aim::FULL_PULL;
use super::attempt::Attempt;
use super::controls::Controls;
use super::grip::Grip;
use crate::siege::rules::{Role, Side};

pub fn of(attempt: &Attempt, controls: &Controls) -> Value {
    let (battle, side, camera) = (&attempt.battle, attempt.side(), &attempt.stage.camera);
    let grip = Grip::of(attempt);
    let drag = grip.zip(battle.suggested_aim(side)).map(|(grip, aim)| [grip.centre, grip.centre - aim * FULL_PULL]);
    let soldiers = battle.pieces().figures.iter().filter(|figure| figure.side == side && figure.role != Role::King);
    json!({
        "screen": "siege",
        "steps": battle.steps(),
        "difficulty": battle.setup().difficulty.name(),
        "side": side.name(),
        "shot": controls.shot(attempt).name(),
        "shots": battle.shots_fired(side),
        "shots_left": battle.shots_left(side),
        "soldiers": soldiers.count(),
        "fight": attempt.stage.fight.place().map(|place| place.cell()),
        "aiming": controls.aim(side).is_shown(),
        "camera": camera.centre().cell(),
        "zoom": camera.zoom(),
        "grip": grip.map(|grip| grip.centre.cell()),
        "ready": grip.is_some_and(|grip| grip.is_loaded) && camera.is_home(),
        "suggested_drag": drag.map(|ends| ends.map(|end| end.cell())),
        "over": battle.outcome().is_some(),
        "ending": battle.outcome().map(|outcome| outcome.ending.name()),
        "won": battle.outcome().is_some_and(|outcome| outcome.winner == Some(Side::Blue)),
        "stars": battle.outcome().map(|outcome| outcome.stars),
    })
}
