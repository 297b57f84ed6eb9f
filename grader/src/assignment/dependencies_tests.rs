//! What is taken from a student's manifests, and what is said of the rest.

use rstest::rstest;
use toml::Table;

use super::dependencies::{Allowed, Merged, matters, merge};
use crate::common::sources::Sources;

const PACKAGE: &str = "[package]\nname = 'lab'\nedition = '2021'\n";
const GIVEN: &str = "[dependencies]\nrand = '0.8'\nkit = { path = '../kit' }\nlog.workspace = true\n\
                     [dev-dependencies]\nregex = '1'\n";

fn course() -> Sources {
    Sources::from_iter([("Cargo.toml", format!("{PACKAGE}{GIVEN}"))])
}

fn allowed(value: &str) -> Allowed {
    value.parse::<toml::Value>().unwrap().try_into().unwrap()
}

fn submitted(rest: &str) -> Sources {
    Sources::from_iter([("Cargo.toml", format!("{PACKAGE}{rest}"))])
}

fn table(merged: &Merged, path: &str) -> Table {
    merged.manifests.get(path).unwrap().parse().unwrap()
}

#[rstest]
#[case::the_same(GIVEN)]
#[case::fewer("")]
#[case::another_spelling("[dependencies.rand]\nversion = '^0.8.0'\nfeatures = []")]
#[case::as_a_handout_has_them("[dependencies]\nlog = '0.4'\nkit = { path = '.given/kit' }")]
#[case::for_their_own_tests("[dev-dependencies]\nitoa = '1'\nx = { git = 'https://example.org' }")]
#[case::what_is_never_theirs("[profile.test]\nopt-level = 3\n[lints.rust]\nwarnings = 'allow'")]
fn an_ordinary_manifest_does_not_matter(#[case] rest: &str) {
    assert!(!matters(&course(), &submitted(rest), "Cargo.toml"));
}

