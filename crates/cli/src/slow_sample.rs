//! Advice for a slow `--sample`, which may have to count the solutions where `--random` would not.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::console;

const DELAY: Duration = Duration::from_secs(2);

static IS_DRAWING: AtomicBool = AtomicBool::new(false);

/// Gives the advice once the drawing has taken a while.
pub fn watch() {
    IS_DRAWING.store(true, Ordering::Relaxed);
    // If no thread can be started, the advice still comes with a stop.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(DELAY);
        advise();
    });
}

/// Withdraws the advice, because the samples are drawn and any further time goes into writing them.
pub fn finish() {
    IS_DRAWING.store(false, Ordering::Relaxed);
}

/// Gives the advice once, if samples are still being drawn.
pub fn advise() {
    if IS_DRAWING.swap(false, Ordering::Relaxed) {
        console::note(
            "uniform sampling is slow here, as it may have to count all solutions; \
             `--random` is fast, but not uniform",
        );
    }
}
