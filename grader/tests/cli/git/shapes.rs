//! Clones of every kind, and those that cannot be trusted.

use std::fs;

use super::repo::MANIFEST;
use super::*;
use crate::support::zip;

/// Its second commit is the one at the deadline.
fn origin(dir: &Workdir, flags: &[&str], path: &str) -> (Repo, String) {
    let repo = Repo::with(dir, path, flags);
    repo.commit("01 09:00", STARTER);
    let on_time = repo.commit("09 09:00", HALF);
    repo.commit("11 09:00", RIGHT);
    (repo, on_time)
}

#[test]
fn history_is_read_however_the_clone_is_kept() {
    let dir = course();
    let (repo, on_time) = origin(&dir, &[], "class/loose");
    repo.copy(&dir, "class/packed", &[]).git(&["gc", "-q"]);
    repo.copy(&dir, "class/bare.git", &["--bare"]);
    repo.copy(&dir, "class/empty-folder", &["--no-checkout"]);
    repo.copy(&dir, "class/wrapped/lab", &[]);
    repo.copy(&dir, "class/shallow", &["--depth=2"]);
    repo.copy(&dir, "class/detached", &[]).git(&["checkout", "-q", "--detach"]);
    repo.copy(&dir, "class/crlf", &["-c", "core.autocrlf=true"]);
    let drafts = repo.copy(&dir, "class/drafts", &[]);
    drafts.git(&["checkout", "-qb", "draft"]);
    drafts.commit("12 10:00", WRONG);
    drafts.git(&["checkout", "-q", "main"]);
    dir.write("class/zipped.zip", zip(dir.tree("class/wrapped")));
    let mut tar = tar::Builder::new(Vec::new());
    tar.append_dir_all("lab", &repo.folder).unwrap();
    dir.write("class/tarred.tar", tar.into_inner().unwrap());
    let (_, long) = origin(&dir, &["--object-format=sha256"], "class/sha256");

    let weeks = Repo::new(&dir, "class/weeks");
    weeks.write("week1/Cargo.toml", "[package]\nname = 'first'");
    weeks.write("week1/src/lib.rs", "pub fn greet() {}");
    weeks.commit_all("01 09:00");
    weeks.write("week2/Cargo.toml", MANIFEST);
    weeks.write("week2/src/lib.rs", RIGHT);
    let begun_late = weeks.commit_all("11 09:00");

    dir.write("all.zip", zip(dir.tree("class")));
    for path in ["class", "all.zip"] {
        let results = dir.grade_with(&[path, "--fresh"]);
        assert_eq!(results.ids().len(), 13);
        for id in results.ids() {
            match id {
                "sha256" => assert_marked(&results, id, &long, 5.0),
                "weeks" => assert_marked(&results, id, &begun_late, 9.0),
                _ => assert_marked(&results, id, &on_time, 5.0),
            }
        }
    }
    for id in ["bare.git", "loose"] {
        assert_marked(&dir.grade_with(&[&format!("class/{id}"), "--fresh"]), id, &on_time, 5.0);
    }
}

#[test]
fn work_that_may_be_elsewhere_holds_the_mark() {
    let dir = course();
    let (repo, on_time) = origin(&dir, &[], "origin");
    repo.copy(&dir, "class/shallow", &["--depth=1"]);
    repo.copy(&dir, "class/detached", &[]).git(&["checkout", "-q", "HEAD~2"]);
    repo.copy(&dir, "class/behind", &[]).git(&["reset", "-q", "--hard", "HEAD~2"]);
    repo.copy(&dir, "class/dirty", &[]).write("src/lib.rs", WRONG);
    let (branched, _) = student(&dir, "branched", &[("01 09:00", STARTER)]);
    branched.git(&["checkout", "-qb", "mine"]);
    branched.commit("09 09:00", RIGHT);
    branched.git(&["checkout", "-q", "main"]);
    Repo::new(&dir, "class/empty");
    Repo::new(&dir, "class/unborn").write("src/lib.rs", RIGHT);
    dir.write("class/plain/src/lib.rs", RIGHT);
    let nested = Repo::new(&dir, "class/submodule");
    nested.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{on_time},lab")]);
    nested.git(&["commit", "-qm", "Lab"]);

    let blob = repo.git(&["rev-parse", "HEAD~:src/lib.rs"]);
    let object =
        |id: &str, hash: &str| format!("class/{id}/.git/objects/{}/{}", &hash[..2], &hash[2..]);
    for id in ["lost-file", "lost-commit", "swapped", "no-head"] {
        origin(&dir, &[], &format!("class/{id}"));
    }
    fs::remove_file(dir.path(&object("lost-file", &blob))).unwrap();
    fs::remove_file(dir.path(&object("lost-commit", &on_time))).unwrap();
    let other = object("swapped", &repo.git(&["rev-parse", "HEAD:src/lib.rs"]));
    fs::remove_file(dir.path(&object("swapped", &blob))).unwrap();
    fs::copy(dir.path(&other), dir.path(&object("swapped", &blob))).unwrap();
    dir.write("class/no-head/.git/refs/heads/main", "");

    let results = dir.grade();
    let holds = [
        ("shallow", "shallow or damaged"),
        ("detached", "is not checked out"),
        ("behind", "has work that could count"),
        ("branched", "mine has work"),
        ("dirty", "src/lib.rs are not committed"),
        ("unborn", "has no commits"),
        ("plain", "No commit says when"),
        ("submodule", "lab is a submodule"),
        ("lost-file", "missing or damaged"),
        ("lost-commit", "shallow or damaged"),
        ("swapped", "missing or damaged"),
        ("no-head", "cannot be read"),
    ];
    holds.iter().for_each(|(id, why)| assert_held(&results, id, why));
    assert_eq!((results.total("plain"), results.total("no-head")), (10.0, 10.0));
    assert_eq!(results.of("empty")["status"], "no-files");
    assert_eq!(results.of("empty")["provisional"], false);
}

