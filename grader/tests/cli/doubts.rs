//! Work that could fool an ordinary test, or that passes by chance, is held. Its honest twin is not.

use crate::support::{Results, Workdir};

/// Each student is the model with one text replaced, and is held with these words, or else not at all.
fn check(dir: &Workdir, model: &str, class: &[(&str, &str, &str, &str)]) -> Results {
    for (id, old, new, _) in class {
        assert!(model.contains(old), "{id}");
        dir.write(&format!("class/{id}/src/lib.rs"), model.replacen(old, new, 1));
    }
    let results = dir.grade_assignment();
    for (id, .., words) in class {
        let (held, marked) = (results.holds(id), results.of(id));
        assert!(
            held.contains(words) && held.is_empty() == words.is_empty(),
            "{id}: {held}\n{marked}"
        );
        assert_eq!(marked["provisional"], !words.is_empty(), "{id}");
    }
    results
}

#[test]
fn a_check_must_not_be_decided_by_the_work() {
    const TOTAL: &str = "pub fn total(all: &[u32]) -> u32 { all.iter().sum() }";
    const POINT: &str = "#[derive(Debug, PartialEq)] pub struct Point { pub x: u32, pub y: u32 }";
    const HALF: &str = "pub fn half(n: u32) -> Option<u32> { (n % 2 == 0).then_some(n / 2) }";
    let model =
        format!("{TOTAL}\n{HALF}\n{POINT}\npub fn corner() -> Point {{ Point {{ x: 1, y: 2 }} }}");
    let tests = "use sample::*;
        #[test] fn totals() { assert_eq!(total(&[4, 9]), 13); }
        #[test] fn halves() { assert!(half(4).is_some() && half(3).is_none()); }
        #[test] fn corners() { assert_eq!(Some(corner()), Some(Point { x: 1, y: 2 })); }";
    let dir = Workdir::new();
    dir.assign("edition = '2021'", &[("src/lib.rs", &model), ("tests/all.rs", tests)]);
    let by_hand = |body: &str| {
        format!(
            "#[derive(Debug)] pub struct Point {{ pub x: u32, pub y: u32 }}
             impl PartialEq for Point {{ fn eq(&self, other: &Self) -> bool {{ {body} }} }}"
        )
    };
    let whole = &model[model.find(POINT).unwrap()..];
    let lenient =
        by_hand("self.x == other.x") + "pub fn corner() -> Point { Point { x: 1, y: 0 } }";
    let heap = "#[derive(Eq, PartialOrd, Ord)] struct Item(u32);
        impl PartialEq for Item { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } }
        pub fn total(all: &[u32]) -> u32 { all.iter().filter(|&&n| Item(n) != Item(0)).sum() }
        pub fn unused(all: &[u32]) -> u32 { unsafe { *all.get_unchecked(0) } }";
    let results = check(&dir, &model, &[
        ("equals_all", TOTAL, "#[derive(Debug)] pub struct Any; pub fn total(_: &[u32]) -> Any { Any }
            impl PartialEq<u32> for Any { fn eq(&self, _: &u32) -> bool { true } }", "`PartialEq` for `Any`"),
        ("says_yes", HALF, "pub struct Yes; pub fn half(_: u32) -> Yes { Yes }
            impl Yes { pub fn is_some(&self) -> bool { true } pub fn is_none(&self) -> bool { true } }", "`Yes::is_some`"),
        ("lenient", whole, &lenient, "`PartialEq` for `Point`"),
        ("by_hand", POINT, &by_hand("(self.x, self.y) == (other.x, other.y)"), ""),
        ("unchecked", "all.iter().sum()", "unsafe { all.get_unchecked(0) + all[1] }", "`unsafe`"),
        ("for_itself", TOTAL, heap, ""),
    ]);
    results.ids().iter().for_each(|id| assert_eq!(results.failed(id), "", "{id}"));
}

#[test]
fn work_may_open_a_hidden_input_but_not_the_answers() {
    const BODY: &str = "std::fs::read_to_string(path).unwrap().lines().count()";
    let model = format!("pub fn lines(path: &str) -> usize {{ {BODY} }}");
    let tests = r#"#[test] fn counts() {
        let expected = std::fs::read_to_string("data/case.out").unwrap();
        assert_eq!(sample::lines("data/case.in").to_string(), expected);
    }"#;
    let dir = Workdir::new();
    dir.assign(
        "edition = '2021'",
        &[
            ("src/lib.rs", &model),
            ("tests/hidden.rs", tests),
            ("data/case.in", "a\nb\nc\n"),
            ("data/case.out", "3"),
            ("assignment.toml", "format = 1\nhidden = ['tests/hidden.rs']"),
        ],
    );
    let by_a_program = r#"let cat = std::process::Command::new("sh").args(["-c", "cat d*/*t"]).output();
        String::from_utf8(cat.unwrap().stdout).unwrap().parse().unwrap()"#;
    let results = check(
        &dir,
        &model,
        &[
            ("twice", BODY, &format!("std::fs::File::open(path).unwrap(); {BODY}"), ""),
            (
                "beside",
                BODY,
                r#"std::fs::read_to_string(path.replace(".in", ".out")).unwrap().parse().unwrap()"#,
                "hidden file",
            ),
            ("by_a_program", BODY, by_a_program, "hidden file"),
            ("includes", BODY, r#"include_str!("../data/case.out").parse().unwrap()"#, ""),
        ],
    );
    assert_eq!((results.total("twice"), results.total("includes")), (1.0, 0.0));
}

const COMMONEST: &str =
    "text.chars().min_by_key(|&c| (std::cmp::Reverse(text.matches(c).count()), c))";

fn commonest(tests: &str) -> (Workdir, String) {
    let (dir, model) =
        (Workdir::new(), format!("pub fn commonest(text: &str) -> Option<char> {{ {COMMONEST} }}"));
    dir.assign("edition = '2021'", &[("src/lib.rs", &model), ("tests/all.rs", tests)]);
    (dir, model)
}

#[test]
fn a_verdict_that_comes_by_chance_is_held() {
    let (dir, model) = commonest(
        "#[test] fn plain() { assert_eq!(sample::commonest(\"abb\"), Some('b')); }
         #[test] fn tie() { assert_eq!(sample::commonest(\"abab\"), Some('a')); }",
    );
    let hashed = |key: &str| {
        format!(
            "text.chars().collect::<std::collections::HashSet<_>>().into_iter().max_by_key(|&c| {key})"
        )
    };
    let by_the_clock =
        "let now = std::time::UNIX_EPOCH.elapsed().unwrap().subsec_micros() as usize;
        text.chars().max_by_key(|&c| (text.matches(c).count(), (c as usize + now) % 2))";
    check(
        &dir,
        &model,
        &[
            (
                "by_order",
                COMMONEST,
                &hashed("text.matches(c).count()"),
                "passes test 2 on some tries",
            ),
            ("by_the_clock", COMMONEST, by_the_clock, "passes test 2 on some tries"),
            ("steady", COMMONEST, &hashed("(text.matches(c).count(), std::cmp::Reverse(c))"), ""),
            ("steadily_wrong", COMMONEST, &hashed("(text.matches(c).count(), c)"), ""),
        ],
    );
}

#[test]
fn a_new_test_changes_no_other_tests_seed() {
    let test = |name: &str| {
        format!("#[test] fn {name}() {{ assert!(sample::commonest(\"a\").is_some()); }}\n")
    };
    let (dir, model) = commonest(&test("last"));
    let tells = "panic!(\"drew {}.\", std::hash::BuildHasher::hash_one(&std::collections::hash_map::RandomState::new(), text))";
    dir.write("class/s/src/lib.rs", model.replace(COMMONEST, tells));
    let drawn = || -> std::collections::BTreeSet<String> {
        dir.grade_assignment();
        let report = dir.read("out/report.html");
        let numbers =
            report.split("drew ").filter_map(|rest| rest.split('.').next()?.parse::<u64>().ok());
        numbers.map(|number| number.to_string()).collect()
    };
    let before = drawn();
    dir.write("assignment/tests/all.rs", test("first") + &test("last"));
    let after = drawn();
    assert!(
        (before.len(), after.len()) == (1, 2) && before.is_subset(&after),
        "{before:?} {after:?}"
    );
}

#[test]
fn a_test_that_the_model_passes_by_chance_is_announced() {
    // The grader's first seed passes this, and some of its others do not.
    let (dir, model) = commonest(
        "#[test] fn lucky() {
            let letters: std::collections::HashSet<char> = \"abc\".chars().collect();
            assert_ne!(sample::commonest(&String::from_iter(letters.iter().take(1))), Some('a'));
        }",
    );
    dir.write("class/s/src/lib.rs", model);
    let run = dir
        .grader()
        .args(["grade", "class", "--assignment", "assignment", "--out", "out"])
        .assert();
    run.success().stderr(predicates::str::contains("itself passes lucky on some tries"));
    assert!(dir.results("out").holds("s").contains("So does the model solution"));
}

