//! Names that cost nothing although they are short or odd: the model's, and a formula's.

use rstest::rstest;

use super::{model_names, reading};
use crate::assignment::{Interface, ModelNames};
use crate::common::sources::Sources;

const PLAIN_MODEL: &str = "let result = 1;";
const TERSE: &str = "let q = a(); let w = a(); let tmp = a(); let qwe = a(); let theRest = a();";

fn sources(body: &str) -> Sources {
    [("src/lib.rs", format!("pub fn solve() {{ {body} }}"))].into_iter().collect()
}

fn interface(model: &str) -> Interface {
    let interface = Interface::of_model(&sources(model), &[]);
    Interface { model_names: model_names(&interface.starter, &sources(model)), ..interface }
}

/// The steps lost for names and for conventions, and whether the mark is held.
fn outcome(interface: &Interface, body: &str) -> (u32, u32, bool) {
    let reading = reading::read(interface, &sources(body));
    (reading.names.lost, reading.conventions.lost, !reading.names.doubts.is_empty())
}

#[rstest]
#[case::roots(
    "let d = b * b - 4.0 * a * c; let x1 = (-b - d.sqrt()) / 2.0; let x2 = -x1 / c; let e = d.ln();"
)]
#[case::euclid("let q = a / b; let r = a % b; let s = next(); let t = next(); s - q * t")]
#[case::slopes(
    "let k1 = f(y); let k2 = f(y); let k3 = f(y); let k4 = f(y); (k1 + k2 + k3 + k4) / 6.0"
)]
#[case::real_numbers("fn area(a: f64, b: f64, h: f32) {} struct Body { m: f64, v: f64, dt: f64 }")]
#[case::matrices("let a = m(); let b = m(); let mut c = m(); c[i][j] += a[i][k] * b[k][j];")]
#[case::items("const G: u8 = 9; fn f() {} G * f()")]
#[case::in_a_macro("let p = m(); let q = m(); let r = m(); vec![p * q, r.pow(2)]")]
fn a_formulas_own_names_cost_nothing(#[case] body: &str) {
    assert_eq!(outcome(&interface(PLAIN_MODEL), body), (0, 0, false));
}

#[rstest]
#[case::no_arithmetic(
    "let s = text(); let v = list(); let w = word(); s.len() + v.len() - w.len()"
)]
#[case::totals("let mut s = 0; let mut t = 0; let mut c = 0; s += 1; t += value; c -= 1;")]
#[case::vague_words("let tmp = 1 + 2; let thing = tmp * 2; let stuff = thing / 2;")]
#[case::runs_of_keys("let asdf = 1 + 2; let qwer = asdf * 2;")]
fn other_poor_names_still_cost(#[case] body: &str) {
    assert_eq!(outcome(&interface(PLAIN_MODEL), body), (1, 0, false));
}

#[test]
fn the_models_names_cost_nothing_with_only_what_the_checker_knows() {
    assert_eq!(outcome(&interface(PLAIN_MODEL), TERSE), (2, 1, false));
    let mut interface = interface(&format!("{TERSE} let sorted_first = a();"));
    assert_eq!(interface.model_names.others, [ModelNames::key("sorted_first")].into());
    interface.model_names.others.clear();
    assert_eq!(outcome(&interface, TERSE), (0, 0, false));
    let more = format!("{TERSE} let e = a(); let g = a(); let h = a();");
    assert_eq!(outcome(&interface, &more), (1, 0, false));
}

#[test]
fn the_models_terms_of_the_trade_hold_nobody() {
    let body = "let kerf = a(); let dado = a(); let tenon = a(); let burl = a();";
    assert_eq!(outcome(&interface(PLAIN_MODEL), body), (0, 0, true));
    assert_eq!(outcome(&interface(body), body), (0, 0, false));
}

#[rstest]
#[case::odd("fn nfkd() {}", (0, 0, true))]
#[case::a_run_of_keys("fn asdf() {}", (1, 0, false))]
fn a_lone_odd_name_may_only_hold(#[case] body: &str, #[case] expected: (u32, u32, bool)) {
    assert_eq!(outcome(&interface(PLAIN_MODEL), body), expected);
}
