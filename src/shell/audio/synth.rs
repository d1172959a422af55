//! Sounds from recipes: each is a few layers, and a layer is one wave that glides and dies away.

use std::f32::consts::TAU;

use serde::Deserialize;

/// What is left of a layer's loudness at its end, where it is cut off.
const FADED: f32 = 0.004;
/// Any faster start clicks.
const SHORTEST_ATTACK_SECONDS: f32 = 0.002;
const LONGEST_SECONDS: f32 = 10.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub layers: Vec<Layer>,
    /// How far the pitch may stray each time, as a share of itself.
    #[serde(default)]
    pub vary: f32,
    /// Steps before the sound may start again.
    #[serde(default)]
    pub rest: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    wave: Wave,
    /// At the start and at the end.
    hertz: [f32; 2],
    seconds: f32,
    volume: f32,
    #[serde(default)]
    delay: f32,
    #[serde(default)]
    attack: f32,
    /// Plays the layer once for each of these, that many semitones up, a `beat` apart.
    #[serde(default)]
    notes: Vec<f32>,
    #[serde(default)]
    beat: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// Noise below the pitch.
    Rumble,
    /// Noise above the pitch.
    Hiss,
    /// Ticks at random, as many a second as the pitch.
    Crackle,
}

/// One note of a layer, while it sounds.
pub struct Voice {
    wave: Wave,
    /// Samples until it starts, and then until it ends.
    wait: u32,
    left: u32,
    phase: f32,
    /// Cycles a sample.
    pitch: f32,
    glide: f32,
    rise: f32,
    rise_rate: f32,
    level: f32,
    decay: f32,
    filters: [f32; 2],
    noise: Noise,
}

impl Layer {
    pub fn voices(&self, rate: f32, pitch: f32, noise: &mut Noise) -> impl Iterator<Item = Voice> {
        let samples = move |seconds: f32| sane(seconds, 0.0, LONGEST_SECONDS) * rate;
        let notes: &[f32] = if self.notes.is_empty() { &[0.0] } else { &self.notes };
        notes.iter().enumerate().map(move |(index, semitones)| {
            let [from, to] = self.hertz.map(|hertz| sane(hertz * pitch * (semitones / 12.0).exp2(), 1.0, rate * 0.45));
            let length = samples(self.seconds).max(1.0);
            noise.next();
            Voice {
                wave: self.wave,
                wait: samples(self.delay + self.beat * index as f32) as u32,
                left: length as u32,
                phase: 0.0,
                pitch: from / rate,
                glide: (to / from).powf(1.0 / length),
                rise: 0.0,
                rise_rate: 1.0 / samples(self.attack.max(SHORTEST_ATTACK_SECONDS)),
                level: sane(self.volume, 0.0, 2.0),
                decay: FADED.powf(1.0 / length),
                filters: [0.0; 2],
                noise: Noise(noise.0.reverse_bits()),
            }
        })
    }
}

/// Clamps, and takes NaN for the lowest value.
pub fn sane(value: f32, lowest: f32, highest: f32) -> f32 {
    if value >= lowest { value.min(highest) } else { lowest }
}

impl Voice {
    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    pub fn sample(&mut self) -> f32 {
        if self.wait > 0 || self.is_over() {
            self.wait = self.wait.saturating_sub(1);
            return 0.0;
        }
        self.left -= 1;
        self.pitch *= self.glide;
        self.phase = (self.phase + self.pitch).fract();
        self.rise = (self.rise + self.rise_rate).min(1.0);
        self.level *= self.decay;
        self.wave() * self.rise * self.level
    }

    fn wave(&mut self) -> f32 {
        match self.wave {
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Square => self.low_pass(0.7_f32.copysign(0.5 - self.phase), 6.0),
            Wave::Saw => self.low_pass(2.0 * self.phase - 1.0, 6.0),
            Wave::Rumble => {
                // A narrower band has less power, which this makes up for.
                let noise = self.noise.next() * 0.5 / self.pitch.sqrt();
                self.low_pass(noise, 1.0)
            }
            Wave::Hiss => {
                let noise = self.noise.next();
                noise - self.low_pass(noise, 1.0)
            }
            Wave::Crackle => {
                let ticks = self.noise.next().abs() < self.pitch;
                self.filters[0] = if ticks { 1.0 } else { self.filters[0] * 0.98 };
                self.filters[0] * self.noise.next()
            }
        }
    }

    /// Dulls what lies above `harmonic` times the pitch.
    fn low_pass(&mut self, input: f32, harmonic: f32) -> f32 {
        let turn = TAU * self.pitch * harmonic;
        let share = turn / (1.0 + turn);
        self.filters[0] += share * (input - self.filters[0]);
        self.filters[1] += share * (self.filters[0] - self.filters[1]);
        self.filters[1]
    }
}

#[derive(Default)]
pub struct Noise(u32);

impl Noise {
    /// From -1 to 1.
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }
}
