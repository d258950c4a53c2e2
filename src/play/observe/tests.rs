//! Small made-up games, each with one thing to see.

use serde_json::{Value, json};

use super::*;
use crate::play::list::Input;
use crate::play::pixels::{Pixel, Rect};
use crate::play::{Action, Outcome};

const FLOOR: u8 = 3;
const HERO: [&str; 3] = ["ccc", "999", "9.9"];

/// A picture at a place. `.` is transparent.
type Placed<'a> = (&'a [&'a str], Pixel);

fn drawn(under: impl Fn(Pixel) -> u8, things: &[Placed]) -> Frame {
    let digit = |(rows, (left, top)): &Placed, (x, y): Pixel| {
        let letter = rows.get(y.checked_sub(*top)?)?.chars().nth(x.checked_sub(*left)?)?;
        u8::try_from(letter.to_digit(16)?).ok()
    };
    Frame::painted(|at| things.iter().rev().find_map(|it| digit(it, at)).unwrap_or(under(at)))
}

fn on_floor(things: &[Placed]) -> Frame {
    drawn(|_| FLOOR, things)
}

/// A plane of blocks in four colours, with no period.
fn land((x, y): Pixel) -> u8 {
    let seed = (x / 3 * 1000 + y / 3) as u64;
    [1, 2, 3, 4][fastrand::Rng::with_seed(seed).usize(..4)]
}

fn footage(screens: impl IntoIterator<Item = Frame>) -> Footage {
    let mut screens = screens.into_iter();
    let first = screens.next().unwrap();
    let input = Input::Legal(Action::Right);
    let shot = |(line, screen)| Shot {
        line,
        input,
        outcome: Outcome::GoesOn,
        screen: Some(screen),
        grids: 1,
    };
    let shots = (2..).zip(screens).map(shot).collect();
    let scenes = vec![Scene { level: 0, line: 1, first, joined_after: None, shots }];
    Footage { scenes, ..Footage::default() }
}

fn level(footage: &Footage) -> Level<'_> {
    levels(footage, &Selection::default(), || Ok(())).unwrap().remove(0)
}

fn change(before: Frame, after: Frame) -> Value {
    json!(level(&footage([before, after])).steps[0].change)
}

/// The bar is 40 long, and `spent` of it is gone from the left.
fn with_bar(spent: usize, things: &[Placed]) -> Frame {
    let under = |(x, y)| match (x, y) {
        (10..50, 61..63) if x >= 10 + spent => 11,
        (10..50, 61..63) => 2,
        _ => FLOOR,
    };
    drawn(under, things)
}

#[test]
fn a_thing_of_two_colours_moves_as_one_however_far() {
    for to in [(21, 20), (20, 17), (23, 20), (50, 3), (61, 61)] {
        let change = change(on_floor(&[(&HERO, (20, 20))]), on_floor(&[(&HERO, to)]));
        let moved = json!([{"from": [20, 20], "to": to, "size": [3, 3], "colours": [9, 12]}]);
        assert_eq!(change["moved"], moved);
        assert_eq!(change["recoloured"], json!([]));
    }
}

#[test]
fn twins_go_to_the_nearest_place_and_floor_does_not_move() {
    let (block, pad): (&[&str], &[&str]) = (&["88", "88"], &["00", "00"]);
    let screen = |left, right| {
        let pads = (0..12).map(|at| (pad, (4 * at, 8)));
        on_floor(&Vec::from_iter(pads.chain([(block, (left, 8)), (block, (right, 8))])))
    };
    let moved = &change(screen(8, 32), screen(12, 28))["moved"];
    let mut ways = Vec::from_iter(
        moved.as_array().unwrap().iter().map(|it| json!([it["from"][0], it["to"][0]]).to_string()),
    );
    ways.sort();
    assert_eq!(ways, ["[32,28]", "[8,12]"]);
}

#[test]
fn a_thing_that_goes_partly_behind_another_still_moves() {
    let (big, post): (&[&str], &[&str]) = (&["999999"; 6], &["55"; 20]);
    let screen = |x| on_floor(&[(big, (x, 10)), (post, (20, 0))]);
    let change = change(screen(12), screen(15));
    assert_eq!(
        [&change["moved"][0]["from"], &change["moved"][0]["to"]],
        [&json!([12, 10]), &json!([15, 10])]
    );
}

