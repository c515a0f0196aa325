//! `other-solvers dlx|exact-covers < FILE` prints the number of solutions. No bounds.

use std::error::Error;
use std::ops::ControlFlow;

use dlx::Spec;
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use exact_covers::{DlSolver, Solver};

fn count_with_dlx(spec: &Spec) -> Result<u64, Box<dyn Error>> {
    let mut problem = dlx::c::Problem::from_spec(spec)?;
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
    let mut count = 0;
    while solver.next_solution(&mut chooser) {
        count += 1;
    }
    Ok(count)
}

fn count_with_exact_covers(spec: &Spec) -> u64 {
    let [primary, secondary] = [&spec.primary, &spec.secondary]
        .map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut solver: DlSolver<&str, &str> = DlSolver::new(&primary, &secondary);
    for option in &spec.opts {
        let (own, others): (Vec<&str>, Vec<&str>) =
            option.iter().map(String::as_str).partition(|name| primary.contains(name));
        let others = others.into_iter().map(|entry| match entry.split_once(':') {
            Some((name, colour)) => (name, Some(colour)),
            None => (entry, None),
        });
        solver.add_option(own, others.collect::<Vec<_>>());
    }
    let mut count = 0;
    solver.solve(|_| {
        count += 1;
        ControlFlow::Continue(())
    });
    count
}

fn main() -> Result<(), Box<dyn Error>> {
    let spec = Spec::new(&std::io::read_to_string(std::io::stdin())?, false)?;
    let count = match std::env::args().nth(1).as_deref() {
        Some("dlx") => count_with_dlx(&spec)?,
        Some("exact-covers") => count_with_exact_covers(&spec),
        _ => return Err("name the solver: dlx or exact-covers".into()),
    };
    println!("{count}");
    Ok(())
}
