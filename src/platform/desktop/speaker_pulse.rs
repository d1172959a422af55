//! Sound on Linux, through PulseAudio or PipeWire. Their protocol needs no C library to build against.

use pulseaudio::protocol::stream::BufferAttr;
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec, stream::StreamFlags};
use pulseaudio::{AsPlaybackSource, Client, ClientError};

use crate::platform::interface::Sound;

const RATE: u32 = 48_000;
/// Two channels of `f32`.
const FRAME_BYTES: usize = 8;
/// Left to itself, the server buffers a second or more.
const LATENCY_MILLISECONDS: u32 = 50;

#[derive(Default)]
pub struct Speaker {
    has_tried: bool,
}

impl Speaker {
    /// Starts playing the sound, the first time that it is called.
    pub fn connect(&mut self, sound: &impl Sound) {
        if !std::mem::replace(&mut self.has_tried, true) {
            let sound = sound.clone();
            sound.set_rate(RATE);
            // A slow or absent server must not hold up the game, which then plays in silence.
            std::thread::spawn(move || pollster::block_on(play(sound)));
        }
    }
}

async fn play(sound: impl Sound) -> Result<(), ClientError> {
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES as u32,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let frames = sound.render(bytes.len() / FRAME_BYTES);
        for (bytes, sample) in bytes.as_chunks_mut().0.iter_mut().zip(frames.as_flattened()) {
            *bytes = sample.to_le_bytes();
        }
        frames.len() * FRAME_BYTES
    };
    let client = Client::from_env(c"Sandcastle")?;
    client.create_playback_stream(parameters, fill.as_playback_source()).await?.play_all().await
}
