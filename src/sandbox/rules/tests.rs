//! Each tool, the history and the files, with no screen.

use sandcastle_engine::{Area, Body, Materials, Motion, Vec2};

use super::*;
use crate::shell::assets::Assets;
use crate::siege::kit::{Level, Role, Side};

const YARD: &str = "
    version = 1
    size = [320, 160]
    edges = 'sky'
    fill = [{ material = 'earth', rect = [0, 140, 320, 20] }, { material = 'bedrock', rect = [0, 156, 320, 4] }]
    body = [{ name = 'crate', material = 'wood', rect = [150, 124, 16, 16] }]";

fn open(name: &str, bytes: &[u8]) -> Result<Model, String> {
    Model::open(name, bytes, &Materials::builtin(), |_| Err("no such picture".to_owned())).map(|opened| opened.model)
}

fn yard() -> Bench {
    Bench::new(open("yard.toml", YARD.as_bytes()).unwrap(), Kit::default())
}

impl Bench {
    fn run(&mut self, steps: u32) {
        let tuning = Tuning::load(&Assets::builtin());
        (0..steps).for_each(|_| self.step(&tuning, |_| {}));
    }

    /// A whole gesture while time stands still.
    fn apply(&mut self, tool: Tool, path: &[[f32; 2]]) -> Result<(), String> {
        let path: Vec<Vec2> = path.iter().map(|&point| point.into()).collect();
        self.kit.tool = tool;
        self.press(path[0]).unwrap();
        self.drag(&path, true).unwrap();
        self.release()
    }

    fn count(&self, material: &str) -> u32 {
        let world = &self.model().world;
        world.count(&Area::rect(0, 0, 320, 160), world.material(material).unwrap())
    }

    fn crate_position(&self) -> Vec2 {
        let world = &self.model().world;
        world.body(world.find_body("crate").unwrap()).unwrap().position()
    }

    fn hash(&self) -> u64 {
        self.model().world.hash()
    }

    fn with_armies(mut self) -> Self {
        for (side, x) in [(Side::Blue, 20.0), (Side::Red, 300.0)] {
            self.kit.side = side;
            for (piece, inward) in
                [(Piece::Figure(Role::King), 0.0), (Piece::Catapult, 50.0), (Piece::Figure(Role::Spearman), 90.0)]
            {
                self.kit.piece = Some(piece);
                self.apply(Tool::Piece, &[[x + inward * side.facing(), 60.0]]).unwrap();
            }
        }
        self.set_fires_at_will(true);
        self
    }
}

#[test]
fn a_swipe_paints_a_line_with_no_gaps() {
    let mut bench = yard();
    bench.kit.set_radius(0.0);
    bench.apply(Tool::Paint, &[[5.0, 20.0], [315.0, 51.0]]).unwrap();
    let (world, sand) = (&bench.model().world, bench.model().world.material("sand").unwrap());
    assert!((5..315).all(|x| world.count(&Area::rect(x, 0, 1, 60), sand) > 0));
    assert_eq!(bench.depths(), (1, 0));
}

#[test]
fn a_solid_is_painted_over_the_ground_but_round_a_body() {
    let mut bench = yard();
    bench.kit.set_material("brick");
    bench.apply(Tool::Paint, &[[100.0, 138.0], [200.0, 138.0]]).unwrap();
    let world = &bench.model().world;
    let name = |x, y| world.materials().get(world.cell(x, y)).name.as_str();
    assert_eq!([name(120, 142), name(158, 136)], ["brick", "air"]);
}

#[test]
fn a_held_brush_goes_on_pouring() {
    let mut bench = yard();
    bench.press(Vec2::new(60.0, 20.0)).unwrap();
    let first = bench.count("sand");
    for _ in 0..30 {
        bench.drag(&[], false).unwrap();
        bench.run(1);
    }
    assert!(bench.count("sand") > 3 * first);
}

#[test]
fn after_undoing_a_blast_the_world_goes_on_as_if_it_had_never_been() {
    let (mut blasted, mut left_alone) = (yard().with_armies(), yard().with_armies());
    blasted.run(20);
    blasted.apply(Tool::Blast, &[[150.0, 140.0]]).unwrap();
    blasted.run(30);
    let after_blast = blasted.hash();
    blasted.undo();
    blasted.redo();
    assert_eq!(blasted.hash(), after_blast);
    blasted.undo();
    blasted.run(100);
    left_alone.run(120);
    assert_eq!(blasted.hash(), left_alone.hash());
}

