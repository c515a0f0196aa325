//! Runs one closure on several threads.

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
