//! Whose doing a failure was. Nobody is blamed for the sandbox's, or for another's `exit`.

use std::sync::LazyLock;

use regex::Regex;

use super::protocol::{Gap, Reply, Stop};
use crate::assignment::{Assignment, TargetKind};
use crate::common::sources::Sources;
use crate::sandbox::{Ending, Finished, Lack, Sandbox};
use crate::source;

/// The status with which the loader gives up.
const NOT_LOADED: Ending = Ending::Exited(127);

/// One run of a program, with what it was built from.
pub struct Scene<'a> {
    pub sandbox: Sandbox,
    pub assignment: &'a Assignment,
    /// The solution's own files, as they were handed in.
    pub solution: &'a Sources,
    pub finished: &'a Finished,
    /// Whether the files of `tests/` may be in it. A comparison has none of them.
    pub is_of_tests: bool,
    /// Whether it got as far as reading the requests.
    pub started: bool,
}

impl Scene<'_> {
    /// What a reply that is not the right one should be reported as.
    pub fn verdict(&self, reply: Reply) -> Reply {
        let is_plainly_its_own = reply.is_unwritten()
            || matches!(reply, Reply::Stub(_) | Reply::Stopped(Stop::Slow | Stop::Budget))
            || reply.is_out_of_room();
        match self.gap(&reply).filter(|_| !is_plainly_its_own) {
            Some(gap) => Reply::Stopped(Stop::Sandbox(gap)),
            None if reply == Reply::Stopped(Stop::Exit) && !self.only_the_solution_exits() => {
                Reply::Stopped(Stop::CutShort)
            }
            None => reply,
        }
    }

    fn gap(&self, reply: &Reply) -> Option<Gap> {
        let has_its_own_tree =
            self.sandbox.namespaces || self.sandbox.chroot || self.sandbox == Sandbox::off();
        let is_about_tmp = reply.says(&["PermissionDenied", "Permission denied"])
            && !has_its_own_tree
            || reply.says(&["CrossesDevices", "cross-device link"]) && self.sandbox.namespaces;
        match self.finished.lack {
            Some(Lack::Network) => Some(Gap::Network),
            Some(Lack::Call(number)) => Some(Gap::Call(number)),
            None if !self.started && self.finished.ending == NOT_LOADED => Some(Gap::Library),
            // With no broker, the error's own words are all that there is to go by.
            None if !self.sandbox.broker
                && !self.sandbox.has_network()
                && reply.says(&["NetworkDown", "Network is down"]) =>
            {
                Some(Gap::Network)
            }
            None if is_about_tmp && self.solution.rust().any(|(_, text)| names_tmp(text)) => {
                Some(Gap::Tmp)
            }
            None => None,
        }
    }

    /// A program's own `main` is left out, since the tests run in another process.
    fn only_the_solution_exits(&self) -> bool {
        let Assignment { package, files, model, interface, .. } = self.assignment;
        let has_a_library = package.targets.iter().any(|target| target.kind == TargetKind::Library);
        let is_a_main = |path: &str| {
            package
                .targets
                .iter()
                .any(|target| target.kind == TargetKind::Program && target.path == path)
        };
        let exits =
            |path: &str, text: &str| !(has_a_library && is_a_main(path)) && calls_exit(text);
        let is_linked =
            |path: &str| path.ends_with(".rs") && (self.is_of_tests || !path.starts_with("tests/"));
        let mut given =
            files.iter().filter(|(path, _)| is_linked(path) && model.get(path).is_none());
        self.started
            && self.solution.rust().any(|(path, text)| exits(path, text))
            && !interface.starter.rust().any(|(path, text)| exits(path, text))
            && !given.any(|(path, bytes)| exits(path, &String::from_utf8_lossy(bytes)))
    }
}

/// A method of that name, or a function that is being defined, is another thing.
fn calls_exit(text: &str) -> bool {
    source::code(text).windows(3).any(|tokens| {
        ["exit", "_exit"].contains(&tokens[1].text)
            && tokens[2].text == "("
            && ![".", "fn"].contains(&tokens[0].text)
    })
}

/// Whether a string is `/tmp` or a name straight in it. A longer path is somebody else's file.
fn names_tmp(text: &str) -> bool {
    static TMP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""/tmp(/[^/"]*)?""#).unwrap());
    TMP.is_match(text)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("fn f() { std::process::exit(1) }", true)]
    #[case("use std::process::exit; fn f() { exit(1) }", true)]
    #[case("fn exit(room: Room) { room.exit(); let exit = \"exit(1)\"; } // exit(1)", false)]
    fn only_a_call_of_exit_is_one(#[case] text: &str, #[case] is_one: bool) {
        assert_eq!(calls_exit(text), is_one);
    }

    #[rstest]
    #[case(r#"write("/tmp/notes-{}.txt")"#, true)]
    #[case(r#"Path::new("/tmp")"#, true)]
    #[case(r#"read("/tmp/course/exam.txt")"#, false)]
    fn a_file_straight_in_tmp_is_a_temporary_one(#[case] text: &str, #[case] is_one: bool) {
        assert_eq!(names_tmp(text), is_one);
    }
}
