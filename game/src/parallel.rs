//! Sharing numbered pieces of work among threads.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// Each thread folds the numbers that it takes, of those below `count`, into a `T` of its own.
pub fn fold<T: Send>(
    count: u64,
    threads: usize,
    start: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, u64) + Sync,
) -> Vec<T> {
    let next = AtomicU64::new(0);
    let work = || {
        let mut folded = start();
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&number| number < count).for_each(|number| add(&mut folded, number));
        folded
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let own = work();
        others
            .into_iter()
            .map(|other| other.join().expect("a thread panicked"))
            .chain([own])
            .collect()
    })
}

pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}
