//! Work on several cores at once.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Room to parse the deepest nesting that a file of a few thousand tokens can have.
const STACK_BYTES: usize = 256 << 20;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(128)
}

/// As many jobs as were asked for, or else one for each core.
pub fn jobs(asked_for: Option<u16>) -> usize {
    asked_for.map_or_else(cores, usize::from)
}

/// `work` on each item, on every core, with the results in order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| pool(cores(), STACK_BYTES));
    POOL.install(|| items.par_iter().map(&work).collect())
}

/// The same for slow work, such as running programs: `jobs` items at a time, begun in order.
pub fn map_jobs<T: Sync, R: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let numbered =
        || items.iter().enumerate().par_bridge().map(|(index, item)| (index, work(item)));
    let pool = pool(jobs.min(items.len()).max(1), STACK_BYTES / 16);
    let mut results: Vec<(usize, R)> = pool.install(|| numbered().collect());
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn pool(threads: usize, stack_bytes: usize) -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(stack_bytes).build();
    pool.expect("the system can start threads")
}
