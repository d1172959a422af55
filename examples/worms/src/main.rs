//! Artillery for two at one keyboard. The engine has the land, the fire and the grenades; the worms are our own.
//!
//! `cargo run --release --manifest-path examples/worms/Cargo.toml`

use macroquad::prelude::*;
use sandcastle_engine::{
    Area, Body, BodyId, Error, Event, Hills, Kind, QueryFilter, STEPS_PER_SECOND, Settings, Vec2, View, World,
};

const HELP: &str = "Arrows: walk and aim   Enter: jump   Hold Space: fire   Tab: weapon   R: new hills";
const TEAMS: [(&str, Color); 2] = [("Pink", PINK), ("Gold", GOLD)];
const WEAPONS: [&str; 3] = ["rocket", "grenade", "napalm"];
const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;

struct Worm {
    team: usize,
    feet: Vec2,
    velocity: Vec2,
    facing: f32,
    health: f32,
}

impl Worm {
    /// Falls, walks up slopes of three pixels, and suffers in fire.
    fn step(&mut self, world: &World, walk: f32, jump: bool) {
        let matter = |at: Vec2| world.matter_at(at.cell().0, at.cell().1).0;
        let is_firm = |at: Vec2| matches!(matter(at).kind(), Kind::Solid | Kind::Powder);
        let up = |pixels: f32| Vec2::new(0.0, -pixels);
        if self.velocity.y >= 0.0 && is_firm(self.feet - up(1.0)) {
            self.velocity = Vec2::new(walk * 35.0, if jump { -80.0 } else { 0.0 });
        } else {
            self.velocity.y += world.settings().gravity * STEP;
        }
        let next = self.feet + self.velocity * STEP;
        match [0.0, 1.0, 2.0, 3.0].map(|climb| next + up(climb)).into_iter().find(|&at| !is_firm(at)) {
            Some(free) => self.feet = free,
            None => self.velocity = Vec2::ZERO,
        }
        if world.materials().get(matter(self.feet)).hot {
            self.health -= 20.0 * STEP;
        }
    }
}

struct Game {
    world: World,
    /// It is the first one's turn.
    worms: Vec<Worm>,
    /// In the air, with the step at which it goes off.
    shot: Option<(BodyId, u64)>,
    weapon: usize,
    elevation: f32,
    power: f32,
}

impl Game {
    fn new(seed: u64) -> Result<Self, Error> {
        let mut settings = Settings::new(640, 360);
        (settings.seed, settings.edges) = (seed, sandcastle_engine::Edges::Sky);
        let mut world = World::with_settings(settings, Default::default())?;
        let mut hills = Hills::new(world.material("earth")?);
        hills.top = Some(world.material("turf")?);
        world.raise_hills(&hills)?;
        let ground = |world: &World, x: f32| {
            world.cast_ray([x, 1.0], [x, 360.0], QueryFilter::default().mask(0)).map_or(0.0, |hit| hit.point.y)
        };
        let mut worms = Vec::new();
        for (team, x) in [0, 1].into_iter().cycle().zip([70.0, 570.0, 270.0, 370.0]) {
            let (feet, facing) = (Vec2::new(x, ground(&world, x) - 1.0), (320.0 - x).signum());
            worms.push(Worm { team, feet, velocity: Vec2::ZERO, facing, health: 100.0 });
        }
        for (x, level) in [170.0, 320.0, 470.0].into_iter().flat_map(|x| [1.0, 2.0].map(|level| (x, level))) {
            let area = Area::rect(x - 7.0, ground(&world, x) - 4.0 - 14.0 * level, 14, 14);
            world.spawn(Body::new(area, world.material("wood")?))?;
        }
        Ok(Self { world, worms, shot: None, weapon: 0, elevation: 40.0, power: 0.0 })
    }

    fn aim(&self, worm: &Worm) -> Vec2 {
        Vec2::new(worm.facing, 0.0).rotated(-self.elevation * worm.facing)
    }

    fn step(&mut self) -> Result<(), Error> {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let walk = axis(KeyCode::Left, KeyCode::Right);
        self.elevation = (self.elevation + axis(KeyCode::Down, KeyCode::Up)).clamp(-60.0, 90.0);
        for (index, worm) in self.worms.iter_mut().enumerate() {
            let walk = if index == 0 { walk } else { 0.0 };
            worm.facing = if walk == 0.0 { worm.facing } else { walk };
            worm.step(&self.world, walk, index == 0 && is_key_down(KeyCode::Enter));
        }
        self.pull_trigger(is_key_down(KeyCode::Space))?;
        self.world.step();
        self.follow_shot()?;
        self.worms.retain(|worm| worm.health > 0.0 && (0.0..640.0).contains(&worm.feet.x));
        Ok(())
    }

