//! Machines that are set up otherwise than ours. Each marks rightly, or stops with the cause.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{GRADER, Workdir, is_root};

const GRADE: [&str; 6] = ["grade", "class", "--out", "out", "--assignment", "assignment"];
const MODEL: &str = "pub fn double(number: u8) -> u8 {\n    2 * number\n}\n";
const TEST: &str = "#[test]\nfn doubles() {\n    assert_eq!(sample::double(2), 4);\n}\n";

/// An assignment of one function, and a student who has it right.
fn workdir(manifest: &str, test: &str) -> Workdir {
    let dir = Workdir::new();
    dir.assign(manifest, &[("src/lib.rs", MODEL), ("tests/all.rs", test)]);
    dir.write("class/ada/lib.rs", MODEL.replace("2 * number", "number + number"));
    dir
}

/// The same with a dependency that has a build script, and whose overflow checks are tested.
fn workdir_with_a_dependency() -> Workdir {
    let test =
        "#[test]\n#[should_panic]\nfn overflows() { helper::next(sample::double(127) + 1); }";
    let dir = workdir("[dependencies]\nhelper = { path = '../helper' }", test);
    dir.write("helper/Cargo.toml", "[package]\nname = 'helper'\nversion = '0.1.0'");
    dir.write("helper/build.rs", "fn main() {}");
    dir.write("helper/src/lib.rs", "pub fn next(number: u8) -> u8 { number + 1 }");
    dir
}

fn grade(dir: &Workdir) -> Command {
    let mut grader = dir.grader();
    grader.args(GRADE);
    grader
}

fn assert_marks_rightly(dir: &Workdir, grader: &mut Command) {
    grader.assert().success();
    let results = dir.results("out");
    assert_eq!(
        (results.of("ada")["status"].as_str(), &*results.failed("ada")),
        (Some("graded"), "")
    );
}

fn script(dir: &Workdir, name: &str, text: &str) {
    dir.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(dir.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

fn on_path(name: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    std::env::split_paths(&path)
        .map(|folder| folder.join(name))
        .find(|file| file.is_file())
        .unwrap()
}

/// Like ccache, the stand-in cannot work without a folder of its own to write in.
#[rstest]
#[case::link_to_a_launcher("ccache")]
#[case::script("cc")]
fn a_wrapper_round_the_c_compiler_is_passed_over(#[case] name: &str) {
    let dir = workdir("", TEST);
    let (log, real) = (dir.path("calls"), on_path("cc"));
    script(&dir, &format!("bin/{name}"), &format!("echo >>{log:?} && exec {real:?} \"$@\""));
    for alias in ["cc", "gcc"].into_iter().filter(|alias| *alias != name) {
        symlink(name, dir.path("bin").join(alias)).unwrap();
    }
    let path = format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap());
    assert_marks_rightly(&dir, grade(&dir).env("PATH", path));
}

#[test]
fn the_instructors_settings_for_cargo_change_nothing() {
    let dir = workdir_with_a_dependency();
    let configuration = r#"
        [build]
        target = "wasm32-unknown-unknown"
        target-dir = "/dev/null/target"
        rustflags = ["-Cno-such-flag"]
        rustc-wrapper = "no-such-wrapper"
        [target.'cfg(unix)']
        linker = "no-such-linker"
        [profile.dev]
        lto = true
        panic = "abort"
        overflow-checks = false
        codegen-units = 1
        strip = true
    "#;
    dir.write("cargo-home/config.toml", configuration);
    let variables = [
        ("RUSTFLAGS", "-Cpanic=abort"),
        ("RUSTC_WRAPPER", "no-such-wrapper"),
        ("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"),
        ("CARGO_PROFILE_DEV_LTO", "fat"),
        ("CARGO_PROFILE_DEV_CODEGEN_UNITS", "0"),
    ];
    let mut grader = grade(&dir);
    grader.envs(variables).env("CARGO_HOME", dir.path("cargo-home"));
    assert_marks_rightly(&dir, grader.env("SCRABBLE_GRADER_CACHE", dir.path("cache")));
}

/// Mounting needs privileges, so a folder that is mounted noexec already is taken if there is one.
#[test]
fn a_temporary_folder_that_is_mounted_noexec_is_passed_over() {
    let dir = workdir("", TEST);
    let mounts = fs::read_to_string("/proc/mounts").unwrap();
    let noexec = mounts.lines().filter(|line| line.contains("noexec"));
    let mut folders = noexec.filter_map(|line| line.split(' ').nth(1));
    if let Some(folder) = folders.find(|folder| ["/dev/shm", "/proc"].contains(folder)) {
        return assert_marks_rightly(&dir, grade(&dir).env("TMPDIR", folder));
    }
    dir.write("noexec/empty", "");
    fs::set_permissions(dir.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    let mount = r#"mount -t tmpfs -o noexec none "$TMPDIR" && exec "$@""#;
    let mut unshare = Command::new("unshare");
    unshare.args([if is_root() { "-m" } else { "-rm" }, "sh", "-c", mount, "sh", GRADER]);
    unshare
        .args(GRADE)
        .envs([crate::support::CACHE])
        .current_dir(dir.path(""))
        .env("TMPDIR", dir.path("noexec"));
    assert_marks_rightly(&dir, unshare.timeout(Duration::from_secs(600)));
}

/// On aarch64, this is the call that `std::fs::rename` makes.
#[test]
fn a_program_may_call_renameat() {
    let test = r#"
        extern "C" { fn renameat(a: i32, from: *const u8, b: i32, to: *const u8) -> i32; }
        const HERE: i32 = -100;
        #[test]
        fn renames() {
            std::fs::write("old", [sample::double(1)]).unwrap();
            assert_eq!(unsafe { renameat(HERE, b"old\0".as_ptr(), HERE, b"new\0".as_ptr()) }, 0);
        }"#;
    let dir = workdir("", test);
    assert_marks_rightly(&dir, &mut grade(&dir));
}

/// Every program that the script can find is a stand-in, but for two that only handle files.
#[rstest]
#[case::with_curl_minimal(true, "install -y gcc\n")]
#[case::with_no_curl(false, "install -y gcc\ninstall -y curl\n")]
fn gradescopes_setup_asks_dnf_for_curl_only_if_there_is_none(
    #[case] has_curl: bool,
    #[case] asked: &str,
) {
    let dir = Workdir::bare();
    let setup = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/gradescope/setup.sh");
    dir.write("source/setup.sh", fs::read_to_string(setup).unwrap().replace("{pinned}", ""));
    script(&dir, "source/grader", "echo \"grader $1\"");
    script(&dir, "bin/dnf", &format!("echo \"$@\" >>{:?}", dir.path("asked")));
    let rust = ["cargo", "rustc", "rustfmt", "clippy-driver"];
    for name in rust.into_iter().chain(has_curl.then_some("curl")) {
        script(&dir, &format!("bin/{name}"), "");
    }
    for name in ["dirname", "chmod"] {
        symlink(on_path(name), dir.path("bin").join(name)).unwrap();
    }
    let mut bash = Command::new(on_path("bash"));
    bash.arg(dir.path("source/setup.sh")).env("PATH", dir.path("bin"));
    bash.assert().success().stdout(contains("grader autograde"));
    assert_eq!(dir.read("asked"), asked);
}