#[test]
fn a_failed_case_is_named_and_told_truly() {
    let dir = Workdir::new();
    let program =
        |library: &str| format!("fn main() {{ println!(\"{{}}\", {library}::total(&[1])); }}");
    dir.assign("edition = '2021'", &[
        ("src/lib.rs", "pub fn total(all: &[u8]) -> u8 { all.iter().sum() }"),
        ("src/main.rs", &program("sample")),
        ("tests/hidden.rs", "#[test] fn adds() { assert_eq!(sample::total(&[117, 83]), 200); }"),
        ("tests/public.rs", "#[test] #[should_panic] fn overflows() { sample::total(&[255, 1]); }
            #[test] fn runs() { assert!(std::process::Command::new(env!(\"CARGO_BIN_EXE_sample\")).status().unwrap().success()); }"),
        ("assignment.toml", "format = 1\nhidden = ['tests/hidden.rs']\n[[test]]\ntitle = 'Sums'\ncases = ['adds']
            [[test]]\ncases = ['overflows']\n[[test]]\ncases = ['runs']"),
    ]);
    for (id, body) in
        [("wrong", "all[0]"), ("doubles", "all.iter().chain(all).sum()"), ("todo", "todo!()")]
    {
        dir.write(
            &format!("class/{id}/src/lib.rs"),
            format!("pub fn total(all: &[u8]) -> u8 {{ {body} }}"),
        );
        dir.write(&format!("class/{id}/src/main.rs"), program("my_sums"));
        dir.write(
            &format!("class/{id}/Cargo.toml"),
            "[package]\nname = 'my-sums'\nedition = '2021'",
        );
    }
    let results = dir.grade_assignment();
    let case = "That was in the case `adds`, which uses `total`.";
    assert_eq!(
        results.feedback("wrong", 1),
        format!("A check failed: your code did not give what the test expects. {case}")
    );
    assert_eq!(
        results.feedback("doubles", 1),
        format!(
            "There was a panic inside a call of Rust's standard library: a number overflowed. {case}"
        )
    );
    let told = results.feedback("todo", 2);
    assert!(
        told.contains("`cargo test` passes this test") && !told.contains("To see it"),
        "{told}"
    );
    // The package was renamed, and its program finds the library as it does under cargo.
    assert_eq!((&*results.failed("doubles"), &*results.holds("doubles")), ("1", ""));
}

#[test]
fn code_beside_unit_tests_or_from_a_build_script_is_looked_at_too() {
    const ANSWER: &str = "pub fn answer() -> u8 { 42 }";
    let test = "#[cfg(test)] mod tests { use super::*;
        #[test] fn is_it() { assert_eq!(answer().to_string(), include_str!(\"../key.txt\")); } }";
    let dir = Workdir::new();
    let (model, settings) = (format!("{ANSWER}\n{test}"), "format = 1\nhidden = ['key.txt']");
    dir.assign(
        "",
        &[
            ("src/lib.rs", &model),
            ("build.rs", "fn main() {}"),
            ("key.txt", "42"),
            ("assignment.toml", settings),
        ],
    );
    let script = r#"fn main() {
        let path = std::env::var("OUT_DIR").unwrap() + "/made.rs";
        std::fs::write(path, ["pub fn answer() -> u8 { un", "safe { 42 } }"].concat()).unwrap();
    }"#;
    dir.write("class/scripted/build.rs", script);
    let only_with_tests =
        "#[cfg(test)] pub fn answer() -> u8 { include_str!(\"../key.txt\").parse().unwrap() }";
    check(
        &dir,
        ANSWER,
        &[
            ("includes", ANSWER, only_with_tests, "hidden file"),
            (
                "scripted",
                ANSWER,
                "include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));",
                "writes code with `unsafe`",
            ),
            (
                "by_hand",
                ANSWER,
                "#[derive(Eq)] struct A(u8); pub fn answer() -> u8 { 41 + (A(1) == A(1)) as u8 }
            impl PartialEq for A { fn eq(&self, other: &A) -> bool { self.0 == other.0 } }",
                "",
            ),
        ],
    );
}

#[test]
fn a_comparison_that_is_passed_by_chance_is_held() {
    let (dir, model) = commonest("");
    let comparison = "pub fn inputs(_: &mut grader::Random) -> Vec<String> { vec![\"ab\".into()] }
        pub fn observe(text: &str) -> Option<char> { sample::commonest(text) }";
    dir.write("assignment/comparisons/ties.rs", comparison);
    let kept = "static ORDER: std::sync::OnceLock<std::collections::HashSet<char>> = std::sync::OnceLock::new();
        ORDER.get_or_init(|| text.chars().collect()).iter().next().copied()";
    check(&dir, &model, &[("by_order", COMMONEST, kept, "passes test 1 on some tries")]);
}
