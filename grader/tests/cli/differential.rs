//! Cargo decides. Crates are drawn in many shapes, and each test's verdict is compared with cargo's.

use std::collections::BTreeMap;

use regex::Regex;
use rstest::rstest;

use crate::support::{Workdir, cargo};

/// SplitMix64, so that a seed means the same crate for ever.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// One thing that a course's crate may have.
#[derive(Default)]
struct Shape {
    /// Lines of the crate's manifest, by section, and of its workspace's.
    manifest: &'static [(&'static str, &'static str)],
    workspace: &'static str,
    /// The course's own files.
    files: &'static [(&'static str, &'static str)],
    /// Pieces of what students write: the file, the model's text, and then others.
    work: &'static [(&'static str, &'static [&'static str])],
    /// Added to the model's `src/lib.rs`, and to `tests/all.rs`.
    unit_tests: &'static str,
    tests: &'static str,
}

const LIB: &str = "src/lib.rs";

#[rustfmt::skip]
fn shapes() -> Vec<Shape> {
    vec![
        Shape {
            workspace: "[profile.dev]\noverflow-checks = false\n[profile.test]\ndebug-assertions = false\n",
            work: &[(LIB, &["pub fn mix(a: u8) -> u8 { a.wrapping_mul(9) }", "pub fn mix(a: u8) -> u8 { debug_assert!(a == 0); a * 9 }"])],
            tests: "#[test] fn profile() { assert_eq!(lab::mix(100), 132); }",
            ..Shape::default()
        },
        Shape {
            work: &[(LIB, &["pub fn next(a: u8) -> u8 { a.wrapping_add(1) }", "pub fn next(a: u8) -> u8 { a + 1 }"])],
            tests: "#[test] fn overflow() { assert_eq!(lab::next(255), 0); }",
            ..Shape::default()
        },
        Shape {
            files: &[(".cargo/config.toml", "[env]\nLEVEL = '3'\nHERE = { value = 'src', relative = true }\n[build]\nrustflags = ['--cfg', 'loud']\n")],
            work: &[(LIB, &["pub fn level() -> String { env!(\"LEVEL\").into() }", "#[cfg(loud)] pub fn level() -> String { std::env::var(\"LEVEL\").unwrap() }", "pub fn level() -> String { env!(\"CARGO_PKG_VERSION_MAJOR\").into() }"])],
            tests: "#[test] fn configuration() { assert_eq!(lab::level(), \"3\"); assert!(std::path::Path::new(env!(\"HERE\")).is_dir()); }",
            ..Shape::default()
        },
        Shape {
            manifest: &[("features", "default = ['big']\nbig = ['wide']\nwide = []\nunused = []"), ("[test]", "name = 'off'\nrequired-features = ['unused']")],
            files: &[("tests/off.rs", "#[test] fn never_built() { lab::missing() }")],
            work: &[(LIB, &["pub fn size() -> u8 { 2 }", "pub fn size() -> u8 { if cfg!(feature = \"wide\") { 2 } else { 1 } }", "pub fn size() -> u8 { if cfg!(feature = \"unused\") { 2 } else { 1 } }"])],
            tests: "#[cfg(feature = \"big\")] #[test] fn feature() { assert_eq!(lab::size(), 2); }",
            ..Shape::default()
        },
        Shape {
            work: &[
                ("build.rs", &["fn main() { let n = std::fs::read_to_string(\"src/base.txt\").unwrap(); println!(\"cargo:rustc-cfg=scripted\"); println!(\"cargo:rustc-env=MADE=yes\");\
                    std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/base.rs\", n).unwrap(); }",
                    "fn main() { println!(\"cargo:rustc-env=MADE=yes\"); std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/base.rs\", \"7\").unwrap(); }"]),
                ("src/base.txt", &["7", "3 + 4", "8"]),
                (LIB, &["pub fn base() -> u8 { include!(concat!(env!(\"OUT_DIR\"), \"/base.rs\")) }\npub fn is_scripted() -> bool { cfg!(scripted) }"]),
            ],
            tests: "#[test] fn script_output() { assert_eq!((lab::base(), env!(\"MADE\")), (7, \"yes\")); }\n#[test] fn script_cfg() { assert!(lab::is_scripted()); }",
            ..Shape::default()
        },
        Shape {
            manifest: &[("dependencies", "inner = { path = 'inner' }")],
            files: &[("inner/Cargo.toml", "[package]\nname = 'inner'\nversion = '0.1.0'\nedition = '2018'")],
            work: &[("inner/src/lib.rs", &["pub fn one() -> u8 { 1 }", "pub fn one() -> u8 { 2 }", "pub const fn one() -> u8 { 3 / 2 }"]), (LIB, &["pub use inner::one;"])],
            tests: "#[test] fn inner_crate() { assert_eq!(lab::one(), 1); }",
            ..Shape::default()
        },
        Shape {
            manifest: &[("dependencies", "macros = { path = 'macros' }")],
            files: &[("macros/Cargo.toml", "[package]\nname = 'macros'\nversion = '0.1.0'\nedition = '2021'\n[lib]\nproc-macro = true")],
            work: &[
                ("macros/src/lib.rs", &["use proc_macro::TokenStream as T; #[proc_macro] pub fn twice(n: T) -> T { format!(\"2 * {n}\").parse().unwrap() }",
                    "use proc_macro::TokenStream as T; #[proc_macro] pub fn twice(n: T) -> T { format!(\"{n} * {n}\").parse().unwrap() }"]),
                (LIB, &["pub use macros::twice;"]),
            ],
            tests: "#[test] fn macro_of_two() { assert_eq!(lab::twice!(2), 4); }\n#[test] fn macro_of_three() { assert_eq!(lab::twice!(3), 6); }",
            ..Shape::default()
        },
        Shape {
            manifest: &[("dependencies", "not-on-any-registry = '1'")],
            workspace: "[patch.crates-io]\nnot-on-any-registry = { path = 'patched' }\n",
            work: &[(LIB, &["pub fn five() -> u8 { not_on_any_registry::FIVE }", "pub fn five() -> u8 { not_on_any_registry::FIVE + 1 }"])],
            tests: "#[test] fn patch() { assert_eq!(lab::five(), 5); }",
            ..Shape::default()
        },
        Shape {
            manifest: &[("dev-dependencies", "kit = { path = 'kit' }")],
            files: &[
                ("kit/Cargo.toml", "[package]\nname = 'kit'\nversion = '0.1.0'\nedition = '2021'\n[dependencies]\nlab = { path = '..' }"),
                ("kit/src/lib.rs", "pub fn check() { let own = concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/six\"); assert_eq!(lab::six().to_string(), std::fs::read_to_string(own).unwrap()); }"),
                ("kit/six", "6"),
            ],
            work: &[(LIB, &["pub fn six() -> u8 { 6 }", "pub fn six() -> u8 { 9 }", "pub fn six() -> u32 { 6 }"])],
            tests: "#[test] fn helper() { kit::check(); }",
            ..Shape::default()
        },
        Shape {
            work: &[("src/main.rs", &["fn shout() -> &'static str { \"HI\" }\nfn main() { print!(\"{}\", shout()); }", "fn main() { print!(\"hi\"); }"])],
            tests: "#[test] fn program() { assert_eq!(std::process::Command::new(env!(\"CARGO_BIN_EXE_lab\")).output().unwrap().stdout, b\"HI\"); }",
            ..Shape::default()
        },
        Shape {
            files: &[("tests/data/.seed", "4"), ("tests/data/empty/", "")],
            work: &[(LIB, &["pub fn copy(a: &str, b: &str) { std::fs::copy(a, b).unwrap(); }", "pub fn copy(a: &str, b: &str) { std::fs::write(b, a).unwrap(); }"])],
            tests: "#[test] fn fixtures() { lab::copy(\"tests/data/.seed\", \"tests/data/empty/new\");\
                assert!(std::fs::symlink_metadata(\"tests/data/.seed\").unwrap().is_file()); assert_eq!(std::fs::read(\"tests/data/empty/new\").unwrap(), b\"4\"); }",
            ..Shape::default()
        },
        Shape {
            work: &[(LIB, &["fn half(a: u8) -> u8 { a / 2 }", "fn half(a: u8) -> u8 { (a + 1) / 2 }", "#[cfg(test)] fn half(a: u8) -> u8 { a >> 1 }"])],
            unit_tests: "#[cfg(all(unix, test))] mod inline { use super::*; #[test] fn even() { assert_eq!(half(4), 2); } #[test] fn odd() { assert_eq!(half(5), 2); } }",
            ..Shape::default()
        },
        Shape {
            files: &[
                ("src/checks/mod.rs", "//! Checks.\n#![cfg(test)]\nmod deep;\nfn expected() -> u8 { include_str!(\"three.txt\").parse().unwrap() }\n#[test] fn in_a_file() { assert_eq!(crate::third(9), expected()); }"),
                ("src/checks/deep.rs", "use super::super::*;\n#[test] #[should_panic] fn of_nothing() { third(0); }"),
                ("src/checks/three.txt", "3"),
            ],
            work: &[(LIB, &["fn third(a: u8) -> u8 { assert!(a > 0); a / 3 }", "fn third(a: u8) -> u8 { a / 3 }", "fn third(a: u8) -> u8 { a - 1 }"])],
            unit_tests: "mod checks;",
            ..Shape::default()
        },
        Shape {
            work: &[(LIB, &["pub fn is_even(a: u8) -> bool { a % 2 == 0 }", "pub fn is_even(a: u8) -> bool { a < 3 }"])],
            unit_tests: "macro_rules! even { ($name:ident, $a:expr) => { #[test] fn $name() { assert!(is_even($a)); } }; }\neven!(two_is_even, 2);\neven!(four_is_even, 4);",
            ..Shape::default()
        },
    ]
}

