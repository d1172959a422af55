//! Times the cave's frames with no window and no renderer, while the autopilot plays it through.

use std::time::{Duration, Instant};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use sandcastle_bevy::prelude::*;

use super::hero::{self, Miner};
use super::{autopilot, props};

/// In cells: what a window of 1920×1080 shows.
const VIEW: Vec2 = vec2(480.0, 270.0);
/// A quarter of 1/60 s.
const BUDGET: Duration = Duration::from_micros(4167);
const MOST_FRAMES: usize = 60 * 90;

/// What the fixed step and the drawing have taken in this frame.
#[derive(Resource, Default)]
struct Stopwatch {
    started: Option<Instant>,
    elapsed: Duration,
}

fn start(mut watch: ResMut<Stopwatch>) {
    watch.started = Some(Instant::now());
}

fn stop(mut watch: ResMut<Stopwatch>) {
    let lap = watch.started.take().map_or(Duration::ZERO, |started| started.elapsed());
    watch.elapsed += lap;
}

/// Prints a line, and returns the 99th percentile.
fn report(what: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let (count, over) = (times.len(), times.iter().filter(|&&time| time > BUDGET).count());
    let (mean, late) = (times.iter().sum::<Duration>() / count as u32, times[count * 99 / 100]);
    println!(
        "{what}: mean {mean:.2?}, 99th percentile {late:.2?}, worst {:.2?}, {over} over {BUDGET:.2?}",
        times[count - 1]
    );
    late
}

pub fn run() -> AppExit {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin { watch_for_changes_override: Some(false), ..default() },
    ))
    .init_asset::<Image>()
    .add_plugins((SandcastlePlugins, props::plugin, hero::plugin, autopilot::plugin))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
    .init_resource::<Stopwatch>()
    .add_systems(RunFixedMainLoop, start.before(RunFixedMainLoopSystems::BeforeFixedMainLoop))
    .add_systems(RunFixedMainLoop, stop.after(RunFixedMainLoopSystems::AfterFixedMainLoop))
    .add_systems(PostUpdate, (start.before(SandcastleSystems::Draw), stop.after(SandcastleSystems::Draw)))
    .add_systems(Update, follow);
    let projection = OrthographicProjection {
        area: Rect::from_center_size(Vec2::ZERO, VIEW),
        ..OrthographicProjection::default_2d()
    };
    app.world_mut().spawn((Camera::default(), Projection::Orthographic(projection)));
    // The systems all wait for each other, so handing them from thread to thread would only time the scheduler.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // The first frame starts Bevy, and copies the level.
    app.update();

    let (mut frames, mut parts, mut uploads) = (Vec::new(), Vec::new(), 0);
    let mut changes = app.world().resource::<Messages<AssetEvent<Image>>>().get_cursor();
    let mut miners = app.world_mut().query::<(&Miner, &CharacterState)>();
    loop {
        app.insert_resource(Stopwatch::default());
        let began = Instant::now();
        app.update();
        frames.push(began.elapsed());
        parts.push(app.world().resource::<Stopwatch>().elapsed);
        let is_upload =
            |change: &&AssetEvent<Image>| matches!(change, AssetEvent::Added { .. } | AssetEvent::Modified { .. });
        uploads += changes.read(app.world().resource()).filter(is_upload).count();
        let (miner, state) = miners.single(app.world()).expect("there is one miner");
        if miner.won_at.is_some() {
            break;
        }
        if miner.mishaps > 0 || frames.len() == MOST_FRAMES {
            eprintln!("The autopilot came to grief in step {}: {state:?}", frames.len());
            return AppExit::error();
        }
    }

    println!("{} frames, with {:.1} textures uploaded in each", frames.len(), uploads as f32 / frames.len() as f32);
    report("The whole frame", frames);
    if report("The engine and the plugin", parts) < BUDGET { AppExit::Success } else { AppExit::error() }
}

fn follow(miner: Single<&Transform, With<Miner>>, mut camera: Single<&mut Transform, (With<Camera>, Without<Miner>)>) {
    camera.translation = miner.translation;
}
