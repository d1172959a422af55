//! The window on X11 and Wayland, with a GPU that fails when it is told to.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::Game;
use crate::desktop::Desktop;
use crate::game::NO_GPU;
use crate::process::output_of;

/// Vulkan's results.
const TIMEOUT: i32 = 2;
const INITIALIZATION_FAILED: i32 = -3;
const DEVICE_LOST: i32 = -4;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;

/// A folder with `faulty_vulkan.c`, built under the loader's name.
struct FaultyGpu(TempDir);

impl FaultyGpu {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let loader = output_of(Command::new("cc").arg("-print-file-name=libvulkan.so.1"));
        let mut compile = Command::new("cc");
        compile.args(["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", &format!("-DREAL_LOADER={loader:?}")]);
        compile.args(["tests/window/faulty_vulkan.c", "-o"]);
        // If it were unloaded with a lost GPU, the real loader would answer to its name from then on.
        output_of(compile.arg(folder.path().join("libvulkan.so.1")).arg("-Wl,-z,nodelete"));
        Self(folder)
    }

    fn start_game(&self, desktop: Desktop) -> Game {
        let folder = self.0.path().to_str().unwrap();
        Game::start_on(desktop, &["puzzle"], &[(NO_GPU.0, ""), ("LD_LIBRARY_PATH", folder), ("VULKAN_FAULTS", folder)])
    }

    fn fail(&self, function: &str, result: i32, times: u32) {
        fs::write(self.0.path().join(function), format!("{result} {times}")).unwrap();
    }

    /// Waits until the faults have happened, and the GPU draws freely again.
    fn fail_and_recover(&self, game: &Game, function: &str, result: i32, times: u32) {
        self.fail(function, result, times);
        game.wait_for(&format!("{function} to give {result}"), |_| !self.0.path().join(function).exists());
        wait_for_frames(game, "gpu");
    }
}

/// Waits for frames that follow each other closely. On Wayland each means that the compositor showed the one before.
fn wait_for_frames(game: &Game, renderer: &str) {
    let (mut last, mut in_a_row) = (game.steps(), 0);
    game.wait_for(&format!("a run of frames from the {renderer}"), |status| {
        let steps = status["app"]["steps"].as_u64().unwrap();
        if steps > last {
            in_a_row = if steps - last < 30 && status["app"]["renderer"] == renderer { in_a_row + 1 } else { 0 };
            last = steps;
        }
        in_a_row == 5
    });
}

#[test]
#[ignore = "needs Weston, a C compiler and a Vulkan driver"]
fn on_wayland_the_window_goes_on_drawing_after_skipped_and_lost_frames() {
    let gpu = FaultyGpu::new();
    let game = gpu.start_game(Desktop::headless_wayland());
    wait_for_frames(&game, "gpu");
    // If each skipped frame held back the next, a hundred would outlast the test's patience.
    gpu.fail_and_recover(&game, "vkAcquireNextImageKHR", TIMEOUT, 100);
    gpu.fail_and_recover(&game, "vkAcquireNextImageKHR", OUT_OF_DATE, 3);
    gpu.fail_and_recover(&game, "vkQueuePresentKHR", OUT_OF_DATE, 1);
    gpu.fail_and_recover(&game, "vkQueuePresentKHR", DEVICE_LOST, 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool, Weston, a C compiler and a Vulkan driver"]
fn the_cpu_takes_over_from_a_gpu_that_cannot_set_up_the_window() {
    let gpu = FaultyGpu::new();
    for (desktop, result) in [(Desktop::x11(), INITIALIZATION_FAILED), (Desktop::headless_wayland(), SURFACE_LOST)] {
        gpu.fail("vkCreateSwapchainKHR", result, 1);
        wait_for_frames(&gpu.start_game(desktop), "cpu");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, a C compiler and a Vulkan driver"]
fn a_lost_gpu_is_taken_up_again_and_the_cpu_draws_in_between() {
    let gpu = FaultyGpu::new();
    let game = gpu.start_game(Desktop::x11());
    wait_for_frames(&game, "gpu");
    gpu.fail_and_recover(&game, "vkQueueSubmit", DEVICE_LOST, 1);
    gpu.fail("vkAcquireNextImageKHR", DEVICE_LOST, u16::MAX.into());
    wait_for_frames(&game, "cpu");
    gpu.fail("vkAcquireNextImageKHR", 0, 1);
    wait_for_frames(&game, "gpu");
    let picture = game.screenshot("gpu-regained");
    assert!(picture.pixels().any(|pixel| pixel != picture.get_pixel(0, 0)));
}
