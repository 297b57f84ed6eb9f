//! A fault is traced to the function that has it, and with `follow_through` is charged only there.

use crate::support::{Solution, Workdir};

fn model() -> Solution {
    Solution::model()
}

fn no_long_words() -> Solution {
    model().edit("word.len() > self.tiles.len()", "word.len() > 3")
}

#[test]
fn a_wrong_function_is_charged_once_only_if_the_course_asks() {
    let cases = [
        ("words", no_long_words(), "5678", "56"),
        ("words_and_scores", no_long_words().edit("scores.sort();", ""), "5678", "5678"),
        ("with_tiles", model().edit("tiles.try_into()", "tiles[1..].try_into()"), "12345678", "12"),
        // Both are wrong, and only `words` is needed by `scores`.
        ("words_and_eq", no_long_words().body("eq", "false"), "345678", "3456"),
    ];
    let dir = Workdir::light("");
    cases.iter().for_each(|(id, solution, ..)| dir.submit(id, solution));
    let usual = dir.grade();
    assert!(usual.feedback("with_tiles", 5).contains("only because `with_tiles` does"));
    assert!(usual.feedback("with_tiles", 7).contains("Mend `with_tiles` first."));
    assert!(usual.feedback("words_and_eq", 7).contains("Mend `words` first."));

    dir.set("[marks]\nfollow_through = true");
    let followed = dir.grade();
    assert!(followed.printed.contains("(0 run now)"), "{}", followed.printed);
    for (id, _, without, with) in cases {
        assert_eq!((&*usual.failed(id), &*followed.failed(id)), (without, with), "{id}");
    }
    assert_eq!(
        followed.feedback("words", 7),
        "This test was run with your instructor's `Scrabble::words`, because yours has cost marks in another test."
    );
    assert!(!dir.sent_to("with_tiles").contains("tiles.try_into() {"));
}

#[test]
fn a_stand_in_costs_nothing_for_what_it_calls_or_cannot_do() {
    let dir = Workdir::light("");
    // The model's `words` calls `letters`, though this student's `scores` does not.
    let lower_case = model()
        .edit("|tile| tile.letter()", "|tile| tile.letter().to_ascii_lowercase()")
        .body("words", "0");
    dir.submit("lower_case", &lower_case);
    // The model's `with_tiles` does not fit this rack, so the student's stub stays.
    let mut other_field = model().body("with_tiles", "0").body("new", "todo!()");
    other_field.scrabble =
        other_field.scrabble.replace("self.tiles", "self.rack").replace("tiles: [", "rack: [");
    dir.submit("other_field", &other_field);
    dir.submit("also_wrong", &model().body("words", "0").edit("scores.sort();", ""));
    let results = dir.grade();
    let flags = results.each("also_wrong", "review", "message").concat();
    assert!(flags.contains("It failed tests 7 and 8 with the model's code standing in"), "{flags}");
    assert_eq!(results.failed("lower_case"), "156");
    assert_eq!(
        results.feedback("other_field", 5),
        "This test needs `Scrabble::with_tiles`, which is missing or does not compile."
    );
}

const PAIR: &str = "\
pub fn pack(number: u32) -> u32 { number * 2 }
pub fn unpack(packed: u32) -> u32 { packed / 2 }
pub fn is_packed(packed: u32) -> bool { packed % 2 == 0 }
";

const TESTS: &str = "\
use sample::{is_packed, pack, unpack};
#[test] fn packs() { assert!(is_packed(pack(3)) && unpack(pack(3)) == 3) }
#[test] fn unpacks() { assert_eq!(unpack(pack(4)), 4) }
";

const SETTINGS: &str = "\
format = 1
provided = ['is_packed']
[[test]]
cases = ['packs']
about = ['pack']
[[test]]
cases = ['unpacks']
about = ['unpack']
";

#[test]
fn follow_through_works_for_any_crate_and_lets_no_fault_go_free() {
    let dir = Workdir::with("[marks]\nfollow_through = true");
    let files = [("src/lib.rs", PAIR), ("tests/all.rs", TESTS), ("assignment.toml", SETTINGS)];
    dir.assign("edition = '2024'", &files);
    dir.write("class/one/lib.rs", PAIR.replace("number * 2", "number * 4"));
    // Each passes its test beside the model's other half, so neither can be blamed for the other.
    let only_together = PAIR
        .replace("number * 2", "{ unsafe { OURS = true }; number * 2 }")
        .replace("packed / 2", "if unsafe { OURS } { 0 } else { packed / 2 }");
    dir.write("class/together/lib.rs", only_together + "static mut OURS: bool = false;");
    let easy_check =
        PAIR.replace("number * 2", "number * 2 + 1").replace("packed % 2 == 0", "packed > 0");
    dir.write("class/easy_check/lib.rs", easy_check);

    let results = dir.grade_assignment();
    assert_eq!(results.failed("one"), "1");
    assert_eq!(results.failed("together"), "12");
    assert_eq!(results.failed("easy_check"), "1");
    assert!(results.feedback("easy_check", 1).contains("because you have changed `is_packed`"));
    assert_eq!(results.concerns("easy_check"), ["changed-provided"]);
}
