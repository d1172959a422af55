//! What lies between the backdrop and the world: the back of a crater, the walls of rooms, and plants.

use std::ops::Range;

use sandcastle_engine::{Kind, Material, View, World};

use crate::shell::assets::Assets;
use crate::shell::ui::palette::{INK, mix};
use crate::shell::ui::{Canvas, Colour, Rect, Stance};
use crate::siege::art::colour_of;
use crate::siege::art::noise::chance;

/// Digging these shows more of them behind, and not the sky.
const LAND: [&str; 4] = ["earth", "turf", "rock", "bedrock"];
/// This is land where it lies under land. Above the surface it has been built, and leaves nothing behind.
const STRATUM: &str = "sandstone";
/// A wider gap between steep sides is a valley, through which the hills show.
const WIDEST_PIT: i32 = 100;
const CRATER: Colour = [74, 52, 50, 255];
const ROOM: [Colour; 2] = [[84, 80, 100, 255], [70, 66, 88, 255]];
const ROOM_BLOCK: (i32, i32) = (10, 5);

/// Taken from a world before the first shot.
pub struct Scenery {
    /// The row on which the distant hills stand.
    pub horizon: i32,
    /// For each row, the columns that were land.
    land: Vec<Vec<Range<i32>>>,
    /// Each grows on the turf at its place, as long as that lasts.
    plants: Vec<(i32, i32)>,
}

impl Scenery {
    pub fn of(world: &World) -> Self {
        let (width, height) = (world.settings().width as i32, world.settings().height as i32);
        let kinds: Vec<Material> = LAND.iter().filter_map(|name| world.material(name).ok()).collect();
        let top_of = |x| (0..height).find(|&y| kinds.contains(&world.cell(x, y))).unwrap_or(height);
        let (tops, stratum): (Vec<i32>, _) = ((0..width).map(top_of).collect(), world.material(STRATUM).ok());
        let surface = |x: i32| tops[x.clamp(0, width - 1) as usize];
        let is_land = |x, y| kinds.contains(&world.cell(x, y)) || (Some(world.cell(x, y)) == stratum && y > surface(x));
        let mut surfaces: Vec<i32> = (0..width).step_by(16).map(surface).collect();
        surfaces.sort_unstable();
        Self {
            horizon: surfaces[surfaces.len() / 2] - 6,
            land: (0..height).map(|y| row_behind(y, width, is_land)).collect(),
            plants: (0..width).filter(|&x| chance(x, 20) < 0.075).map(|x| (x, surface(x))).collect(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets, world: &World, view: View) {
        for (y, row) in (0..).zip(&self.land).skip(view.y.max(0) as usize).take(view.height as usize) {
            row.iter()
                .for_each(|run| canvas.rect(Rect::new(run.start - view.x, y - view.y, run.len() as i32, 1), CRATER));
        }
        let (plants, turf) = (assets.sprite("siege/plants"), world.material("turf").ok());
        for &(x, y) in &self.plants {
            if Some(world.cell(x, y)) == turf && world.matter_at(x, y - 2).0 == Material::AIR {
                let kind = chance(x, 21).powi(2) * plants.frames() as f32;
                canvas.sprite(&plants, x - view.x, y - view.y, Stance::default().frame(kind as usize).flip(x % 2 == 0));
            }
        }
        draw_land_beyond(canvas, world, view);
    }
}

/// A back wall of dim blocks. `room` is in the world.
pub fn draw_room(canvas: &mut Canvas, room: Rect, view: View) {
    let seen = room.within(Rect::new(view.x, view.y, canvas.width(), canvas.height()));
    canvas.rect(seen.moved(-view.x, -view.y), ROOM[0]);
    for y in seen.y..seen.bottom() {
        if y % ROOM_BLOCK.1 == 0 || y - room.y < 3 {
            canvas.rect(Rect::new(seen.x - view.x, y - view.y, seen.w, 1), ROOM[1]);
        }
        let stagger = y / ROOM_BLOCK.1 % 2 * ROOM_BLOCK.0 / 2;
        for x in (seen.x..seen.right()).filter(|x| (x + stagger) % ROOM_BLOCK.0 == 0) {
            canvas.pixel(x - view.x, y - view.y, ROOM[1]);
        }
    }
}

/// On a canvas that is larger than the world, its border is carried on outward.
fn draw_land_beyond(canvas: &mut Canvas, world: &World, view: View) {
    let (width, height) = (world.settings().width as i32, world.settings().height as i32);
    let margins = [(0, 0..-view.x), (width - 1, width - view.x..canvas.width())];
    for (edge, columns) in margins.into_iter().filter(|(_, columns)| !columns.is_empty()) {
        for y in view.y.max(0)..height.min(view.y + canvas.height()) {
            let material = world.cell(edge, y);
            if material != Material::AIR && world.materials().get(material).kind != Kind::Gas {
                let tones = [0.04, 0.16].map(|shadow| mix(colour_of(material, world), INK, shadow));
                for x in columns.clone() {
                    canvas.pixel(x, y - view.y, tones[usize::from(chance((x + view.x) / 2, y as u32) < 0.2)]);
                }
            }
        }
    }
    let floor = mix(colour_of(world.cell(width / 2, height - 1), world), INK, 0.6);
    canvas.rect(Rect::new(0, height - view.y, canvas.width(), canvas.height()), floor);
}

/// The stretches of a row that lie under the surface, with any pit or shaft between them.
fn row_behind(y: i32, width: i32, is_land: impl Fn(i32, i32) -> bool) -> Vec<Range<i32>> {
    let mut runs: Vec<Range<i32>> = Vec::new();
    let is_pit =
        |left: i32, right: i32| right - left <= WIDEST_PIT && is_land(left - 6, y - 9) && is_land(right + 6, y - 9);
    for x in (0..width).filter(|&x| is_land(x, y) && is_land(x, y - 3)) {
        match runs.last_mut() {
            Some(run) if run.end == x || is_pit(run.end, x) => run.end = x + 1,
            _ => runs.push(x..x + 1),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::siege::rules::Level;

    #[test]
    fn sandstone_has_ground_behind_it_in_a_hill_and_sky_behind_it_in_a_keep() {
        let text = r#"
            version = 1
            size = [320, 200]
            fill = [
                { material = "earth", rect = [0, 150, 320, 50] },
                { material = "sandstone", rect = [0, 170, 320, 10] },
                { material = "sandstone", rect = [200, 100, 40, 50] },
            ]
            siege = { blue = { king = [20, 150], catapult = [100, 150] }, red = { king = [300, 150] } }
        "#;
        let level = Level::parse_alone("a.toml", text.as_bytes(), &Assets::builtin()).unwrap();
        let scenery = Scenery::of(&level.world);
        let is_dark = |y: usize| scenery.land[y].iter().any(|run| run.contains(&220));
        assert_eq!([110, 149, 160, 175].map(is_dark), [false, false, true, true]);
    }
}