#[test]
fn markings_are_part_of_a_thing_and_holes_are_not() {
    let dotted: &[&str] = &["555555555555", "50550550.555", "555555555555"];
    let footage = footage([20, 23].map(|x| on_floor(&[(dotted, (x, 9))])));
    let level = level(&footage);
    let change = level.steps[0].change.as_ref().unwrap();
    let cells = dotted.concat().into_bytes().into_iter().map(|digit| digit.checked_sub(b'0'));
    assert_eq!(change.moved[0].sprites[0].cells, Vec::from_iter(cells));
    assert!(change.appeared.is_empty() && change.went.is_empty() && change.recoloured.is_empty());
}

#[test]
fn turns_are_named() {
    let clockwise: &[&str] = &["99c", ".9c", "99c"];
    let turned = change(on_floor(&[(&HERO, (20, 20))]), on_floor(&[(clockwise, (26, 20))]));
    assert_eq!(turned["moved"][0]["turn"], "clockwise");
    // The stroke at the top does not change, and the dot does not touch it.
    let signs: [&[&str]; 2] = [&["999", "9..", "9.9"], &["999", "..9", "9.9"]];
    let [before, after] = signs.map(|sign| on_floor(&[(sign, (4, 50))]));
    let moved = json!([{"from": [4, 50], "to": [4, 50], "size": [3, 3], "colours": [9], "turn": "clockwise"}]);
    assert_eq!(change(before, after)["moved"], moved);
}

#[test]
fn things_appear_go_and_change_colour() {
    let (coin, door): (&[&str], &[&str]) = (&["bb", "bb"], &["eee"; 4]);
    let change = change(
        on_floor(&[(coin, (5, 5)), (&["888"; 3], (40, 40))]),
        on_floor(&[(door, (20, 9)), (&["666"; 3], (40, 40))]),
    );
    let expected = json!({
        "pixels": 25, "moved": [],
        "appeared": [{"at": [20, 9], "size": [3, 4], "colours": [14]}],
        "went": [{"at": [5, 5], "size": [2, 2], "colours": [11]}],
        "recoloured": [{"from": 8, "to": 6, "pixels": 9, "at": [40, 40], "size": [3, 3]}],
    });
    assert_eq!(change, expected);
}

#[test]
fn liquid_that_flows_between_tanks_is_no_move() {
    let tanks = |left: usize| {
        Frame::painted(|(x, y)| match x {
            10..20 if y >= 64 - left => 9,
            30..40 if y >= 64 - (40 - left) => 9,
            _ => FLOOR,
        })
    };
    let change = change(tanks(22), tanks(18));
    assert_eq!(change["moved"], json!([]));
    assert_eq!(change["recoloured"].as_array().unwrap().len(), 2);
}

#[test]
fn a_scroll_is_told_from_as_many_other_pixels() {
    let view = |left, top| drawn(|(x, y)| land((x + left, y + top)), &[(&HERO, (30, 30))]);
    for (left, top, by) in [(106, 100, [-6, 0]), (100, 58, [0, 42]), (97, 109, [3, -9])] {
        let change = change(view(100, 100), view(left, top));
        assert_eq!(change["scroll"], json!(by));
        assert_eq!([&change["moved"], &change["recoloured"]], [&json!([]); 2]);
    }
    let elsewhere = change(view(100, 100), view(400, 400));
    assert!(elsewhere["pixels"].as_u64().unwrap() > 2000 && elsewhere.get("scroll").is_none());
    let board = |left: usize| {
        let inside = |x, y| (left..left + 40).contains(&x) && (8..48).contains(&y);
        Frame::painted(|(x, y)| if inside(x, y) { 6 + land((x - left, y)) } else { 5 })
    };
    assert!(change(board(8), board(11)).get("scroll").is_none());
}

#[test]
fn a_thing_that_moves_during_a_scroll_has_its_place_on_each_screen() {
    let view = |top, hero| drawn(|(x, y)| land((x, y + top)), &[(&HERO, hero)]);
    let change = change(view(100, (30, 30)), view(88, (36, 30)));
    assert_eq!(change["scroll"], json!([0, 12]));
    assert_eq!(
        change["moved"],
        json!([{"from": [30, 30], "to": [36, 30], "size": [3, 3], "colours": [9, 12]}])
    );
}

#[test]
fn tiles_that_toggle_have_not_moved() {
    let tiles = |colours: [u8; 3]| {
        Frame::painted(|(x, y)| if x < 24 && x % 8 < 6 && y < 6 { colours[x / 8] } else { FLOOR })
    };
    let change = change(tiles([8, 9, 9]), tiles([9, 8, 8]));
    assert_eq!((&change["moved"], change["recoloured"].as_array().unwrap().len()), (&json!([]), 3));
}

