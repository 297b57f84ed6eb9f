//! A starter that is meant not to compile.

use crate::support::Workdir;

const MODEL: &str = "pub const STEP: u8 = 2;\npub fn next(n: u8) -> u8 { let mut n = n; n += STEP; n }\n\
    pub fn same(n: u8) -> u8 { n }\npub fn half(n: u8) -> u8 { n / 2 }\nfn spare() -> u8 { 0 }\n";

#[test]
fn no_repair_does_the_exercise() {
    let dir = Workdir::new();
    let slips =
        [("= 2;", "= 2"), ("let mut n", "let n"), ("n / 2", "n / 2.0"), ("{ 0 }", "{ 0; }")];
    let with = |kept: &[usize]| {
        kept.iter()
            .fold(MODEL.to_string(), |text, &slip| text.replace(slips[slip].0, slips[slip].1))
    };
    let tests = "use sample::*; #[test] fn a() { assert_eq!(next(1), 3) }
        #[test] fn b() { assert_eq!(same(1), 1) } #[test] fn c() { assert_eq!(half(4), 2) }";
    let files = [
        ("src/lib.rs", MODEL),
        ("starter/src/lib.rs", &with(&[0, 1, 2, 3])),
        ("tests/all.rs", tests),
    ];
    dir.assign("edition = '2021'", &files);
    let class: [(&str, &[usize]); 5] = [
        ("all", &[]),
        ("none", &[0, 1, 2, 3]),
        ("but_the_const", &[0]),
        ("but_one", &[2]),
        ("but_the_spare", &[3]),
    ];
    class.iter().for_each(|(id, kept)| dir.write(&format!("class/{id}/lib.rs"), with(kept)));
    dir.write("class/rewritten/lib.rs", MODEL.replace("{ n }", "{ n + 0 }"));
    let results = dir.grade_assignment();
    results.assert_failed(&[
        ("all", ""),
        ("rewritten", ""),
        ("none", "123"),
        ("but_the_const", "123"),
        ("but_one", "23"),
        ("but_the_spare", "2"),
    ]);
    assert_eq!(results.concerns("rewritten"), [""; 0]);
    results.assert_told("but_one", 2, &["only once all of your code compiles"]);

    dir.write("assignment/tests/all.rs", tests.replace("#[test] fn b", "fn b"));
    assert!(dir.grade_assignment().holds("but_the_spare").contains("does not compile"));
}
