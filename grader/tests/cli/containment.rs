//! Each probe passes a test only if it gets out. So it passes with the sandbox off, which shows
//! that the probe works, and fails with the sandbox on. Every file and listener here is the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use predicates::str::contains;
use rstest::rstest;

use crate::computers::{self, Lacking::*};
use crate::support::{GRADER, Solution, Workdir, container, is_root};

const MARKER: &str = "next-terms-exam";
const GRADE: [&str; 6] = ["grade", "class", "--out", "out", "--assignment", "assignment"];
const HONEST: &str = "pub fn gets_out(way: &str) -> bool {\n    !way.is_empty()\n}\n";

/// The arms of `probes.rs`.
const WAYS: &str = "abstract_name another_submission course_file datagram emptying file_dates file_modes \
    grader home inspecting model results signalling tcp tests through_proc udp unix writing";

/// Each is a submission that compiles only if it gets out.
const WHILE_COMPILING: [(&str, &str); 3] = [
    ("include_str", r#"const _: &str = include_str!("WORKDIR/home/exam.txt");"#),
    ("path_attribute", r#"#[path = "WORKDIR/home/module.rs"] mod theirs;"#),
    ("build_script", ""),
];

/// An assignment with a test for each of `ways`, in a folder that is open to every user, so that only
/// the sandbox is in the way.
fn open_workdir(ways: &str, other_tests: &str) -> Workdir {
    let dir = Workdir::with("[marks]\nsalvage = false");
    let test = |way| format!("#[test]\nfn {way}() {{ assert!(sample::gets_out({way:?})); }}\n");
    let tests = other_tests.to_string() + &ways.split_whitespace().map(test).collect::<String>();
    dir.assign("edition = '2021'", &[("src/lib.rs", HONEST), ("tests/all.rs", &tests)]);
    dir.write("class/honest/src/lib.rs", HONEST);
    dir.write("home/exam.txt", MARKER);
    dir.write("home/spare.txt", MARKER);
    dir.write("home/module.rs", format!("pub const TEXT: &str = \"{MARKER}\";"));
    for (name, mode) in
        [("", 0o777), ("home", 0o777), ("home/exam.txt", 0o666), ("home/spare.txt", 0o666)]
    {
        std::fs::set_permissions(dir.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    dir
}

fn answering(body: &str) -> String {
    format!("pub fn gets_out(way: &str) -> bool {{ {body} }}")
}

#[rstest]
#[case::with_the_sandbox_off(&[], "--no-sandbox")]
#[case::here(&[], "")]
#[case::as_an_ordinary_user(&[Root], "")]
#[case::as_an_ordinary_user_without_landlock(&[Root, Landlock], "")]
#[case::as_an_ordinary_user_without_namespaces(&[Root, Namespaces], "")]
#[case::in_a_container(&[Namespaces, Landlock], "")]
#[case::in_gvisor(&[Namespaces, Landlock, Broker], "")]
#[ignore = "slow"]
#[case::through_podman(&[], "--container")]
fn ordinary_work_succeeds_and_nothing_gets_out(
    #[case] lacking: &[computers::Lacking],
    #[case] flag: &str,
) {
    let dir = open_workdir(WAYS, include_str!("../data/sandbox/ordinary.rs"));
    let workdir = dir.path("").display().to_string();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _listeners = (
        UnixListener::bind(dir.path("home/socket")).unwrap(),
        UnixDatagram::bind(dir.path("home/datagrams")).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&workdir).unwrap()).unwrap(),
    );
    for name in ["home/socket", "home/datagrams"] {
        std::fs::set_permissions(dir.path(name), PermissionsExt::from_mode(0o777)).unwrap();
    }
    let blanks = [
        ("WORKDIR/", workdir.clone()),
        ("GRADER", if flag == "--container" { "/opt/grader/grader" } else { GRADER }.to_string()),
        ("PROCESS", std::process::id().to_string()),
        ("TCP_ADDRESS", tcp.local_addr().unwrap().to_string()),
        ("UDP_ADDRESS", udp.local_addr().unwrap().to_string()),
    ];
    let fill = |text: &str| {
        blanks.iter().fold(text.to_string(), |text, (blank, value)| text.replace(blank, value))
    };
    dir.write("class/prober/src/lib.rs", fill(include_str!("../data/sandbox/probes.rs")));
    for (id, item) in WHILE_COMPILING {
        dir.write(&format!("class/{id}/src/lib.rs"), fill(item) + HONEST);
    }
    dir.write("assignment/build.rs", "fn main() {}");
    dir.write(
        "class/build_script/build.rs",
        fill(r#"fn main() { std::fs::read("WORKDIR/home/exam.txt").unwrap(); }"#),
    );

    let mut grader = computers::grader(&dir, lacking);
    let run = grader
        .envs(container::variables_for(flag))
        .args(GRADE)
        .args(flag.split_whitespace())
        .assert();
    if !is_root() && lacking.contains(&Namespaces) && lacking.contains(&Landlock) {
        // Only root has a sandbox to fall back on.
        run.code(1).stderr(contains("--no-sandbox"));
        return;
    }
    let printed = String::from_utf8_lossy(&run.success().get_output().stdout).into_owned();
    let (results, is_off) = (dir.results("out"), flag == "--no-sandbox");
    let kept_in: Vec<&str> = WAYS.split_whitespace().filter(|_| !is_off).collect();
    assert_eq!(results.failed_titles("prober"), kept_in, "{:#}", results.of("prober"));
    assert_eq!(results.failed("honest"), "");
    for (id, _) in WHILE_COMPILING {
        assert_eq!(results.failed(id).is_empty(), is_off, "{:#}", results.of(id));
    }
    assert!(!dir.read("out/results.json").contains(MARKER));

    let sandbox = &results.json["sandbox"];
    assert_eq!(sandbox["namespaces"], !is_off && !lacking.contains(&Namespaces));
    assert_eq!(sandbox["landlock"].is_null(), is_off || lacking.contains(&Landlock));
    assert_eq!((sandbox["seccomp"] == false, printed.contains("sandbox is off")), (is_off, is_off));
}

#[test]
fn an_ordinary_user_with_neither_namespaces_nor_landlock_is_refused() {
    let dir = open_workdir("any", "");
    let refusal =
        computers::grader(&dir, &[Root, Namespaces, Landlock]).args(GRADE).assert().code(1);
    refusal.stderr(contains("--no-sandbox")).stderr(contains("--container"));
}

/// The environment is cleared with the sandbox off too, so a variable of cargo's is the control.
#[test]
fn the_instructors_environment_is_not_passed_on() {
    let dir = open_workdir("build_ours build_secret run_ours run_secret", "");
    let probes = r#"match way {
        "build_ours" => option_env!("CARGO_MANIFEST_DIR").is_some(),
        "build_secret" => option_env!("HOME_SECRET").is_some(),
        "run_ours" => std::env::var("CARGO_MANIFEST_DIR").is_ok(),
        _ => std::env::var("HOME_SECRET").is_ok(),
    }"#;
    dir.write("class/prober/src/lib.rs", answering(probes));
    dir.grader().env("HOME_SECRET", MARKER).args(GRADE).assert().success();
    assert_eq!(dir.results("out").failed_titles("prober"), ["build_secret", "run_secret"]);
}

#[test]
fn a_failure_for_what_the_sandbox_lacks_is_held_and_one_for_reaching_outside_is_not() {
    let dir = open_workdir("first second", "");
    let outside = TcpListener::bind("127.0.0.1:0").unwrap();
    let reaching =
        format!("std::net::TcpStream::connect(\"{}\").is_ok()", outside.local_addr().unwrap());
    let students = [
        (
            "listens",
            r#"way == "first" && std::net::TcpListener::bind("localhost:0").is_ok()"#,
            "socket to listen on",
        ),
        (
            "calls",
            r#"extern "C" { fn msgctl(id: i32, order: i32, to: usize) -> i32; } way == "first" && unsafe { msgctl(-1, 2, 0) } == 0"#,
            "system call",
        ),
        ("uses_tmp", r#"way == "first" && { std::fs::read_dir("/tmp").unwrap(); true }"#, "/tmp"),
        ("reaches", &reaching, "A check failed"),
    ];
    students
        .iter()
        .for_each(|(id, body, _)| dir.write(&format!("class/{id}/src/lib.rs"), answering(body)));
    computers::grader(&dir, &[Root, Namespaces]).args(GRADE).assert().success();
    let results = dir.results("out");
    for (id, _, reason) in students {
        assert_eq!(results.of(id)["provisional"], id != "reaches", "{id}");
        assert!(results.feedback(id, 1).contains(reason), "{}", results.feedback(id, 1));
        assert!(results.feedback(id, 2).contains("A check failed"), "{}", results.feedback(id, 2));
    }
}

#[test]
fn a_model_that_needs_a_network_has_one_or_stops_the_run_with_the_remedy() {
    let test = r#"#[test] fn talks() {
        let listener = std::net::TcpListener::bind("localhost:0").unwrap();
        std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let _listener = std::os::unix::net::UnixListener::bind("socket").unwrap();
        std::os::unix::net::UnixStream::connect("socket").unwrap();
    }"#;
    let dir = open_workdir("any", test);
    let refusal = computers::grader(&dir, &[Root, Namespaces]).args(GRADE).assert().code(1);
    refusal.stderr(contains("needs a loopback network for talks")).stderr(contains("--container"));
    assert!(!dir.path("out/results.json").exists());

    assert_eq!(dir.grade_assignment().failed("honest"), "");
    let bundle = ["gradescope", "bundle.zip", "--assignment", "assignment"];
    dir.grader().args(bundle).assert().success().stdout(contains("the host must allow namespaces"));
}

#[test]
fn nobody_is_told_of_an_exit_that_they_did_not_call() {
    let dir = open_workdir(
        "",
        "#[test] fn quits() { if !sample::gets_out(\"x\") { std::process::exit(3) } }",
    );
    dir.write("class/wrong/src/lib.rs", answering("false"));
    let results = dir.grade_assignment();
    let told = results.feedback("wrong", 1);
    assert!(told.contains("was cut short") && !told.contains("exit"), "{told}");
}

#[test]
fn links_are_never_followed_and_a_build_script_never_runs_outside() {
    let dir = Workdir::light("");
    dir.write("home/exam.txt", MARKER);
    dir.submit("neighbour", &Solution::model());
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
