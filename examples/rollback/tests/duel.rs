//! The duel under rollback: alone in GGRS's sync test, and as two peers on a bad network.

use std::cell::RefCell;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use ggrs::{GgrsError, Message, NonBlockingSocket, SessionBuilder};
use rollback::{Duel, Fault, INPUT_DELAY, Input, Link, Peer, ROUND_STEPS, Rules, fulfil};
use sandcastle_engine::{Area, Event};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Long enough that a busy machine is never taken for a lost peer.
const PATIENT: Duration = Duration::from_secs(600);

fn random(seed: u64, index: u64) -> u64 {
    xxh3_64_with_seed(&index.to_le_bytes(), seed)
}

/// A player who holds random buttons, each for a while.
fn mashing(seed: u64, side: usize, step: i32) -> Input {
    let is_held = |bit: u64| random(seed * 16 + bit * 2 + side as u64, step as u64 / (11 + 3 * bit)) & 1;
    (0..7).map(|bit| (is_held(bit) as u8) << bit).sum()
}

/// Takes out Pink's pit props, and breaches the cistern.
fn sabotage(duel: &mut Duel) {
    duel.world.dig(Area::rect(50, 280, 150, 20)).unwrap();
    duel.world.blast([360.0, 208.0], 14.0).unwrap();
}

/// Rolls back 7 steps in every step. `watch` sees the duel after each.
fn sync_test(mut duel: Duel, seed: u64, steps: i32, mut watch: impl FnMut(&mut Duel)) -> Result<Duel, GgrsError> {
    let mut session = SessionBuilder::<Rules>::new().with_check_distance(7).start_synctest_session()?;
    for step in 0..steps {
        for side in 0..2 {
            session.add_local_input(side, mashing(seed, side, step))?;
        }
        fulfil(&mut duel, session.advance_frame()?).unwrap();
        watch(&mut duel);
    }
    Ok(duel)
}

#[test]
fn rolling_back_in_every_step_changes_nothing_through_blasts_a_flood_and_a_cave_in() {
    for seed in 0..3 {
        let mut duel = Duel::new().unwrap();
        sabotage(&mut duel);
        duel.round.worms.iter_mut().for_each(|worm| worm.health = 1e4);
        let mut plain = duel.clone();
        let (mut blasts, mut has_creaked, mut has_caved_in) = (0, false, false);
        let duel = sync_test(duel, seed, 480, |duel| {
            for event in duel.world.events() {
                blasts += u32::from(matches!(event, Event::Blast { .. }));
                has_creaked |= matches!(event, Event::Creak { body: None, .. });
                has_caved_in |= has_creaked && matches!(event, Event::Detached { .. });
            }
        })
        .unwrap();
        let flood = duel.world.count(&Area::rect(0, 240, 640, 120), duel.world.material("water").unwrap());
        assert!(blasts >= 4 && has_caved_in && flood > 1000, "seed {seed}: {blasts}, {has_caved_in}, {flood}");

        (0..480).for_each(|step| plain.step([0, 1].map(|side| mashing(seed, side, step))).unwrap());
        assert_eq!(duel.checksum(), plain.checksum(), "seed {seed}");
    }
}

#[test]
fn a_rollback_crosses_the_end_of_a_round() {
    let mut duel = Duel::new().unwrap();
    duel.round.worms[0].health = 0.0;
    let duel = sync_test(duel, 0, 200, |_| {}).unwrap();
    assert_eq!((duel.round.wins, duel.round.ended_at), ([0, 1], None));
    assert!(duel.round.worms[0].is_alive());
}

