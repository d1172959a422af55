//! Sprites, which are written as rows of palette letters.

use sandcastle_engine::Vec2;
use serde::Deserialize;

use super::{Canvas, Colour, Rect, palette};

/// The dark, middle and light colours that `1`, `2` and `3` stand for in a sprite's art.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Team(pub [Colour; 3]);

impl Team {
    pub const BLUE: Self = Self([palette::NAVY, palette::BLUE, palette::SKY]);
    pub const RED: Self = Self([palette::BARK, palette::RED, palette::ROSE]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Paint {
    Clear,
    Plain(Colour),
    Team(u8),
}

/// Frames of one size. Each is kept with a border of one pixel, for its outline.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Sprite(Art);

/// A type of its own, so that a mistake in it is raised while the reader still knows the line.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
struct Art {
    width: i32,
    height: i32,
    origin: [i32; 2],
    frames: Vec<Vec<Paint>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    art: String,
    origin: Option<[i16; 2]>,
    outline: Option<bool>,
}

impl TryFrom<Written> for Art {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let rows: Vec<Vec<&str>> = written.art.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        let first = rows.first().ok_or("the art is empty")?;
        let (width, height) = (first[0].len(), rows.len());
        if let Some(y) = rows.iter().position(|row| row.len() != first.len() || row.iter().any(|r| r.len() != width)) {
            return Err(format!("row {} of the art should have {} frames of {width} letters", y + 1, first.len()));
        }
        let mut frames = vec![vec![Paint::Clear; (width + 2) * (height + 2)]; first.len()];
        for (y, row) in rows.iter().enumerate() {
            for (frame, letters) in frames.iter_mut().zip(row) {
                for (x, letter) in letters.chars().enumerate() {
                    frame[(y + 1) * (width + 2) + x + 1] =
                        paint(letter).ok_or_else(|| format!("'{letter}' in row {} of the art is no colour", y + 1))?;
                }
            }
        }
        if written.outline.unwrap_or(true) {
            frames.iter_mut().for_each(|frame| outline(frame, width + 2));
        }
        let (width, height) = (width as i32, height as i32);
        let origin = written.origin.map_or([width / 2, height / 2], |origin| origin.map(i32::from));
        Ok(Self { width, height, origin, frames })
    }
}

fn paint(letter: char) -> Option<Paint> {
    match letter {
        '.' => Some(Paint::Clear),
        '1'..='3' => Some(Paint::Team(letter as u8 - b'1')),
        _ => palette::LETTERS.iter().find(|&&(known, _)| known == letter).map(|&(_, colour)| Paint::Plain(colour)),
    }
}

fn outline(frame: &mut [Paint], stride: usize) {
    let painted: Vec<usize> = (0..frame.len()).filter(|&index| frame[index] != Paint::Clear).collect();
    for beside in painted.into_iter().flat_map(|index| [index - 1, index + 1, index - stride, index + stride]) {
        if frame[beside] == Paint::Clear {
            frame[beside] = Paint::Plain(palette::INK);
        }
    }
}

impl Sprite {
    /// What is drawn in place of a sprite that no sheet has.
    pub fn missing() -> Self {
        Self(Art { width: 4, height: 4, origin: [2, 2], frames: vec![vec![Paint::Plain(palette::PINK); 36]] })
    }

    /// Without the outline.
    pub fn width(&self) -> i32 {
        self.0.width
    }

    pub fn height(&self) -> i32 {
        self.0.height
    }

    pub fn frames(&self) -> usize {
        self.0.frames.len()
    }

    /// Where to draw the sprite so that it is in the middle of `rect`.
    pub(super) fn centred_in(&self, rect: Rect) -> (i32, i32) {
        let place = rect.centred(self.0.width, self.0.height);
        (place.x + self.0.origin[0], place.y + self.0.origin[1])
    }

    fn paint_at(&self, frame: usize, x: i32, y: i32) -> Paint {
        if x < -1 || y < -1 || x > self.0.width || y > self.0.height {
            return Paint::Clear;
        }
        self.0.frames[frame % self.frames()][((y + 1) * (self.0.width + 2) + x + 1) as usize]
    }
}

/// How a sprite is drawn this time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    frame: usize,
    flip: bool,
    angle: f32,
    team: Team,
    scale: i32,
    tint: Colour,
    opacity: f32,
}

