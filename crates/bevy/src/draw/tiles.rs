//! The grid, as tiles that exist only near a camera and are uploaded only when their pixels change.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use sandcastle_engine::{self as engine, DrawLayers, Revision, View};

use super::texture::{straighten, texture};
use crate::axes::to_bevy;
use crate::world::Sandcastle;

/// The depth of solids and powders. A backdrop goes below it.
pub const TERRAIN_Z: f32 = -10.0;
/// The depth of liquids, gases, joints, grains in flight and glow. They tint what is below it.
pub const FOREGROUND_Z: f32 = 10.0;

/// Cells along a tile's side. The engine reports changes in chunks of this size.
const SIDE: i32 = 64;
const TERRAIN: DrawLayers = DrawLayers { terrain: true, ..DrawLayers::NONE };
const FOREGROUND: DrawLayers = DrawLayers { terrain: false, bodies: false, ..DrawLayers::ALL };

#[derive(Resource, Default)]
pub(super) struct Tiles {
    /// By column and row. Each has the terrain's layer and the foreground's.
    tiles: HashMap<IVec2, [Layer; 2]>,
    /// The tiles that each camera saw, with `max` just outside.
    seen: Vec<IRect>,
    revision: Revision,
}

/// One that has nothing to show has no pixels and no sprite.
#[derive(Default)]
struct Layer {
    /// As the engine drew them, to compare with.
    pixels: Vec<u8>,
    sprite: Option<(Entity, Handle<Image>)>,
}

#[derive(SystemParam)]
pub(super) struct Sprites<'w, 's> {
    commands: Commands<'w, 's>,
    images: ResMut<'w, Assets<Image>>,
}

pub(super) fn draw(
    sandcastle: Res<Sandcastle>,
    mut tiles: ResMut<Tiles>,
    cameras: Query<(Entity, &Camera, &Projection)>,
    transforms: TransformHelper,
    mut sprites: Sprites,
) {
    let seen: Vec<IRect> = cameras
        .iter()
        .filter_map(|(entity, camera, projection)| match projection {
            Projection::Orthographic(projection) if camera.is_active => {
                Some(tiles_under(projection.area, &transforms.compute_global_transform(entity).ok()?, &sandcastle))
            }
            _ => None,
        })
        .filter(|seen| !seen.is_empty())
        .collect();
    if sandcastle.is_changed() || seen != tiles.seen {
        tiles.seen = seen;
        tiles.drop_unseen(&mut sprites);
        tiles.draw_terrain(&sandcastle, &mut sprites);
        tiles.draw_foreground(&sandcastle, &mut sprites);
    }
}

pub(super) fn clear(mut tiles: ResMut<Tiles>, mut sprites: Sprites) {
    tiles.seen.clear();
    tiles.drop_unseen(&mut sprites);
}

fn tiles_under(area: Rect, camera: &GlobalTransform, world: &engine::World) -> IRect {
    let corners = [area.min, area.max, vec2(area.min.x, area.max.y), vec2(area.max.x, area.min.y)];
    let cells = corners.map(|corner| camera.transform_point(corner.extend(0.0)).xy() * vec2(1.0, -1.0));
    let bounds = cells.into_iter().fold(Rect::EMPTY, |bounds, cell| bounds.union_point(cell));
    let size = uvec2(world.settings().width, world.settings().height).as_vec2();
    let [min, max] = [bounds.min, bounds.max].map(|corner| corner.clamp(Vec2::ZERO, size) / SIDE as f32);
    IRect { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }
}

fn places(tiles: IRect) -> impl Iterator<Item = IVec2> {
    (tiles.min.y..tiles.max.y).flat_map(move |row| (tiles.min.x..tiles.max.x).map(move |column| ivec2(column, row)))
}

fn picture_of(world: &engine::World, tiles: IRect, layers: DrawLayers) -> Vec<u8> {
    let (corner, size) = (tiles.min * SIDE, (tiles.size() * SIDE).as_uvec2());
    let mut frame = vec![0; size.x as usize * size.y as usize * 4];
    world.draw_layers(&mut frame, View { x: corner.x, y: corner.y, width: size.x, height: size.y }, layers);
    frame
}

impl Tiles {
    fn drop_unseen(&mut self, sprites: &mut Sprites) {
        let is_seen =
            |place: IVec2| self.seen.iter().any(|seen| place.cmpge(seen.min).all() && place.cmplt(seen.max).all());
        for (_, layers) in self.tiles.extract_if(|&place, _| !is_seen(place)) {
            layers.into_iter().for_each(|mut layer| layer.hide(sprites));
        }
    }

    /// The engine says where the terrain may differ, so a still one costs nothing.
    fn draw_terrain(&mut self, world: &engine::World, sprites: &mut Sprites) {
        let changed = world.changed_since(&self.revision).map(|chunk| ivec2(chunk.x, chunk.y) / SIDE);
        let mut due: Vec<IVec2> = changed.filter(|place| self.tiles.contains_key(place)).collect();
        due.extend(self.seen.iter().flat_map(|&seen| places(seen)).filter(|place| !self.tiles.contains_key(place)));
        self.revision = world.revision();
        for place in due {
            let frame = picture_of(world, IRect { min: place, max: place + 1 }, TERRAIN);
            self.tiles.entry(place).or_default()[0].show(&frame, place, TERRAIN_Z, sprites);
        }
    }

    /// Water glints and grains fly with no change to a cell, so this is drawn whole and compared.
    fn draw_foreground(&mut self, world: &engine::World, sprites: &mut Sprites) {
        const ROW_BYTES: usize = 4 * SIDE as usize;
        let mut pixels = Vec::with_capacity(ROW_BYTES * SIDE as usize);
        for &seen in &self.seen {
            let frame = picture_of(world, seen, FOREGROUND);
            let rows = frame.as_chunks::<ROW_BYTES>().0;
            for place in places(seen) {
                let (offset, stride) = (place - seen.min, seen.width() as usize);
                let first = (offset.y * SIDE) as usize * stride + offset.x as usize;
                pixels.clear();
                (0..SIDE as usize).for_each(|row| pixels.extend_from_slice(&rows[first + row * stride]));
                self.tiles.entry(place).or_default()[1].show(&pixels, place, FOREGROUND_Z, sprites);
            }
        }
    }
}

impl Layer {
    fn show(&mut self, pixels: &[u8], place: IVec2, depth: f32, sprites: &mut Sprites) {
        static NOTHING: [u8; (SIDE * SIDE * 4) as usize] = [0; _];
        if pixels == NOTHING {
            return self.hide(sprites);
        }
        if pixels == self.pixels {
            return;
        }
        pixels.clone_into(&mut self.pixels);
        let image = texture(SIDE as u32, SIDE as u32, straighten(pixels));
        if let Some(mut shown) = self.sprite.as_ref().and_then(|(_, handle)| sprites.images.get_mut(handle)) {
            *shown = image;
            return;
        }
        let handle = sprites.images.add(image);
        let corner = Transform::from_translation(to_bevy((place * SIDE).as_vec2().to_array()).extend(depth));
        let entity = sprites.commands.spawn((Sprite::from_image(handle.clone()), Anchor::TOP_LEFT, corner)).id();
        self.sprite = Some((entity, handle));
    }

    fn hide(&mut self, sprites: &mut Sprites) {
        if let Some((entity, _)) = std::mem::take(self).sprite {
            sprites.commands.entity(entity).try_despawn();
        }
    }
}
