//! Every engine and optimisation against brute force. These live inside the crate, as they set
//! switches that are not public.

mod colours;
mod costs;
mod counting;
mod deep;
mod examples;
mod graphs;
mod links;
mod long_sweeps;
mod planner;
mod portfolio;
mod progress;
mod random_problems;
mod sampling;
mod searching;
mod symmetry;
mod trees;
mod workloads;

use proptest::test_runner::{Config, RngSeed};

use crate::engine::Tuning;
use crate::{Engine, Limits, Problem, Search};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn memory(bytes: u64) -> Limits {
    Limits::default().memory_limit(bytes)
}

/// One way to run a search.
#[derive(Clone, Copy, Debug)]
struct Setup {
    engine: Engine,
    threads: usize,
    tuning: Tuning,
}

impl Setup {
    fn search<K, P>(self, problem: &Problem<K, P>) -> Search<'_, P> {
        let mut search = problem.search().engine(self.engine).threads(self.threads);
        search.run.tuning = self.tuning;
        search
    }
}

/// The engines that visit solutions, with each optimisation forced on and switched off.
fn search_setups() -> Vec<Setup> {
    let usual = Tuning::default();
    let eager = Tuning { eager: true, ..usual };
    let plain = Tuning {
        vectors: false,
        compaction: false,
        hand_off: false,
        impact_branching: false,
        symmetry: false,
        ..usual
    };
    let tunings = [usual, eager, Tuning { vectors: false, ..eager }, plain];
    let mut setups = Vec::new();
    for engine in [Engine::Auto, Engine::Links, Engine::Bitset] {
        setups.extend(tunings.map(|tuning| Setup { engine, threads: 1, tuning }));
        setups.push(Setup { engine, threads: 3, tuning: eager });
    }
    setups
}

/// The portfolio with every method forced on, on one thread and on several, and its parts alone.
fn finding_setups() -> Vec<Setup> {
    let (usual, eager) = (Tuning::default(), Tuning { eager: true, ..Tuning::default() });
    let setups = [
        (Engine::Auto, 1, usual),
        (Engine::Auto, 1, eager),
        (Engine::Auto, 3, eager),
        (Engine::Links, 1, eager),
        (Engine::Learn, 1, eager),
    ];
    setups.map(|(engine, threads, tuning)| Setup { engine, threads, tuning }).into()
}

fn counting_setups() -> Vec<Setup> {
    [&search_setups()[..], &sweep_setups()[..1]].concat()
}

/// The sweep as it chooses, and with tiny pieces on a random tree and on a path.
fn sweep_setups() -> Vec<Setup> {
    let (usual, eager) = (Tuning::default(), Tuning { eager: true, ..Tuning::default() });
    let setups = [(1, usual), (1, eager), (1, Tuning { trees: false, ..eager }), (2, eager)];
    setups.map(|(threads, tuning)| Setup { engine: Engine::Sweep, threads, tuning }).into()
}
