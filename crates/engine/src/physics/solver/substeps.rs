//! The XPBD solver's step. In each stage the regions go side by side, and then the seam and the bearings in turn.

use super::bearings::BearingSolver;
use super::bounce::Bounces;
use super::impact::{Impact, add_impact};
use super::joints::planner::Planner;
use super::layout::Layout;
use super::movers::{MoverArrays, Movers};
use super::region::{Given, Outcome, Region, Stage};
use crate::base::math::Pose;
use crate::base::prefetch::prefetch;
use crate::base::settings::Simd;
use crate::base::workers::Crew;
use crate::physics::bodies::BodySet;
use crate::physics::collision::contact::Contact;
use crate::physics::collision::squeeze::keep_out_of_ground;
use crate::physics::constants::{BODIES_AHEAD, SUBSTEPS};
use crate::physics::handles::{BodyId, JointId};
use crate::physics::joints::set::JointSet;
use crate::physics::loads::Loads;
use crate::physics::parallel::shares::{PerTask, Share, run_length, take_first};

/// What the solver reads and writes.
pub struct Problem<'a> {
    pub gravity: f32,
    pub bodies: &'a mut BodySet,
    pub contacts: &'a mut [Vec<Contact>],
    pub joints: &'a mut JointSet,
    pub loads: &'a mut Loads,
    pub impacts: &'a mut Vec<Impact>,
}

/// Of one task.
#[derive(Default)]
struct Report {
    impacts: Vec<Impact>,
    overflowed: Vec<BodyId>,
    overloaded: Vec<JointId>,
}

#[derive(Default)]
pub struct Solver {
    planner: Planner,
    pub layout: Layout,
    movers: MoverArrays,
    /// If there are several, the seam comes after them.
    regions: Vec<Region>,
    bearings: BearingSolver,
    bounces: Bounces,
    outcomes: Vec<Outcome>,
    reports: PerTask<Report>,

    /// Where each awake body was before the step.
    pub start_poses: Vec<Pose>,
    /// The bodies whose numbers overflowed, and which were left where they were.
    pub overflowed: Vec<BodyId>,
    /// The joints that bore more than they can.
    pub overloaded: Vec<JointId>,
}

impl Solver {
    pub fn solve(&mut self, problem: Problem<'_>, simd: Simd, crew: &Crew) {
        let Problem { gravity, bodies, contacts, joints, loads, impacts } = problem;
        let Self { planner, layout, movers, regions, bearings, bounces, outcomes, .. } = self;
        let plan = planner.plan(joints, bodies, crew);
        layout.arrange(bodies, contacts, plan);
        let (layout, count) = (&*layout, layout.regions.len());
        let given = Given { bodies, contacts, joints, plan, layout, simd };
        movers.resize(layout.bodies.len());
        regions.resize_with(count + usize::from(count > 1), Region::default);

        let (inner, seam) = regions.split_at_mut(count);
        crew.each(inner.iter_mut().zip(movers.by_region(layout)).enumerate(), |(number, (region, mut movers))| {
            movers.fill(given.bodies, loads, gravity, &mut region.loaded);
            region.take_on(number, &movers, given);
            region.run(Stage::Start, &mut movers, true, given);
        });
        let mut all = movers.all(layout);
        for seam in seam.iter_mut() {
            seam.take_on_seam(inner.iter(), &all, given);
            seam.run(Stage::Start, &mut all, false, given);
        }
        bearings.prepare(loads, given.bodies, inner.iter().flat_map(|region| &region.loaded), &all);
        bearings.warm_start(&mut all);

        for stage in (0..SUBSTEPS).flat_map(|done| [Stage::Positions(done), Stage::Velocities(done + 1)]) {
            crew.each(inner.iter_mut().zip(movers.by_region(layout)), |(region, mut movers)| {
                region.run(stage, &mut movers, true, given);
            });
            let mut all = movers.all(layout);
            seam.iter_mut().for_each(|seam| seam.run(stage, &mut all, false, given));
            bearings.solve(&mut all);
        }
        bounces.apply(regions, given.contacts, gravity, &mut movers.all(layout));

        outcomes.resize(layout.whole().contacts.end, Outcome::default());
        let (inner, seam) = regions.split_at_mut(count);
        let (all, mut rest) = (movers.all(layout), &mut outcomes[..]);
        let stretches = layout.regions.iter().map(|stretch| (take_first(&mut rest, stretch.contacts.len()), stretch));
        crew.each((0..).zip(inner).zip(stretches), |((number, region), (outcomes, stretch))| {
            region.report(number, outcomes, stretch.contacts.start, &all, given);
        });
        seam.iter_mut().for_each(|seam| seam.report(count as u8, outcomes, 0, &all, given));

        bearings.finish(loads);
        self.hand_back_joints(joints, crew);
        self.hand_back_bodies(bodies, contacts, impacts, crew);
    }

    fn hand_back_joints(&mut self, joints: &mut JointSet, crew: &Crew) {
        self.overloaded.clear();
        if self.regions.iter().all(|region| region.joints.is_empty()) {
            return;
        }
        let regions = &self.regions;
        crew.each(
            self.reports.hand_out(crew.size()).zip(Share::even(&mut joints.slots, crew)),
            |(report, mut joints)| {
                regions.iter().for_each(|region| region.joints.finish(&mut joints, &mut report.overloaded));
            },
        );
        self.reports.iter_mut().for_each(|report| self.overloaded.append(&mut report.overloaded));
        self.overloaded.sort_unstable();
    }

    /// Moves the bodies, keeps their contacts' impulses for the next step, and lists the impacts in order.
    fn hand_back_bodies(
        &mut self,
        bodies: &mut BodySet,
        contacts: &mut [Vec<Contact>],
        impacts: &mut Vec<Impact>,
        crew: &Crew,
    ) {
        let Self { layout, movers, regions, outcomes, reports, start_poses, .. } = self;
        start_poses.resize(bodies.awake.len(), bodies.states[0].pose);
        let (movers, length): (Movers<'_>, _) = (movers.all(layout), run_length(bodies.awake.len(), crew));
        let runs = bodies.awake.chunks(length);
        let states = Share::for_runs(&mut bodies.states, runs.clone(), |id| id.index);
        let contacts = Share::for_runs(contacts, runs.clone(), |id| id.index);
        let tasks =
            reports.hand_out(runs.len()).zip(runs.zip(start_poses.chunks_mut(length))).zip(states.zip(contacts));
        crew.each(tasks, |((report, (run, start_poses)), (mut states, mut contacts))| {
            for (turn, (&id, start)) in run.iter().zip(start_poses).enumerate() {
                run.get(turn + BODIES_AHEAD).inspect(|soon| prefetch(&contacts[soon.index]));
                let (seat, state, contacts) =
                    (layout.seats[id.index()], &mut states[id.index], &mut contacts[id.index]);
                for (contact, outcome) in contacts.iter_mut().zip(&outcomes[seat.first_contact as usize..]) {
                    contact.impulses[..3].copy_from_slice(&outcome.impulses);
                    if let Some((region, place)) = outcome.impact {
                        add_impact(&mut report.impacts, regions[usize::from(region)].impacts[place as usize]);
                    }
                }
                *start = state.pose;
                if movers.hand_back(seat.slot, state) {
                    keep_out_of_ground(state, *start, contacts);
                } else {
                    report.overflowed.push(id);
                }
            }
        });
        impacts.clear();
        self.overflowed.clear();
        for report in self.reports.iter_mut() {
            impacts.append(&mut report.impacts);
            self.overflowed.append(&mut report.overflowed);
        }
    }
}
