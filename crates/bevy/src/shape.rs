//! The component that makes a body.

use bevy::prelude::*;
use sandcastle_engine::{self as engine, Area, Body, Error, Picture};

use crate::properties::{AngularVelocity, LinearVelocity, RigidBody};

/// Makes its entity a body, in the next step. The entity must have no parent.
///
/// Its areas only give the pixels, with y down as in a picture. The `Transform` then places their centre of mass.
/// The plugin takes this component away once the body is made, since from then on the pixels are the world's.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, RigidBody, LinearVelocity, AngularVelocity)]
pub struct BodyShape {
    first: (Area, String),
    more: Vec<(Area, String)>,
    picture: Option<Picture>,
    density: Option<f32>,
    friction: Option<f32>,
    restitution: Option<f32>,
    is_narrow: bool,
}

impl BodyShape {
    /// An area of the solid material that has this name.
    pub fn new(area: Area, material: &str) -> Self {
        let first = (area, material.to_owned());
        Self { first, more: vec![], picture: None, density: None, friction: None, restitution: None, is_narrow: false }
    }

    /// A picture's opaque pixels, which keep their colours as the body breaks.
    pub fn from_picture(picture: &Picture, material: &str) -> Self {
        Self { picture: Some(picture.clone()), ..Self::new(picture.area(0, 0), material) }
    }

    /// Adds more pixels, over those that it has. `"air"` takes pixels away.
    pub fn with(mut self, area: Area, material: &str) -> Self {
        self.more.push((area, material.to_owned()));
        self
    }

    /// Relative to water, in place of its materials'.
    pub fn density(self, density: f32) -> Self {
        Self { density: Some(density), ..self }
    }

    /// In place of its commonest material's.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction: Some(friction), ..self }
    }

    /// From 0 to 1, in place of its commonest material's.
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution: Some(restitution), ..self }
    }

    /// Lets liquid pass it, as water passes a wheel or a post.
    pub fn narrow(self) -> Self {
        Self { is_narrow: true, ..self }
    }

    pub(crate) fn body(&self, world: &engine::World) -> Result<Body, Error> {
        let mut body = Body::new(self.first.0.clone(), world.material(&self.first.1)?);
        for (area, material) in &self.more {
            body = body.with(area.clone(), world.material(material)?);
        }
        let body = self.picture.iter().fold(body, |body, picture| body.paint(0, 0, picture));
        let body = self.density.into_iter().fold(body, Body::density);
        let body = self.friction.into_iter().fold(body, Body::friction);
        let body = self.restitution.into_iter().fold(body, Body::restitution);
        Ok(if self.is_narrow { body.narrow() } else { body })
    }
}
