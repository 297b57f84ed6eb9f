//! Light work on every core.

/// Room to parse the deepest nesting that a file of a few thousand tokens can have.
const STACK_BYTES: usize = 256 << 20;

/// `work` on each item, with the results in order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(cores).max(1));
        let threads: Vec<_> = shares
            .map(|share| {
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                thread
                    .spawn_scoped(scope, || share.iter().map(&work).collect::<Vec<R>>())
                    .expect("a thread")
            })
            .collect();
        threads
            .into_iter()
            .flat_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    })
}
