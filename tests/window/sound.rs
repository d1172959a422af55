//! The game's sound, played into a PulseAudio server of the test's own and recorded from its null sink.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::Game;
use crate::desktop::Desktop;
use crate::process::{Process, eventually, output_of};

/// Every button then plays a tone that a recording can be searched for.
const TONE: &str = "[click]\nvary = 0\nlayers = [{ wave = 'sine', hertz = [440, 440], seconds = 1, volume = 0.5 }]";

struct Server<'a> {
    desktop: &'a Desktop,
    _process: Process,
}

impl<'a> Server<'a> {
    /// Not where `XDG_RUNTIME_DIR` leads, so the game finds it only by `PULSE_RUNTIME_PATH`.
    fn folder(desktop: &Desktop) -> PathBuf {
        desktop.folder().join("elsewhere")
    }

    fn command(desktop: &Desktop, program: &str) -> Command {
        let mut command = desktop.command(program);
        command.env("PULSE_RUNTIME_PATH", Self::folder(desktop));
        if program != "pulseaudio" {
            command.arg("--server").arg(Self::folder(desktop).join("native"));
        }
        command
    }

    /// With no device yet.
    fn start(desktop: &'a Desktop) -> Self {
        let mut server = Self::command(desktop, "pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no"]);
        let _process = Process::start(server.arg("--load=module-native-protocol-unix").stderr(Stdio::null()));
        let answers = || Self::command(desktop, "pactl").arg("info").output().unwrap().status.success();
        assert!(eventually(answers), "PulseAudio did not start");
        Self { desktop, _process }
    }

    fn control(&self, arguments: &[&str]) -> String {
        output_of(Self::command(self.desktop, "pactl").args(arguments))
    }

    /// Adds a device, and clicks until the tone is heard on it.
    fn plug_in_and_hear(&self, game: &Game, what: &str) {
        self.control(&["load-module", "module-null-sink", "norewinds=1"]);
        let recording = self.desktop.folder().join("recording");
        let mut record = Self::command(self.desktop, "parec");
        record.args(["--device=null.monitor", "--format=s16le", "--channels=1", "--rate=8000", "--latency-msec=50"]);
        let _recorder = Process::start(record.stdout(File::create(&recording).unwrap()));
        game.wait_for(what, |_| {
            game.click("Fast");
            holds_the_tone(&fs::read(&recording).unwrap())
        });
    }
}

/// Whether any tenth of a second is loud, and has the tone's 44 cycles.
fn holds_the_tone(recording: &[u8]) -> bool {
    let samples: Vec<i16> = recording.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
    samples.chunks_exact(800).any(|tenth| {
        let cycles = tenth.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count();
        cycles == 44 && tenth.iter().any(|&sample| sample > i16::MAX / 20)
    })
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn sound_comes_with_a_server_and_returns_after_its_device_or_the_server_has_gone() {
    let desktop = Desktop::x11();
    let (assets, runtime) = (tempfile::tempdir().unwrap(), Server::folder(&desktop));
    fs::write(assets.path().join("sounds.toml"), TONE).unwrap();
    let arguments = ["puzzle", "1", "--assets", assets.path().to_str().unwrap()];
    let game = Game::start_on(desktop, &arguments, &[("PULSE_RUNTIME_PATH", runtime.to_str().unwrap())]);
    game.click("Fast");

    let server = Server::start(&game.desktop);
    server.plug_in_and_hear(&game, "sound from a server that started late");
    server.control(&["unload-module", "module-null-sink"]);
    // Long enough for the game to try in vain.
    game.wait_steps(120);
    server.plug_in_and_hear(&game, "sound from a new device");
    assert_eq!(server.control(&["list", "clients"]).matches("application.name = \"Sandcastle\"").count(), 1);

    drop(server);
    Server::start(&game.desktop).plug_in_and_hear(&game, "sound after the server's restart");
}
