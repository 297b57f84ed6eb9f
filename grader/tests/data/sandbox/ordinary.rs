//! What any program may do, and so must work in every sandbox.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::{symlink, MetadataExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::time::UNIX_EPOCH;

#[test]
fn works_with_files() {
    let temporary = std::env::temp_dir();
    fs::copy("Cargo.toml", temporary.join("copy")).unwrap();
    fs::hard_link(temporary.join("copy"), "hard").unwrap();
    fs::rename(temporary.join("copy"), "moved").unwrap();
    symlink("moved", "soft").unwrap();
    fs::set_permissions("soft", PermissionsExt::from_mode(0o604)).unwrap();
    File::open("soft").unwrap().set_modified(UNIX_EPOCH).unwrap();
    let found = fs::metadata("hard").unwrap();
    assert_eq!((found.mode() & 0o777, found.mtime()), (0o604, 0));
}

#[test]
fn works_with_processes() {
    let mut sleeper = Command::new("sleep").arg("9").process_group(0).spawn().unwrap();
    sleeper.kill().unwrap();
    assert_eq!(sleeper.wait().unwrap().signal(), Some(9));
    assert!(std::env::current_exe().unwrap().is_file());

    fs::write("empty.c", "#include <stdio.h>\nint main() { puts(\"1\"); }").unwrap();
    assert!(Command::new("cc").args(["empty.c", "-oempty"]).status().unwrap().success());
    assert_eq!(Command::new("./empty").output().unwrap().stdout, b"1\n");

    let (mut one, mut other) = UnixStream::pair().unwrap();
    std::thread::spawn(move || one.write_all(b"1"));
    assert_eq!(other.read(&mut [0; 2]).unwrap(), 1);
}
