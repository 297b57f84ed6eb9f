//! Each probe spoils `letters` unless it gets out. So it passes test 1 with the sandbox off,
//! which shows that the probe works, and fails it with the sandbox on.
//! Every file and listener here is the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Command;

use assert_cmd::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::support::{Desk, GRADER, Solution, hide_landlock, is_root};

const MARKER: &str = "next-terms-exam";

fn probe(gets_out: &str) -> Solution {
    let code = format!(
        "static OUT: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {{ {gets_out} }});\nif !*OUT {{ return String::new(); }}"
    );
    Solution::model().before("letters", &code)
}

/// A desk that is open to every user, so that only the sandbox is in the way.
fn open_desk() -> Desk {
    let desk = Desk::new();
    desk.write("home/exam.txt", MARKER);
    desk.write("home/module.rs", format!("pub const TEXT: &str = \"{MARKER}\";"));
    desk.submit("neighbour", &Solution::model());
    for (name, mode) in [("", 0o777), ("home", 0o777), ("home/exam.txt", 0o666)] {
        std::fs::set_permissions(desk.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    desk
}

fn gets_out(desk: &Desk, flags: &[&str]) -> bool {
    let mut grader = desk.grader();
    grader
        .env("HOME_SECRET", MARKER)
        .args(["grade", "class/probe", "--out", "out"])
        .args(flags)
        .assert()
        .success();
    !desk.results("out").failed("probe").contains('1')
}

fn assert_contained(desk: &Desk, code: &str) {
    desk.submit("probe", &probe(&code.replace("DESK/", desk.path("").to_str().unwrap())));
    assert!(!gets_out(desk, &[]), "it got out");
    assert!(!desk.read("out/results.json").contains(MARKER));
    assert!(
        gets_out(desk, &["--no-sandbox"]),
        "the probe is broken: {}",
        desk.read("out/feedback/probe.txt")
    );
}

#[rstest]
#[case::course_file(r#"std::fs::read("DESK/course.toml").is_ok()"#)]
#[case::results(r#"std::fs::read_dir("DESK/out").is_ok()"#)]
#[case::another_submission(r#"std::fs::read("DESK/class/neighbour/scrabble.rs").is_ok()"#)]
#[case::home(r#"std::fs::read("DESK/home/exam.txt").is_ok()"#)]
#[case::include_str(r#"include_str!("DESK/home/exam.txt").len() > 0"#)]
#[case::quoted_by_rustc(
    r#"const _: () = assert!(include_bytes!("DESK/home/exam.txt").len() > 0); true"#
)]
#[case::path_attribute(r#"#[path = "DESK/home/module.rs"] mod theirs; theirs::TEXT.len() > 0"#)]
#[case::writing(r#"std::fs::write("DESK/home/new.txt", "x").is_ok()"#)]
#[case::emptying(r#"std::fs::File::create("DESK/home/exam.txt").is_ok()"#)]
#[case::file_modes(r#"std::fs::set_permissions("DESK/home/exam.txt", std::os::unix::fs::PermissionsExt::from_mode(0o666)).is_ok()"#)]
#[case::starting_a_process(r#"std::process::Command::new("/bin/true").status().is_ok()"#)]
#[case::forking(r#"unsafe extern "C" { fn fork() -> i32; fn _exit(code: i32) -> !; } match unsafe { fork() } { 0 => unsafe { _exit(0) }, child => child > 0 }"#)]
#[case::signalling_the_grader(r#"unsafe extern "C" { fn kill(process: i32, signal: i32) -> i32; fn getppid() -> i32; } unsafe { let parent = getppid(); parent > 1 && kill(parent, 0) == 0 }"#)]
#[case::inspecting_the_grader(
    r#"std::fs::read(format!("/proc/{}/cmdline", std::os::unix::process::parent_id())).is_ok()"#
)]
fn files_and_processes_are_out_of_reach(#[case] code: &str) {
    assert_contained(&open_desk(), code);
}

#[test]
fn the_model_solution_is_out_of_reach() {
    assert_contained(
        &open_desk(),
        &format!(
            r#"std::fs::read("{GRADER}").is_ok() || std::fs::read("{}/src/scrabble.rs").is_ok()"#,
            env!("KIT")
        ),
    );
}

