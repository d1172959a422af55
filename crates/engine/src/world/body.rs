//! A body as its maker describes it.

use super::{MAX_POSITION, MAX_SPEED, check_solid};
use crate::base::math::{Pose, Rect, Rot};
use crate::picture::Art;
use crate::shape::{Bitmap, Shape};
use crate::sim::{Placement, Traits, check_body_size};
use crate::{Area, Error, GameTable, Layers, Material, Materials, Motion, Picture, Vec2};

/// A body to [`spawn`](crate::World::spawn): its pixels, and how it starts.
///
/// ```
/// use sandcastle_engine::{Area, Body, World};
///
/// let mut world = World::new(200, 100)?;
/// let (wood, steel) = (world.material("wood")?, world.material("steel")?);
/// let hammer = Body::new(Area::rect(40, 20, 4, 30), wood).with(Area::rect(34, 14, 16, 8), steel);
/// let id = world.spawn(hammer.name("hammer").velocity(80.0, -40.0).spin(360.0))?;
/// assert_eq!(world.body(id).unwrap().pixels(), 240);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body {
    pub(crate) parts: Vec<(Area, Material)>,
    pub(crate) art: Option<Art>,
    pub(crate) traits: Traits,
    pub(crate) angle: f32,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    pub(crate) motion: Motion,
    pub(crate) layers: Layers,
    pub(crate) surface_speed: f32,
}

impl Body {
    /// A body at rest, of one solid material. An area in several parts gives several bodies.
    pub fn new(area: Area, material: Material) -> Self {
        let (traits, layers) = (Traits::default(), Layers::default());
        Self {
            parts: vec![(area, material)],
            art: None,
            traits,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            motion: Motion::Dynamic,
            layers,
            surface_speed: 0.0,
        }
    }

    /// A body of a picture's opaque pixels, in their own colours, with its top left corner at (`x`, `y`).
    pub fn from_picture(x: i32, y: i32, picture: &Picture, material: Material) -> Self {
        Self::new(picture.area(x, y), material).paint(x, y, picture)
    }

    /// Gives its pixels the colours of a picture whose top left corner lies at (`x`, `y`) before the body is turned,
    /// in place of any earlier picture. Its pieces keep them.
    pub fn paint(self, x: i32, y: i32, picture: &Picture) -> Self {
        Self { art: Some(Art { at: [x, y], picture: picture.clone() }), ..self }
    }

    /// Adds more pixels, over those that it has. Air takes pixels away.
    pub fn with(mut self, area: Area, material: Material) -> Self {
        self.parts.push((area, material));
        self
    }

    /// A name to find it by. When it breaks, its largest piece keeps the name.
    pub fn name(mut self, name: &str) -> Self {
        self.traits.name = Some(name.to_owned());
        self
    }

    /// A number of your own, which all its pieces inherit. The default is 0.
    pub fn tag(mut self, tag: u64) -> Self {
        self.traits.tag = tag;
        self
    }

    /// Turns it about its centre of mass, clockwise on screen.
    pub fn angle(self, degrees: f32) -> Self {
        Self { angle: degrees, ..self }
    }

    /// In pixels per second.
    pub fn velocity(self, x: f32, y: f32) -> Self {
        Self { velocity: Vec2::new(x, y), ..self }
    }

    /// Clockwise on screen.
    pub fn spin(self, degrees_per_second: f32) -> Self {
        Self { spin: degrees_per_second, ..self }
    }

