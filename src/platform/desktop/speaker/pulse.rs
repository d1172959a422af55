//! Sound on Linux, through PulseAudio or PipeWire. Their protocol needs no C library to build against.

use std::convert::Infallible;
use std::ffi::OsString;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use pulseaudio::protocol::stream::BufferAttr;
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec, stream::StreamFlags};
use pulseaudio::{AsPlaybackSource, Client, ClientError};

use crate::platform::interface::Sound;

const RATE: u32 = 48_000;
/// Two channels of `f32`.
const FRAME_BYTES: usize = 8;
/// Left to itself, the server buffers a second or more.
const LATENCY_MILLISECONDS: u32 = 50;
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(500);

/// Plays until the server goes, or ends the stream.
pub fn play(sound: impl Sound) -> Result<Infallible, ClientError> {
    let mut sockets = socket_paths(|name| std::env::var_os(name)).into_iter().flat_map(UnixStream::connect);
    let socket = sockets.next().ok_or(ClientError::ServerUnavailable)?;
    let outcome = pollster::block_on(stream_to(socket.try_clone()?, sound));
    // A dropped client leaves its thread and its connection behind, and a server allows only so many.
    let _ = socket.shutdown(Shutdown::Both);
    outcome
}

/// Where the server may be, best first. The crate's own search looks in the wrong place below `PULSE_RUNTIME_PATH`, and
/// gives up at the first place that is empty.
fn socket_paths(variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    // A list such as `{machine}unix:/run/native tcp:host`.
    let servers = variable("PULSE_SERVER").unwrap_or_default().to_string_lossy().into_owned();
    let servers = servers.split_whitespace().map(|server| server.split_once('}').map_or(server, |(_, rest)| rest));
    let local = servers.filter_map(|server| server.strip_prefix("unix:").or(server.starts_with('/').then_some(server)));
    let named: Vec<PathBuf> = local.map(PathBuf::from).collect();
    if !named.is_empty() {
        return named;
    }
    let below =
        |(name, path)| variable(name).filter(|folder| !folder.is_empty()).map(|it| PathBuf::from(it).join(path));
    [("PULSE_RUNTIME_PATH", "native"), ("PULSE_RUNTIME_PATH", "pulse/native"), ("XDG_RUNTIME_DIR", "pulse/native")]
        .into_iter()
        .filter_map(below)
        .collect()
}

async fn stream_to(socket: UnixStream, sound: impl Sound) -> Result<Infallible, ClientError> {
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let client = Client::new_unix(c"Sandcastle", socket, cookie)?;
    sound.set_rate(RATE);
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
    let stream = client.create_playback_stream(parameters, fill.as_playback_source()).await?;
    // The crate ignores the server's notice that a stream has ended with its device, but a question about it then fails.
    loop {
        std::thread::sleep(TIME_BETWEEN_CHECKS);
        stream.timing_info().await?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_server_is_the_only_one_and_otherwise_the_runtime_path_comes_first() {
        let paths = |server: &str| {
            let set = [("PULSE_SERVER", server), ("PULSE_RUNTIME_PATH", "/mine"), ("XDG_RUNTIME_DIR", "/user")];
            socket_paths(|name| set.iter().find(|(known, _)| *known == name).map(|(_, value)| value.into()))
        };
        assert_eq!(paths("{1f}unix:/a tcp:host /b"), ["/a", "/b"].map(PathBuf::from));
        assert_eq!(paths(""), ["/mine/native", "/mine/pulse/native", "/user/pulse/native"].map(PathBuf::from));
    }
}
