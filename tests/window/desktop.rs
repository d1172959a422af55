//! A desktop of a test's own, whose servers keep their files in its temporary folder.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use image::RgbImage;
use tempfile::TempDir;

use crate::process::{Process, eventually, output_of};

const WAYLAND_SOCKET: &str = "wayland-test";

pub struct Desktop {
    weston: Option<Process>,
    /// With its display's name.
    xvfb: Option<(Process, String)>,
    root: TempDir,
}

impl Desktop {
    pub fn x11() -> Self {
        let root = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset", "-fbdir"]);
        let mut server = Process::start(server.arg(root.path()).stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        Self { weston: None, xvfb: Some((server, display)), root }
    }

    /// It has no keyboard or mouse.
    pub fn headless_wayland() -> Self {
        Self { weston: None, xvfb: None, root: tempfile::tempdir().unwrap() }
            .with_weston(["--backend=headless-backend.so", "--shell=desktop-shell.so"])
    }

    /// Weston in a window of Xvfb, so that xdotool can work it. Its kiosk shell gives a window the whole screen.
    pub fn wayland() -> Self {
        let desktop = Self::x11();
        // If Weston's window opens under the pointer, it may hold that at its corner for good.
        desktop.xdotool(&["mousemove", "1599", "899"]);
        let desktop = desktop.with_weston(["--backend=x11-backend.so", "--shell=kiosk-shell.so"]);
        desktop.focus("^Weston Compositor");
        desktop
    }

    fn with_weston(mut self, flags: [&str; 2]) -> Self {
        let mut weston = self.command("weston");
        weston.args(["--no-config", "--use-pixman", "--width=1280", "--height=720"]);
        weston.args(flags).arg(format!("--socket={WAYLAND_SOCKET}"));
        self.weston = Some(Process::start(weston.stdout(Stdio::null()).stderr(Stdio::null())));
        assert!(eventually(|| self.folder().join(WAYLAND_SOCKET).exists()), "Weston did not start");
        self
    }

    pub fn is_wayland(&self) -> bool {
        self.weston.is_some()
    }

    pub fn folder(&self) -> &Path {
        self.root.path()
    }

    /// A program that finds this desktop's servers, and none of the user's own.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XMODIFIERS", "PULSE_SERVER", "PULSE_RUNTIME_PATH"]
        {
            command.env_remove(name);
        }
        command.envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, self.folder())));
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.folder().join("no-bus").display()));
        command.envs(self.xvfb.as_ref().map(|(_, display)| ("DISPLAY", display)));
        command.envs(self.is_wayland().then_some(("WAYLAND_DISPLAY", WAYLAND_SOCKET))).env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        output_of(self.command("xdotool").args(arguments))
    }

    /// Gives a window the keyboard, and returns X's number for it. A window that is not yet shown cannot take the
    /// keyboard, and xdotool's `--sync` would then wait for ever.
    pub fn focus(&self, title: &str) -> String {
        let attempt = |arguments: &[&str]| {
            let printed = self.command("xdotool").args(arguments).output().unwrap().stdout;
            String::from_utf8_lossy(&printed).trim().to_owned()
        };
        let mut window = String::new();
        let has_focus = eventually(|| {
            // Weston gives its title in a form that xdotool does not read.
            window = attempt(&["search", "--limit", "1", "--name", "--class", title]);
            !window.is_empty() && attempt(&["windowfocus", &window, "getwindowfocus", "-f"]) == window
        });
        assert!(has_focus, "no window {title} took the keyboard");
        window
    }

    /// The top left of the screen.
    pub fn screenshot(&self, width: u32, height: u32) -> RgbImage {
        // An XWD file: a header of big-endian words, a colour map, then rows of blue, green, red and padding.
        let dump = fs::read(self.folder().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (start, stride) = (word(0) + 12 * word(19), word(12));
        RgbImage::from_fn(width, height, |x, y| {
            [2, 1, 0].map(|channel| dump[(start + y * stride + x * 4 + channel) as usize]).into()
        })
    }
}
