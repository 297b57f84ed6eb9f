//! Which files of a crate are the student's.

use rstest::rstest;

use super::*;

/// A crate whose manifest ends with `rest`, and whose library has `code` too.
fn work(rest: &str, code: &str, more: &[(&str, &str)]) -> Files {
    let (manifest, code) = (manifest("lab", rest), format!("{WORK}{code}"));
    [files(&[("Cargo.toml", &manifest), ("src/lib.rs", &code)]), files(more)].concat()
}

#[test]
fn all_that_the_crate_is_built_from_is_taken_and_nothing_else() {
    let code = r#"include_str!("../words/a.txt"); #[path = "../more/m.rs"] mod m;
        "data/given.txt" "tests/mine.txt" "Cargo.lock" "rust-toolchain" ".cargo/config.toml" "../up.txt""#;
    let taken = [
        ("build.rs", "mod make; fn main() { read(\"grammars\"); }"),
        ("grammars/sum.g", ""),
        ("make.rs", ""),
        ("more/deeper.rs", ""),
        ("more/m.rs", "mod deeper;"),
        ("src/table.csv", ""),
        ("words/a.txt", ""),
    ];
    let large = "x".repeat(5000);
    let left = [
        "data/given.txt",
        "tests/mine.txt",
        "Cargo.lock",
        "rust-toolchain",
        ".cargo/config.toml",
        "words/b.txt",
        "examples/e.rs",
        "src/lib.rs.bk",
        "src/lib.rs~",
        "src/.lib.rs.swp",
    ];
    let more = [&taken[..], &left.map(|path| (path, "")), &[("src/film.gif", &large)]].concat();
    let upload = [within("x/", work("", code, &more)), files(&[("up.txt", "")])].concat();
    let found = Lab::at("/c/model").submission(upload);
    assert_eq!(paths(&found)[1..], taken.map(|(path, _)| path));
    assert!(!is_held(&found), "{}", notes(&found));
}

#[rstest]
#[case::binary(b"\x00\xff\r\n\x89")]
#[case::windows_text(b"\xef\xbb\xbfa\r\n")]
fn data_is_kept_byte_for_byte(#[case] bytes: &[u8], #[values("src/", "")] folder: &str) {
    let code = format!("{WORK}include_bytes!(\"d.bin\");");
    let upload = [files(&[("lib.rs", &code)]), vec![("d.bin".into(), bytes.to_vec())]].concat();
    let found = Lab::at("/c/model").submission(within(folder, upload));
    assert_eq!(found.sources.bytes("src/d.bin").as_deref(), Some(bytes));
    assert_eq!(found.breaches, []);
}

#[test]
fn a_needed_file_that_is_too_large_holds_the_mark_unless_it_is_the_starter_s() {
    let (mut lab, large) = (Lab::at("/c/model"), "x".repeat(5000));
    let upload = work("", "include_str!(\"big.txt\");", &[("src/big.txt", &large)]);
    let found = lab.submission(upload.clone());
    assert!(is_held(&found) && notes(&found).contains("src/big.txt is larger than the limit"));

    lab.starter.set("src/big.txt", large);
    let found = lab.submission(upload);
    assert_eq!(
        (paths(&found), notes(&found), &found.breaches[..]),
        (vec!["src/lib.rs"], String::new(), &[][..])
    );
}

#[test]
fn what_cargo_builds_and_is_not_marked_holds_the_mark() {
    let lab = Lab::at("/c/model");
    let member = within("x/", work("", "#[path = \"../../shared.rs\"] mod shared;", &[]));
    let found = lab.submission([member, files(&[("shared.rs", OTHER)])].concat());
    assert!(is_held(&found) && notes(&found).contains("x/src/lib.rs needs shared.rs"));

    let moved = manifest("lab", "[lib]\npath = 'src/a.rs'");
    let found =
        lab.submission(files(&[("Cargo.toml", &moved), ("src/a.rs", WORK), ("src/b.rs", OTHER)]));
    assert!(
        is_held(&found) && notes(&found).contains("has src/a.rs where the course has src/lib.rs")
    );
}

#[rstest]
fn a_manifest_is_taken_only_if_it_matters(#[values(false, true)] has_submit: bool) {
    let lab = Lab { has_submit, ..Lab::at("/c/model") };
    let plain = lab.submission(work("version = '2.0.0'\n[dev-dependencies]\nhex = '0.4'", "", &[]));
    assert_eq!(plain.sources, Sources::from_iter([("src/lib.rs", WORK)]));

    let root = "[workspace]\ndependencies = { itoa = '1.2' }\npackage = { edition = '2021' }";
    let member = work("[dependencies]\nitoa.workspace = true", "", &[]);
    let found = lab.submission([within("a/b/", member), files(&[("Cargo.toml", root)])].concat());
    assert!(found.sources.get("Cargo.toml").unwrap().contains("version = \"1.2\""));

    let loose =
        [("lib.rs", WORK), ("Cargo-1.toml", &manifest("lab", "[dependencies]\nitoa = '1'"))];
    assert_eq!(paths(&lab.submission(files(&loose))), ["src/lib.rs", "Cargo.toml"]);
    assert!(lab.submission(files(&loose[1..])).sources.is_empty());
}

