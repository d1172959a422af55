//! The picture of a duel. It only reads the state, so it may differ between the two machines.

use font8x8::{BASIC_FONTS, UnicodeFonts};
use rollback::{BREATH_STEPS, Duel, FULL_CHARGE, FULL_HEALTH, Flash, ROUND_STEPS, Worm};
use sandcastle_engine::{STEPS_PER_SECOND, Vec2, View};

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 360;

type Colour = u32;

const INK: Colour = 0x222034;
const WHITE: Colour = 0xffffff;
const NAMES: [&str; 2] = ["PINK", "GOLD"];
/// The light and the shade of each side.
const SKINS: [[Colour; 2]; 2] = [[0xf2a0cf, 0xd95763], [0xfbf236, 0xdf7126]];
const HELP: &str = "Arrows: walk, aim   Enter: jump   Hold Space: fire   Tab: weapon";
/// Pink wears a helmet and Gold a crest, so that they differ by more than hue.
const HATS: [[&str; 4]; 2] = [
    ["...........", ".....####..", "....#gggg#.", "...########"],
    [".....#.#.#.", "....#r#r#r#", "....#rrrrr#", "....######."],
];
const WORM: [&str; 10] = [
    "....#owowo#",
    "....#o#o#o#",
    "....#ooooo#",
    "....#sooo#.",
    "....#soo#..",
    "....#sooo#.",
    ".##.#sooo#.",
    "#oo#soooo#.",
    "#sssssss#..",
    ".#######...",
];
const GRAVE: [&str; 8] = [
    "...#####...",
    "..#wwgww#..",
    "..#wgggw#..",
    "..#wwgww#..",
    "..#wwgww#..",
    "..#wwwww#..",
    "..#wwwww#..",
    ".#########.",
];

/// RGBA, row by row.
#[derive(Clone)]
pub struct Canvas(pub Vec<u8>);

impl Canvas {
    /// A sky with two ranges of hills.
    pub fn backdrop() -> Self {
        let mut canvas = Self(vec![255; (WIDTH * HEIGHT * 4) as usize]);
        for y in 0..HEIGHT {
            let band = (y / 24) as Colour;
            canvas.rect(0, y, WIDTH, 1, 0x7fb2f5 + band * 0x080400);
        }
        for (level, scale, colour) in [(170.0, 1.2, 0xa3bde8), (225.0, 1.9, 0x86a3cf)] {
            for x in 0..WIDTH {
                let wave = |height: f32, rate: f32| Vec2::new(height, 0.0).rotated(x as f32 * rate * scale).y;
                let top = level + wave(22.0, 1.0) + wave(9.0, 2.3) + wave(2.0, 7.1);
                canvas.rect(x, top as i32, 1, HEIGHT, colour);
            }
        }
        canvas.rect(0, 266, 196, HEIGHT, 0x31222e);
        canvas.rect(WIDTH - 196, 266, 196, HEIGHT, 0x31222e);
        canvas
    }

    /// `side` is the player at this machine.
    pub fn duel(&mut self, duel: &Duel, side: usize) {
        let now = duel.world.steps();
        duel.world.draw(&mut self.0, View::of(&duel.world));
        for (index, worm) in duel.round.worms.iter().enumerate() {
            self.worm(worm, index, index == side);
            self.gauges(worm, index, duel.round.wins[index], index == side);
        }
        duel.round.flashes.iter().for_each(|flash| self.flash(flash, now));
        match ROUND_STEPS.saturating_sub(now).div_ceil(STEPS_PER_SECOND.into()) {
            0 => self.centred("RAIN!", 8, WHITE),
            seconds => self.centred(&format!("Rain in {seconds}"), 8, WHITE),
        }
        self.centred(HELP, HEIGHT - 12, 0xcbdbfc);
        if duel.round.ended_at.is_some() {
            let winner = duel.round.worms.iter().position(Worm::is_alive);
            self.notice(&winner.map_or("A DRAW".into(), |winner| format!("{} WINS", NAMES[winner])));
        }
    }

    /// A line for each sentence, on a dark band.
    pub fn notice(&mut self, text: &str) {
        let lines: Vec<&str> = text.split_inclusive(". ").collect();
        self.rect(0, 84, WIDTH, 14 + 14 * lines.len() as i32, INK);
        for (line, y) in lines.iter().zip((94..).step_by(14)) {
            self.centred(line.trim_end(), y, WHITE);
        }
    }