    fn pull_trigger(&mut self, is_held: bool) -> Result<(), Error> {
        let Some(worm) = self.worms.first().filter(|_| self.shot.is_none()) else { return Ok(()) };
        if is_held {
            self.power = (self.power + STEP).min(1.0);
        } else if self.power > 0.0 {
            let (from, speed) = (worm.feet + Vec2::new(0.0, -6.0) + self.aim(worm) * 9.0, 60.0 + 280.0 * self.power);
            let velocity = self.aim(worm) * speed;
            let shell = Body::new(Area::disc(from.x, from.y, 2.6), self.world.material("steel")?).density(2.0);
            let id = self.world.spawn(shell.restitution(0.5).velocity(velocity.x, velocity.y))?;
            (self.shot, self.power) = (Some((id, self.world.steps() + 240)), 0.0);
        }
        Ok(())
    }

    /// A grenade waits for its fuse. The others go off at the first touch.
    fn follow_shot(&mut self) -> Result<(), Error> {
        let Some((id, fuse)) = self.shot else { return Ok(()) };
        let is_hit =
            |event: &Event| matches!(*event, Event::Contact { body, other, .. } if body == id || other == Some(id));
        let has_hit = WEAPONS[self.weapon] != "grenade" && self.world.events().iter().any(is_hit);
        match self.world.body(id).map(|shell| shell.position()) {
            Some(_) if !has_hit && self.world.steps() < fuse => return Ok(()),
            Some(centre) => self.world.remove_body(id).and_then(|()| self.explode(centre))?,
            None => {}
        }
        self.shot = None;
        let next = self.worms.iter().position(|worm| worm.team != self.worms[0].team);
        self.worms.rotate_left(next.unwrap_or(0));
        Ok(())
    }

    fn explode(&mut self, centre: Vec2) -> Result<(), Error> {
        let (radius, stuff) = [(22.0, "fire"), (30.0, "fire"), (10.0, "burning_oil")][self.weapon];
        self.world.blast(centre, radius)?;
        for _ in 0..200 {
            let velocity = Vec2::new(0.0, -rand::gen_range(20.0, 110.0)).rotated(rand::gen_range(-70.0, 70.0));
            self.world.throw_grain(self.world.material(stuff)?, centre, velocity)?;
        }
        for worm in &mut self.worms {
            let away = worm.feet + Vec2::new(0.0, -8.0) - centre;
            let force = (1.0 - away.length() / (2.0 * radius)).max(0.0);
            worm.health -= 70.0 * force;
            worm.velocity += away.normalized() * 150.0 * force;
        }
        Ok(())
    }

    fn draw(&self, picture: &mut Image, texture: &Texture2D) {
        picture.get_image_data_mut().fill([190, 214, 252, 255]);
        self.world.draw(&mut picture.bytes, View::of(&self.world));
        texture.update(picture);
        set_camera(&Camera2D {
            target: vec2(320.0, 180.0),
            zoom: vec2(1.0 / 320.0, 1.0 / 180.0),
            ..Default::default()
        });
        draw_texture(texture, 0.0, 0.0, WHITE);
        for &Worm { team, feet: Vec2 { x, y }, facing, health, .. } in &self.worms {
            for (dx, dy, radius) in [(-4.0, 1.0, 2.0), (-1.0, 2.0, 2.6), (0.0, 5.0, 2.6), (1.0, 8.0, 3.0)] {
                draw_circle(x + dx * facing, y - dy, radius, TEAMS[team].1);
            }
            draw_circle(x + 2.0 * facing, y - 9.0, 1.0, BLACK);
            draw_rectangle(x - 8.0, y - 17.0, health * 0.16, 2.0, DARKGREEN);
        }
        let Some(worm) = self.worms.first() else { return };
        let sight = worm.feet + Vec2::new(0.0, -6.0) + self.aim(worm) * (20.0 + 40.0 * self.power);
        draw_circle_lines(sight.x, sight.y, 2.0, 1.0, RED);
        let has_won = self.worms.iter().all(|other| other.team == worm.team);
        let news = format!("{}: {}", TEAMS[worm.team].0, if has_won { "victory!" } else { WEAPONS[self.weapon] });
        set_default_camera();
        draw_text(&news, 16.0, 40.0, 40.0, DARKBLUE);
        draw_text(HELP, 16.0, 70.0, 22.0, DARKBLUE);
    }
}

fn window() -> Conf {
    Conf { window_title: "Worms".into(), window_width: 1280, window_height: 720, ..Default::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Error> {
    let (mut game, mut owed) = (Game::new(1)?, 0.0);
    let mut picture = Image::gen_image_color(640, 360, BLACK);
    let texture = Texture2D::from_image(&picture);
    texture.set_filter(FilterMode::Nearest);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new(game.world.hash())?;
        }
        if is_key_pressed(KeyCode::Tab) && game.shot.is_none() {
            game.weapon = (game.weapon + 1) % WEAPONS.len();
        }
        owed += get_frame_time().min(5.0 * STEP);
        while owed >= STEP {
            owed -= STEP;
            game.step()?;
        }
        game.draw(&mut picture, &texture);
        next_frame().await;
    }
    Ok(())
}
