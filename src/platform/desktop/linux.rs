//! Wayland or X11.

use winit::event_loop::EventLoopBuilder;
use winit::platform::x11::EventLoopBuilderExtX11;

/// winit goes by the variables alone, allows no second try, and panics if it cannot load a keyboard library. So look
/// first. The error says why there is no desktop.
pub fn choose_desktop(builder: &mut EventLoopBuilder<()>) -> Result<(), String> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // A socket that was handed down can be connected only once.
    let has_wayland = is_set("WAYLAND_SOCKET") || wayland_client::Connection::connect_to_env().is_ok();
    let problem = if !has_wayland && !is_set("DISPLAY") {
        match is_set("WAYLAND_DISPLAY") {
            true => "nothing answers at WAYLAND_DISPLAY, and DISPLAY is not set",
            false => "neither DISPLAY nor WAYLAND_DISPLAY is set",
        }
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        "the library libxkbcommon is not installed"
    } else if has_wayland {
        return Ok(());
    } else if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        "the library libxkbcommon-x11 is not installed"
    } else {
        builder.with_x11();
        return Ok(());
    };
    Err(problem.to_owned())
}
