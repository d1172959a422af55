//! Sound on Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::platform::interface::Sound;

#[derive(Default)]
pub struct Speaker {
    /// Once tried: the stream, or none if there is no device.
    stream: Option<Option<cpal::Stream>>,
}

impl Speaker {
    /// Starts playing the sound, the first time that it is called.
    pub fn connect(&mut self, sound: &impl Sound) {
        self.stream.get_or_insert_with(|| open(sound.clone()));
    }
}

fn open(sound: impl Sound) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    sound.set_rate(config.sample_rate);
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let frames = sound.render(samples.len() / channels);
        samples.fill(0.0);
        for (speakers, frame) in samples.chunks_mut(channels).zip(frames) {
            speakers.iter_mut().zip(frame).for_each(|(speaker, sample)| *speaker = sample);
        }
    };
    // A device that is unplugged leaves the game silent.
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok().map(|()| stream)
}
