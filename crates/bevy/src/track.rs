//! Interpolation. In the fixed schedules a `Transform` is the true pose, and outside them it lies between the last two.

use bevy::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    pub rotation: Quat,
}

impl Pose {
    pub fn of(transform: &Transform) -> Self {
        Self { position: transform.translation.xy(), rotation: transform.rotation }
    }
}

#[derive(Component)]
pub(crate) struct Track {
    pub previous: Pose,
    pub current: Pose,
    /// What was last put in the `Transform`. Anything else there is the game's doing.
    shown: Pose,
    /// The game has set the `Transform` since the last step.
    pub is_moved: bool,
}

impl Track {
    pub fn at(pose: Pose) -> Self {
        Self { previous: pose, current: pose, shown: pose, is_moved: false }
    }

    /// Takes over what the game has set, with no easing.
    pub fn notice(&mut self, transform: &Transform) {
        let Pose { position, rotation } = Pose::of(transform);
        if position != self.shown.position {
            (self.previous.position, self.current.position, self.is_moved) = (position, position, true);
        }
        if rotation != self.shown.rotation {
            (self.previous.rotation, self.current.rotation, self.is_moved) = (rotation, rotation, true);
        }
        self.shown = Pose { position, rotation };
    }

    /// Records the end of a step.
    pub fn advance(&mut self, pose: Pose, transform: &mut Mut<Transform>) {
        // The world has refused a pose that is not finite, and there is nothing to ease from.
        let is_sound = self.current.position.is_finite() && self.current.rotation.is_finite();
        (self.previous, self.current, self.is_moved) = (if is_sound { self.current } else { pose }, pose, false);
        self.show(pose, transform);
    }

    /// Leaves a `Transform` that is right untouched, so that Bevy skips what is at rest.
    fn show(&mut self, pose: Pose, transform: &mut Mut<Transform>) {
        if pose != Pose::of(transform) {
            transform.translation = pose.position.extend(transform.translation.z);
            transform.rotation = pose.rotation;
        }
        self.shown = pose;
    }
}

pub(crate) fn show_true_poses(mut tracks: Query<(&mut Track, &mut Transform)>) {
    for (mut track, mut transform) in &mut tracks {
        track.notice(&transform);
        let pose = track.current;
        track.show(pose, &mut transform);
    }
}

pub(crate) fn interpolate(time: Res<Time<Fixed>>, mut tracks: Query<(&mut Track, &mut Transform)>) {
    let share = time.overstep_fraction();
    for (mut track, mut transform) in &mut tracks {
        track.notice(&transform);
        let (from, to) = (track.previous, track.current);
        if from != to {
            let position = from.position.lerp(to.position, share);
            track.show(Pose { position, rotation: from.rotation.lerp(to.rotation, share) }, &mut transform);
        }
    }
}