#[test]
#[cfg(unix)]
fn nothing_in_a_repository_runs_or_leads_outside_it() {
    use std::os::unix::fs::symlink;
    let dir = course();
    let (outside, _) = origin(&dir, &[], "outside");
    let git = outside.folder.join(".git");
    outside.copy(
        &dir,
        "class/alternates",
        &["--no-checkout", "--reference", git.to_str().unwrap()],
    );
    dir.write("class/file/.git", format!("gitdir: {}", git.display()));
    fs::create_dir(dir.path("class/link")).unwrap();
    symlink(&git, dir.path("class/link/.git")).unwrap();
    outside.copy(&dir, "class/objects", &["--no-checkout"]);
    fs::remove_dir_all(dir.path("class/objects/.git/objects")).unwrap();
    symlink(git.join("objects"), dir.path("class/objects/.git/objects")).unwrap();
    let linked = Repo::new(&dir, "class/source");
    linked.write("Cargo.toml", MANIFEST);
    symlink(outside.folder.join("src"), linked.folder.join("src")).unwrap();
    linked.commit_all("09 09:00");

    let (busy, on_time) = origin(&dir, &[], "class/busy");
    busy.git(&["replace", &busy.git(&["rev-parse", "HEAD~^{tree}"]), "HEAD^{tree}"]);
    let command = format!("touch '{}'; cat", dir.path("ran").display());
    busy.git(&["config", "filter.own.smudge", &command]);
    busy.git(&["config", "core.fsmonitor", &command]);
    busy.write(".git/info/attributes", "* filter=own");

    let results = dir.grade();
    assert_marked(&results, "busy", &on_time, 5.0);
    assert!(!dir.path("ran").exists());
    for id in ["alternates", "file", "link", "objects", "source"] {
        assert_eq!(results.of(id)["status"], "no-files", "{id}");
        assert_held(&results, id, "");
    }

    // Git itself does follow them.
    for id in ["alternates", "file", "link", "objects"] {
        let repo = Repo { folder: dir.path(&format!("class/{id}")) };
        assert_eq!(repo.git(&["show", "HEAD:src/lib.rs"]), RIGHT.trim());
    }
    assert_eq!(busy.git(&["cat-file", "--filters", "HEAD~:src/lib.rs"]), RIGHT.trim());
    assert!(dir.path("ran").exists());
}

#[test]
fn limits_hold_within_a_commit() {
    let dir = course();
    set(&dir, "[limits]\nsource_kb = 1\narchive_files = 50", "");
    student(&dir, "large", &[("09 09:00", &format!("{RIGHT}//{}", " ".repeat(2000)))]);
    // A million million folders, in a dozen small objects.
    let bomb = Repo::new(&dir, "class/bomb");
    let mut tree = bomb.git(&["mktree"]);
    for _ in 0..12 {
        let lines: String = (0..10).map(|name| format!("040000 tree {tree}\t{name}\n")).collect();
        tree = bomb.run("09 09:00", &["mktree"], &lines);
    }
    bomb.git(&["update-ref", "HEAD", &bomb.git(&["commit-tree", "-m", "All", &tree])]);

    let results = dir.grade();
    assert_held(&results, "large", "larger than the limit of 1 KB");
    assert_held(&results, "bomb", "limit of 50 files");
}

#[test]
fn a_damaged_pack_gives_the_right_mark_or_a_hold() {
    let dir = course();
    let (repo, on_time) = origin(&dir, &[], "origin");
    repo.copy(&dir, "sound", &[]);
    let files = dir.tree("sound");
    let packs = files.iter().filter(|(path, _)| path.ends_with(".pack") || path.ends_with(".idx"));
    for (number, (path, bytes)) in packs.enumerate() {
        for place in (0..bytes.len()).step_by(23) {
            let folder = format!("class/s{number}x{place}");
            files.iter().for_each(|(path, bytes)| dir.write(&format!("{folder}/{path}"), bytes));
            let mut damaged = bytes.clone();
            damaged[place] ^= 0x81;
            dir.write(&format!("{folder}/{path}"), damaged);
        }
    }
    let results = dir.grade();
    let sound = results.ids().into_iter().filter(|id| results.of(id)["provisional"] == false);
    let sound = sound.inspect(|id| assert_marked(&results, id, &on_time, 5.0)).count();
    assert!(sound > 0 && results.ids().len() - sound > 20);
}

#[test]
fn the_handout_has_a_workflow_and_is_no_work_once_it_is_committed() {
    let dir = course();
    dir.grader().args(["handout", "class/ada"]).assert().success();
    let path = ".github/workflows/check-work.yml";
    let workflow = dir.read(&format!("class/ada/{path}"));
    assert!(workflow.contains("run: cargo test") && workflow.contains("run: cargo check-work"));
    let repo = Repo::new(&dir, "class/ada");
    repo.commit_all("01 09:00");
    repo.write("src/lib.rs", RIGHT);
    let late = repo.commit_all("11 09:00");
    assert_marked(&dir.grade(), "ada", &late, 9.0);

    dir.write(&format!("assignment/{path}"), "on: push");
    dir.grader().args(["handout", "own"]).assert().success();
    assert_eq!(dir.read(&format!("own/{path}")), "on: push");
}