#[test]
fn fifty_edits_can_be_undone_and_a_new_one_ends_the_redos() {
    let mut bench = yard();
    let mut hashes = Vec::new();
    for x in 0..60 {
        hashes.push(bench.hash());
        bench.apply(Tool::Paint, &[[x as f32 * 5.0, 30.0]]).unwrap();
    }
    for hash in hashes.iter().rev().take(50) {
        bench.undo();
        assert_eq!(bench.hash(), *hash);
    }
    assert_eq!(bench.depths(), (0, 50));
    bench.apply(Tool::Dig, &[[20.0, 30.0]]).unwrap();
    assert_eq!(bench.depths(), (1, 0));
}

#[test]
fn a_stroke_that_is_taken_back_costs_neither_the_oldest_undo_nor_a_redo() {
    let mut bench = yard();
    (0..50).for_each(|x| bench.apply(Tool::Paint, &[[x as f32 * 5.0, 30.0]]).unwrap());
    for depths in [(50, 0), (49, 1)] {
        let hash = bench.hash();
        bench.press(Vec2::new(20.0, 80.0)).unwrap();
        bench.take_back(&Tuning::load(&Assets::builtin()));
        assert_eq!((bench.depths(), bench.hash()), (depths, hash));
        bench.undo();
    }
}

#[test]
fn fifty_edits_can_be_undone_in_a_vast_world_too() {
    let vast = YARD.replace("[320, 160]", "[8192, 4096]");
    let mut bench = Bench::new(open("vast.toml", vast.as_bytes()).unwrap(), Kit::default());
    let start = bench.hash();
    (0..50).for_each(|x| bench.apply(Tool::Paint, &[[x as f32 * 150.0, 30.0]]).unwrap());
    (0..50).for_each(|_| bench.undo());
    assert_eq!((bench.depths(), bench.hash()), ((0, 50), start));
}

#[test]
fn work_is_unsaved_until_it_is_saved_or_undone() {
    let mut bench = yard();
    bench.run(5);
    assert!(!bench.has_unsaved_work());
    bench.apply(Tool::Dig, &[[20.0, 140.0]]).unwrap();
    bench.replace(yard().model().clone());
    assert!(bench.has_unsaved_work());
    (0..2).for_each(|_| bench.undo());
    assert!(!bench.has_unsaved_work());
    bench.redo();
    bench.mark_saved();
    assert!(!bench.has_unsaved_work());
}

#[test]
fn each_outline_gives_one_body_of_its_size() {
    let lasso = [[40.0, 20.0], [80.0, 20.0], [80.0, 60.0], [40.0, 60.0], [40.0, 24.0]];
    for (outline, path, pixels) in [
        (Outline::Free, &lasso[..], 1600),
        (Outline::Free, &lasso[..2], 272),
        (Outline::Box, &[[80.0, 50.0], [40.0, 20.0]], 1200),
        (Outline::Ball, &[[60.0, 40.0], [70.0, 40.0]], 316),
        (Outline::Beam, &lasso[..2], 240),
        // Half of this one is in the ground, and half of the next outside the world.
        (Outline::Box, &[[40.0, 130.0], [60.0, 150.0]], 200),
        (Outline::Box, &[[-10.0, 20.0], [10.0, 40.0]], 200),
    ] {
        let mut bench = yard();
        bench.kit.outline = outline;
        bench.apply(Tool::Shape, path).unwrap();
        assert_eq!((bench.model().world.bodies().count(), bench.count("wood") - 256), (2, pixels), "{outline:?}");
    }
}

#[test]
fn a_ball_rises_whole_out_of_the_ground_and_is_a_wheel_only_where_it_cuts_into_a_body() {
    for (centre, rises_to, joints) in
        [([60.0, 143.0], 130.0, 0), ([158.0, 115.0], 115.0, 0), ([150.0, 140.0], 130.0, 1)]
    {
        let mut bench = yard();
        bench.kit.outline = Outline::Ball;
        bench.apply(Tool::Shape, &[centre, [centre[0] + 10.0, centre[1]]]).unwrap();
        let world = &bench.model().world;
        let ball = world.bodies().find(|body| body.name().is_none()).unwrap();
        assert_eq!((ball.pixels(), ball.position().y.round(), world.joints().count()), (316, rises_to, joints));
    }
}

#[test]
fn a_gesture_that_comes_to_nothing_says_why_and_is_no_edit() {
    let mut bench = yard();
    assert!(bench.apply(Tool::Throw, &[[60.0, 150.0]]).unwrap_err().contains("no room"));
    assert!(bench.apply(Tool::Joint, &[[20.0, 20.0]]).unwrap_err().contains("needs a body"));
    assert!(bench.apply(Tool::Piece, &[[-20.0, 20.0]]).unwrap_err().contains("outside"));
    assert!(bench.apply(Tool::Shape, &[[0.0, 0.0], [9000.0, 0.0]]).unwrap_err().contains("at most"));
    bench.apply(Tool::Grab, &[[20.0, 20.0], [90.0, 20.0]]).unwrap();
    assert_eq!(bench.depths(), (0, 0));
}