#[rstest]
#[case::their_own(false, &["src/lib.rs", "Cargo.toml", "parts/mine/Cargo.toml", "parts/mine/src/lib.rs"])]
#[case::with_submit(true, &["src/lib.rs", "Cargo.toml"])]
fn a_crate_inside_is_taken_if_it_is_depended_on(#[case] has_submit: bool, #[case] taken: &[&str]) {
    let inner = crates(&[("parts/mine/", "mine", DRAFT), ("scratch/", "scratch", OTHER)]);
    let top = work(
        "[dependencies]\nmine = { path = 'parts/mine' }",
        "",
        &[("parts/mine/tests/t.rs", "")],
    );
    let found = Lab { has_submit, ..Lab::at("/c/model") }.submission([top, inner].concat());
    assert_eq!(paths(&found), taken);
    assert!(!is_held(&found) && found.breaches.is_empty(), "{}", notes(&found));
}

#[rstest]
fn the_assignment_s_inner_crate_is_the_student_s(#[values(false, true)] has_manifests: bool) {
    let (mut lab, needs) = (Lab::at("/c/model"), "[dependencies]\nengine = { path = 'engine' }");
    lab.starter.set("engine/src/lib.rs", STARTER.into());
    lab.manifests = Sources::from_iter([
        ("Cargo.toml", manifest("lab", needs)),
        ("engine/Cargo.toml", manifest("engine", "")),
    ]);
    let mut upload = [
        work(needs, "", &[("engine/src/more.rs", OTHER)]),
        crates(&[("engine/", "engine", DRAFT)]),
    ]
    .concat();
    upload.retain(|(path, _)| has_manifests || !path.ends_with(".toml"));
    let found = lab.submission(upload);
    let expected =
        [("src/lib.rs", WORK), ("engine/src/lib.rs", DRAFT), ("engine/src/more.rs", OTHER)];
    assert_eq!((notes(&found), found.breaches.len()), (String::new(), 0));
    assert_eq!(found.sources, Sources::from_iter(expected));
}

#[rstest]
#[case::one_file_again(&[("lib.rs", WORK)], true)]
#[case::the_whole_crate_again(&[("src/lib.rs", WORK)], false)]
fn a_later_upload_keeps_the_manifest_unless_it_is_whole(
    #[case] later: &[(&str, &str)],
    #[case] kept: bool,
) {
    let day = |day: u32, upload: Files| {
        within(&format!("c/51-8 - Ada - Jun {day}, 2027 905 PM/"), upload)
    };
    let download = [day(1, work("[dependencies]\nitoa = '1'", "", &[])), day(2, files(later))];
    let class = Lab::at("/c/model").read("c", download.concat()).unwrap();
    assert_eq!(class.students[0].attempts[1].sources.get("Cargo.toml").is_some(), kept);
}

#[rstest]
#[case::two_copies(&[("lib.rs", WORK), ("lib (2).rs", DRAFT)], true)]
#[case::one_is_old(&[("lib.rs", WORK), ("old/lib.rs", DRAFT)], false)]
#[case::cargo_builds_one(&[("src/lib.rs", WORK), ("src/lib (2).rs", DRAFT)], false)]
fn rival_files_hold_the_mark_unless_one_is_plainly_meant(
    #[case] upload: &[(&str, &str)],
    #[case] held: bool,
) {
    let found = Lab { has_submit: true, ..Lab::at("/c/model") }.submission(files(upload));
    assert_eq!((found.sources.get("src/lib.rs"), is_held(&found)), (Some(WORK), held));
}

#[test]
fn a_crate_that_the_handout_brought_in_is_not_the_student_s() {
    let mut lab = Lab::at("/c/model");
    lab.manifests.set("Cargo.toml", manifest("lab", "[dependencies]\nutil.path = '../util'"));
    let given = crates(&[("provided/util/", "util", OTHER)]);
    let top = work("[dependencies]\nutil.path = 'provided/util'", "", &[]);
    let found = lab.submission(vec![("all.zip".into(), archives::zip(&[top, given].concat()))]);
    assert_eq!(paths(&found), ["src/lib.rs"]);
    assert_eq!((notes(&found), &found.breaches[..]), (String::new(), &[][..]));
}

#[rstest]
#[case::closed(&[("work.rar", "Rar!")], true)]
#[case::closed_beside_the_work(&[("lib.rs", WORK), ("old.rar", "Rar!")], false)]
#[case::damaged(&[("work.zip", "PK")], true)]
#[case::another_name(&[("answer.rs", WORK)], true)]
#[case::beside_the_starter(&[("lib.rs", STARTER), ("answer.rs", WORK)], true)]
#[case::a_spare_file(&[("lib.rs", WORK), ("scratch.rs", OTHER)], false)]
#[case::too_large(&[("lib.rs", &*"// x\n".repeat(1000))], true)]
#[case::no_code(&[("essay.pdf", "%PDF")], false)]
fn work_that_may_be_there_and_was_not_read_holds_the_mark(
    #[case] upload: &[(&str, &str)],
    #[case] held: bool,
) {
    let found = Lab { has_submit: true, ..Lab::at("/c/model") }.submission(files(upload));
    assert_eq!(is_held(&found), held, "{}", notes(&found));
}
