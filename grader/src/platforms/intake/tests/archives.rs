//! Tars, and the limits that they share with zips.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use rstest::rstest;
use tar::{Builder, EntryType, Header};
use zip::write::SimpleFileOptions;

use super::*;

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The names are written as they are, which the builder would refuse to do.
fn tar_of(members: impl IntoIterator<Item = (String, Vec<u8>, EntryType)>) -> Vec<u8> {
    let mut tar = Builder::new(Vec::new());
    for (path, bytes, kind) in members {
        let mut header = Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_entry_type(kind);
        header.set_cksum();
        tar.append(&header, &bytes[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn tar(files: &Files) -> Vec<u8> {
    tar_of(files.iter().cloned().map(|(path, bytes)| (path, bytes, EntryType::Regular)))
}

pub fn tar_gz(files: &Files) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&tar(files)).unwrap();
    packed.finish().unwrap()
}

fn work() -> Files {
    crates(&[("./work/", "lab", WORK)])
}

fn work_with(path: &str, size: usize) -> Files {
    [work(), vec![(path.to_string(), vec![0; size])]].concat()
}

#[rstest]
#[case("ada.tar", tar(&work()))]
#[case("ada.tar.gz", tar_gz(&work()))]
#[case("ada.TGZ", tar_gz(&work()))]
#[case("ada.tar-1.gz", tar_gz(&work()))]
#[case::unpacked_by_a_browser("ada.tar.gz", tar(&work()))]
#[case::nested("ada.tgz", tar_gz(&vec![("a.zip".into(), zip(&vec![("b.tar".into(), tar(&work()))]))]))]
fn a_tar_is_read_as_a_zip_is(
    #[case] name: &str,
    #[case] bytes: Vec<u8>,
    #[values(false, true)] alone: bool,
) {
    let path = format!("class/{name}");
    let class =
        Lab::at("/c/model").read(if alone { &path } else { "class" }, vec![(path.clone(), bytes)]);
    let [ada] = &class.unwrap().students[..] else { panic!("not one student") };
    assert_eq!((ada.id.as_str(), ada.attempts[0].sources.get("src/lib.rs")), ("ada", Some(WORK)));
}

#[test]
fn a_class_may_come_as_a_tar() {
    let class = crates(&[("all/ada/", "lab", WORK), ("all/ben/", "lab", DRAFT)]);
    assert_eq!(
        Lab::at("/c/model").ids("all.tgz", vec![("all.tgz".into(), tar_gz(&class))]),
        ["ada", "ben"]
    );
}

#[rstest]
#[case(tar(&work_with("../planted.rs", 0)), "leads outside")]
#[case(tar(&work_with("/planted.rs", 0)), "leads outside")]
#[case(tar_gz(&work_with("zeros", 2 << 20)), "limit of 1 MB")]
#[case(tar_gz(&work_with(".git/zeros", 5 << 20)), "limit of 1 MB")]
#[case(tar(&(0..300).map(|name| (name.to_string(), Vec::new())).collect()), "limit of 200 files")]
#[case((0..3).fold(tar(&work()), |inner, _| tar(&vec![("a.tar".into(), inner)])), "more than 3 deep")]
#[case(tar_gz(&work())[..60].to_vec(), "damaged")]
#[case(tar(&work())[..1540].to_vec(), "damaged")]
#[case(tar_of([("x".into(), vec![b'a'; 1 << 20], EntryType::GNULongName)]), "damaged")]
#[case(tar_of([("src/lib.rs".into(), Vec::new(), EntryType::Symlink)]), "is a link")]
#[case(tar_of([("src/lib.rs".into(), Vec::new(), EntryType::Link)]), "is a link")]
fn a_bad_tar_is_refused(#[case] bytes: Vec<u8>, #[case] why: &str) {
    let found = Lab::at("/c/model").submission(vec![("work.tgz".into(), bytes)]);
    assert!(found.sources.is_empty() && notes(&found).contains(why), "{}", notes(&found));
}

#[rstest]
#[case("work.zip", zip)]
#[case("work.tgz", tar_gz)]
fn what_git_and_cargo_keep_does_not_count_towards_the_limits(
    #[case] name: &str,
    #[case] pack: fn(&Files) -> Vec<u8>,
) {
    let bulk = |number| {
        ["work/.git/objects", "work/target/debug"]
            .map(|folder| (format!("{folder}/{number}"), vec![0; 3000]))
    };
    let upload = [work(), (0..250).flat_map(bulk).collect()].concat();
    let found = Lab::at("/c/model").submission(vec![(name.into(), pack(&upload))]);
    assert_eq!(paths(&found), ["src/lib.rs"], "{}", notes(&found));
    assert!(found.breaches[0].1.contains("work/target/"));
}