#[test]
fn a_throw_follows_its_arc() {
    let (mut bench, [from, to]) = (yard(), [[40.0, 80.0], [10.0, 95.0]]);
    bench.apply(Tool::Throw, &[from, to]).unwrap();
    bench.run(30);
    let ball = bench.model().world.bodies().find(|body| body.name().is_none()).unwrap().position();
    assert!((ball - arc(from.into(), to.into(), 160.0).nth(29).unwrap()).length() < 2.0);
}

#[test]
fn thrown_water_lands_far_away() {
    let mut bench = yard();
    bench.kit.tool = Tool::Throw;
    bench.kit.set_material("water");
    bench.apply(Tool::Throw, &[[40.0, 80.0], [10.0, 90.0]]).unwrap();
    bench.run(120);
    let world = &bench.model().world;
    assert!(world.count(&Area::rect(166, 0, 154, 160), world.material("water").unwrap()) > 190);
}

#[test]
fn a_held_body_hangs_from_the_hand_and_flies_on_when_let_go() {
    let mut bench = yard();
    bench.kit.tool = Tool::Grab;
    bench.press(Vec2::new(152.0, 126.0)).unwrap();
    bench.drag(&[Vec2::new(60.0, 40.0)], false).unwrap();
    bench.run(90);
    let held = bench.gesture().unwrap().grip.as_ref().unwrap().point(&bench.model().world).unwrap();
    assert!((held - Vec2::new(60.0, 40.0)).length() < 1.0 && bench.crate_position().y > 44.0);
    for step in 1..=12 {
        bench.drag(&[Vec2::new(60.0 + 4.0 * step as f32, 40.0)], false).unwrap();
        bench.run(1);
    }
    bench.release().unwrap();
    bench.run(30);
    assert!(bench.crate_position().x > 180.0);
}

#[test]
fn a_fixed_body_is_carried_and_stays_fixed() {
    let mut model = yard().model().clone();
    let beam = model.world.spawn(Body::new(Area::rect(20, 20, 40, 6), model.world.material("steel").unwrap()).fixed());
    let mut bench = Bench::new(model, Kit::default());
    bench.apply(Tool::Grab, &[[22.0, 22.0], [122.0, 52.0]]).unwrap();
    bench.run(10);
    let beam = bench.model().world.body(beam.unwrap()).unwrap();
    assert_eq!((beam.position(), beam.motion()), (Vec2::new(140.0, 53.0), Motion::Fixed));
}

#[test]
fn each_joint_holds_a_crate_in_the_air_until_it_is_cut() {
    for fastening in [
        Fastening::Hinge,
        Fastening::Motor,
        Fastening::Sprung,
        Fastening::Weld,
        Fastening::Rope,
        Fastening::Rod,
        Fastening::Spring,
        Fastening::Winch,
        Fastening::Ram,
    ] {
        let mut bench = yard();
        bench.apply(Tool::Grab, &[[158.0, 132.0], [158.0, 60.0]]).unwrap();
        bench.kit.fastening = fastening;
        bench.apply(Tool::Joint, &[[158.0, 20.0], [158.0, 58.0]]).unwrap();
        bench.run(40);
        assert!(bench.crate_position().y < 70.0, "{fastening:?}");
        bench.kit.fastening = Fastening::Cut;
        bench.apply(Tool::Joint, &[[158.0, 56.0]]).unwrap();
        bench.run(90);
        assert!(bench.crate_position().y > 120.0, "{fastening:?}");
    }
}

#[test]
fn pieces_stand_on_the_ground_and_can_be_dug_away() {
    let mut bench = yard();
    bench.apply(Tool::Piece, &[[40.0, 20.0]]).unwrap();
    bench.apply(Tool::Piece, &[[80.0, 150.0]]).unwrap();
    assert!(bench.model().pieces.figures.iter().all(|figure| figure.position.y == 140.0));
    bench.apply(Tool::Dig, &[[0.0, 134.0], [120.0, 134.0]]).unwrap();
    assert!(bench.model().pieces.figures.is_empty());
}

