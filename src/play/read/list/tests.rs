use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;
use crate::play::Action;

const GAME: &str = "ft09-0d8bbf25";

fn read(bytes: impl AsRef<[u8]>) -> Result<List> {
    List::read("list", bytes.as_ref(), GAME)
}

fn inputs(bytes: impl AsRef<[u8]>) -> Vec<Input> {
    read(bytes).unwrap().cues.iter().map(|cue| cue.input).collect()
}

#[test]
fn every_shape_gives_the_same_actions() {
    let click = Action::Click { x: 12, y: 3 };
    let expected =
        [Input::Legal(Action::Up), Input::Legal(click), Input::Reset, Input::Legal(Action::Left)];
    for text in [
        "up ACTION6 12,3 RESET left",
        "\u{feff}Up,\r\n\r\nclick(12, 3); reset # and then 4\r3,",
        "1 6 12 3 0 3",
        "up 6[12,3] 0 left",
        r#"[["up"], [6, [12, 3]], [0, null], [3, null, null]]"#,
        r#"{"steps": [{"id": 3, "name": "UP"}, {"action": {"id": 6}, "x": 12, "y": 3}, 0, 3]}"#,
        "GameAction.ACTION1\taction6 x=12 y=3 RESET ACTION3\n",
        "ACTION1 ACTION6:12,3 RESET ACTION3",
        r#"[1, [6, 12, 3], 0, "left"]"#,
        r#"["up", "ACTION6 12,3", {"id": "RESET"}, ["ACTION3", {}]]"#,
        r#"[{"action": 1, "x": null, "y": null}, {"action": "ACTION6", "data": {"x": 12.0, "y": 3}}, 0, 3]"#,
        "{\n \"game_id\": \"ft09\",\n \"actions\": [1, {\"action\": 6, \"y\": 3, \"x\": 12}, 0, 3]\n}",
        "{\"action\": 1}\n{\"action_input\": {\"id\": 6, \"data\": {\"x\": 12, \"y\": 3}}}\n{\"action\": 0}\n{\"name\": \"left\"}",
        r#"{"data": {"action_input": {"id": 1}}}
           {"data": {"action_input": {"id": 6, "data": {"x": 12, "y": 3}}}}
           {"data": {"action_input": {"id": 0}}}
           {"data": {"action_input": {"id": 3}}}"#,
    ] {
        assert_eq!(inputs(text), expected, "{text}");
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(text.as_bytes()).unwrap();
        assert_eq!(inputs(packed.finish().unwrap()), expected, "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, error) in [
        ("", "list has no actions"),
        ("[]", "list has no actions"),
        ("up\n\njump", "list:3: unknown action `jump`"),
        ("up\n1. down", "list:2: unknown action `1.`"),
        ("1: down", "list:1: unknown action `:`"),
        ("1 up\n2 down", "list:1: a number here could be"),
        ("up\nleft 2", "list:2: a number here could be"),
        ("6,3,4\n1,0,0", "list:2: a number here could be"),
        (r#"[{"id": 1, "move": "left"}]"#, "is not an action"),
        (r#"[{"action": "left", "repeat": 3}]"#, "`repeat` is not read"),
        (r#"[{"action": 6, "x": "3", "y": "4"}]"#, "without quotes"),
        ("up 12,30", "list:1: unknown action `12`"),
        ("click\nup", "list:1: a click needs x and y"),
        ("click -1,3", "list:1: a click needs x and y"),
        ("click 1,3.5", "list:1: a click needs x and y"),
        ("click y=1 x=3", "list:1: a click needs x and y"),
        ("click 64,3", "list:1: the click at 64,3 is off the screen"),
        ("[1,\n 2,\n 9]", "list:3: unknown action `9`"),
        ("[[1, 2, 3], [4]]", "list:1: [1,2,3] is not an action"),
        ("[1,\n 2", "list:2: not valid JSON"),
        ("['up']", "list:1: this is Python, not JSON"),
        (r#"{"moves": [1]}"#, "nor a document with a list of them under \"actions\""),
        (
            "\n{\"game_id\": \"ls20\", \"actions\": [1]}",
            "list:2: these are actions of another game, ls20",
        ),
        ("u\0p\0", "list:1: the text is not UTF-8"),
        ("{\"data\": {\"action_input\": {\"id\": 1}}}\nup\n", "list:2: not a JSON object"),
    ] {
        let said = format!("{:#}", read(text).unwrap_err());
        assert!(said.contains(error), "{text}: {said}");
    }
}

#[test]
fn a_list_past_a_limit_is_refused() {
    let said = |text: String| read(text).unwrap_err().to_string();
    assert!(said("1 ".repeat(limits::STEPS + 1)).contains("limit of 100000 actions"));
    assert!(said("#".repeat(limits::LIST_BYTES) + "\nup").contains("limit of 16 MiB"));
}

#[test]
fn another_version_of_the_game_gets_a_warning() {
    let list = read(r#"{"game_id": "ft09-12345678", "actions": [1]}"#).unwrap();
    assert!(list.warnings[0].contains("another version"));
}

#[test]
fn a_number_among_names_on_one_line_gets_a_warning() {
    assert!(read("right 3").unwrap().warnings[0].contains("is no count"));
    assert!(read("right click 3,4 reset").unwrap().warnings.is_empty());
}