    fn worm(&mut self, worm: &Worm, side: usize, is_ours: bool) {
        let (x, y) = worm.feet.cell();
        let rows = if worm.is_alive() { [&HATS[side][..], &WORM].concat() } else { GRAVE.to_vec() };
        for (row, y) in rows.iter().rev().zip((i32::MIN..y).rev()) {
            for (symbol, across) in row.chars().zip(-6..) {
                let colour = match symbol {
                    '#' => INK,
                    'o' => SKINS[side][0],
                    's' => SKINS[side][1],
                    'w' => WHITE,
                    'g' => 0x4b692f,
                    'r' => 0xac3232,
                    _ => continue,
                };
                self.rect(x + across * worm.facing as i32, y, 1, 1, colour);
            }
        }
        if worm.is_alive() && is_ours {
            for dot in 1..=6 {
                let (x, y) = (worm.centre() + worm.aim() * (6.0 + 5.0 * dot as f32)).cell();
                let is_charged = worm.charge * 6 >= dot * FULL_CHARGE;
                self.rect(x - 1, y - 1, 3, 3, if is_charged { 0xac3232 } else { INK });
                self.rect(x, y, 1, 1, if is_charged { 0xfbf236 } else { WHITE });
            }
        }
        if worm.is_alive() && worm.breath < BREATH_STEPS {
            self.bar(x - 8, y - 20, 16, 2, worm.breath as f32 / BREATH_STEPS as f32, 0x5fcde4);
        }
    }

    fn gauges(&mut self, worm: &Worm, side: usize, wins: u32, is_ours: bool) {
        let x = [10, WIDTH - 170][side];
        let title = format!("{}{}  wins {wins}", NAMES[side], if is_ours { " (you)" } else { "" });
        self.text(&title, x, 8, SKINS[side][0]);
        self.bar(x, 21, 160, 6, worm.health / FULL_HEALTH, SKINS[side][1]);
        self.text(&format!("{:?}", worm.weapon), x, 32, if worm.reload == 0 { WHITE } else { 0x847e87 });
    }

    /// A ball of fire that hollows out.
    fn flash(&mut self, flash: &Flash, now: u64) {
        let age = (now - flash.step) as f32;
        let (outer, inner) = (flash.radius * (0.7 + age / 30.0), flash.radius * (age - 2.0) / 10.0);
        let ((x, y), reach) = (flash.centre.cell(), outer as i32);
        for (across, down) in (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (across, down))) {
            let distance = Vec2::new(across as f32, down as f32).length();
            if (inner..outer).contains(&distance) {
                let colour = [WHITE, 0xfbf236, 0xdf7126][(distance / outer * 2.0 + age / 8.0).min(2.0) as usize];
                self.rect(x + across, y + down, 1, 1, colour);
            }
        }
    }

    fn bar(&mut self, x: i32, y: i32, width: i32, height: i32, share: f32, colour: Colour) {
        self.rect(x - 1, y - 1, width + 2, height + 2, INK);
        self.rect(x, y, (width as f32 * share).ceil() as i32, height, colour);
    }

    fn centred(&mut self, text: &str, y: i32, colour: Colour) {
        self.text(text, WIDTH / 2 - 4 * text.len() as i32, y, colour);
    }

    fn text(&mut self, text: &str, x: i32, y: i32, colour: Colour) {
        for (outline, colour) in [(1, INK), (0, colour)] {
            for (letter, x) in text.chars().zip((x..).step_by(8)) {
                for (row, y) in BASIC_FONTS.get(letter).unwrap_or_default().into_iter().zip(y..) {
                    for bit in (0..8).filter(|bit| row >> bit & 1 == 1) {
                        self.rect(x + bit - outline, y - outline, 1 + 2 * outline, 1 + 2 * outline, colour);
                    }
                }
            }
        }
    }

    fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        let pixels = self.0.as_chunks_mut().0;
        for y in y.max(0)..(y + height).min(HEIGHT) {
            for x in x.max(0)..(x + width).min(WIDTH) {
                pixels[(y * WIDTH + x) as usize] = (colour << 8 | 255).to_be_bytes();
            }
        }
    }
}
