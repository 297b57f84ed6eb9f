//! What is blanked, and what is left, for a class with awkward names.

use rstest::rstest;

use super::*;
use crate::platforms::intake::Person;
use crate::reports::fixtures::{by, decided, marked};

const CLASS: [&str; 9] = [
    "José Núñez",
    "Jörg Straße",
    "Will Long",
    "Mark Do",
    "Siobhán O’Brien",
    "王小明",
    "Bo Mueller",
    "Don Kern",
    "Łukasz May",
];

fn class() -> Results {
    let student = |(number, name)| by(name, marked(&format!("s{number}"), "+."));
    let (mut results, _) = decided(CLASS.into_iter().enumerate().map(student).collect(), "");
    results.submissions[0].people[0].platform_id = "4411".into();
    results.submissions[0].people[0].student_id = "20270113".into();
    results.absent.push(Person { name: "Zoë Absent".into(), ..Person::default() });
    results
}

#[rstest]
#[case::no_accents("// Author: Jose Nunez", "// Author: *** ***")]
#[case::decomposed("// Jose\u{301} Nu\u{301}n\u{303}ez did it", "// *** *** did it")]
#[case::spelt_out("// joerg STRASSE, or jorg", "// *** ***, or ***")]
#[case::accents_that_the_roster_lacks("// see Müller", "// see ***")]
#[case::a_stroke("// lukasz too", "// *** too")]
#[case::an_apostrophe("// O'Brien, obrien and Brien", "// ***, *** and ***")]
#[case::ideographs("// 作者王小明和小明", "// 作者***和***")]
#[case::an_absentee("// zoe had this idea", "// *** had this idea")]
#[case::run_together("// jnunez, nunezjose_4411", "// ***, ***_***")]
#[case::ids("// will@example.edu, 20270113. ID: 4411", "// ***, ***. ID: ***")]
#[case::in_code("mod will_long; fn joseHelper() {}", "mod ***; fn ***Helper() {}")]
#[case::a_whole_name("// I asked long, will about it", "// I asked *** *** about it")]
#[case::a_signature("// Written by will\n// Name: MARK", "// Written by ***\n// Name: ***")]
#[case::a_constant(r#"const AUTHOR: &str = "Will";"#, r#"const AUTHOR: &str = "***";"#)]
#[case::alone("/* Will */\n// - Long", "/* *** */\n// - ***")]
#[case::mid_sentence("// I worked with Mark and Bo.", "// I worked with *** and ***.")]
#[case::a_possessive("// Will's idea. Mark helped me.", "// ***'s idea. *** helped me.")]
#[case::a_file("// see will_notes.txt", "// see ***_notes.txt")]
fn a_name_is_blanked_however_it_is_written(#[case] code: &str, #[case] expected: &str) {
    assert_eq!(Mask::of(&class()).code("lib.rs", code), expected);
}

#[rstest]
#[case("let mark = long_words(will).max(4411); let (s1, bo) = (MARK, 1);")]
#[case("// this will mark a long word, which we may do")]
#[case("// Will return early. Mark the square. Long words WILL fail. May panic.")]
#[case("// I don't divide by mark, and the author will say why")]
#[case("// By long division")]
#[case("/// Turns it into Mark, or gives a Long or `Some(May)`.\nstruct Mark;")]
#[case(r#"let months = ["April", "May"]; panic!("too long");"#)]
#[case("// kernel and joseph are other words")]
fn an_ordinary_word_is_left(#[case] code: &str) {
    assert_eq!(Mask::of(&class()).code("lib.rs", code), code);
}

#[test]
fn a_name_that_the_class_uses_as_a_word_is_one() {
    let (mut results, code) = (class(), "let kern = 1; // the kern is 1\n// Author: Kern");
    assert_eq!(Mask::of(&results).code("a.rs", code).matches(BLANK).count(), 3);
    for marked in &mut results.submissions[..3] {
        marked.sources.set("src/sum.rs", "fn kern() {}".into());
    }
    assert_eq!(Mask::of(&results).code("a.rs", code), code.replace("Kern", BLANK));
}

#[test]
fn with_no_roster_the_names_come_from_the_ids() {
    let class = ["quillada_4411", "jose-nunez", "will"].map(|id| marked(id, "+."));
    let mask = Mask::of(&decided(class.into(), "").0);
    let code = "// Ada Quill, 4411, with Núñez and Will. It will do.";
    assert_eq!(mask.code("a.rs", code), "// *** ***, ***, with *** and ***. It will do.");
}

#[test]
fn files_are_renamed_and_stay_apart() {
    let mut results = class();
    let files = ["src/will_lab.rs", "src/Will.rs", "src/long.rs", "nunez.md"];
    let code = "mod will_lab; mod long;\n# Will\n";
    results.submissions[2].sources = files.into_iter().map(|path| (path, code)).collect();
    let will = &mut results.submissions[2].clone();
    will.notes.push("Will.rs and Will Long.zip were read.".into());
    will.compile_errors.push(crate::evidence::Message::new(Some(files[1]), None, "--> Will.rs:1"));

    let shown = Mask::of(&results).marked(will, "Sample 1").unwrap();
    let names: Vec<&str> = shown.sources.iter().map(|(path, _)| path).collect();
    assert_eq!(names, ["***.rs", "(2) ***.rs", "long.rs", "***.md"]);
    assert!(shown.sources.get("long.rs").unwrap().starts_with("mod ***; mod long;"));
    assert!(shown.sources.get("***.md").unwrap().ends_with("# ***\n"));
    assert_eq!(shown.notes, ["***.rs and *** ***.zip were read."]);
    let error = &shown.compile_errors[0];
    assert_eq!((error.file.as_deref(), &*error.text), (Some("(2) ***.rs"), "--> ***.rs:1"));
}

#[test]
fn what_a_pair_shares_stays_marked() {
    let code = "// Siobhán\nlet x = 1; // Bo";
    let spans = vec![3..5, code.find("let").unwrap()..code.find(';').unwrap()];
    let sources = Sources::from_iter([("src/jose.rs", code)]);
    let side =
        Mask::of(&class()).side(&Side { sources, matches: [("src/jose.rs".into(), spans)].into() });
    let marked = |span: &Range<usize>| &side.sources.get("***.rs").unwrap()[span.clone()];
    assert_eq!(side.matches["***.rs"].iter().map(marked).collect::<Vec<_>>(), [BLANK, "let x = 1"]);
}