/// Writes the course to `top`, with one choice for each piece of work. Returns the crate's folder.
fn write_course(
    dir: &Workdir,
    top: &str,
    shapes: &[Shape],
    layout: (bool, &str),
    work: &BTreeMap<&str, String>,
) -> String {
    let (is_a_member, edition) = layout;
    let folder = if is_a_member { format!("{top}/weeks/lab") } else { top.to_string() };
    let mut sections = BTreeMap::<&str, String>::new();
    for (section, lines) in shapes.iter().flat_map(|shape| shape.manifest) {
        *sections.entry(section).or_default() += &format!("{lines}\n");
    }
    let sections: String =
        sections.iter().map(|(name, lines)| format!("[{name}]\n{lines}")).collect();
    let shared: String = shapes.iter().map(|shape| shape.workspace).collect();
    let package = "[package]\nname = 'lab'\nversion = '0.1.0'";
    if is_a_member {
        let workspace = format!(
            "[workspace]\nresolver = '2'\nmembers = ['weeks/*']\n[workspace.package]\nedition = '{edition}'\n"
        );
        dir.write(&format!("{top}/Cargo.toml"), workspace + &shared);
        dir.write(
            &format!("{top}/weeks/later/Cargo.toml"),
            "[package]\nname = 'later'\nversion = '0.1.0'",
        );
        dir.write(&format!("{top}/weeks/later/src/lib.rs"), "not written yet");
        dir.write(
            &format!("{folder}/Cargo.toml"),
            format!("{package}\nedition.workspace = true\n{sections}"),
        );
    } else {
        dir.write(
            &format!("{top}/Cargo.toml"),
            format!("{package}\nedition = '{edition}'\n{sections}{shared}"),
        );
    }
    dir.write(
        &format!("{top}/patched/Cargo.toml"),
        "[package]\nname = 'not-on-any-registry'\nversion = '1.0.0'",
    );
    dir.write(&format!("{top}/patched/src/lib.rs"), "pub const FIVE: u8 = 5;");
    for (path, text) in shapes.iter().flat_map(|shape| shape.files) {
        match path.ends_with('/') {
            true => std::fs::create_dir_all(dir.path(&format!("{folder}/{path}"))).unwrap(),
            false => dir.write(&format!("{folder}/{path}"), text),
        }
    }
    let joined = |part: fn(&Shape) -> &str| shapes.iter().map(part).collect::<Vec<_>>().join("\n");
    dir.write(&format!("{folder}/tests/all.rs"), joined(|shape| shape.tests));
    for (path, text) in work {
        let unit_tests =
            if *path == LIB { joined(|shape| shape.unit_tests) } else { String::new() };
        dir.write(&format!("{folder}/{path}"), format!("{text}{unit_tests}"));
    }
    folder
}

