//! Signals and the time limit. Each first asks the search to stop, so that it can report what it found. Reading,
//! building or writing to a full pipe does not listen, so after a moment the process is ended regardless.

use std::thread;
use std::time::Duration;

use dlx::{CancelToken, Limits, StopReason};

use crate::console::Message;
use crate::failure::Failure;

const GRACE_AFTER_SIGNAL: Duration = Duration::from_millis(140);
/// Longer, because nobody is waiting at the keyboard and the lower bound is what the run was for.
const GRACE_AFTER_TIME_LIMIT: Duration = Duration::from_millis(400);

/// Makes `limits` end on Ctrl-C, on SIGTERM and after `time_limit`.
pub fn arm(limits: Limits, time_limit: Option<Duration>) -> Result<Limits, Message> {
    let token = CancelToken::new();
    let limits = limits.cancel_token(token.clone());
    let on_signal = move || {
        token.cancel();
        abort_after(GRACE_AFTER_SIGNAL, StopReason::Cancelled)
    };
    ctrlc::set_handler(on_signal)
        .map_err(|error| Message::new(format!("cannot listen for Ctrl-C: {error}")))?;
    let Some(time) = time_limit else { return Ok(limits) };
    thread::Builder::new()
        .spawn(move || {
            abort_after(time.saturating_add(GRACE_AFTER_TIME_LIMIT), StopReason::TimeLimit)
        })
        .map_err(|error| Message::new(format!("cannot start the timer: {error}")))?;
    Ok(limits.time_limit(time))
}

fn abort_after(delay: Duration, reason: StopReason) {
    thread::sleep(delay);
    Failure::from(reason).abort()
}
