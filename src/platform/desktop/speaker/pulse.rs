//! Sound on Linux, through PulseAudio or PipeWire. Their protocol needs no C library to build against.
//!
//! The crate's own client is not used: it misses the end of a stream, and keeps its connection when it is dropped.

use std::convert::Infallible;
use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply, PlaybackStreamParams,
    Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
};

use crate::platform::interface::Sound;

const RATE: u32 = 48_000;
/// Two channels of `f32`.
const FRAME_BYTES: u32 = 8;
/// Left to itself, the server buffers a second or more.
const LATENCY_MILLISECONDS: u32 = 50;

/// Plays until the server goes, or ends the stream because its device has gone.
pub fn play(sound: impl Sound) -> Result<Infallible, ProtocolError> {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream_parameters()))?;
    sound.set_rate(RATE);
    let mut wanted_bytes = stream.requested_bytes;
    loop {
        let frames = sound.render((wanted_bytes / FRAME_BYTES) as usize);
        let bytes: Vec<u8> = frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
        if !bytes.is_empty() {
            protocol::write_memblock(&mut server.socket, stream.channel, &bytes, 0)?;
        }
        wanted_bytes = wanted_bytes % FRAME_BYTES + server.next_request()?;
    }
}

fn stream_parameters() -> PlaybackStreamParams {
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        props: our_name_as(Prop::MediaName),
        ..Default::default()
    }
}

fn our_name_as(property: Prop) -> Props {
    let mut properties = Props::new();
    properties.set(property, c"Sandcastle");
    properties
}

struct Server {
    socket: UnixStream,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self, ProtocolError> {
        let mut sockets = socket_paths(|name| std::env::var_os(name)).into_iter().flat_map(UnixStream::connect);
        let socket = sockets.next().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let mut server = Self { socket, version: protocol::MAX_VERSION };
        let greeting =
            AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie: cookie() };
        server.version = server.ask::<AuthReply>(Command::Auth(greeting))?.version.min(server.version);
        server.ask::<SetClientNameReply>(Command::SetClientName(our_name_as(Prop::ApplicationName)))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(&mut self.socket, 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut &self.next_message()?[..], self.version)?.1)
    }

    /// Waits until the server wants more bytes, and says how many.
    fn next_request(&mut self) -> Result<u32, ProtocolError> {
        loop {
            match protocol::read_command_message(&mut &self.next_message()?[..], self.version) {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err(io::Error::other("the stream has ended").into());
                }
                _ => {}
            }
        }
    }

    /// Whole, so that one which the crate reads only in part does not spoil the next.
    fn next_message(&mut self) -> Result<Vec<u8>, ProtocolError> {
        let mut message = vec![0; protocol::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message)?;
        let length = protocol::read_descriptor(&mut &message[..])?.length;
        (&self.socket).take(length.into()).read_to_end(&mut message)?;
        Ok(message)
    }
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

/// A server that knows its user by other means takes any, if it has the right length.
fn cookie() -> Vec<u8> {
    let configured = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir().join("pulse/cookie"));
    let places = [std::env::var_os("PULSE_COOKIE").map(PathBuf::from), configured, pulseaudio::cookie_path_from_env()];
    places.into_iter().flatten().flat_map(std::fs::read).next().unwrap_or_else(|| vec![0; 256])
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