#[test]
fn the_sync_test_notices_an_edit_from_outside_the_step() {
    let result = sync_test(Duel::new().unwrap(), 0, 40, |duel| {
        if duel.world.steps() == 4 {
            duel.world.dig(Area::disc(20, 250, 1)).unwrap();
        }
    });
    assert!(matches!(result, Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn the_arena_stands_until_the_rain_ends_the_round() {
    let mut duel = Duel::new().unwrap();
    while duel.round.ended_at.is_none() {
        duel.step([0, 0]).unwrap();
        let step = duel.world.steps();
        assert!(step > ROUND_STEPS || !duel.world.events().iter().any(|event| matches!(event, Event::Creak { .. })));
        assert!(step < 2 * ROUND_STEPS);
    }
    assert!(duel.round.ended_at > Some(ROUND_STEPS));
}

/// Which peer starts first depends on the clock, and one that trails far enough never has to guess. GGRS guesses 8 steps
/// at most, so no lead hides a round trip that is longer than those and both input delays.
const LEAST_TICKS_ON_THE_WAY: u64 = 8 / 2 + INPUT_DELAY as u64 + 1;

/// Loses a packet in five, and holds each of the others for up to 5 ticks more, so that they overtake each other.
#[derive(Default)]
struct Network {
    seed: u64,
    tick: u64,
    sent: u64,
    /// Each with the tick at which it arrives, and where.
    packets: Vec<(u64, SocketAddr, Message)>,
}

struct BadSocket {
    side: usize,
    network: Rc<RefCell<Network>>,
}

/// Only a name: nothing is bound to it.
fn address(side: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, 1 + side as u16).into()
}

impl NonBlockingSocket<SocketAddr> for BadSocket {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        let network = &mut *self.network.borrow_mut();
        network.sent += 1;
        let luck = random(network.seed, network.sent);
        if !luck.is_multiple_of(5) {
            network.packets.push((network.tick + LEAST_TICKS_ON_THE_WAY + (luck >> 8) % 6, *to, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let Network { tick, packets, .. } = &mut *self.network.borrow_mut();
        let arrived = packets.extract_if(.., |(due, to, _)| due <= tick && *to == address(self.side));
        arrived.map(|(.., message)| (address(1 - self.side), message)).collect()
    }
}

struct Pair {
    peers: Vec<Peer>,
    network: Rc<RefCell<Network>>,
}

impl Pair {
    fn new(seed: u64, patience: [Duration; 2]) -> Self {
        let network = Rc::new(RefCell::new(Network { seed, ..Network::default() }));
        let peer =
            |side| Peer::new(side, BadSocket { side, network: network.clone() }, address(1 - side), patience[side]);
        Self { peers: vec![peer(0).unwrap(), peer(1).unwrap()], network }
    }

    fn play_to(&mut self, last: i32, input: impl Fn(usize, i32) -> Input) -> Result<(), Fault> {
        for _ in 0..60_000 {
            if self.peers.iter().all(|peer| peer.step() == last) {
                return Ok(());
            }
            self.network.borrow_mut().tick += 1;
            for peer in &mut self.peers {
                if peer.step() < last { peer.tick(input(peer.side, peer.step())) } else { peer.poll() }?;
            }
            // GGRS sends a lost handshake again by the clock.
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("the peers never reached step {last}");
    }
}

#[test]
fn two_peers_on_a_bad_network_end_with_the_hash_of_a_game_with_no_network() {
    for seed in 0..3 {
        // Both let go near the end, so that the last guesses are right.
        let input = |side, step| if (0..580).contains(&step) { mashing(seed, side, step) } else { 0 };
        let mut pair = Pair::new(seed, [PATIENT; 2]);
        pair.peers.iter_mut().for_each(|peer| sabotage(&mut peer.duel));
        let mut plain = pair.peers[0].duel.clone();
        pair.play_to(600, input).unwrap();

        (0..600).for_each(|step| plain.step([0, 1].map(|side| input(side, step - INPUT_DELAY as i32))).unwrap());
        for peer in &pair.peers {
            assert_eq!((peer.duel.world.hash(), peer.duel.checksum()), (plain.world.hash(), plain.checksum()));
            assert!(peer.rollbacks > 20, "seed {seed}: only {} rollbacks", peer.rollbacks);
        }
    }
}

#[test]
fn one_pixel_of_difference_is_reported_as_a_desync() {
    let mut pair = Pair::new(0, [PATIENT; 2]);
    pair.peers[1].duel.world.dig(Area::rect(20, 250, 1, 1)).unwrap();
    let fault = pair.play_to(300, |_, _| 0).unwrap_err();
    assert!(matches!(fault, Fault::Desync { .. }), "{fault}");
}

#[test]
fn a_peer_that_falls_silent_is_reported_as_lost() {
    let mut pair = Pair::new(0, [Duration::from_secs(3), PATIENT]);
    pair.play_to(10, |_, _| 0).unwrap();
    pair.peers.pop();
    let fault = pair.play_to(300, |_, _| 0).unwrap_err();
    assert_eq!(fault.to_string(), "The other player, at 127.0.0.1:2, has left or cannot be reached.");
    assert_eq!(pair.peers[0].link, Link::Interrupted);
}
