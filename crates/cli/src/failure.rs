//! The ways in which a run ends early, and the one way out of the process.

use std::sync::Mutex;
use std::{io, process};

use dlx::{Count, SearchError, StopReason};

use crate::console::{self, Message};
use crate::{output, progress};

const DONE: i32 = 0;
const NO_SOLUTION: i32 = 1;
const REFUSED: i32 = 2;
pub const STOPPED: i32 = 3;

#[derive(Debug)]
pub enum Failure {
    /// A solution was asked for and none exists; the reason, if one is known.
    NoSolution(Option<String>),
    /// Bad usage or input.
    Refused(Message),
    /// A lower bound of 0 says nothing.
    Stopped { reason: StopReason, lower_bound: Count },
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl From<StopReason> for Failure {
    fn from(reason: StopReason) -> Self {
        Self::Stopped { reason, lower_bound: Count::default() }
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Stopped { reason, lower_bound } => Self::Stopped { reason, lower_bound },
            other => Message::new(other).into(),
        }
    }
}

impl From<dlx_chessboard::Error> for Failure {
    fn from(error: dlx_chessboard::Error) -> Self {
        match error {
            dlx_chessboard::Error::Search(error) => error.into(),
            other => Message::new(other).into(),
        }
    }
}

impl From<dlx_puzzles::Error> for Failure {
    fn from(error: dlx_puzzles::Error) -> Self {
        Message::new(error).into()
    }
}

impl Failure {
    /// Replaces the lower bound of a stop, where the caller knows better what was found.
    pub fn having_found(self, solutions: u64) -> Self {
        match self {
            Self::Stopped { reason, .. } => Self::Stopped { reason, lower_bound: solutions.into() },
            other => other,
        }
    }

    /// Reports the failure and ends the process, without waiting for standard output. Any thread may call it.
    pub fn abort(self) -> ! {
        // Held until the process is gone, so that only one thread reports.
        static REPORTER: Mutex<()> = Mutex::new(());
        let _only_one = REPORTER.lock();
        progress::finish();
        process::exit(self.report())
    }

    /// Returns the exit status.
    fn report(self) -> i32 {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => DONE,
            Self::Output(error) => {
                Self::from(Message::new(format!("cannot write the output: {error}"))).report()
            }
            Self::NoSolution(reason) => {
                console::note(no_solution(reason));
                NO_SOLUTION
            }
            Self::Refused(message) => {
                console::error(&message);
                REFUSED
            }
            Self::Stopped { reason, lower_bound } => {
                console::say(format_args!("stopped: {reason}"));
                if !lower_bound.is_zero() {
                    console::say(format_args!("lower bound: at least {lower_bound} solutions"));
                }
                STOPPED
            }
        }
    }
}

pub fn no_solution(reason: Option<String>) -> String {
    reason.map_or("no solution".into(), |reason| format!("no solution: {reason}"))
}

/// Writes what is left of the output, and ends the process with the outcome's status.
pub fn exit(outcome: Result<(), Failure>) -> ! {
    progress::finish();
    output::flush();
    outcome.map_or_else(|failure| failure.abort(), |()| process::exit(DONE))
}