#[test]
fn a_bar_is_found_with_its_budget_and_a_walker_is_no_bar() {
    let walker: &[&str] = &["88", "88"];
    let screens = (0..25).map(|paid| with_bar(40 * paid / 30, &[(walker, (2 * paid, 0))]));
    let footage = footage(screens);
    let level = level(&footage);
    let rect = Rect { x: 10, y: 61, width: 40, height: 2 };
    let [bar] = level.bars[..] else { panic!("{:?}", level.bars) };
    assert_eq!(bar.to_string(), format!("{rect}: 11 -> 2, going right"));
    assert_eq!(
        level.budget(&bar),
        Some(Budget { least: 30, most: 30, rounding: Rounding::CeilRemaining })
    );
    assert_eq!(Rounding::CeilSpent.fit(&bar, &level.scenes), None);
    assert_eq!(json!(level.steps[0].change)["recoloured"][0]["bar"], true);
}

#[test]
fn lives_are_a_counter_and_a_switch_is_not() {
    let lives = ["8.8.8", "8.8..", "8....", "....."];
    let screen =
        |at: usize| on_floor(&[(&[lives[at]], (56, 2)), (&[["66", "77"][at % 2]], (9, 9))]);
    let footage = footage([0, 0, 1, 2, 2, 3].map(screen));
    let rect = Rect { x: 56, y: 2, width: 5, height: 1 };
    assert_eq!(level(&footage).counters(), [Counter { rect, looks: 4, lines: vec![3, 4, 6] }]);
}

#[test]
fn the_background_leaves_out_what_moves_however_long_it_waits() {
    let places = [10, 10, 10, 10, 10, 10, 10, 13, 16, 19];
    let footage = footage(places.map(|x| drawn(land, &[(&HERO, (x, 30))])));
    let level = level(&footage);
    let background = level.background();
    assert!(background.frame == Frame::painted(land));
    assert_eq!((background.hidden, level.fog), (0, None));
}

#[test]
fn a_fogged_level_is_stitched() {
    let is_lit = |(x, y): Pixel, at: Pixel| x.abs_diff(at.0).pow(2) + y.abs_diff(at.1).pow(2) < 300;
    let path = (0..8).map(|step| (12 + 5 * step, 30));
    let screen =
        |at| drawn(|pixel| if is_lit(pixel, at) { land(pixel) } else { 5 }, &[(&HERO, at)]);
    let footage = footage(path.clone().map(screen));
    let level = level(&footage);
    assert_eq!(level.fog, Some(5));
    let step = json!(level.steps[3].change);
    assert_eq!([&step["moved"][0]["to"], &step["recoloured"]], [&json!([32, 30]), &json!([])]);
    let seen = |pixel| if path.clone().any(|at| is_lit(pixel, at)) { land(pixel) } else { 5 };
    assert!(level.background().frame == Frame::painted(seen));
}

#[test]
fn a_mover_is_listed_once_with_where_it_starts() {
    let clockwise: &[&str] = &["99c", ".9c", "99c"];
    let poses = [(&HERO[..], (20, 20)), (clockwise, (26, 20)), (clockwise, (32, 20))];
    let footage = footage(poses.map(|pose| on_floor(&[pose, (clockwise, (5, 40))])));
    let [mover] = &movers(&[level(&footage)], 5)[..] else { panic!("not one mover") };
    assert_eq!((mover.moves, &mover.starts[&0][..]), (2, &[((20, 20), 0), ((5, 40), 1)][..]));
}

#[test]
fn every_changed_pixel_of_noise_is_accounted_for() {
    let mut rng = fastrand::Rng::with_seed(18);
    for rarity in [1, 3, 20, 200] {
        let mut noise = || {
            let pixels =
                (0..Frame::PIXELS).map(|_| if rng.usize(..rarity) == 0 { rng.u8(..16) } else { 0 });
            Frame::from_pixels(&Vec::from_iter(pixels)).unwrap()
        };
        let footage = footage([noise(), noise()]);
        let step = &level(&footage).steps[0];
        let change = step.change.as_ref().unwrap();
        let things = change.appeared.iter().chain(&change.went);
        let rects = things.map(|Thing { at: (x, y), look }| Rect {
            x: *x,
            y: *y,
            width: look.size.0,
            height: look.size.1,
        });
        let rects = rects.chain(change.recoloured.iter().map(|patch| patch.rect)).map(Area::from);
        let told = Area::union(rects.chain(change.moved.iter().flat_map(Move::areas)));
        assert!((step.changed() - told).is_empty() && change.pixels == step.changed().count());
    }
}
