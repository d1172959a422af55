//! What a soldier does of his own accord: march, hop, dig, turn back and fight.

use sandcastle_engine::{Area, Kind, Material, QueryFilter, Vec2, World};

use super::ballistics;
use super::figure::{Freedom, HEIGHT, Stance};
use super::motion::STRIDE;
use super::touch::Touch;
use crate::siege::rules::rng::Rng;
use crate::siege::rules::{Activity, BattleEvent, Figure, Role, Spear, Tuning, steps_in};

/// One throw or stroke lasts this long, and acts half way through.
pub const WORK_STEPS: u32 = 32;
/// Rows that he hops up: one fallen block.
const HOP: i32 = 10;
/// Columns ahead of his middle at which he meets a wall.
const REACH: i32 = 3;
const RETREAT_STEPS: u32 = 70;
/// Pixels that he goes past his goal before he turns, so that a sapper wrecks the whole floor under a king.
const OVERSHOOT: f32 = 28.0;
const PICK_REACH: f32 = 11.0;
const TRUDGING_PACE: f32 = 0.6;
/// How far he wades on one breath.
const BREATH_PIXELS: i32 = 24;
/// Looking for a foe takes a ray, so he does it only this often.
const STEPS_BETWEEN_LOOKS: u64 = 8;

/// What a soldier knows of the others.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The chest of the nearest foe.
    pub foe: Option<Vec2>,
    /// What he marches on.
    pub goal: Option<Vec2>,
}

/// What a soldier does to others.
pub enum Attack {
    Throw(Spear),
    /// At the nearest foe.
    Strike,
}

impl Figure {
    pub(super) fn act(
        &mut self,
        world: &mut World,
        tuning: &Tuning,
        stance: Stance,
        outlook: Outlook,
        events: &mut Vec<BattleEvent>,
    ) -> Option<Attack> {
        self.orders.rest_steps = self.orders.rest_steps.saturating_sub(1);
        self.orders.retreat_steps = self.orders.retreat_steps.saturating_sub(1);
        let (freedom, is_posted) = (stance.freedom, self.role == Role::King || self.orders.is_guard);
        let was_fighting = std::mem::take(&mut self.is_fighting);
        if self.is_in_distress() || freedom == Freedom::Helpless {
            self.begin(Activity::Flail);
            if !is_posted && freedom != Freedom::Helpless {
                self.advance(world, tuning, stance);
            }
        } else if self.activity == Activity::Work && self.activity_steps < WORK_STEPS {
            self.is_fighting = was_fighting;
            if self.activity_steps == WORK_STEPS / 2 {
                return self.work(world, tuning, outlook, events);
            }
        } else if let Some(foe) =
            outlook.foe.filter(|&foe| freedom != Freedom::Airborne && self.engages(world, tuning, foe))
        {
            (self.facing, self.is_fighting) = ((foe.x - self.position.x).signum(), true);
            self.begin(Activity::Stand);
            if self.orders.rest_steps == 0 {
                self.begin(Activity::Work);
            }
        } else if is_posted {
            self.begin(Activity::Stand);
        } else {
            self.march(world, tuning, stance, outlook.goal);
        }
        None
    }

    fn engages(&self, world: &World, tuning: &Tuning, foe: Vec2) -> bool {
        let is_looking = (world.steps() + u64::from(self.id)).is_multiple_of(STEPS_BETWEEN_LOOKS);
        (is_looking || self.activity != Activity::Walk) && self.can_hit(world, tuning, foe)
    }

    fn can_hit(&self, world: &World, tuning: &Tuning, foe: Vec2) -> bool {
        let distance = (foe - self.chest()).length();
        let head = Vec2::new(0.0, -5.0);
        match self.role {
            Role::King => false,
            Role::Sapper => distance <= PICK_REACH,
            Role::Spearman => {
                // Soldiers stop at different distances, so that a troop does not stand on one spot.
                let range = tuning.spear.range * (1.0 - 0.07 * (self.id % 5) as f32);
                distance <= range && world.cast_ray(self.chest() + head, foe + head, QueryFilter::default()).is_none()
            }
        }
    }

