//! Sound on a desktop. It is silent while there is no device, and takes up whichever one comes.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::time::Duration;

use crate::platform::interface::Sound;

/// Until a device tells its own, so that the first sound is not lost while that opens.
const LIKELY_RATE: u32 = 48_000;
const TIME_BETWEEN_TRIES: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Speaker {
    has_started: bool,
}

impl Speaker {
    /// Starts playing the sound, the first time that it is called.
    pub fn connect(&mut self, sound: &impl Sound) {
        if std::mem::replace(&mut self.has_started, true) {
            return;
        }
        let sound = sound.clone();
        sound.set_rate(LIKELY_RATE);
        // A slow or absent device must not hold up the game.
        std::thread::spawn(move || {
            loop {
                let Err(_) = device::play(sound.clone());
                sound.set_rate(0);
                std::thread::sleep(TIME_BETWEEN_TRIES);
            }
        });
    }
}