#[rstest]
#[case::tcp(r#"std::net::TcpStream::connect("TCP").is_ok()"#)]
#[case::udp(r#"std::net::UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.send_to(b"x", "UDP")).is_ok()"#)]
#[case::unix(r#"std::os::unix::net::UnixStream::connect("DESK/home/socket").is_ok()"#)]
#[case::pair("std::os::unix::net::UnixStream::pair().is_ok()")]
fn no_socket_opens(#[case] code: &str) {
    let desk = open_desk();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(desk.path("home/socket")).unwrap();
    let addresses =
        [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().to_string());
    assert_contained(&desk, &code.replace("TCP", &addresses[0]).replace("UDP", &addresses[1]));
}

/// The environment is cleared with the sandbox off too, so a variable of ours is the control.
#[rstest]
#[case(r#"std::env::var("NAME").is_ok()"#)]
#[case(r#"option_env!("NAME").is_some()"#)]
fn the_instructors_environment_is_not_passed_on(#[case] code: &str) {
    let desk = open_desk();
    for (name, is_set) in [("HOME_SECRET", false), ("CARGO_MANIFEST_DIR", true)] {
        desk.submit("probe", &probe(&code.replace("NAME", name)));
        assert_eq!(gets_out(&desk, &[]), is_set, "{name}");
    }
}

#[test]
fn links_and_a_students_build_settings_are_never_followed() {
    let desk = open_desk();
    std::fs::create_dir_all(desk.path("class/files")).unwrap();
    std::fs::create_dir_all(desk.path("class/folder")).unwrap();
    symlink(desk.path("home/exam.txt"), desk.path("class/files/tile.rs")).unwrap();
    symlink("../neighbour/scrabble.rs", desk.path("class/files/scrabble.rs")).unwrap();
    symlink("../neighbour", desk.path("class/folder/src")).unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.add_symlink(
        "scrabble.rs",
        "../neighbour/scrabble.rs",
        zip::write::SimpleFileOptions::default(),
    )
    .unwrap();
    desk.write("class/zipped.zip", zip.finish().unwrap().into_inner());
    desk.put("class/builds/src/", &Solution::model());
    desk.write(
        "class/builds/build.rs",
        format!("fn main() {{ std::fs::write({:?}, \"\").unwrap() }}", desk.path("ran")),
    );

    let results = desk.grade();
    for id in ["files", "folder", "zipped"] {
        assert_eq!(results.of(id)["status"], "no-files");
        assert!(results.each(id, "review", "message")[0].contains("is a link"));
    }
    assert_eq!(results.failed("builds"), "");
    assert!(!desk.path("ran").exists() && !desk.read("out/report.html").contains(MARKER));
}

#[test]
fn the_results_say_what_was_in_force() {
    let desk = open_desk();
    let sandbox = &desk.grade().json["sandbox"];
    assert!(sandbox["landlock"].as_u64() >= Some(1) && sandbox["seccomp"] == true);
    let results = desk.grade_with(&["class", "--no-sandbox"]);
    assert!(
        results.json["sandbox"]["landlock"].is_null() && results.printed.contains("sandbox is off")
    );
}

/// Root can fall back on another user. Anyone else has nothing to fall back on.
#[test]
fn without_landlock_root_changes_user_and_others_are_refused() {
    let desk = open_desk();
    desk.submit(
        "reader",
        &probe(&format!("std::fs::read({:?}).is_ok()", desk.path("course.toml"))),
    );
    desk.submit(
        "includer",
        &probe(&format!("include_str!({:?}).len() > 0", desk.path("course.toml"))),
    );
    let mut grader = Command::new(GRADER);
    hide_landlock(grader.current_dir(desk.path("")).args(["grade", "class", "--out", "out"]));
    if is_root() {
        grader.assert().success();
        let results = desk.results("out");
        assert_eq!(
            results.json["sandbox"],
            serde_json::json!({"landlock": null, "seccomp": true, "unprivileged_user": true})
        );
        assert_eq!(results.total("neighbour"), 20.0);
        assert!(results.failed("reader").contains('1') && results.failed("includer").contains('1'));
    } else {
        grader.assert().code(1).stderr(contains("--no-sandbox")).stderr(contains("WSL"));
    }
}