    fn march(&mut self, world: &World, tuning: &Tuning, stance: Stance, goal: Option<Vec2>) {
        let (freedom, is_retreating) = (stance.freedom, self.orders.retreat_steps > 0);
        if let Some(way) =
            goal.map(|goal| goal.x - self.position.x).filter(|way| way.abs() > OVERSHOOT && !is_retreating)
        {
            self.facing = way.signum();
        }
        self.begin(Activity::Walk);
        if freedom != Freedom::Airborne && self.floor_over(goal, world, tuning).is_some() {
            return self.begin(Activity::Work);
        }
        if freedom != Freedom::Airborne && self.faces_deep_water(world) {
            return self.begin(Activity::Stand);
        }
        if self.advance(world, tuning, stance) {
            return;
        }
        if !is_retreating && self.diggable_wall(world, tuning).is_some() {
            self.begin(Activity::Work);
        } else if self.orders.retreat_steps < RETREAT_STEPS / 2 {
            (self.facing, self.orders.retreat_steps) = (-self.facing, RETREAT_STEPS);
        }
    }

    /// Whether the water ahead is over his mouth for longer than he can hold his breath. He then waits for a ford.
    fn faces_deep_water(&self, world: &World) -> bool {
        // Soldiers stop at different distances, so that they queue.
        let ((x, y), first) = (self.position.cell(), REACH + 6 * (self.id % 4) as i32);
        [first, first + BREATH_PIXELS / 2, first + BREATH_PIXELS].into_iter().all(|ahead| {
            let column = (y - HEIGHT..y + 3 * HEIGHT).map(|y| Touch::at(world, x + ahead * self.facing as i32, y));
            let down_to_the_floor = column.take_while(|touch| !touch.is_firm);
            down_to_the_floor.filter(|touch| touch.is(Kind::Liquid)).count() as i32 >= HEIGHT - 2
        })
    }

    /// Sets out for the next step, with a hop if that clears what is in his way. Returns whether the way is open.
    fn advance(&mut self, world: &World, tuning: &Tuning, Stance { freedom, blocked_toward }: Stance) -> bool {
        if blocked_toward == Some(self.facing) && freedom != Freedom::Airborne {
            let Some(rise) = self.hop_height(world) else { return false };
            self.velocity.y = -(2.0 * world.settings().gravity.max(0.0) * (rise + 1) as f32).sqrt();
        }
        let pace = tuning.soldier(self.role).speed * if freedom == Freedom::Trudging { TRUDGING_PACE } else { 1.0 };
        // He cannot steer while a blast throws him.
        if self.velocity.x.abs() <= pace {
            self.velocity.x = self.facing * pace;
        }
        true
    }

    /// The fewest rows that he must rise to go on.
    fn hop_height(&self, world: &World) -> Option<i32> {
        let (x, y) = self.position.cell();
        let has_room = |right: f32, up: i32| {
            let cells = Self::character().area(self.position + Vec2::new(right, -up as f32));
            world.cast_shape(&cells, Vec2::ZERO, QueryFilter::default()) == Ok(None)
        };
        // The walls of the world are not matter.
        let is_in_the_world = (0..world.settings().width as i32).contains(&(x + REACH * self.facing as i32));
        let under_the_roof = (1..=HOP).take_while(|up| !Touch::at(world, x, y - up - HEIGHT + 4).is_firm);
        under_the_roof.filter(|_| is_in_the_world).find(|&up| has_room(self.facing, up))
    }

    /// What bars his way, and whether that is the ground, unless any of it is too hard for him.
    fn diggable_wall(&self, world: &World, tuning: &Tuning) -> Option<(Material, bool)> {
        let (x, y) = self.position.cell();
        let cells = (1..=REACH).flat_map(|ahead| (STRIDE as i32..=HEIGHT).map(move |up| (ahead, up)));
        let mut wall = None;
        for touch in cells.map(|(ahead, up)| Touch::at(world, x + ahead * self.facing as i32, y - up)) {
            match (touch.is_firm, self.can_dig(touch, world, tuning)) {
                (true, true) => wall = Some((touch.material, touch.body.is_none())),
                (true, false) => return None,
                (false, _) => {}
            }
        }
        wall
    }

