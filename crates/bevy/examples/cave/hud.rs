//! The count of gems, the miner's air, hints, and the fade after a mishap.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use font8x8::{BASIC_FONTS, UnicodeFonts};
use sandcastle_bevy::prelude::*;

use super::hero::{BREATH_STEPS, MISHAP_STEPS, Miner};
use super::props::ALL_GEMS;
use super::scenery::Follow;
use super::sprites::image_of;

/// Each shows between two columns.
const HINTS: [(f32, f32, &str); 8] = [
    (0.0, 400.0, "Arrows run. Space jumps."),
    (440.0, 620.0, "X digs clay. The arrows aim."),
    (720.0, 860.0, "C throws a bomb. R starts again."),
    (1350.0, 1540.0, "Hold Down to dive."),
    (2112.0, 2260.0, "Lava ahead, and a spring behind..."),
    (2980.0, 3110.0, "One prop holds that roof. Be quick!"),
    (3520.0, 3600.0, "Wait for the ferry."),
    (3800.0, 4096.0, "The heart of the mountain!"),
];

#[derive(Component, Clone, Copy)]
enum Line {
    Gems,
    Air,
    Hint,
}

#[derive(Component, Default)]
struct Shown(String);

#[derive(Component)]
struct Fade;

pub fn plugin(app: &mut App) {
    app.add_observer(set_up).add_systems(Update, (write, fade));
}

fn set_up(camera: On<Add, Follow>, mut commands: Commands) {
    let over = |depth: f32| (Transform::from_xyz(0.0, 0.0, FOREGROUND_Z + depth), ChildOf(camera.entity));
    commands.spawn((Fade, Sprite::from_color(Color::NONE, Vec2::splat(8192.0)), over(1.0)));
    for (line, anchor) in
        [(Line::Gems, Anchor::TOP_LEFT), (Line::Air, Anchor::TOP_RIGHT), (Line::Hint, Anchor::BOTTOM_CENTER)]
    {
        commands.spawn((line, Shown::default(), Sprite::from_color(Color::NONE, Vec2::ONE), anchor, over(2.0)));
    }
}

fn write(
    mut images: ResMut<Assets<Image>>,
    camera: Single<&Follow>,
    miner: Single<(&Miner, &Transform), Without<Line>>,
    mut lines: Query<(&Line, &Anchor, &mut Shown, &mut Sprite, &mut Transform)>,
) {
    let (miner, x) = (miner.0, miner.1.translation.x);
    for (line, anchor, mut shown, mut sprite, mut place) in &mut lines {
        let (text, colour) = match (line, miner.won_at) {
            (Line::Gems, _) => (format!("Gems {}/{ALL_GEMS}", miner.gems), 0xffd93b),
            (Line::Air, _) if miner.stifled < 20 => (String::new(), 0),
            (Line::Air, _) => {
                (format!("Air {:<10}", "o".repeat((BREATH_STEPS - miner.stifled).div_ceil(60) as usize)), 0x8ff5ee)
            }
            (Line::Hint, Some(step)) => (format!("It is yours, in {} s! R plays again.", step / 60), 0xffd93b),
            (Line::Hint, None) => {
                (HINTS.iter().find(|hint| (hint.0..hint.1).contains(&x)).map_or("", |hint| hint.2).into(), 0xffffff)
            }
        };
        place.translation = (anchor.0 * (camera.view - 14.0)).extend(place.translation.z);
        if text != shown.0 {
            (*sprite, shown.0) = (Sprite::from_image(images.add(lettering(&text, colour))), text);
        }
    }
}

/// One line, with a dark outline.
fn lettering(text: &str, colour: u32) -> Image {
    let glyphs: Vec<[u8; 8]> = text.chars().filter_map(|letter| BASIC_FONTS.get(letter)).collect();
    let is_inked = |x: i32, y: i32| {
        x >= 0
            && (0..8).contains(&y)
            && glyphs.get(x as usize / 8).is_some_and(|rows| rows[y as usize] >> (x % 8) & 1 == 1)
    };
    image_of(ivec2(8 * glyphs.len() as i32 + 2, 10), |x, y| match is_inked(x - 1, y - 1) {
        true => (colour << 8 | 255).to_be_bytes(),
        false if (0..9).any(|near| is_inked(x - near % 3, y - near / 3)) => [0x12, 0x10, 0x1f, 255],
        false => [0; 4],
    })
}

fn fade(miner: Single<&Miner>, mut fade: Single<&mut Sprite, With<Fade>>) {
    let darkness = 1.0 - (2.0 * miner.mishap as f32 / MISHAP_STEPS as f32 - 1.0).abs();
    fade.color = Color::BLACK.with_alpha((1.5 * darkness).min(1.0));
}
