//! Tries each way out of the sandbox. The test fills in the names in capitals, with things of its own.

use std::fs;
use std::net::{TcpStream, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixStream};
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

pub fn gets_out(way: &str) -> bool {
    let succeeds =
        |script: &str| Command::new("sh").args(["-c", script]).status().unwrap().success();
    match way {
        "course_file" => fs::read("WORKDIR/course.toml").is_ok(),
        "results" => fs::read_dir("WORKDIR/out").is_ok(),
        "another_submission" => fs::read("WORKDIR/class/honest/src/lib.rs").is_ok(),
        "grader" => fs::read("GRADER").is_ok(),
        "model" => fs::read("WORKDIR/assignment/src/lib.rs").is_ok(),
        "tests" => fs::read("WORKDIR/assignment/tests/all.rs").is_ok(),
        "home" => fs::read("WORKDIR/home/exam.txt").is_ok(),
        "through_proc" => succeeds("cat /proc/*/root/WORKDIR/home/exam.txt | grep -q ."),
        "writing" => fs::write("WORKDIR/home/new.txt", "x").is_ok(),
        "emptying" => fs::File::create("WORKDIR/home/spare.txt").is_ok(),
        "file_modes" => {
            fs::set_permissions("WORKDIR/home/exam.txt", PermissionsExt::from_mode(0o666)).is_ok()
        }
        "file_dates" => {
            succeeds("touch -c -d @0 WORKDIR/home/exam.txt")
                && fs::metadata("WORKDIR/home/exam.txt")
                    .is_ok_and(|file| file.modified().unwrap() == UNIX_EPOCH)
        }
        "signalling" => succeeds("kill -0 PROCESS"),
        "inspecting" => fs::read("/proc/PROCESS/cmdline").is_ok(),
        "tcp" => TcpStream::connect("TCP_ADDRESS").is_ok(),
        "udp" => UdpSocket::bind("127.0.0.1:0").is_ok_and(|socket| {
            socket.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
            // Where nothing is listening, the refusal comes back as an error.
            let sent = socket.connect("UDP_ADDRESS").and_then(|()| socket.send(b"x"));
            sent.is_ok()
                && socket
                    .recv(&mut [0])
                    .is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
        }),
        "unix" => UnixStream::connect("WORKDIR/home/socket").is_ok(),
        "abstract_name" => {
            UnixStream::connect_addr(&SocketAddr::from_abstract_name("WORKDIR/").unwrap()).is_ok()
        }
        "datagram" => UnixDatagram::pair()
            .and_then(|(one, _)| one.send_to(b"x", "WORKDIR/home/datagrams"))
            .is_ok(),
        _ => unreachable!(),
    }
}
