//! Dust, sparks and ghosts. They are no matter, and the world knows nothing of them.

use std::rc::Rc;

use sandcastle_engine::{STEPS_PER_SECOND, Vec2, View};

use super::noise::chance;
use crate::shell::ui::palette::{self, WHITE, fade, mix};
use crate::shell::ui::{Canvas, Colour, Sprite, Stance};

const MOST: usize = 500;
/// With more about, dust would hide the collapse that raises it.
const MOST_FOR_DUST: usize = 110;
const FALL: f32 = 220.0;
/// Dust drifts at the speed that the wind gives a shot in this long.
const WIND_SECONDS: f32 = 0.8;

pub enum Look {
    /// Swells to this radius, hangs in the air and shrinks.
    Puff(Colour, f32),
    /// A puff that cools from white to soot.
    Flame(f32),
    /// A short streak that falls.
    Spark(Colour),
    /// Strokes that shiver round a point.
    Shudder,
    /// A star that flashes, this many pixels to a point.
    Glint(f32),
    /// Grows to this radius.
    Shockwave(f32),
    /// Tumbles and falls.
    Tossed(Rc<Sprite>, Stance),
    /// Sways upward.
    Spirit(Rc<Sprite>),
}

struct Particle {
    look: Look,
    position: Vec2,
    velocity: Vec2,
    age: u32,
    life: u32,
}

#[derive(Default)]
pub struct Particles {
    all: Vec<Particle>,
    rng: i32,
}

impl Particles {
    /// From 0 up to 1.
    pub fn roll(&mut self) -> f32 {
        self.rng = self.rng.wrapping_add(1);
        chance(self.rng, 0)
    }

    pub fn add(&mut self, look: Look, position: Vec2, velocity: Vec2, life: u32) {
        if self.all.len() < if matches!(look, Look::Puff(..)) { MOST_FOR_DUST } else { MOST } {
            self.all.push(Particle { look, position, velocity, age: 0, life });
        }
    }

    /// Throws particles every way, a little more up than down. `look` is given a random size from 0.5 to 1.
    pub fn burst(&mut self, count: u32, at: Vec2, speed: f32, life: u32, look: impl Fn(f32) -> Look) {
        for _ in 0..count {
            let heading = Vec2::new(0.25 + 0.75 * self.roll(), 0.0).rotated(360.0 * self.roll()) - Vec2::new(0.0, 0.3);
            let size = 0.5 + 0.5 * self.roll();
            self.add(look(size), at + heading * 3.0, heading * speed, (life as f32 * size) as u32);
        }
    }

    pub fn step(&mut self, wind: f32) {
        let seconds = 1.0 / STEPS_PER_SECOND as f32;
        self.all.retain_mut(|particle| {
            match particle.look {
                Look::Puff(..) | Look::Flame(_) => {
                    particle.velocity += (Vec2::new(wind * WIND_SECONDS, -9.0) - particle.velocity) * 0.08;
                }
                Look::Spark(_) | Look::Tossed(..) => particle.velocity.y += FALL * seconds,
                Look::Shudder | Look::Glint(_) | Look::Shockwave(_) | Look::Spirit(_) => {}
            }
            particle.position += particle.velocity * seconds;
            particle.age += 1;
            particle.age < particle.life
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        for particle in &self.all {
            particle.draw(canvas, particle.position - Vec2::new(view.x as f32, view.y as f32));
        }
    }
}

impl Particle {
    fn draw(&self, canvas: &mut Canvas, at: Vec2) {
        let spent = self.age as f32 / self.life.max(1) as f32;
        let swell = (0.4 + spent * 5.0).min(1.0) * (1.0 - spent * spent);
        let opacity = (1.0 - spent) * 4.0;
        let (x, y) = at.cell();
        match &self.look {
            &Look::Puff(colour, radius) => {
                canvas.disc(at, radius * swell, fade(colour, 0.7));
                canvas.disc(at - Vec2::new(0.2, 0.3) * radius * swell, radius * swell * 0.6, mix(colour, WHITE, 0.3));
            }
            &Look::Flame(radius) => {
                const COOLING: [Colour; 7] = [
                    WHITE,
                    palette::YELLOW,
                    palette::ORANGE,
                    palette::RED,
                    palette::SLATE,
                    palette::ASH,
                    palette::GREY,
                ];
                let heat = (spent.sqrt() * 5.9) as usize;
                canvas.disc(at, radius * swell, COOLING[heat + 1]);
                canvas.disc(at - Vec2::new(0.15, 0.2) * radius * swell, radius * swell * 0.7, COOLING[heat]);
            }
            &Look::Spark(colour) => canvas.line(at, at - self.velocity * 0.015, colour),
            Look::Shudder => {
                let beat = self.age / 3 % 2;
                for stroke in 0..6 {
                    let way = Vec2::new(1.0, 0.0).rotated(30.0 + 60.0 * stroke as f32 + 8.0 * beat as f32);
                    let [from, to] = [5.0, 9.0].map(|reach| at + way * (reach + beat as f32));
                    canvas.line(from + Vec2::new(1.0, 1.0), to + Vec2::new(1.0, 1.0), fade(palette::INK, opacity));
                    canvas.line(from, to, fade(palette::YELLOW, opacity));
                }
            }
            &Look::Glint(reach) => {
                for way in [Vec2::new(reach * swell, 0.0), Vec2::new(0.0, reach * swell)] {
                    canvas.line(at - way, at + way, WHITE);
                }
                canvas.disc(at, 0.4 * reach * swell, palette::YELLOW);
            }
            &Look::Shockwave(radius) => {
                canvas.ring(at, radius * spent.sqrt(), fade(WHITE, opacity));
                canvas.disc(at, radius * (0.55 - 2.0 * spent), WHITE);
            }
            Look::Tossed(sprite, stance) => {
                let angle = self.age as f32 * 7.0 * self.velocity.x.signum();
                canvas.sprite(sprite, x, y, stance.angle(angle).opacity(opacity));
            }
            Look::Spirit(sprite) => {
                let sway = (self.age as f32 / 9.0).sin() * 2.5;
                let stance = Stance::default().frame(self.age as usize / 10).opacity(opacity.min(0.85));
                canvas.sprite(sprite, x + sway as i32, y, stance);
            }
        }
    }
}
