//! Sound on Windows and macOS.

use std::convert::Infallible;
use std::error::Error;
use std::sync::mpsc;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::platform::interface::Sound;

/// Plays on the default device, until that goes or another becomes the default.
pub fn play(sound: impl Sound) -> Result<Infallible, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels).max(1);
    sound.set_rate(config.sample_rate);
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let frames = sound.render(samples.len() / channels);
        samples.fill(0.0);
        for (speakers, frame) in samples.chunks_mut(channels).zip(frames) {
            speakers.iter_mut().zip(frame).for_each(|(speaker, sample)| *speaker = sample);
        }
    };
    let (report, errors) = mpsc::channel();
    let stream = device.build_output_stream(config, fill, move |error| _ = report.send(error), None)?;
    stream.play()?;
    loop {
        let error = errors.recv()?;
        // macOS moves a stream to a new device, and says so. Windows leaves it dead.
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            return Err(error.into());
        }
    }
}
