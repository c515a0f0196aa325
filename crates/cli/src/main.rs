//! The `dlx` command. [`args`] says what was asked, a [`modeler`] knows the problem, and [`task`] puts the one to the
//! other.

mod args;
mod console;
mod failure;
mod input;
mod modeler;
mod output;
mod run;
mod stop;
mod task;

use args::{Command, Shared};
use failure::Failure;
use modeler::Solve;
use run::Run;

fn main() {
    let (command, shared) = args::parse();
    console::set_quiet(shared.quiet);
    failure::exit(execute(command, &shared))
}

fn execute(command: Command, shared: &Shared) -> Result<(), Failure> {
    let mut run = Run::start(shared)?;
    let task = shared.task();
    let outcome = match command {
        Command::Solve(args) => task::perform(Solve::read(&args)?, task, &mut run),
    };
    if shared.stats {
        run.report_stats();
    }
    outcome
}
