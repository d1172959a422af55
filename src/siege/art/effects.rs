//! What each thing that happens looks, sounds and feels like.

use sandcastle_engine::{Event, Kind, Material, Vec2, View, World};

use super::particles::{Look, Particles};
use crate::shell::app::Context;
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, WHITE, YELLOW, mix};
use crate::shell::ui::{Canvas, Colour, Stance};
use crate::siege::rules::{BattleEvent, Pieces, Role, Shot, Side};

/// The impulse of a stone that hits a wall squarely. Loudness, dust and shake are measured against it.
const HEAVY_IMPULSE: f32 = 45_000.0;
/// Anything weaker, as a share of that, is neither seen nor heard.
const FAINTEST_WEIGHT: f32 = 0.14;
/// Cells looked at in each step for a fire to crackle and throw sparks.
const FIRE_PROBES: u32 = 150;
/// As long as the engine waits between a creak and the break.
const CREAK_STEPS: u32 = 30;

struct Sound {
    voice: Voice,
    at: Vec2,
    loudness: f32,
}

enum Voice {
    Named(&'static str),
    Impact(Material),
}

pub struct Effects {
    /// Whose reloads are heard.
    pub listener: Option<Side>,
    /// By how many pixels the last step should shake the picture.
    pub jolt: f32,
    assets: Assets,
    particles: Particles,
    sounds: Vec<Sound>,
    seen: View,
}

impl Effects {
    pub fn new(assets: &Assets) -> Self {
        let (particles, sounds, seen) = Default::default();
        Self { listener: None, jolt: 0.0, assets: assets.clone(), particles, sounds, seen }
    }

    /// Call it after each step of the world and its pieces. `seen` is the part of the world in view.
    pub fn watch(&mut self, world: &World, pieces: &Pieces, seen: View) {
        self.assets.warn_of_skipped_actions(world);
        (self.seen, self.jolt) = (seen, 0.0);
        self.sounds.clear();
        self.particles.step(world.wind());
        world.events().iter().for_each(|event| self.show_event(event, world));
        pieces.events().iter().for_each(|event| self.show_battle_event(event, world, pieces));
        self.show_ongoing(world, pieces);
    }