#[test]
fn each_piece_is_moved_by_a_drag_and_removed_with_no_harm_to_the_ground() {
    let pieces = [Piece::Figure(Role::King), Piece::Guard, Piece::Catapult, Piece::Banner];
    for (piece, mover) in pieces.into_iter().flat_map(|piece| [(piece, Tool::Piece), (piece, Tool::Grab)]) {
        let (mut bench, ground) = (yard(), yard().hash());
        let found = |bench: &Bench, x: f32| {
            Placed::at(&bench.model().pieces, Vec2::new(x, 133.0)).map(|placed| (placed.piece, placed.side))
        };
        (bench.kit.piece, bench.kit.side) = (Some(piece), Side::Red);
        bench.apply(Tool::Piece, &[[40.0, 20.0]]).unwrap();
        (bench.kit.piece, bench.kit.side) = (Some(Piece::Figure(Role::Sapper)), Side::Blue);
        bench.apply(mover, &[[41.0, 132.0], [100.0, 60.0]]).unwrap();
        assert_eq!([found(&bench, 40.0), found(&bench, 100.0)], [None, Some((piece, Side::Red))]);
        bench.kit.piece = None;
        bench.apply(Tool::Piece, &[[100.0, 133.0]]).unwrap();
        assert!(bench.apply(Tool::Piece, &[[100.0, 133.0]]).unwrap_err().contains("no piece"));
        assert_eq!((bench.depths(), bench.hash()), ((3, 0), ground));
    }
}

#[test]
fn a_save_from_the_middle_of_a_battle_goes_on_bit_for_bit() {
    let mut bench = yard().with_armies();
    bench.run(60);
    bench.apply(Tool::Blast, &[[150.0, 140.0]]).unwrap();
    bench.run(10);
    let mut resumed = Bench::new(open("a.SAND", &bench.model().to_save().unwrap()).unwrap(), Kit::default());
    let ends = [&mut bench, &mut resumed].map(|bench| {
        bench.run(240);
        (bench.hash(), serde_json::to_string(&bench.model().pieces).unwrap())
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn a_save_of_the_first_release_still_opens_with_its_pieces() {
    let model = open("yard-v1.sand", include_bytes!("yard-v1.sand")).unwrap();
    assert!(Side::BOTH.iter().all(|&side| model.pieces.king(side).is_some() && model.pieces.catapult(side).is_some()));
    assert!(model.world.find_body("crate").is_some());
}

#[test]
fn an_exported_level_is_one_that_the_siege_plays() {
    assert!(yard().model().to_level("Yard").unwrap_err().contains("king"));
    let text = yard().with_armies().model().to_level("A \"yard\"").unwrap();
    assert_eq!(Level::parse("yard.toml", text.as_bytes(), &Assets::builtin()).unwrap().title, "A \"yard\"");
    assert_eq!(open("yard.toml", text.as_bytes()).unwrap().pieces.figures.len(), 4);
}

#[test]
fn undo_keeps_the_materials_as_they_were_last_reloaded() {
    let mut bench = yard();
    bench.apply(Tool::Dig, &[[20.0, 140.0]]).unwrap();
    bench
        .set_materials(Materials::builtin().with_overrides("m.toml", "[materials.wood]\ndensity = 3").unwrap())
        .unwrap();
    bench.undo();
    let world = &bench.model().world;
    assert_eq!(world.materials().get(world.material("wood").unwrap()).density, 3.0);
}

#[test]
fn a_picture_of_any_size_becomes_matter_without_its_background() {
    for ([width, height], pixels) in [([8, 10], 8 * 2), ([1200, 100], 600 * 10), ([1, 900], 58)] {
        let picture = image::RgbImage::from_fn(width, height, |_, y| {
            if y < height / 5 { [0xac, 0x32, 0x32] } else { [0xff; 3] }.into()
        });
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        let ledger = open("no extension", png.get_ref()).unwrap().world.ledger();
        assert_eq!(ledger.iter().map(|row| row.grid).sum::<u64>() - 640 * 4, pixels);
    }
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let save = yard().model().to_save().unwrap();
    for (name, bytes) in
        [("a.sand", &save[..save.len() - 1]), ("b.png", b"\x89PNG"), ("c.toml", b"size = "), ("d", b"")]
    {
        assert!(open(name, bytes).err().unwrap().starts_with(name), "{name}");
    }
}

#[test]
fn a_body_that_is_pressed_against_the_ground_does_not_hammer_on_it() {
    let mut bench = yard();
    bench.kit.tool = Tool::Grab;
    bench.press(Vec2::new(158.0, 132.0)).unwrap();
    bench.drag(&[Vec2::new(158.0, 159.0)], false).unwrap();
    bench.run(30);
    for _ in 0..30 {
        bench.run(1);
        assert_eq!(bench.model().world.events(), []);
    }
    assert_eq!(bench.count("wood"), 256);
}
