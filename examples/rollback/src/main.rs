//! A duel for two windows or two machines. Run one of these in each:
//!
//! ```sh
//! cargo run --manifest-path examples/rollback/Cargo.toml -- pink
//! cargo run --manifest-path examples/rollback/Cargo.toml -- gold
//! ```

mod draw;

use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use macroquad::prelude::*;
use rollback::{Fault, Input, Link, Peer, Socket, input};
use sandcastle_engine::STEPS_PER_SECOND;

use crate::draw::{Canvas, HEIGHT, WIDTH};

const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// Pink's port on loopback. Gold has the next.
const PORT: u16 = 7460;
const PATIENCE: Duration = Duration::from_secs(5);
const KEYS: [(KeyCode, Input); 7] = [
    (KeyCode::Left, input::LEFT),
    (KeyCode::Right, input::RIGHT),
    (KeyCode::Up, input::UP),
    (KeyCode::Down, input::DOWN),
    (KeyCode::Enter, input::JUMP),
    (KeyCode::Space, input::FIRE),
    (KeyCode::Tab, input::NEXT_WEAPON),
];

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Side {
    Pink,
    Gold,
}

/// A duel in a destructible world. Without addresses, both players are on this machine.
#[derive(Parser)]
struct Options {
    /// Yours. The other player takes the other.
    #[arg(ignore_case = true)]
    side: Side,
    /// An address of this machine that the other can reach.
    #[arg(long, value_name = "IP:PORT", requires = "peer")]
    listen: Option<SocketAddr>,
    /// Where the other player listens.
    #[arg(long, value_name = "IP:PORT", requires = "listen")]
    peer: Option<SocketAddr>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let side = options.side as usize;
    let loopback = |side: usize| SocketAddr::from((Ipv4Addr::LOCALHOST, PORT + side as u16));
    let (listen, other) = (options.listen.unwrap_or(loopback(side)), options.peer.unwrap_or(loopback(1 - side)));
    let peer = Socket::bind(listen)
        .map_err(|error| {
            format!("Cannot listen on {listen}: {error}. Each player needs a side and an address of their own.")
        })
        .and_then(|socket| Peer::new(side, socket, other, PATIENCE).map_err(|fault| fault.to_string()));
    match peer {
        Ok(peer) => {
            let window_title = format!("Duel: {:?}", options.side);
            let window = Conf { window_title, window_width: 2 * WIDTH, window_height: 2 * HEIGHT, ..Conf::default() };
            macroquad::Window::from_config(window, play(peer, other));
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

async fn play(mut peer: Peer, other: SocketAddr) {
    let backdrop = Canvas::backdrop();
    let texture = Texture2D::from_rgba8(WIDTH as u16, HEIGHT as u16, &backdrop.0);
    texture.set_filter(FilterMode::Nearest);
    let (mut owed, mut tapped, mut fault) = (0.0, 0, None::<Fault>);
    while !is_key_pressed(KeyCode::Escape) {
        // A key that goes down and up between two steps still counts.
        tapped |= buttons(is_key_pressed);
        owed += get_frame_time().min(5.0 * STEP);
        while owed >= STEP && fault.is_none() {
            owed -= STEP;
            let input = buttons(is_key_down) | std::mem::take(&mut tapped);
            fault = peer.tick(input).inspect_err(|fault| eprintln!("{fault}")).err();
        }
        let mut canvas = backdrop.clone();
        canvas.duel(&peer.duel, peer.side);
        match (&fault, peer.link) {
            (Some(fault), _) => canvas.notice(&format!("{fault} Escape quits.")),
            (None, Link::Waiting) => canvas.notice(&format!("Waiting for the other player, at {other}")),
            (None, Link::Interrupted) => canvas.notice("The other player is not answering..."),
            (None, Link::Playing) => {}
        }
        texture.update_from_bytes(WIDTH as u32, HEIGHT as u32, &canvas.0);
        show(&texture);
        next_frame().await;
    }
}

fn buttons(is_on: fn(KeyCode) -> bool) -> Input {
    KEYS.iter().filter(|(key, _)| is_on(*key)).map(|(_, button)| button).sum()
}

/// In the middle of the window, scaled by a whole number.
fn show(texture: &Texture2D) {
    let window = vec2(screen_width(), screen_height());
    let size = texture.size() * (window / texture.size()).min_element().floor().max(1.0);
    let corner = ((window - size) / 2.0).floor();
    draw_texture_ex(
        texture,
        corner.x,
        corner.y,
        WHITE,
        DrawTextureParams { dest_size: Some(size), ..Default::default() },
    );
}
