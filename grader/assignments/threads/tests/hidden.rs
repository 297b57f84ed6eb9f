use std::sync::{Condvar, Mutex};
use std::time::Duration;

/// Each item waits for the one after it. So a test needs no clock to see that all run at once, and
/// the last is always the first to be done.
#[test]
fn all_run_at_once_and_keep_their_order() {
    let (turn, changed) = (Mutex::new(3), Condvar::new());
    let work = |item: u32| {
        let patience = Duration::from_secs(3);
        let waited = changed.wait_timeout_while(turn.lock().unwrap(), patience, |now| *now != item);
        let (mut now, waited) = waited.unwrap();
        assert!(!waited.timed_out(), "the others had not started");
        *now -= 1;
        changed.notify_all();
        10 * item
    };
    assert_eq!(workers::map_at_once(&[1, 2, 3], &work), [10, 20, 30]);
}
