//! The ways in which a run ends early, and the one way out of the process.

use std::sync::Mutex;
use std::{io, process};

use dlx_query::Error;

use crate::{console, progress, slow_sample, svg_file};

const DONE: i32 = 0;
const NO_SOLUTION: i32 = 1;
const REFUSED: i32 = 2;
pub const STOPPED: i32 = 3;

/// The thread that ends the process never releases this lock, so only one thread reports and sets the status.
static REPORTER: Mutex<()> = Mutex::new(());

#[derive(Debug)]
pub enum Failure {
    /// A solution was asked for and none exists; the reason, if one is known.
    NoSolution(Option<String>),
    /// A refusal or a stop.
    Unanswered(Error),
    /// A mistake in a file, written out with its place.
    Mistake(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Unanswered(error.into())
    }
}

impl Failure {
    /// Saves the picture, reports the failure and ends the process, without waiting for standard output.
    /// Any thread may call it.
    pub fn abort(self) -> ! {
        // A stop claims the exit before it saves, or the main thread could succeed without its picture.
        // Any other failure may wait on a pipe to save, and a stop must still be able to end that.
        let is_stop = matches!(self, Self::Unanswered(Error::Stopped { .. }));
        let claim = is_stop.then(|| REPORTER.lock());
        let saved = if is_stop && svg_file::may_block() { Ok(()) } else { svg_file::save() };
        let _only_one = claim.unwrap_or_else(|| REPORTER.lock());
        progress::finish();
        process::exit(saved.map_or_else(Self::from, |()| self).report())
    }

    /// Returns the exit status.
    fn report(self) -> i32 {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => DONE,
            Self::Output(error) => {
                Self::from(Error::refused(format!("cannot write the output: {error}"))).report()
            }
            Self::NoSolution(reason) => {
                console::note(no_solution(reason));
                NO_SOLUTION
            }
            Self::Mistake(report) => {
                console::say(report);
                REFUSED
            }
            Self::Unanswered(Error::Stopped { reason, lower_bound, best, .. }) => {
                console::say(format_args!("stopped: {reason}"));
                if !lower_bound.is_zero() {
                    console::say(format_args!("lower bound: at least {lower_bound} solutions"));
                }
                best.into_iter().for_each(console::say);
                slow_sample::advise();
                STOPPED
            }
            Self::Unanswered(error) => {
                console::error(&error);
                REFUSED
            }
        }
    }
}

/// Ends the process with status 0, unless another thread has begun to report a stop.
pub fn succeed() -> ! {
    let _only_one = REPORTER.lock();
    process::exit(DONE)
}

pub fn no_solution(reason: Option<String>) -> String {
    reason.map_or("no solution".into(), |reason| format!("no solution: {reason}"))
}
