//! The `dlx` command: a shell on the `dlx-query` crate. [`args`] says what is asked, [`subject`] reads what it is
//! about, and [`results`] shows what comes of it.

mod args;
mod boards;
mod checkpoint;
mod console;
mod failure;
mod input;
mod lock;
mod manual;
mod merge;
mod out_of_memory;
mod output;
mod output_file;
mod progress;
mod results;
mod series;
mod slow_sample;
mod stop;
mod subject;
mod svg_file;

use std::mem::ManuallyDrop;
use std::time::Instant;

use bytesize::ByteSize;
use dlx::{Limits, Stats};
use dlx_query::Ask;
use dlx_query::machine_limits;

use args::{Command, Request, Shared, SizeRange, is_range};
use console::Message;
use failure::Failure;
use results::Results;

fn main() {
    // A file that outgrows `ulimit -f` is then a failed write, and not the end of the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let outcome = match args::parse() {
        Request::Problem(command, shared) => execute(command, &shared),
        Request::Manual(manual) => manual::write(manual),
        Request::Help(text) => text.print().map_err(Failure::Output),
    };
    progress::finish();
    output::flush();
    match outcome {
        Ok(()) => failure::succeed(),
        Err(failure) => failure.abort(),
    }
}

fn execute(mut command: Command, shared: &Shared) -> Result<(), Failure> {
    console::set_quiet(shared.quiet);
    let (start, limits) = (Instant::now(), start_limits(shared)?);
    let (results, mut stats) = (Results::new(&command, shared)?, Stats::default());
    let (lattice, range) = (command.lattice(), command.board_mut().filter(|board| is_range(board)));
    let outcome = match (range.map(|of| SizeRange::parse(of, lattice)).transpose()?, &command) {
        (Some(range), _) => series::perform(&range, command, shared, &limits, &mut stats),
        (_, Command::Merge(args)) => merge::perform(&args.files, results),
        _ => ask(&command, shared, &limits, results, &mut stats),
    };
    if shared.stats {
        report_stats(&stats, &limits, start);
    }
    outcome
}

fn ask(
    command: &Command,
    shared: &Shared,
    limits: &Limits,
    mut results: Results,
    stats: &mut Stats,
) -> Result<(), Failure> {
    // The process is about to end, and freeing a large problem would delay the report of a stop.
    let subject = ManuallyDrop::new(subject::read(command, limits)?);
    let mut question = shared.question(command);
    question.resume = results.load_checkpoint()?;
    if matches!(question.ask, Ask::Sample { .. }) {
        slow_sample::watch();
    }
    let outcome = subject.ask(&question, limits, &mut |event| results.receive(event));
    *stats = outcome.stats;
    results.finish(outcome.answer, outcome.obstacle)
}

/// Starts the clock and the display of progress, and listens for signals.
fn start_limits(shared: &Shared) -> Result<Limits, Failure> {
    let limits = machine_limits(shared.threads, shared.memory)?.on_progress(progress::report);
    match shared.long.progress {
        Some(every) => progress::show_lines(every),
        None if shared.quiet || shared.long.estimate => {}
        None => progress::show_bar(),
    }
    stop::enforce(shared.time_limit.into_iter().fold(limits, Limits::time_limit).started())
        .map_err(|error| Message::new(format!("cannot watch for signals: {error}")).into())
}

fn report_stats(stats: &Stats, limits: &Limits, start: Instant) {
    if !stats.methods().is_empty() {
        let methods = stats.methods().join(", ");
        console::say(format_args!("method: {methods}\nnodes: {}", stats.nodes()));
    }
    let (threads, memory) = (limits.thread_count(), ByteSize(limits.memory_bytes()));
    let seconds = start.elapsed().as_secs_f64();
    console::say(format_args!("threads: {threads}\nmemory limit: {memory}\ntime: {seconds:.3} s"));
}
