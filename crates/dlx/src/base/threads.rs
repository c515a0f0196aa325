//! Runs one closure on several threads.

use std::sync::{Mutex, PoisonError};

/// Runs `worker` on up to `threads` threads, the caller's among them, and gathers the results.
pub fn on_threads<R: Send>(threads: usize, worker: impl Fn() -> R + Sync) -> Vec<R> {
    if threads <= 1 {
        return vec![worker()];
    }
    std::thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &worker).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = vec![worker()];
        for thread in others {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// The results of `work` on each of `inputs`, in their order. Each thread has its own `scratch`.
pub(crate) fn map_on_threads<T: Send, S, R: Send>(
    threads: usize,
    inputs: Vec<T>,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let inputs = Mutex::new(inputs.into_iter().enumerate());
    let next = || inputs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        let mut scratch = scratch();
        let results = std::iter::from_fn(next).map(|(at, input)| (at, work(&mut scratch, input)));
        results.collect::<Vec<_>>()
    };
    let mut results: Vec<_> = on_threads(threads, worker).into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
