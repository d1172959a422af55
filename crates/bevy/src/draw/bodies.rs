//! A sprite for each body, made again only when its pixels change.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::texture::texture;
use crate::world::{BodyHandle, Sandcastle};

/// The revision of the bitmap that a body's sprite shows.
#[derive(Component)]
pub(super) struct Drawn(u64);

/// It runs with the step, so that a new bitmap and the centre of mass that goes with it show together.
pub(super) fn draw(
    mut commands: Commands,
    sandcastle: Res<Sandcastle>,
    mut images: ResMut<Assets<Image>>,
    bodies: Query<(Entity, &BodyHandle, Option<&Drawn>, Option<&Sprite>), Or<(With<Drawn>, Without<Sprite>)>>,
) {
    for (entity, body, drawn, sprite) in &bodies {
        let Some(body) = sandcastle.body(body.0) else { continue };
        if drawn.is_some_and(|drawn| drawn.0 == body.revision()) {
            continue;
        }
        let (bitmap, origin) = (body.bitmap(), body.origin());
        let image = images.add(texture(bitmap.width(), bitmap.height(), bitmap.rgba().to_vec()));
        let anchor = Anchor(vec2(origin.x / bitmap.width() as f32 - 0.5, 0.5 - origin.y / bitmap.height() as f32));
        // A tint of the game's own stays.
        let sprite = Sprite { image, ..sprite.cloned().unwrap_or_default() };
        commands.entity(entity).insert((sprite, anchor, Drawn(body.revision())));
    }
}