    /// What a sapper stands on, if his goal is right under it and he can dig it.
    fn floor_over(&self, goal: Option<Vec2>, world: &World, tuning: &Tuning) -> Option<Material> {
        let way = goal.filter(|_| self.role == Role::Sapper)? - self.position;
        let (x, y) = (way.x.abs() < PICK_REACH && way.y > PICK_REACH).then(|| self.position.cell())?;
        let floor = [0, -2, 2].into_iter().map(|right| Touch::at(world, x + right, y)).find(|touch| touch.is_firm)?;
        self.can_dig(floor, world, tuning).then_some(floor.material)
    }

    fn can_dig(&self, touch: Touch<'_>, world: &World, tuning: &Tuning) -> bool {
        let strength = world.materials().get(touch.material).strength;
        touch.is(Kind::Powder) || (touch.is(Kind::Solid) && strength <= tuning.soldier(self.role).digs)
    }

    fn work(
        &mut self,
        world: &mut World,
        tuning: &Tuning,
        outlook: Outlook,
        out: &mut Vec<BattleEvent>,
    ) -> Option<Attack> {
        match outlook.foe.filter(|&foe| self.can_hit(world, tuning, foe)) {
            Some(foe) if self.role == Role::Sapper => {
                self.orders.rest_steps = WORK_STEPS + WORK_STEPS / 2;
                out.push(BattleEvent::Struck { side: self.side, at: foe });
                Some(Attack::Strike)
            }
            Some(foe) => {
                self.orders.rest_steps = steps_in(tuning.spear.rest_seconds);
                let hand = self.chest() + Vec2::new(0.0, -5.0);
                let target = foe + Rng::at(world, hand).within(tuning.spear.scatter);
                let seconds = ((target - hand).length() / tuning.spear.speed).max(0.1);
                let velocity = ballistics::launch(hand, target, Vec2::new(0.0, world.settings().gravity), seconds);
                out.push(BattleEvent::SpearThrown { at: hand });
                Some(Attack::Throw(Spear::new(self.side, hand, velocity)))
            }
            None => {
                self.dig(world, tuning, outlook.goal, out);
                None
            }
        }
    }

    /// The space that his next stroke clears, and what is in it. He cuts level through masonry, but upward through
    /// the ground, which is how he gets out of a pit.
    fn next_cut(&self, world: &World, tuning: &Tuning, goal: Option<Vec2>) -> Option<(Area, Material)> {
        let (x, y) = self.position.cell();
        let (stroke, height) = (tuning.soldier(self.role).stroke.clamp(1.0, 16.0) as i32, HEIGHT + 2);
        if let Some(floor) = self.floor_over(goal, world, tuning) {
            return Some((Area::rect(x - REACH, y - height, 2 * REACH + 1, height + stroke), floor));
        }
        let (wall, is_ground) = self.diggable_wall(world, tuning)?;
        let width = REACH + stroke;
        let (left, floor) = (if self.facing > 0.0 { x } else { x + 1 - width }, if is_ground { y - 2 } else { y });
        Some((Area::rect(left, floor - height, width, height), wall))
    }

    fn dig(&self, world: &mut World, tuning: &Tuning, goal: Option<Vec2>, events: &mut Vec<BattleEvent>) {
        let Some((cut, material)) = self.next_cut(world, tuning, goal) else { return };
        let dug = world.dig(cut).map_or(0, |dug| dug.total());
        let at = self.chest() + Vec2::new(self.facing * REACH as f32, 0.0);
        let spoil = world.materials().get(material).rubble.unwrap_or(material);
        let mut rng = Rng::at(world, at);
        for _ in 0..dug / 8 {
            _ = world.throw_grain(spoil, self.chest(), Vec2::new(-self.facing * 60.0, -40.0) + rng.within(20.0));
        }
        events.push(BattleEvent::Dug { at, material });
    }
}
