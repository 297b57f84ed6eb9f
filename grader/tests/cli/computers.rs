//! Runs the grader as it would run on computers that allow less than this one.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::process::Command;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::support::{CACHE, GRADER, Workdir, is_root};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lacking {
    Root,
    Namespaces,
    Landlock,
    /// Seccomp's notifications, as in gVisor.
    Broker,
}

/// The grader, in `dir`. A filter hides what the computer is to lack.
pub fn grader(dir: &Workdir, lacking: &[Lacking]) -> assert_cmd::Command {
    let mut command = Command::new(GRADER);
    if lacking.contains(&Lacking::Root) && is_root() {
        // A user with no powers, to whom root's toolchain and files belong.
        command = Command::new("unshare");
        command.args(["--map-user=1000", "--map-group=1000", GRADER]);
    }
    command.envs([CACHE]).current_dir(dir.path(""));
    let with_flag = |argument, flag: u64| {
        let test = SeccompCmpOp::MaskedEq(flag);
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, flag);
        vec![SeccompRule::new(vec![condition.unwrap()]).unwrap()]
    };
    let hidden = lacking.iter().filter_map(|lack| match lack {
        Lacking::Root => None,
        Lacking::Namespaces => Some((libc::SYS_clone, with_flag(0, libc::CLONE_NEWNS as u64))),
        Lacking::Landlock => Some((libc::SYS_landlock_create_ruleset, vec![])),
        Lacking::Broker => {
            Some((libc::SYS_seccomp, with_flag(1, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)))
        }
    });
    let (refusal, processor) = (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH);
    let rules: BTreeMap<_, _> = hidden.collect();
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor.try_into().unwrap());
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // SAFETY: applying a filter makes two system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
        })
    };
    let mut command = assert_cmd::Command::from_std(command);
    command.timeout(std::time::Duration::from_secs(600));
    command
}
