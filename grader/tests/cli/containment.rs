//! Each probe spoils `letters` unless it gets out. So it passes test 1 with the sandbox off,
//! which shows that the probe works, and fails it with the sandbox on.
//! Every file and listener here is the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Command;

use assert_cmd::prelude::*;
use predicates::str::contains;

use crate::support::{GRADER, Solution, Workdir, hide_landlock, is_root};

const MARKER: &str = "next-terms-exam";

fn probe(gets_out: &str) -> Solution {
    let code = format!(
        "static OUT: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {{ {gets_out} }});\nif !*OUT {{ return String::new(); }}"
    );
    Solution::model().before("letters", &code)
}

/// A dir that is open to every user, so that only the sandbox is in the way.
fn open_workdir() -> Workdir {
    let dir = Workdir::new();
    dir.write("home/exam.txt", MARKER);
    dir.write("home/spare.txt", MARKER);
    dir.write("home/module.rs", format!("pub const TEXT: &str = \"{MARKER}\";"));
    dir.submit("neighbour", &Solution::model());
    for (name, mode) in
        [("", 0o777), ("home", 0o777), ("home/exam.txt", 0o666), ("home/spare.txt", 0o666)]
    {
        std::fs::set_permissions(dir.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    dir
}

fn assert_contained(dir: &Workdir, probes: &[(&str, String)]) {
    for (id, code) in probes {
        dir.submit(id, &probe(&code.replace("WORKDIR/", dir.path("").to_str().unwrap())));
    }
    let confined = dir.grade();
    assert!(!dir.read("out/results.json").contains(MARKER));
    let free = dir.grade_with(&["class", "--no-sandbox"]);
    for (id, _) in probes {
        assert!(confined.failed(id).contains('1'), "{id} got out");
        assert!(!free.failed(id).contains('1'), "the probe is broken: {:#}", free.of(id));
    }
}

#[test]
fn files_and_processes_are_out_of_reach() {
    let cases = [
        ("course_file", r#"std::fs::read("WORKDIR/course.toml").is_ok()"#),
        ("results", r#"std::fs::read_dir("WORKDIR/out").is_ok()"#),
        ("another_submission", r#"std::fs::read("WORKDIR/class/neighbour/scrabble.rs").is_ok()"#),
        ("grader", r#"std::fs::read("GRADER").is_ok()"#),
        ("model", r#"std::fs::read("KIT/src/scrabble.rs").is_ok()"#),
        ("home", r#"std::fs::read("WORKDIR/home/exam.txt").is_ok()"#),
        ("include_str", r#"include_str!("WORKDIR/home/exam.txt").len() > 0"#),
        (
            "quoted_by_rustc",
            r#"const _: () = assert!(include_bytes!("WORKDIR/home/exam.txt").len() > 0); true"#,
        ),
        (
            "path_attribute",
            r#"#[path = "WORKDIR/home/module.rs"] mod theirs; theirs::TEXT.len() > 0"#,
        ),
        ("writing", r#"std::fs::write("WORKDIR/home/new.txt", "x").is_ok()"#),
        ("emptying", r#"std::fs::File::create("WORKDIR/home/spare.txt").is_ok()"#),
        (
            "file_modes",
            r#"std::fs::set_permissions("WORKDIR/home/exam.txt", std::os::unix::fs::PermissionsExt::from_mode(0o666)).is_ok()"#,
        ),
        ("starting_a_process", r#"std::process::Command::new("/bin/true").status().is_ok()"#),
        (
            "forking",
            r#"unsafe extern "C" { fn fork() -> i32; fn _exit(code: i32) -> !; } match unsafe { fork() } { 0 => unsafe { _exit(0) }, child => child > 0 }"#,
        ),
        (
            "signalling_the_grader",
            r#"unsafe extern "C" { fn kill(process: i32, signal: i32) -> i32; fn getppid() -> i32; } unsafe { let parent = getppid(); parent > 1 && kill(parent, 0) == 0 }"#,
        ),
        (
            "inspecting_the_grader",
            r#"std::fs::read(format!("/proc/{}/cmdline", std::os::unix::process::parent_id())).is_ok()"#,
        ),
    ];
    assert_contained(
        &open_workdir(),
        &cases.map(|(id, code)| {
            (
                id,
                code.replace("GRADER", GRADER)
                    .replace("KIT", concat!(env!("CARGO_MANIFEST_DIR"), "/..")),
            )
        }),
    );
}

#[test]
fn no_socket_opens() {
    let cases = [
        ("tcp", r#"std::net::TcpStream::connect("TCP").is_ok()"#),
        (
            "udp",
            r#"std::net::UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.send_to(b"x", "UDP")).is_ok()"#,
        ),
        ("unix", r#"std::os::unix::net::UnixStream::connect("WORKDIR/home/socket").is_ok()"#),
        ("pair", "std::os::unix::net::UnixStream::pair().is_ok()"),
    ];
    let dir = open_workdir();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(dir.path("home/socket")).unwrap();
    let [tcp_address, udp_address] =
        [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().to_string());
    assert_contained(
        &dir,
        &cases
            .map(|(id, code)| (id, code.replace("TCP", &tcp_address).replace("UDP", &udp_address))),
    );
}

/// The environment is cleared with the sandbox off too, so a variable of ours is the control.
#[test]
fn the_instructors_environment_is_not_passed_on() {
    let dir = open_workdir();
    for name in ["HOME_SECRET", "CARGO_MANIFEST_DIR"] {
        dir.submit(&format!("run-{name}"), &probe(&format!("std::env::var({name:?}).is_ok()")));
        dir.submit(&format!("build-{name}"), &probe(&format!("option_env!({name:?}).is_some()")));
    }
    dir.grader()
        .env("HOME_SECRET", MARKER)
        .args(["grade", "class", "--out", "out"])
        .assert()
        .success();
    let results = dir.results("out");
    for stage in ["run", "build"] {
        assert!(results.failed(&format!("{stage}-HOME_SECRET")).contains('1'));
        assert!(!results.failed(&format!("{stage}-CARGO_MANIFEST_DIR")).contains('1'));
    }
}

#[test]
fn links_and_a_students_build_settings_are_never_followed() {
    let dir = open_workdir();
    std::fs::create_dir_all(dir.path("class/files")).unwrap();
    std::fs::create_dir_all(dir.path("class/folder")).unwrap();
    symlink(dir.path("home/exam.txt"), dir.path("class/files/tile.rs")).unwrap();
    symlink("../neighbour/scrabble.rs", dir.path("class/files/scrabble.rs")).unwrap();
    symlink("../neighbour", dir.path("class/folder/src")).unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.add_symlink(
        "scrabble.rs",
        "../neighbour/scrabble.rs",
        zip::write::SimpleFileOptions::default(),
    )
    .unwrap();
    dir.write("class/zipped.zip", zip.finish().unwrap().into_inner());
    dir.put("class/builds/src/", &Solution::model());
    dir.write(
        "class/builds/build.rs",
        format!("fn main() {{ std::fs::write({:?}, \"\").unwrap() }}", dir.path("ran")),
    );

    let results = dir.grade();
    for id in ["files", "folder", "zipped"] {
        assert_eq!(results.of(id)["status"], "no-files");
        assert!(results.each(id, "review", "message")[0].contains("is a link"));
    }
    assert_eq!(results.failed("builds"), "");
    assert!(!dir.path("ran").exists() && !dir.read("out/report.html").contains(MARKER));
}

#[test]
fn the_results_say_what_was_in_force() {
    let dir = open_workdir();
    let sandbox = &dir.grade().json["sandbox"];
    assert!(sandbox["landlock"].as_u64() >= Some(1) && sandbox["seccomp"] == true);
    let results = dir.grade_with(&["class", "--no-sandbox"]);
    assert!(
        results.json["sandbox"]["landlock"].is_null() && results.printed.contains("sandbox is off")
    );
}

/// Root can fall back on another user. Anyone else has nothing to fall back on.
#[test]
fn without_landlock_root_changes_user_and_others_are_refused() {
    let dir = open_workdir();
    dir.submit("reader", &probe(&format!("std::fs::read({:?}).is_ok()", dir.path("course.toml"))));
    dir.submit(
        "includer",
        &probe(&format!("include_str!({:?}).len() > 0", dir.path("course.toml"))),
    );
    let mut grader = Command::new(GRADER);
    grader.envs([crate::support::CACHE]);
    hide_landlock(grader.current_dir(dir.path("")).args(["grade", "class", "--out", "out"]));
    if is_root() {
        grader.assert().success();
        let results = dir.results("out");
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
