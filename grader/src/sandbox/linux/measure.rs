//! What a running process is using, read from `/proc`.

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use crate::sandbox::job::{Role, Sample};
use crate::sandbox::workspace::SCRATCH;

// SAFETY: `sysconf` takes no pointers.
static PAGE_BYTES: LazyLock<u64> =
    LazyLock::new(|| unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.unsigned_abs());

/// `/proc` counts time in hundredths of a second on every processor that we run on.
const MILLISECONDS_A_TICK: u64 = 10;

/// What the job that `leader` began is using.
pub fn sample(leader: u32, role: Role) -> Sample {
    if role != Role::StudentWithPrograms {
        return sample_one(leader, role.is_student());
    }
    // None of its programs can leave its process group, which is the fifth field.
    let group = leader.to_string();
    let is_a_member =
        |process: &u32| stat_fields(&format!("/proc/{process}/stat")).get(5 - 3) == Some(&group);
    let processes = entries("/proc").filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let samples = processes.filter(is_a_member).map(|process| sample_one(process, true));
    samples.fold(Sample::default(), |sum, one| Sample {
        cpu: sum.cpu + one.cpu,
        awake: sum.awake || one.awake,
        memory_bytes: sum.memory_bytes + one.memory_bytes,
        threads: sum.threads + one.threads,
        deleted_files: sum.deleted_files + one.deleted_files,
    })
}

/// A process that cannot be read is taken to be asleep, so that wall time still ends it.
fn sample_one(process: u32, count_deleted_files: bool) -> Sample {
    let fields = stat_fields(&format!("/proc/{process}/stat"));
    // Numbered as in proc_pid_stat(5), where the state is field 3.
    let field =
        |number: usize| fields.get(number - 3).and_then(|text| text.parse().ok()).unwrap_or(0);
    let ticks: u64 = field(14) + field(15) + field(16) + field(17);
    Sample {
        cpu: Duration::from_millis(ticks * MILLISECONDS_A_TICK),
        awake: entries(&format!("/proc/{process}/task")).any(|thread| {
            let fields = stat_fields(&format!("{}/stat", thread.path().display()));
            fields.first().is_some_and(|state| state == "R")
        }),
        memory_bytes: resident_pages(process, field(24)) * *PAGE_BYTES,
        threads: field(20),
        deleted_files: if count_deleted_files { deleted_files(process) } else { 0 },
    }
}

/// A first thread that has ended reports no memory, though the others go on using it.
fn resident_pages(process: u32, reported: u64) -> u64 {
    if reported > 0 {
        return reported;
    }
    let of_thread = |thread: fs::DirEntry| -> Option<u64> {
        stat_fields(&format!("{}/stat", thread.path().display())).get(24 - 3)?.parse().ok()
    };
    entries(&format!("/proc/{process}/task")).filter_map(of_thread).max().unwrap_or(0)
}

/// The fields after the name, which the process chooses and may fill with brackets and spaces.
fn stat_fields(path: &str) -> Vec<String> {
    let stat = fs::read(path).unwrap_or_default();
    let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(after_name).split_whitespace().map(String::from).collect()
}

fn entries(folder: &str) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn deleted_files(process: u32) -> u64 {
    let is_deleted = |path: &str| path.contains(SCRATCH) && path.ends_with(" (deleted)");
    // The newest thread is alive even where the first is not.
    let Some(thread) = entries(&format!("/proc/{process}/task")).last() else { return 0 };
    let thread = thread.path().display().to_string();
    let open = entries(&format!("{thread}/fd"))
        .flat_map(|file| fs::read_link(file.path()))
        .filter(|target| is_deleted(&target.to_string_lossy()));
    let maps = fs::read(format!("{thread}/maps")).unwrap_or_default();
    let mapped = String::from_utf8_lossy(&maps).lines().filter(|line| is_deleted(line)).count();
    (open.count() + mapped) as u64
}

pub fn threads_on_the_machine() -> u64 {
    // The fourth field is "running/all".
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let all = load.split_whitespace().nth(3).and_then(|field| field.split_once('/'));
    all.and_then(|(_, all)| all.parse().ok()).unwrap_or(4096)
}