    /// Plays the sounds of the last `watch`, fainter the further they are out of view.
    pub fn play_sounds(&mut self, world: &World, volume: f32, cx: &mut Context) {
        for sound in std::mem::take(&mut self.sounds) {
            let pan = ((sound.at.x - self.middle().x) / 400.0).clamp(-0.8, 0.8);
            let loudness = sound.loudness * volume * self.nearness(sound.at).max(0.25);
            match sound.voice {
                Voice::Named(name) => cx.play_at(name, loudness, pan),
                Voice::Impact(material) => cx.play_impact(&world.materials().get(material).name, loudness, pan),
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        self.particles.draw(canvas, view);
    }

    fn show_event(&mut self, event: &Event, world: &World) {
        match *event {
            Event::Contact { point, impulse, materials, .. } => {
                self.crash(point, (impulse / HEAVY_IMPULSE).sqrt().min(1.5), materials, world);
            }
            Event::Broke { point, .. } => self.dust(point, 0.5, palette::SILVER),
            Event::Creak { point, material, .. } => {
                let (properties, colour) = (world.materials().get(material), colour_of(material, world));
                self.dust(point, 0.2, colour);
                self.particles.add(Look::Shudder, point, Vec2::ZERO, CREAK_STEPS);
                self.particles.burst(5, point, 25.0, 50, |_| Look::Spark(colour));
                self.sound(if properties.splinters { "strain_timber" } else { "strain_stone" }, point, 1.0);
            }
            Event::Blast { centre, radius, .. } => self.blast(centre, radius),
            Event::Splash { point, material, speed, .. } => {
                let (weight, colour) = ((speed / 250.0).min(1.0), colour_of(material, world));
                if world.materials().get(material).kind == Kind::Liquid {
                    self.particles.burst((8.0 * weight) as u32, point, speed * 0.3, 30, |_| Look::Spark(WHITE));
                    self.sound("splash", point, weight);
                } else {
                    self.dust(point, weight * 0.6, colour);
                    self.sounds.push(Sound { voice: Voice::Impact(material), at: point, loudness: weight });
                }
            }
            Event::JointBroke { joint, .. } => {
                let at = world.joint(joint).map_or(self.middle(), |joint| (joint.anchors[0] + joint.anchors[1]) / 2.0);
                self.particles.add(Look::Glint(9.0), at, Vec2::ZERO, 14);
                self.particles.burst(7, at, 90.0, 30, |_| Look::Spark(palette::TAN));
                self.sound("snap", at, 0.7);
            }
            _ => {}
        }
    }

    fn show_battle_event(&mut self, event: &BattleEvent, world: &World, pieces: &Pieces) {
        match *event {
            BattleEvent::Fired { side, at, .. } => {
                self.sound("launch", at, 1.0);
                self.dust(at + Vec2::new(-12.0 * pieces.facing(side), 26.0), 0.4, palette::TAN);
            }
            BattleEvent::Landed { shot: Shot::Fire, at, .. } => {
                self.particles.burst(9, at, 90.0, 36, |size| Look::Flame(7.0 * size));
                self.sound("ignite", at, 1.0);
            }
            BattleEvent::Landed { shot: Shot::Water, at, .. } => self.sound("splash", at, 1.0),
            BattleEvent::Landed { shot: Shot::Sand, at, .. } => {
                self.dust(at, 1.0, palette::SKIN);
                self.sound("pour", at, 1.0);
            }
            BattleEvent::Landed { .. } => {}
            BattleEvent::Reloaded { side } if Some(side) == self.listener => self.sound("loaded", self.middle(), 0.7),
            BattleEvent::Reloaded { .. } => {}
            BattleEvent::Wrecked { at, .. } => {
                self.particles.burst(14, at, 110.0, 45, |_| Look::Spark(palette::BROWN));
                self.dust(at, 1.0, palette::TAN);
                self.sound("snap", at, 1.0);
            }
            BattleEvent::Recruited { side, at, .. } => {
                self.dust(at - Vec2::new(0.0, 4.0), 0.5, palette::MIST);
                self.sound("horn", at, if Some(side) == self.listener { 0.6 } else { 0.25 });
            }
            BattleEvent::SpearThrown { at } => self.sound("spear", at, 0.6),
            BattleEvent::SpearStuck { at } => self.sound("impact_wood", at, 0.25),
            BattleEvent::Dug { at, material } => {
                let colour = colour_of(material, world);
                self.particles.burst(4, at, 55.0, 24, |_| Look::Spark(colour));
                self.sound("dig", at, 0.5);
            }
            BattleEvent::Struck { at, .. } => self.particles.add(Look::Glint(5.0), at, Vec2::ZERO, 10),
            BattleEvent::Parried { at, .. } => {
                self.particles.add(Look::Glint(6.0), at, Vec2::ZERO, 12);
                self.particles.burst(4, at, 80.0, 18, |_| Look::Spark(YELLOW));
                self.sound("parry", at, 0.7);
            }
            BattleEvent::Hurt { at, side, .. } => {
                let colour = super::team(side).0[2];
                self.particles.burst(6, at - Vec2::new(0.0, 8.0), 70.0, 22, |size| {
                    Look::Spark(if size < 0.7 { WHITE } else { colour })
                });
                self.sound("hit", at, 0.6);
            }
            BattleEvent::Died { side, role, at, .. } => self.death((side, role), at, -pieces.facing(side)),
            BattleEvent::Resupplied { side, .. } if Some(side) == self.listener => {
                self.sound("place", self.middle(), 0.7);
            }
            BattleEvent::Resupplied { .. } | BattleEvent::FoundRange { .. } => {}
            BattleEvent::FloodRose => self.sound("splash", self.middle(), 0.2),
        }
    }

    /// Shots in the air leave smoke or glints, and fires throw sparks.
    fn show_ongoing(&mut self, world: &World, pieces: &Pieces) {
        for flight in pieces.shots.iter().filter(|flight| !flight.landed) {
            let size = 2.0 + 2.0 * self.particles.roll();
            match flight.shot {
                Shot::Fire => self.particles.add(Look::Flame(size), flight.position, flight.velocity * -0.05, 24),
                Shot::Bomb => self.particles.burst(1, flight.position, 50.0, 18, |_| Look::Spark(YELLOW)),
                Shot::Stone | Shot::Water | Shot::Sand => {}
            }
        }
        let view = self.seen;
        for _ in 0..FIRE_PROBES {
            let x = view.x + (self.particles.roll() * view.width as f32) as i32;
            let y = view.y + (self.particles.roll() * view.height as f32) as i32;
            if world.materials().get(world.cell(x, y)).hot {
                let at = Vec2::new(x as f32, y as f32);
                self.particles.burst(1, at, 80.0, 30, |_| Look::Spark(YELLOW));
                self.sound("fire", at, 0.6);
            }
        }
    }

    fn crash(&mut self, at: Vec2, weight: f32, materials: [Material; 2], world: &World) {
        if weight < FAINTEST_WEIGHT {
            return;
        }
        for material in materials.into_iter().filter(|&material| material != Material::AIR) {
            let colour = colour_of(material, world);
            self.dust(at, weight * 0.8, colour);
            self.particles.burst((3.0 * weight) as u32, at, 130.0 * weight, 34, |_| Look::Spark(colour));
            self.sounds.push(Sound { voice: Voice::Impact(material), at, loudness: weight });
        }
        if weight > 0.6 {
            self.shake(2.4 * weight, at);
        }
    }

    fn blast(&mut self, at: Vec2, radius: f32) {
        let radius = radius.min(80.0);
        let flame = |size: f32| Look::Flame((3.0 + radius * 0.32) * size);
        self.particles.burst(3 + radius as u32 / 2, at, radius * 5.0, 56, flame);
        self.particles.burst(radius as u32 / 2, at, radius * 9.0, 44, |_| Look::Spark(YELLOW));
        self.particles.add(Look::Shockwave(radius * 1.9), at, Vec2::ZERO, 14);
        self.shake(radius * 0.25, at);
        self.sound("blast", at, 0.4 + radius / 40.0);
    }

    /// He is thrown `away` along x.
    fn death(&mut self, (side, role): (Side, Role), feet: Vec2, away: f32) {
        let heart = feet - Vec2::new(0.0, 8.0);
        let body = self.assets.sprite(&format!("siege/{}_{}_flail", side.name(), role.name()));
        self.dust(heart, 0.5, WHITE);
        let stance = Stance::default().team(super::team(side));
        self.particles.add(Look::Tossed(body, stance), feet, Vec2::new(away * 16.0, -70.0), 44);
        self.particles.add(Look::Spirit(self.assets.sprite("siege/ghost")), heart, Vec2::new(0.0, -20.0), 110);
        self.sound("death", feet, 0.8);
        if role == Role::King {
            let crown = Look::Tossed(self.assets.sprite("siege/crown"), Stance::default().scale(2));
            self.particles.add(crown, heart, Vec2::new(away * -24.0, -170.0), 100);
            self.particles.add(Look::Shockwave(46.0), heart, Vec2::ZERO, 20);
            self.particles.burst(30, heart, 160.0, 70, |_| Look::Spark(YELLOW));
        }
    }

    fn dust(&mut self, at: Vec2, weight: f32, colour: Colour) {
        let puff = |size: f32| Look::Puff(mix(colour, [240, 232, 220, 255], 0.55), (2.0 + 4.5 * weight) * size);
        self.particles.burst(1 + (4.0 * weight) as u32, at, 25.0 + 60.0 * weight, 30 + (30.0 * weight) as u32, puff);
    }

    fn sound(&mut self, name: &'static str, at: Vec2, loudness: f32) {
        self.sounds.push(Sound { voice: Voice::Named(name), at, loudness });
    }

    fn shake(&mut self, pixels: f32, at: Vec2) {
        self.jolt = self.jolt.max(pixels * self.nearness(at));
    }

    fn middle(&self) -> Vec2 {
        Vec2::new(self.seen.x as f32, self.seen.y as f32)
            + Vec2::new(self.seen.width as f32, self.seen.height as f32) / 2.0
    }

    /// 1 in view, and 0 from a screen's width beyond it.
    fn nearness(&self, at: Vec2) -> f32 {
        let beyond = (at.x - self.middle().x).abs() - self.seen.width as f32 / 2.0;
        (1.0 - beyond / 640.0).clamp(0.0, 1.0)
    }
}

/// A middle shade, made opaque.
pub fn colour_of(material: Material, world: &World) -> Colour {
    let [red, green, blue, _] = world.materials().get(material).colours.get(4).copied().unwrap_or(WHITE);
    [red, green, blue, u8::MAX]
}
