//! Light Scrabble: the same model, marks and rules, with a few inputs and a few words. It is marked
//! many times faster, and serves every test that is not about Scrabble's own hidden tests.

use std::sync::LazyLock;

use super::{Solution, Workdir};

/// What is found out about the model and the flawed solution, which most classes here are made of.
static EVIDENCE: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let dir = Workdir::light("");
    dir.submit("model", &Solution::model());
    dir.submit("flawed", &Solution::flawed());
    dir.grade();
    dir.tree("out/store/evidence")
});

impl Workdir {
    /// A course of light Scrabble, which is in `light/`.
    pub fn light(settings: &str) -> Self {
        let dir = Self { assignment: "assignment = 'light'\n", ..Self::bare() };
        dir.set(settings);
        dir.copy("tests/data/light", "light/");
        dir.put("light/src/", &Solution::model());
        dir.write("light/src/lib.rs", include_str!("../../../../src/lib.rs"));
        dir
    }

    /// The same, with those two solutions' evidence in `out/` already, so that neither is run.
    pub fn with_evidence(settings: &str) -> Self {
        let dir = Self::light(settings);
        EVIDENCE
            .iter()
            .for_each(|(name, bytes)| dir.write(&format!("out/store/evidence/{name}"), bytes));
        dir
    }
}
