//! The tools, and how each is set.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::siege::kit::{Role, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Paint,
    Dig,
    Blast,
    Throw,
    Shape,
    Grab,
    Joint,
    Piece,
}

/// How a drag becomes a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Free,
    Box,
    Ball,
    Beam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fastening {
    Hinge,
    Motor,
    /// An axle on a spring.
    Sprung,
    Weld,
    Slider,
    Rope,
    Rod,
    Spring,
    Winch,
    Ram,
    /// Takes joints away.
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Figure(Role),
    /// A spearman who keeps his post.
    Guard,
    Catapult,
    Banner,
}

/// Each tool remembers its own material and size.
#[derive(Clone, Debug)]
pub struct Kit {
    pub tool: Tool,
    pub outline: Outline,
    pub fastening: Fastening,
    /// With none, a click removes a piece.
    pub piece: Option<Piece>,
    pub side: Side,
    /// By name, which outlasts a reload of the materials.
    materials: [String; Tool::ALL.len()],
    radii: [f32; Tool::ALL.len()],
}

impl Tool {
    pub const ALL: [Self; 8] =
        [Self::Paint, Self::Dig, Self::Blast, Self::Throw, Self::Shape, Self::Grab, Self::Joint, Self::Piece];

    /// In pixels, for a tool that has a size.
    pub fn radii(self) -> Option<RangeInclusive<f32>> {
        match self {
            Self::Paint | Self::Dig => Some(1.0..=40.0),
            Self::Blast => Some(6.0..=70.0),
            Self::Throw => Some(3.0..=24.0),
            Self::Shape => Some(2.0..=16.0),
            Self::Grab | Self::Joint | Self::Piece => None,
        }
    }

    pub fn has_material(self) -> bool {
        matches!(self, Self::Paint | Self::Throw | Self::Shape)
    }
}

impl Fastening {
    /// Whether it spans two points, rather than sitting at one.
    pub fn has_length(self) -> bool {
        matches!(self, Self::Slider | Self::Rope | Self::Rod | Self::Spring | Self::Winch | Self::Ram)
    }

    pub fn has_motor(self) -> bool {
        matches!(self, Self::Motor | Self::Winch | Self::Ram)
    }
}

impl Default for Kit {
    fn default() -> Self {
        let start = |tool: Tool| match tool {
            Tool::Paint => ("sand", 6.0),
            Tool::Dig => ("", 10.0),
            Tool::Blast => ("", 24.0),
            Tool::Throw => ("rock", 8.0),
            Tool::Shape => ("wood", 3.0),
            Tool::Grab | Tool::Joint | Tool::Piece => ("", 0.0),
        };
        Self {
            tool: Tool::Paint,
            outline: Outline::Free,
            fastening: Fastening::Hinge,
            piece: Some(Piece::Figure(Role::Spearman)),
            side: Side::Blue,
            materials: Tool::ALL.map(|tool| start(tool).0.to_owned()),
            radii: Tool::ALL.map(|tool| start(tool).1),
        }
    }
}

impl Kit {
    pub fn material(&self) -> &str {
        &self.materials[self.tool as usize]
    }

    pub fn set_material(&mut self, name: &str) {
        name.clone_into(&mut self.materials[self.tool as usize]);
    }

    pub fn radius(&self) -> f32 {
        self.radii[self.tool as usize]
    }

    pub fn set_radius(&mut self, radius: f32) {
        if let Some(range) = self.tool.radii() {
            self.radii[self.tool as usize] = radius.clamp(*range.start(), *range.end());
        }
    }
}