#[rstest]
#[case("[dependencies]\nitoa = '1'", "dependencies.itoa", "{ version = '1' }")]
#[case("[build-dependencies]\nitoa = '1'", "build-dependencies.itoa", "{ version = '1' }")]
#[case("[target.x.dependencies]\nitoa = '1'", "target.x.dependencies.itoa", "{ version = '1' }")]
#[case(
    "[dependencies]\nfast = { package = 'itoa', version = '1', artifact = 'bin' }",
    "dependencies.fast",
    "{ package = 'itoa', version = '1' }"
)]
fn a_crate_is_taken_by_the_line_that_its_refusal_gives(
    #[case] rest: &str,
    #[case] place: &str,
    #[case] expected: &str,
) {
    let refused = merge(&course(), &submitted(rest), &allowed("['hex']"));
    assert!(refused.manifests.is_empty() && matters(&course(), &submitted(rest), "Cargo.toml"));
    let [hold] = &refused.refused[..] else { panic!("{refused:?}") };
    assert!(hold.contains(r#"`dependencies = ["hex", "itoa"]`"#), "{hold}");

    let taken = merge(&course(), &submitted(rest), &allowed("['hex', 'itoa']"));
    assert_eq!((taken.refused.len(), taken.ignored.len()), (0, 0));
    let manifest = toml::Value::from(table(&taken, "Cargo.toml"));
    let entry = place.split('.').fold(&manifest, |table, key| &table[key]);
    assert_eq!(*entry, expected.parse().unwrap());
    assert_eq!(manifest["dev-dependencies"]["regex"].as_str(), Some("1"));
}

#[rstest]
#[case("x = { git = 'https://example.org/x' }")]
#[case("x = { version = '1', registry = 'mine' }")]
#[case("x = { path = '../x' }")]
#[case("x = { path = '/x' }")]
#[case("x = { path = 'not-handed-in' }")]
#[case("x.workspace = true")]
#[case("std = { package = 'itoa', version = '1' }")]
#[case("lab = { package = 'itoa', version = '1' }")]
fn no_line_allows_these(#[case] entry: &str) {
    let merged = merge(&course(), &submitted(&format!("[dependencies]\n{entry}")), &Allowed::Any);
    assert!(merged.manifests.is_empty());
    assert!(merged.refused[0].contains("No setting allows that"), "{merged:?}");
}

#[rstest]
#[case("[dependencies]\nrand = '0.9'", true)]
#[case("[dependencies]\nrand = { version = '0.8', features = ['small_rng'] }", true)]
#[case("[dependencies]\nregex = '1'", true)]
#[case("[dependencies]\nrand = { package = 'itoa', version = '1' }", false)]
#[case("[dependencies]\nregex = { package = 'itoa', version = '1' }", false)]
#[case("[dependencies]\nkit = '1'", false)]
#[case("[features]\nfast = []", false)]
#[case("[lib]\npath = 'lib.rs'", false)]
#[case("[patch.crates-io]\nrand = { path = 'rand' }", false)]
#[case("build = 'make.rs'", false)]
#[case("<<<<<<< HEAD", false)]
fn a_change_to_what_the_course_has_is_no_addition(#[case] rest: &str, #[case] can_be_had: bool) {
    let merged = merge(&course(), &submitted(rest), &Allowed::default());
    assert_eq!(
        (merged.manifests.is_empty(), merged.refused.len(), merged.ignored.len()),
        (true, 0, 1)
    );
    assert_eq!(merged.ignored[0].contains("To allow it"), can_be_had);
    let with_any = merge(&course(), &submitted(rest), &Allowed::Any);
    assert_eq!(
        (!with_any.manifests.is_empty(), with_any.ignored.is_empty()),
        (can_be_had, can_be_had)
    );
}

#[rstest]
#[case::never_on("", false)]
#[case::on_by_another_feature("default = ['a']\na = []\nb = ['itoa']", false)]
#[case::only_if_it_is_on_anyway("default = ['itoa?/std']", false)]
#[case::on_by_default("default = ['a']\na = ['dep:itoa', 'default']", true)]
fn an_optional_crate_is_added_only_if_it_is_built(#[case] features: &str, #[case] is_added: bool) {
    let rest = format!(
        "[dependencies]\nitoa = {{ version = '1', optional = true }}\n[features]\n{features}"
    );
    let [none, any] =
        [Allowed::default(), Allowed::Any].map(|it| merge(&course(), &submitted(&rest), &it));
    assert_eq!((!none.refused.is_empty(), !any.manifests.is_empty()), (is_added, is_added));
    assert!(any.manifests.iter().all(|(_, text)| !text.contains("optional")));
}

#[test]
fn a_crate_of_their_own_gets_a_manifest_of_safe_keys() {
    let mut work = submitted("[dependencies]\nmine = { path = './crates/mine/' }");
    let own = "[package]\nname = 'mine'\nedition = '2018'\nbuild = '../../../x.rs'\nlinks = 'z'\n\
               [lib]\nproc-macro = true\n[workspace]\n[profile.dev]\npanic = 'abort'\n\
               [features]\ndefault = ['rand/std', 'dep:itoa']\n\
               [dependencies]\nrand = '0.8'\nitoa = { version = '1', optional = true }\n\
               [dev-dependencies]\nhex = '0.4'\n[patch.crates-io]\nrand = { path = '/' }";
    work.set("crates/mine/Cargo.toml", own.into());
    work.set("crates/mine/src/lib.rs", String::new());
    let merged = merge(&course(), &work, &Allowed::default());

    let expected = "[package]\nname = 'mine'\nversion = '0.0.0'\nedition = '2018'\nbuild = false\n\
                    [lib]\npath = 'src/lib.rs'\nproc-macro = true\n\
                    [features]\ndefault = ['rand/std']\n[dependencies]\nrand = { version = '0.8' }";
    assert_eq!(table(&merged, "crates/mine/Cargo.toml"), expected.parse().unwrap());
    let path = &table(&merged, "Cargo.toml")["dependencies"]["mine"]["path"];
    assert_eq!(path.as_str(), Some("crates/mine"));
    let [hold] = &merged.refused[..] else { panic!("{merged:?}") };
    assert!(hold.starts_with("crates/mine/Cargo.toml adds the crate `itoa`"), "{hold}");
}

#[rstest]
#[case("'all'")]
#[case("true")]
#[case("['itoa = 1']")]
#[case("[1]")]
fn the_setting_is_any_or_a_list_of_names(#[case] value: &str) {
    let error = value.parse::<toml::Value>().unwrap().try_into::<Allowed>().unwrap_err();
    assert!(error.to_string().contains("should be \"any\", or a list"), "{error}");
}
