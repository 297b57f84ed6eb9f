//! What `grader new --from KIND` writes.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::Workdir;

#[rstest]
#[case::io("io")]
#[case::doctests("doctests")]
#[case::compile("compile")]
#[case::clippy("clippy")]
#[case::catches("catches")]
#[case::threads("threads")]
#[ignore = "slow"]
#[case::speed("speed")]
#[ignore = "slow"]
#[case::git("git")]
#[ignore = "slow"]
#[case::with_tokio("async")]
fn each_recipe_is_fit_to_set(#[case] kind: &str) {
    let dir = Workdir::recipe(kind);
    let verified = dir.grader().args(["verify", "assignment", "--no-mutants"]).assert().success();
    verified.stdout(contains("is fit to set").and(contains("FAILED").not()));
}
