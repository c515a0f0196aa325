//! The `dlx` command: a shell on the `dlx-query` crate. [`args`] says what is asked, [`subject`] reads what it is
//! about, and [`results`] shows what comes of it.

mod args;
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
mod sizes;
mod stop;
mod subject;
mod svg_file;

use std::hash::{BuildHasher, RandomState};
use std::mem::ManuallyDrop;
use std::time::Instant;

use bytesize::ByteSize;
use clap::ArgMatches;
use dlx::{Limits, Stats};
use dlx_query::{Error, Subject, machine_limits};

use args::Invocation;
use failure::Failure;
use results::Results;

fn main() {
    // A file that outgrows `ulimit -f` is then a failed write, and not the end of the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let outcome = match args::parser(true).try_get_matches().map(|mut all| all.remove_subcommand())
    {
        // The parser hands over the text of `--help` and `--version` as an error too.
        Err(text) if !text.use_stderr() => text.print().map_err(Failure::of_output),
        Err(mistake) => mistake.exit(),
        Ok(command) => match command.expect("a command is required") {
            (name, matches) if name == "completions" || name == "man" => {
                manual::write(&name, &matches)
            }
            (name, matches) => execute(&name, matches),
        },
    };
    progress::finish();
    output::flush();
    match outcome {
        Ok(()) => failure::succeed(),
        Err(failure) => failure.abort(),
    }
}

fn execute(command: &str, matches: ArgMatches) -> Result<(), Failure> {
    let invocation @ Invocation { request, inputs, .. } = &Invocation::new(command, matches)?;
    console::set_quiet(request.has("quiet"));
    let (start, limits, stats) =
        (Instant::now(), &start_limits(invocation)?, &mut Stats::default());
    let outcome = if command == "merge" {
        merge::perform(inputs, Results::new(invocation, None)?)
    } else if let Some(range) = &invocation.range {
        sizes::ask_each(invocation, range, limits, stats)
    } else {
        let read = || subject::read(invocation, &inputs[0], limits);
        ask(invocation, read, None, limits, stats).map(drop)
    };
    if request.has("stats") {
        report_stats(stats, limits, start);
    }
    outcome
}

/// Answers the question about one file or board, which may be one `size` of a range, and returns its subject.
fn ask(
    invocation: &Invocation,
    read: impl FnOnce() -> Result<Subject, Failure>,
    size: Option<usize>,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<ManuallyDrop<Subject>, Failure> {
    // A count that a formula gives does not look at the limits, so a range of them would not stop.
    size.map_or(Ok(()), |_| limits.check())?;
    let mut results = Results::new(invocation, size)?;
    // Freeing a large problem would delay the report of a stop, or the end of the process.
    let subject = ManuallyDrop::new(read()?);
    let mut question = invocation.request.question(&subject, fresh_seed)?;
    if let Some(checkpoint) = &mut results.checkpoint {
        question.resume = checkpoint.load()?;
        question.checkpoint_every = invocation.setting("checkpoint-every");
    }
    let outcome = subject.ask(&question, limits, &mut |event| results.receive(event));
    stats.absorb(&outcome.stats);
    results.finish(outcome.answer, outcome.obstacle)?;
    Ok(subject)
}

fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) >> 32;
    console::note(format_args!("seed = {seed}"));
    seed
}

/// Starts the clock and the display of progress, and listens for signals.
fn start_limits(invocation: &Invocation) -> Result<Limits, Failure> {
    let limits = machine_limits(invocation.setting("threads"), invocation.setting("memory"))?;
    let limits = invocation.setting("time-limit").into_iter().fold(limits, Limits::time_limit);
    match invocation.setting("progress") {
        Some(every) => progress::show_lines(every),
        None if invocation.request.has("quiet") || invocation.request.has("estimate") => {}
        None => progress::show_bar(),
    }
    stop::enforce(limits.on_progress(progress::report).started())
        .map_err(|error| Error::refused(format!("cannot watch for signals: {error}")).into())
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
