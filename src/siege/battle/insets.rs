//! Second views of what is out of sight: the enemy's castle, so that nobody aims blind, and soldiers who fight.

use sandcastle_engine::{Vec2, View};

use super::attempt::Attempt;
use super::hint::draw_mark;
use super::layout::Places;
use crate::shell::assets::Assets;
use crate::shell::ui::{Canvas, Rect, Stance};
use crate::siege::stage::Gaze;

/// A view leans toward the weak point, but keeps the king this many pixels from its side.
const ROOM_BY_KING: f32 = 40.0;

/// `focus` is the level's weak point, and `mark` the same while it is to be marked.
pub fn draw(
    canvas: &mut Canvas,
    assets: &Assets,
    attempt: &Attempt,
    places: &Places,
    (focus, mark): (Option<Vec2>, Option<Vec2>),
) {
    if let Some((rect, shrink, middle)) = spyglass(attempt, places, focus) {
        let view = draw_view(canvas, attempt, rect, shrink, middle);
        let corner = |x: i32, y: i32| Vec2::new(x as f32, y as f32);
        let at = mark.map(|mark| corner(rect.x, rect.y) + (mark - corner(view.x, view.y)) / shrink as f32);
        at.filter(|&at| rect.contains(at)).into_iter().for_each(|at| draw_mark(canvas, assets, at, attempt.age));
    }
    if let Some((rect, place)) = places.fight {
        draw_view(canvas, attempt, rect, 1, place);
        canvas.sprite(&assets.sprite("siege_icons/swords"), rect.x + 8, rect.y + 8, Stance::default());
    }
}

/// Its place on the canvas, how many times it is shrunk, and what it looks at.
fn spyglass(attempt: &Attempt, places: &Places, focus: Option<Vec2>) -> Option<(Rect, i32, Vec2)> {
    let (pieces, side, camera) = (attempt.battle.pieces(), attempt.side(), &attempt.stage.camera);
    let king = pieces.king(side.other()).map(|king| king.position).or(attempt.stage.fallen_king)?;
    let focus = focus.unwrap_or(king);
    let is_needed = camera.gaze == Gaze::Home && attempt.is_played() && !(camera.sees(king) && camera.sees(focus));
    let (rect, shrink) = match (places.spyglass, places.inset) {
        (Some(rect), _) => (rect, 1),
        (None, Some(rect)) if is_needed => (rect, 2),
        _ => return None,
    };
    // While the camera is on the enemy, the view that is always there shows home.
    let home = pieces.king(side).map(|own| own.position).filter(|&own| camera.sees(king) && !camera.sees(own));
    let reach = ((rect.w * shrink) as f32 / 2.0 - ROOM_BY_KING).max(0.0);
    let toward_focus = (focus - king) / 2.0;
    Some((rect, shrink, home.unwrap_or(king + Vec2::new(toward_focus.x.clamp(-reach, reach), toward_focus.y))))
}

/// Returns the part of the world that it shows.
fn draw_view(canvas: &mut Canvas, attempt: &Attempt, rect: Rect, shrink: i32, middle: Vec2) -> View {
    let (world, mut picture) = (attempt.battle.world().settings(), Canvas::new(rect.w * shrink, rect.h * shrink));
    let ((x, y), width, height) = (middle.cell(), picture.width(), picture.height());
    let x = (x - width / 2).min(world.width as i32 - width).max(0);
    let y = (y - height * 3 / 5).min(world.height as i32 - height);
    let view = View { x, y, width: width as u32, height: height as u32 };
    attempt.stage.draw_from(view, &mut picture, &attempt.battle, None);
    canvas.panel(rect.inset(-3));
    canvas.blit(&if shrink > 1 { picture.shrunk(shrink) } else { picture }, rect.x, rect.y, 1);
    view
}
