use super::*;

/// A heap, a chain and a shot, in the middle of falling.
pub fn collapse() -> (Rig, Vec<BodyId>) {
    let (mut rig, ids) = heap(7, 120);
    for pair in ids[..6].windows(2) {
        let joint = Joint::rope(pair[0], Some(pair[1]), rig.position(pair[0]), rig.position(pair[1]));
        rig.add_joint(&joint.breaks_at(3e5)).unwrap();
    }
    rig.add(disc(20, 280, 8).moving(900.0, -400.0).surface(0.4, 0.5));
    rig.run(80);
    (rig, ids)
}

pub fn play_on(mut rig: Rig, ids: &[BodyId]) -> u64 {
    for round in 0..12 {
        rig.run(40);
        rig.remove(ids[9 * round]);
        rig.paint(Rect::new(20 * round as i32, 320, 14, 50), |_, _| false);
        rig.add(block(100, 20, 12, 9).moving(0.0, 700.0));
    }
    rig.hash()
}

#[test]
fn scalars_give_the_bits_of_vectors() {
    let (rig, ids) = collapse();
    assert_eq!(play_on(Rig { simd: Simd::Scalar, ..rig.clone() }, &ids), play_on(rig, &ids));
}

/// Changing the solver or the tracing of shapes changes this. Changing the processor, the compiler or the platform must not.
#[test]
fn a_long_run_has_the_pinned_hash() {
    let (mut rig, ids) = collapse();
    rig.run(1500);
    assert_eq!(format!("{:016x}", play_on(rig, &ids)), "d4feb1566b5390aa");
}