fn work(
    shapes: &[Shape],
    mut choose: impl FnMut(&[&'static str]) -> &'static str,
) -> BTreeMap<&'static str, String> {
    let mut files = BTreeMap::<&str, String>::new();
    for (path, choices) in shapes.iter().flat_map(|shape| shape.work) {
        *files.entry(path).or_default() += &format!("{}\n", choose(choices));
    }
    files
}

/// Each seed draws half of the shapes, and the next seed has the other half.
fn compare(seed: u64) {
    let (dir, mut random, mut halves) = (Workdir::new(), Random(seed), Random(!(seed / 2)));
    let mut shapes = shapes();
    shapes.retain(|_| halves.below(2) as u64 == seed % 2);
    let layout = (seed % 2 == seed / 2 % 2, random.pick(&["2018", "2021", "2024"]));
    let course =
        write_course(&dir, "course", &shapes, layout, &work(&shapes, |choices| choices[0]));

    let lines = Regex::new(r"(?m)^test (\S+).* \.\.\. (\w+)$").unwrap();
    let mut expected = BTreeMap::new();
    for id in ["ada", "bo"] {
        let work = work(&shapes, |choices| random.pick(choices));
        let own = write_course(&dir, &format!("cargo/{id}"), &shapes, layout, &work);
        let mut cargo = cargo(&dir.path(&own), "differential");
        cargo
            .env("CARGO_TARGET_DIR", dir.path(&format!("cargo/{id}/target")))
            .env("CARGO_PROFILE_DEV_DEBUG", "0");
        let run = cargo.args(["test", "--offline", "--no-fail-fast", "--tests"]).output().unwrap();
        let printed = String::from_utf8_lossy(&run.stdout);
        let verdicts: BTreeMap<String, bool> =
            lines.captures_iter(&printed).map(|line| (line[1].into(), &line[2] == "ok")).collect();
        assert!(!verdicts.is_empty(), "seed {seed}: {}", String::from_utf8_lossy(&run.stderr));
        expected.insert(id, verdicts);

        // A student may keep the course's unit tests, delete them, or write others that do not compile.
        let kept: String = shapes.iter().map(|shape| format!("{}\n", shape.unit_tests)).collect();
        let ending = random.pick(&[&*kept, "", "#[cfg(test)] use gone::Helper;\n#[cfg(test)] mod inline { #[test] fn even() { gone() } }"]);
        for (path, text) in &work {
            dir.write(
                &format!("class/{id}/{path}"),
                format!("{text}{}", if *path == LIB { ending } else { "" }),
            );
        }
        dir.write(&format!("class/{id}/Cargo.toml"), dir.read(&format!("{own}/Cargo.toml")));
    }

    let results = dir.grade_with(&["class", "--assignment", &course]);
    for (id, expected) in expected {
        let tests = results.of(id)["tests"].as_array().unwrap().iter();
        let ours: BTreeMap<String, bool> = tests
            .map(|test| (test["title"].as_str().unwrap().into(), test["passed"] == true))
            .collect();
        assert_eq!(ours, expected, "seed {seed}: {:#}", results.of(id));
        assert_eq!(
            (&results.of(id)["status"], &results.of(id)["provisional"]),
            (&"graded".into(), &false.into()),
            "seed {seed}"
        );
    }
}

#[rstest]
fn each_verdict_is_cargos(#[values(0, 1, 2, 3)] seed: u64) {
    compare(seed);
}

#[test]
#[ignore = "takes minutes"]
fn each_verdict_is_cargos_in_many_more_crates() {
    (4..40).for_each(compare);
}
