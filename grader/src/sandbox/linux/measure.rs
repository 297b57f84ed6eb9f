//! What a job's processes are using, read from `/proc`. All of them descend from its keeper.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use super::folder;
use crate::sandbox::job::Sample;

/// `/proc` counts time in hundredths of a second on every processor that we run on.
const MILLISECONDS_A_TICK: u64 = 10;

/// Fields of `stat`, numbered as in proc_pid_stat(5).
const STATE: usize = 3;
const PARENT: usize = 4;
const GROUP: usize = 5;
const OWN_TIMES: [usize; 2] = [14, 15];
const TIMES_OF_ENDED_CHILDREN: [usize; 2] = [16, 17];

/// The fields of a process or a thread. One that has gone has none.
struct Stat(Vec<String>);

impl Stat {
    fn of(folder: &str) -> Self {
        let stat = fs::read(format!("{folder}/stat")).unwrap_or_default();
        // The process chooses its name, and may fill it with brackets and spaces.
        let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        Self(String::from_utf8_lossy(after_name).split_whitespace().map(String::from).collect())
    }

    fn of_process(process: u32) -> Self {
        Self::of(&format!("/proc/{process}"))
    }

    fn text(&self, field: usize) -> &str {
        self.0.get(field - STATE).map_or("", String::as_str)
    }

    fn number(&self, field: usize) -> u64 {
        self.text(field).parse().unwrap_or(0)
    }

    fn time(&self, fields: [usize; 2]) -> Duration {
        Duration::from_millis(
            fields.map(|field| self.number(field)).iter().sum::<u64>() * MILLISECONDS_A_TICK,
        )
    }
}

/// Whether this kernel lists each thread's children. Nearly all do.
pub fn lists_children() -> bool {
    static LISTS: LazyLock<bool> = LazyLock::new(|| {
        Path::new(&format!("/proc/self/task/{}/children", std::process::id())).exists()
    });
    *LISTS
}

fn numbers_in(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The folder of each of a process's threads.
fn threads(process: u32) -> impl Iterator<Item = String> {
    numbers_in(&format!("/proc/{process}/task"))
        .map(move |thread| format!("/proc/{process}/task/{thread}"))
}

/// Each comes after its parent, so that the time of one that ends meanwhile is not counted twice.
pub fn descendants(keeper: u32) -> Vec<u32> {
    let mut by_parent: HashMap<u64, Vec<u32>> = HashMap::new();
    if !lists_children() {
        for process in numbers_in("/proc") {
            by_parent.entry(Stat::of_process(process).number(PARENT)).or_default().push(process);
        }
    }
    let (mut found, mut seen, mut next) = (vec![keeper], HashSet::new(), 0);
    while let Some(&process) = found.get(next) {
        let lists = threads(process).flat_map(|thread| fs::read_to_string(thread + "/children"));
        let listed = lists
            .flat_map(|list| list.split_whitespace().flat_map(str::parse).collect::<Vec<u32>>());
        let children = listed.chain(by_parent.remove(&process.into()).unwrap_or_default());
        found.extend(children.filter(|child| seen.insert(*child)));
        next += 1;
    }
    found.split_off(1)
}

/// `process` may also be a thread.
pub fn descends_from(process: u32, keeper: u32) -> bool {
    let parent = |process: &u32| {
        Some(Stat::of_process(*process).number(PARENT) as u32).filter(|parent| *parent > 0)
    };
    std::iter::successors(parent(&process), parent).any(|ancestor| ancestor == keeper)
}

/// A job has its own session, so a group that has one of its processes has no other's.
pub fn has_group(keeper: u32, group: u32) -> bool {
    let is_a_member = |process| Stat::of_process(process).number(GROUP) == u64::from(group);
    group > 1 && descendants(keeper).into_iter().any(is_a_member)
}

/// A process that cannot be read is taken to be asleep, so that wall time still ends it.
pub fn sample(keeper: u32, processes: &[u32]) -> Sample {
    let mut sample =
        Sample { cpu: Stat::of_process(keeper).time(TIMES_OF_ENDED_CHILDREN), ..Sample::default() };
    for &process in processes {
        let stat = Stat::of_process(process);
        sample.cpu += stat.time(OWN_TIMES) + stat.time(TIMES_OF_ENDED_CHILDREN);
        let threads: Vec<String> = threads(process).collect();
        sample.awake =
            sample.awake || threads.iter().any(|thread| Stat::of(thread).text(STATE) == "R");
        sample.held.threads += threads.len() as u64;
        // A first thread that has ended reports no memory, though the others go on using it.
        sample.held.memory_bytes += threads.iter().find_map(|thread| memory(thread)).unwrap_or(0);
    }
    sample
}

/// Programs and libraries are left out where the kernel tells them apart: processes share them.
fn memory(thread: &str) -> Option<u64> {
    let status = fs::read(format!("{thread}/status")).ok()?;
    let kilobytes = |key| value_of(&status, key);
    let own = kilobytes("RssAnon:").map(|own| own + kilobytes("RssShmem:").unwrap_or(0));
    Some(own.or_else(|| kilobytes("VmRSS:"))? << 10)
}

fn value_of(lines: &[u8], key: &str) -> Option<u64> {
    let lines = String::from_utf8_lossy(lines);
    lines.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// All that these processes, and those that they have waited for, have sent to the disk.
pub fn bytes_written(processes: impl Iterator<Item = u32>) -> u64 {
    let written =
        |process| value_of(&fs::read(format!("/proc/{process}/io")).ok()?, "write_bytes:");
    processes.filter_map(written).sum()
}

/// The room taken by deleted files that `processes` still hold, other than those that were `given`.
/// The size of one that is only mapped cannot be learnt, so each but a few counts as `largest`.
pub fn deleted_bytes(processes: &[u32], given: &[u64], largest: u64) -> u64 {
    const MAPPED_FOR_FREE: usize = 8;
    let (mut open, mut mapped) = (HashMap::new(), HashSet::new());
    // The newest thread is alive even where the first is not.
    for thread in processes.iter().filter_map(|&process| threads(process).last()) {
        let files = numbers_in(&format!("{thread}/fd"))
            .flat_map(|file| fs::metadata(format!("{thread}/fd/{file}")));
        let deleted = files
            .filter(|file| file.is_file() && file.nlink() == 0 && !given.contains(&file.ino()));
        open.extend(deleted.map(|file| (file.ino(), folder::bytes_of(&file))));
        let maps = fs::read(format!("{thread}/maps")).unwrap_or_default();
        let maps = String::from_utf8_lossy(&maps);
        let deleted = maps
            .lines()
            .filter(|line| line.ends_with(" (deleted)") && !line.ends_with(" /dev/zero (deleted)"));
        mapped
            .extend(deleted.filter_map(|line| line.split_whitespace().nth(4)?.parse::<u64>().ok()));
    }
    let only_mapped = mapped.iter().filter(|file| !open.contains_key(file)).count();
    open.values().sum::<u64>() + only_mapped.saturating_sub(MAPPED_FOR_FREE) as u64 * largest
}

pub fn threads_on_the_machine() -> u64 {
    // The fourth field is "running/all".
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let all = load.split_whitespace().nth(3).and_then(|field| field.split_once('/'));
    all.and_then(|(_, all)| all.parse().ok()).unwrap_or(4096)
}
