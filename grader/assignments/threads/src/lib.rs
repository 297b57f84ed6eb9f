use std::thread;

/// Does `work` on all of the items at the same time, and gives the results in the items' order.
pub fn map_at_once(items: &[u32], work: &(dyn Fn(u32) -> u32 + Sync)) -> Vec<u32> {
    thread::scope(|scope| {
        let start = |&item: &u32| scope.spawn(move || work(item));
        let workers: Vec<_> = items.iter().map(start).collect();
        let results = workers.into_iter().map(|worker| worker.join().unwrap());
        results.collect()
    })
}
