//! The plugin in an app with no window and no renderer. All are in one program, since linking Bevy is slow.

mod bodies;
mod drawing;
mod joints;
mod scenes;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use sandcastle_bevy::prelude::*;

/// Every message of a kind so far.
#[derive(Resource, Deref)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Heard::<M>(Vec::new()));
    app.add_systems(Last, |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read().cloned())
    });
}

fn heard<M: Message>(app: &App) -> &[M] {
    app.world().resource::<Heard<M>>()
}

/// From now on, each update is one step.
fn plug_in(mut app: App) -> App {
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin { watch_for_changes_override: Some(false), ..default() },
    ))
    .init_asset::<Image>()
    .add_plugins(SandcastlePlugins)
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    listen::<WorldEvent>(&mut app);
    listen::<Refused>(&mut app);
    listen::<SceneBuilt>(&mut app);
    listen::<AssetEvent<Image>>(&mut app);
    app.update();
    app
}

/// 256 cells square, with a floor at row 200.
fn room() -> engine::World {
    let mut world = engine::World::new(256, 256).unwrap();
    world.fill(Area::rect(0, 200, 256, 56), world.material("stone").unwrap()).unwrap();
    world
}

fn app_of(world: engine::World) -> App {
    let mut app = plug_in(App::new());
    app.insert_resource(Sandcastle::new(world));
    app
}

fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn world(app: &mut App) -> Mut<'_, Sandcastle> {
    app.world_mut().resource_mut()
}

/// A wooden box of 16×16, with its middle at a point of Bevy's.
fn spawn_box(app: &mut App, x: f32, y: f32, more: impl Bundle) -> Entity {
    app.world_mut().spawn((BodyShape::new(Area::rect(0, 0, 16, 16), "wood"), Transform::from_xyz(x, y, 0.0), more)).id()
}

fn get<C: Component + Clone>(app: &App, entity: Entity) -> C {
    app.world().get::<C>(entity).unwrap().clone()
}

fn place(app: &App, entity: Entity) -> Vec2 {
    get::<Transform>(app, entity).translation.xy()
}

fn body(app: &App, entity: Entity) -> engine::BodyRef<'_> {
    app.world().resource::<Sandcastle>().body(*get::<BodyHandle>(app, entity)).unwrap()
}

fn exists(app: &App, entity: Entity) -> bool {
    app.world().get_entity(entity).is_ok()
}

#[track_caller]
fn assert_near(found: Vec2, wanted: Vec2, tolerance: f32) {
    assert!(found.distance(wanted) <= tolerance, "{found} is not {wanted}");
}
