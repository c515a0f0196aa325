//! Tilings, puzzle files, sudoku and routes against plain searches that share no code with them.

mod any_text;
mod blanks;
mod blocks;
mod exchange;
mod exercise;
mod lattices;
mod layers;
mod lines;
mod pencil;
mod placements;
mod readers;
mod routes;
mod rules;
mod runs;
mod sudoku;
mod sudoku_files;
mod sudoku_marks;
mod taut;
mod tilings;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}