impl Default for Stance {
    fn default() -> Self {
        Self { frame: 0, flip: false, angle: 0.0, team: Team::BLUE, scale: 1, tint: palette::CLEAR, opacity: 1.0 }
    }
}

impl Stance {
    /// Wraps round past the last frame.
    pub fn frame(self, frame: usize) -> Self {
        Self { frame, ..self }
    }

    /// Mirrors left and right about the origin, before any turn.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Degrees clockwise about the origin.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn team(self, team: Team) -> Self {
        Self { team, ..self }
    }

    pub fn scale(self, scale: i32) -> Self {
        Self { scale: scale.max(1), ..self }
    }

    /// Mixed into every pixel by its opacity.
    pub fn tint(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    fn colour(self, paint: Paint) -> Option<Colour> {
        let colour = match paint {
            Paint::Clear => return None,
            Paint::Plain(colour) => colour,
            Paint::Team(shade) => self.team.0[usize::from(shade)],
        };
        let [red, green, blue, share] = self.tint;
        Some(palette::fade(palette::mix(colour, [red, green, blue, u8::MAX], f32::from(share) / 255.0), self.opacity))
    }
}

impl Canvas {
    /// Draws a sprite with its origin at `x`, `y`.
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32, stance: Stance) {
        let [origin_x, origin_y] = sprite.0.origin;
        let reach_x = origin_x.abs().max((sprite.width() - 1 - origin_x).abs()) + 1;
        let reach_y = origin_y.abs().max((sprite.height() - 1 - origin_y).abs()) + 1;
        let diagonal = Vec2::new(reach_x as f32, reach_y as f32).length() as i32 + 1;
        let (reach_x, reach_y) = if stance.angle == 0.0 { (reach_x, reach_y) } else { (diagonal, diagonal) };
        let scale = stance.scale;
        let (left, top) = (x.saturating_sub(reach_x * scale), y.saturating_sub(reach_y * scale));
        let area = Rect::new(left, top, (2 * reach_x + 1) * scale, (2 * reach_y + 1) * scale).within(self.bounds());

        // Each pixel of the canvas looks up its place in the art, so that a turn leaves no holes.
        let across = Vec2::new(1.0, 0.0).rotated(stance.angle);
        for row in area.y..area.bottom() {
            for column in area.x..area.right() {
                let offset = Vec2::new((column - x).div_euclid(scale) as f32, (row - y).div_euclid(scale) as f32);
                let (u, v) = Vec2::new(across.dot(offset) + 0.5, across.cross(offset) + 0.5).cell();
                let paint = sprite.paint_at(stance.frame, origin_x + if stance.flip { -u } else { u }, origin_y + v);
                if let Some(colour) = stance.colour(paint) {
                    self.pixel(column, row, colour);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(sheet: &str, stance: Stance) -> Vec<String> {
        let mut canvas = Canvas::new(5, 5);
        canvas.sprite(&toml::from_str(sheet).unwrap(), 2, 2, stance);
        canvas.to_art()
    }

    #[test]
    fn a_sprite_is_outlined_and_takes_its_teams_colours() {
        let art = drawn("art = 'ww w2'\norigin = [0, 0]", Stance::default().frame(3).team(Team::RED));
        assert_eq!(art, [".....", "..kk.", ".kwRk", "..kk.", "....."]);
    }

    #[test]
    fn a_sprite_flips_and_turns_about_its_origin() {
        let sheet = "art = 'wyg'\norigin = [0, 0]\noutline = false";
        assert_eq!(drawn(sheet, Stance::default().flip(true))[2], "gyw..");
        assert_eq!(drawn(sheet, Stance::default().angle(90.0))[2..], ["..w..", "..y..", "..g.."]);
    }

    #[test]
    fn bad_art_is_explained() {
        let problem = |sheet: &str| toml::from_str::<Sprite>(sheet).unwrap_err().message().to_owned();
        assert_eq!(problem("art = \"ww\\nw\""), "row 2 of the art should have 1 frames of 2 letters");
        assert_eq!(problem("art = 'wé'"), "'é' in row 1 of the art is no colour");
        assert_eq!(problem("art = ' '"), "the art is empty");
    }
}
