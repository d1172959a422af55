use serde::Deserialize;

use super::Document;

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Side {
    Red,
    Blue,
}

#[derive(Debug, Deserialize, PartialEq)]
struct King {
    side: Side,
    at: [f32; 2],
    lives: u8,
}

const KING: &str = "[king]\nside = \"red\"\nat = [1, 2]\nlives = 3\n";

fn king(text: &str) -> Result<King, String> {
    Document::parse("f", text.as_bytes()).and_then(|file| file.read("king")).map_err(|error| error.to_string())
}

#[test]
fn spellings_give_the_same_value() {
    let other = KING.replace("red", "RED").replace("lives", "Lives").replace('3', "3.0").replace('\n', "\r\n");
    assert_eq!(king(&other), Ok(King { side: Side::Red, at: [1.0, 2.0], lives: 3 }));
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    for (right, wrong, message) in [
        ("red", "rde", r#"f:2: side: unknown word "rde"; did you mean "red"?"#),
        ("[1, 2]", "[1]", "f:3: at: expected a list of 2, found a list of 1"),
        ("[1, 2]", "[1,\ninf]", "f:4: at: expected a finite number, found inf"),
        ("[1, 2]", "[1, 1e39]", "f:3: at: expected a finite number, found 1e39"),
        ("3", "3.5", "f:4: lives: expected a whole number, found 3.5"),
        ("3", "-3", "f:4: lives: expected a whole number from 0 to 255, found -3"),
        ("lives = 3", "", r#"f:1: the key "lives" is missing"#),
        ("lives", "crown", r#"f:4: unknown key "crown"; expected one of: side, at, lives"#),
        ("king", "queen", r#"f: the key "king" is missing"#),
    ] {
        assert_eq!(king(&KING.replace(right, wrong)), Err(message.to_owned()));
    }
}

#[test]
fn a_line_that_only_looks_right_gets_a_hint() {
    for (right, wrong, hint) in [
        ("lives ", "lives\u{A0}", "no-break"),
        ("\"red\"", "“red”", "straight quotation marks"),
        ("[1, ", "[−1, ", "minus sign"),
        ("red", r"art\king.png", "write / in a path"),
    ] {
        let error = king(&KING.replace(right, wrong)).unwrap_err();
        assert!(error.contains(hint), "{error}");
    }
}

#[test]
fn a_stray_byte_harms_only_itself() {
    let read = |bytes: &[u8]| {
        let file = Document::parse("f", &["name = 'é'\n".as_bytes(), bytes].concat()).unwrap();
        (file.read::<String>("name").unwrap(), file.warnings().iter().map(ToString::to_string).collect::<String>())
    };
    assert_eq!(read(b"# ch\xE2teau"), ("é".into(), String::new()));
    let (name, warning) = read(b"hint = ['ch\xE2teau']");
    assert!(name == "é" && warning.starts_with("f:2:") && warning.contains("save the file as UTF-8"), "{warning}");
}

#[test]
fn a_file_lies_over_defaults_key_by_key() {
    let defaults = Document::parse("built-in", KING.as_bytes()).unwrap();
    let file = Document::parse("mine", b"\nKing.Side = 'blue'").unwrap().laid_over(&defaults);
    assert_eq!(file.read("king"), Ok(King { side: Side::Blue, at: [1.0, 2.0], lives: 3 }));
    assert_eq!(file.read::<Option<King>>("queen"), Ok(None));
    assert_eq!(file.error("king.side", "taken").to_string(), "mine:2: taken");
    assert_eq!(file.error("king.at.1", "buried").to_string(), "mine: buried");
}

#[test]
fn a_grid_of_100_by_100_joints_is_within_the_limits() {
    let body = "[[body]]\nmaterial = 'steel'\ndensity = 1\nfriction = 0.6\nname = '0 0'\ndisc = [9, 9, 8]\n\
                layers = { member = 1, mask = 0 }\n\n";
    let joint = "[[joint]]\nkind = 'hinge'\nbodies = ['0 0', '0 1']\nat = [9, 19]\n\n";
    let grid = Document::parse("grid", (body.repeat(10_000) + &joint.repeat(19_800)).as_bytes()).unwrap();
    assert_eq!(grid.read("joint.19799.at.1"), Ok(19));
}

#[test]
fn files_past_a_limit_are_refused() {
    for text in [
        " ".repeat(Document::MAX_BYTES + 1),
        format!("a = [{}]", "1,".repeat(1_100_000)),
        format!("a = {}{}", "[".repeat(40), "]".repeat(40)),
        format!("a = {}", "[".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
    ] {
        let error = king(&text).unwrap_err();
        assert!(error.contains("the limit of"), "{error}");
    }
}
