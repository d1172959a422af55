//! One end of the duel: a GGRS session, and the three things that it asks of a game.

use std::net::SocketAddr;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};

use crate::duel::{Duel, Saved};
use crate::input::Input;

/// Steps before a button counts. It hides 33 ms of the way, so that most inputs need no rollback.
pub const INPUT_DELAY: usize = 2;
/// Steps between comparisons of the two checksums.
const CHECK_EVERY: u32 = 10;

/// The types that GGRS works with.
#[derive(Debug)]
pub struct Rules;

impl ggrs::Config for Rules {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Saved;
    type Address = SocketAddr;
}

/// Does what a session asks.
pub fn fulfil(duel: &mut Duel, requests: Vec<GgrsRequest<Rules>>) -> Result<(), sandcastle_engine::Error> {
    for request in requests {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(duel.save()), Some(duel.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => duel.load(cell.load().expect("GGRS loads only what was saved")),
            GgrsRequest::AdvanceFrame { inputs } => duel.step([inputs[0].0, inputs[1].0])?,
        }
    }
    Ok(())
}

/// Why a duel cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("The two worlds differ at step {step}. Both players need the same build, and a side each.")]
    Desync { step: i32 },
    #[error("The other player, at {peer}, has left or cannot be reached.")]
    Lost { peer: SocketAddr },
    #[error("The session failed: {0}")]
    Session(#[from] GgrsError),
    #[error("The world refused an edit: {0}")]
    World(#[from] sandcastle_engine::Error),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Waiting,
    Playing,
    Interrupted,
}

pub struct Peer {
    pub duel: Duel,
    /// 0 or 1: which worm is ours.
    pub side: usize,
    pub link: Link,
    /// How often a wrong guess at the other's input was undone.
    pub rollbacks: u32,
    session: P2PSession<Rules>,
    /// Steps to sit out, because we are ahead of the other machine.
    lead: u32,
}

impl Peer {
    /// After `patience` without a packet, the other player counts as lost.
    pub fn new(
        side: usize,
        socket: impl NonBlockingSocket<SocketAddr> + 'static,
        other: SocketAddr,
        patience: Duration,
    ) -> Result<Self, Fault> {
        let session = SessionBuilder::new()
            .with_input_delay(INPUT_DELAY)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECK_EVERY })
            .with_disconnect_timeout(patience)
            .add_player(PlayerType::Local, side)?
            .add_player(PlayerType::Remote(other), 1 - side)?
            .start_p2p_session(socket)?;
        Ok(Self { duel: Duel::new()?, side, link: Link::Waiting, rollbacks: 0, session, lead: 0 })
    }

    /// The step that the duel has reached here.
    pub fn step(&self) -> i32 {
        self.session.current_frame()
    }

    /// Sends and receives, without stepping.
    pub fn poll(&mut self) -> Result<(), Fault> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::Synchronizing { .. } => {}
                GgrsEvent::Synchronized { .. } | GgrsEvent::NetworkResumed { .. } => self.link = Link::Playing,
                GgrsEvent::NetworkInterrupted { .. } => self.link = Link::Interrupted,
                GgrsEvent::WaitRecommendation { skip_frames } => self.lead = skip_frames,
                GgrsEvent::Disconnected { addr } => return Err(Fault::Lost { peer: addr }),
                GgrsEvent::DesyncDetected { frame, .. } => return Err(Fault::Desync { step: frame }),
            }
        }
        Ok(())
    }

    /// Call it 60 times a second. It takes one step, unless it has to wait for the other machine.
    pub fn tick(&mut self, input: Input) -> Result<(), Fault> {
        self.poll()?;
        if self.session.current_state() != SessionState::Running {
            return Ok(());
        }
        if self.lead > 0 {
            self.lead -= 1;
            return Ok(());
        }
        self.session.add_local_input(self.side, input)?;
        let requests = self.session.advance_frame()?;
        self.rollbacks += u32::from(requests.iter().any(|asked| matches!(asked, GgrsRequest::LoadGameState { .. })));
        Ok(fulfil(&mut self.duel, requests)?)
    }
}
