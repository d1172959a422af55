//! Pictures and films of a whole world, in front of a pale sky.

use std::time::Duration;

use clap::ValueEnum;
use sandcastle_engine::{DebugLayers, STEPS_PER_SECOND, View, World};

use crate::recording::{self, Film, RecordingError};

const ZENITH: [u8; 3] = [172, 202, 250];
const HORIZON: [u8; 3] = [226, 236, 253];
const SKY_BANDS: u32 = 12;

/// 30 frames a second: a GIF cannot play at 60.
const STEPS_PER_FRAME: u64 = 2;
/// A minute. A longer run becomes a time lapse, so that the film's size is bounded.
const MAX_FRAMES: u64 = 1800;
/// How long the end stays up before the film starts again.
const LAST_FRAME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, ValueEnum)]
pub enum Layer {
    Outlines,
    Colliders,
    Contacts,
    Bvh,
    Islands,
    Chunks,
    Joints,
    Stress,
    All,
}

pub struct Camera {
    layers: DebugLayers,
    frame: Vec<[u8; 4]>,
}

impl Camera {
    pub fn new(debug: &[Layer]) -> Self {
        let mut layers = DebugLayers::default();
        for layer in debug {
            match layer {
                Layer::Outlines => layers.raw_outlines = true,
                Layer::Colliders => layers.colliders = true,
                Layer::Contacts => layers.contacts = true,
                Layer::Bvh => layers.bvh = true,
                Layer::Islands => layers.islands = true,
                Layer::Chunks => layers.chunks = true,
                Layer::Joints => layers.joints = true,
                Layer::Stress => layers.stress = true,
                Layer::All => layers = DebugLayers::ALL,
            }
        }
        Self { layers, frame: Vec::new() }
    }

    pub fn png(&mut self, world: &World) -> Result<Vec<u8>, RecordingError> {
        recording::png(self.shoot(world), world.settings().width, world.settings().height)
    }

    fn shoot(&mut self, world: &World) -> &[u8] {
        let view = View::of(world);
        self.frame.resize(view.width as usize * view.height as usize, [0; 4]);
        for (y, row) in (0..).zip(self.frame.chunks_mut(view.width as usize)) {
            let band = y * SKY_BANDS / view.height;
            let channel =
                |i: usize| (u32::from(ZENITH[i]) * (SKY_BANDS - band) + u32::from(HORIZON[i]) * band) / SKY_BANDS;
            row.fill([channel(0) as u8, channel(1) as u8, channel(2) as u8, 255]);
        }
        let bytes = self.frame.as_flattened_mut();
        world.draw(bytes, view);
        world.draw_debug(bytes, view, self.layers);
        bytes
    }
}

pub struct Recorder {
    film: Film,
    steps_per_frame: u64,
}

impl Recorder {
    pub fn new(world: &World, steps: u64) -> Result<Self, RecordingError> {
        let film = Film::new(world.settings().width, world.settings().height)?;
        Ok(Self { film, steps_per_frame: steps.div_ceil(MAX_FRAMES).max(STEPS_PER_FRAME) })
    }

    pub fn before_step(&mut self, step: u64, world: &World, camera: &mut Camera) -> Result<(), RecordingError> {
        match step.is_multiple_of(self.steps_per_frame) {
            true => self.film.add(camera.shoot(world), Duration::from_secs(STEPS_PER_FRAME) / STEPS_PER_SECOND),
            false => Ok(()),
        }
    }

    pub fn finish(mut self, world: &World, camera: &mut Camera) -> Result<Vec<u8>, RecordingError> {
        self.film.add(camera.shoot(world), LAST_FRAME)?;
        self.film.finish()
    }
}
