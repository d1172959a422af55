//! Refuses a heap of bodies on one spot, whose contacts grow with the square of their number.

use std::collections::BTreeMap;

use super::action::Timed;
use super::body::{Placed, box_of};
use crate::base::math::Rect;
use crate::document::Table;
use crate::{Error, Motion};

/// Among the bodies that appear in one step. A thousand on one spot come just under it.
const MAX_OVERLAPS: usize = 500_000;

pub(super) fn check(root: Table<'_>, bodies: &[Placed], actions: &[Timed]) -> Result<(), Error> {
    let (body_tables, action_tables) = (root.tables("body")?, root.tables("action")?);
    let placed = bodies.iter().map(|placed| (0, &placed.body, placed.position, body_tables[placed.table]));
    let spawned = actions
        .iter()
        .filter_map(|timed| timed.spawns().map(|(step, body)| (step, body, None, action_tables[timed.table])));
    let mut by_step: BTreeMap<u64, Vec<(Rect, Table<'_>)>> = BTreeMap::new();
    for (step, body, position, table) in placed.chain(spawned) {
        if body.motion == Motion::Dynamic && body.layers.member & body.layers.mask != 0 {
            by_step.entry(step).or_default().push((box_of(body, position), table));
        }
    }
    by_step.into_values().try_for_each(count_overlaps)
}

/// Sweeps from left to right.
fn count_overlaps(mut boxes: Vec<(Rect, Table<'_>)>) -> Result<(), Error> {
    boxes.sort_by_key(|(bounds, _)| bounds.left);
    let mut overlaps = 0;
    for (index, (bounds, table)) in boxes.iter().enumerate() {
        let beside = boxes[index + 1..].iter().take_while(|(other, _)| other.left < bounds.right);
        overlaps += beside.filter(|(other, _)| other.top < bounds.bottom && bounds.top < other.bottom).count();
        if overlaps > MAX_OVERLAPS {
            let remedy = if table.has("repeat") { "give the copies more \"spacing\"" } else { "spread them out" };
            let cause =
                format!("bodies lie on top of each other in more than the limit of {MAX_OVERLAPS} pairs; {remedy}");
            return Err(table.error("spacing", cause));
        }
    }
    Ok(())
}
