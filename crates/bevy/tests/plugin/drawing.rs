use bevy::sprite::Anchor;

use super::*;

fn spawn_camera(app: &mut App, middle: Vec2, size: Vec2) -> Entity {
    let projection = OrthographicProjection {
        area: Rect::from_center_size(Vec2::ZERO, size),
        ..OrthographicProjection::default_2d()
    };
    app.world_mut()
        .spawn((
            Camera::default(),
            Projection::Orthographic(projection),
            Transform::from_translation(middle.extend(0.0)),
        ))
        .id()
}

/// How many textures were made or changed in so many frames.
fn uploads(app: &mut App, frames: u32) -> usize {
    let before = heard::<AssetEvent<Image>>(app).len();
    run(app, frames);
    let is_upload =
        |event: &&AssetEvent<Image>| matches!(event, AssetEvent::Added { .. } | AssetEvent::Modified { .. });
    heard::<AssetEvent<Image>>(app)[before..].iter().filter(is_upload).count()
}

/// Lays the upright sprites over black, as a renderer would, and compares that with the engine's own picture.
#[track_caller]
fn assert_shows_the_world(app: &mut App) {
    let mut shown = [[0.0; 3]; 256 * 256].to_vec();
    let mut sprites = app.world_mut().query::<(&Sprite, &Anchor, &GlobalTransform)>();
    let mut sprites: Vec<_> = sprites.iter(app.world()).collect();
    sprites.sort_by(|a, b| a.2.translation().z.total_cmp(&b.2.translation().z));
    for (sprite, anchor, transform) in sprites {
        let image = app.world().resource::<Assets<Image>>().get(&sprite.image).unwrap();
        let corner = transform.translation().xy() + (vec2(-0.5, 0.5) - anchor.0) * image.size_f32();
        for (at, pixel) in (0..).zip(image.data.as_ref().unwrap().chunks(4)) {
            let (x, y) = (corner.x.round() as u32 + at % image.width(), -corner.y.round() as u32 + at / image.width());
            for (under, &over) in shown[(y * 256 + x) as usize].iter_mut().zip(pixel) {
                *under = f32::lerp(*under, over.into(), f32::from(pixel[3]) / 255.0);
            }
        }
    }
    let (mut wanted, world) = ([0, 0, 0, 255].repeat(256 * 256), world(app));
    world.draw(&mut wanted, engine::View::of(&world));
    for (at, (shown, wanted)) in shown.iter().zip(wanted.chunks(4)).enumerate() {
        let is_close = shown.iter().zip(wanted).all(|(&shown, &wanted)| (shown - f32::from(wanted)).abs() <= 3.0);
        assert!(is_close, "at {}, {}: {shown:?} is not {wanted:?}", at % 256, at / 256);
    }
}

#[test]
fn the_sprites_add_up_to_the_engines_picture_while_things_change() {
    let mut room = room();
    room.fill(Area::disc(64, 60, 20), room.material("sand").unwrap()).unwrap();
    room.fill(Area::disc(190, 100, 25), room.material("water").unwrap()).unwrap();
    let mut app = app_of(room);
    spawn_camera(&mut app, vec2(128.0, -128.0), Vec2::splat(300.0));
    spawn_box(&mut app, 20.0, -20.0, RigidBody::Fixed);
    for round in 0..6 {
        run(&mut app, 20);
        assert_shows_the_world(&mut app);
        world(&mut app).dig(Area::disc(64 * (round % 4), 200, 9)).unwrap();
    }
    app.insert_resource(Sandcastle::new(super::room()));
    run(&mut app, 1);
    assert_shows_the_world(&mut app);
}

#[test]
fn only_what_changed_is_uploaded() {
    let mut app = app_of(room());
    spawn_camera(&mut app, vec2(128.0, -128.0), Vec2::splat(256.0));
    spawn_box(&mut app, 20.0, -20.0, ());
    assert_eq!(uploads(&mut app, 2), 4 + 1, "a row of tiles, and the box");
    assert_eq!(uploads(&mut app, 30), 0, "a falling box only moves");
    world(&mut app).dig(Area::disc(100, 230, 5)).unwrap();
    assert_eq!(uploads(&mut app, 5), 1);
}

#[test]
fn tiles_exist_only_where_a_camera_looks() {
    let mut vast = engine::World::new(4096, 2048).unwrap();
    vast.fill(Area::rect(0, 0, 4096, 2048), vast.material("bedrock").unwrap()).unwrap();
    let mut app = app_of(vast);
    let images = |app: &mut App| {
        run(app, 3);
        app.world().resource::<Assets<Image>>().len()
    };
    assert_eq!(images(&mut app), 0);
    let camera = spawn_camera(&mut app, vec2(128.0, -64.0), vec2(256.0, 128.0));
    spawn_camera(&mut app, vec2(4096.0, -2048.0), Vec2::splat(128.0));
    assert_eq!(images(&mut app), 8 + 1);
    app.world_mut().get_mut::<Transform>(camera).unwrap().translation.x += 64.0;
    assert_eq!((uploads(&mut app, 1), images(&mut app)), (2, 8 + 1));
    app.world_mut().get_mut::<Transform>(camera).unwrap().translation.y = 500.0;
    assert_eq!(images(&mut app), 1);
    app.world_mut().remove_resource::<Sandcastle>();
    assert_eq!(images(&mut app), 0);
}

#[test]
fn a_body_shows_its_own_picture_unless_the_game_gave_it_a_sprite() {
    let picture = Picture::new(4, 4, (0..16).flat_map(|at| [at * 9, 7, 200, 255]).collect()).unwrap();
    let mut app = app_of(room());
    let painted =
        app.world_mut().spawn((BodyShape::from_picture(&picture, "wood"), Transform::from_xyz(9.0, -9.0, 0.0))).id();
    let dressed = spawn_box(&mut app, 50.0, -50.0, Sprite::default());
    run(&mut app, 2);
    let image = app.world().resource::<Assets<Image>>().get(&get::<Sprite>(&app, painted).image).unwrap();
    assert_eq!(image.data.as_deref(), Some(picture.rgba()));
    assert_eq!(get::<Sprite>(&app, dressed).image, Handle::default());
}