    /// Whether forces move it, the game does, or nothing.
    pub fn motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }

    /// Makes it stay where it is.
    pub fn fixed(self) -> Self {
        self.motion(Motion::Fixed)
    }

    /// Which other bodies it collides with.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Makes it a belt: its surface runs clockwise round its outline at so many pixels per second.
    pub fn surface_speed(self, surface_speed: f32) -> Self {
        Self { surface_speed, ..self }
    }

    /// Relative to water, in place of its materials'.
    pub fn density(mut self, density: f32) -> Self {
        self.traits.density = Some(density);
        self
    }

    /// In place of its commonest material's.
    pub fn friction(mut self, friction: f32) -> Self {
        self.traits.friction = Some(friction);
        self
    }

    /// From 0 to 1, in place of its commonest material's.
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.traits.restitution = Some(restitution);
        self
    }

    /// Lets liquid pass it, as water passes a wheel or a post. The liquid still lifts it and drags on it.
    pub fn narrow(mut self) -> Self {
        self.traits.is_narrow = true;
        self
    }

    /// Keeps it at its angle, whatever strikes it.
    pub fn lock_rotation(mut self) -> Self {
        self.traits.options.is_rotation_locked = true;
        self
    }

    /// The share of the world's gravity that acts on it. The default is 1. Liquid lifts it as much as ever.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.traits.options.gravity_scale = scale;
        self
    }

    /// Slows its motion and its spin. With a damping of 1, about a third of the speed is left after a second.
    pub fn damping(mut self, linear: f32, angular: f32) -> Self {
        (self.traits.options.linear_damping, self.traits.options.angular_damping) = (linear, angular);
        self
    }

    /// Makes [`dig`](crate::World::dig) leave it alone. It still breaks and burns as its materials do.
    pub fn undiggable(mut self) -> Self {
        self.traits.options.is_undiggable = true;
        self
    }

    /// Lets bodies, loose matter, characters, rays, digging and blasts pass through it. It gives
    /// [`Event::SensorEntered`](crate::Event::SensorEntered) and `SensorExited` for the bodies that its layers would collide
    /// with. It is drawn like any body, and unless it is fixed or kinematic it falls and lands on solid terrain.
    pub fn sensor(mut self) -> Self {
        self.traits.options.is_sensor = true;
        self
    }

    /// Asks for [`Event::ContactStarted`](crate::Event::ContactStarted) and `ContactEnded`.
    pub fn contact_events(mut self) -> Self {
        self.traits.options.has_contact_events = true;
        self
    }

    /// Data of your own, which all its pieces inherit.
    pub fn game(mut self, table: GameTable) -> Self {
        self.traits.game = table;
        self
    }

    pub(crate) fn check(&self, materials: &Materials) -> Result<(), Error> {
        for (index, (area, material)) in self.parts.iter().enumerate() {
            area.check()?;
            if index == 0 || *material != Material::AIR {
                check_solid(*material, materials)?;
            }
        }
        let bounds = self.bounds();
        check_body_size(bounds)?;
        Error::unless_bounded("area", Vec2::new(bounds.left as f32, bounds.top as f32), MAX_POSITION)?;
        Error::unless_within("angle", self.angle, -MAX_SPEED..=MAX_SPEED)?;
        Error::unless_bounded("velocity", self.velocity, MAX_SPEED)?;
        Error::unless_within("spin", self.spin, -MAX_SPEED..=MAX_SPEED)?;
        crate::physics::check_surface_speed(self.surface_speed)?;
        self.traits.check()
    }

    /// Its pixels and how they lie. It must have been checked.
    pub(super) fn build(&self, materials: &Materials) -> Result<(Shape, Placement), Error> {
        let bounds = self.bounds();
        let mut bitmap = Bitmap::new(bounds.width(), bounds.height());
        for (area, material) in &self.parts {
            area.for_each_span(bounds, |y, columns| {
                columns.for_each(|x| bitmap.set(x - bounds.left, y - bounds.top, materials.fresh(*material, x, y)));
            });
        }
        for (x, y, colour) in self.art.iter().flat_map(|art| art.pixels_in(bounds)) {
            let (x, y) = (x - bounds.left, y - bounds.top);
            let cell = bitmap.get(x, y);
            if cell.material != Material::AIR {
                bitmap.set_painted(x, y, (cell.with_shade(materials.shade_under(cell.material, colour)), colour));
            }
        }
        if bitmap.pixel_count() == 0 {
            return Err(Error::invalid("area", "of a body must hold at least one pixel"));
        }
        let shape = self.traits.shape(bitmap, materials);
        let position = Vec2::new(bounds.left as f32, bounds.top as f32) + shape.centre;
        let pose = Pose { position, rotation: Rot::from_degrees(self.angle) };
        let Self { velocity, motion, layers, surface_speed, .. } = *self;
        Ok((shape, Placement { pose, velocity, spin: self.spin.to_radians(), motion, layers, surface_speed }))
    }

    pub(crate) fn bounds(&self) -> Rect {
        let solid_parts = self.parts.iter().filter(|(_, material)| *material != Material::AIR);
        solid_parts.fold(Rect::EMPTY, |bounds, (area, _)| bounds.union(area.bounds()))
    }
}
