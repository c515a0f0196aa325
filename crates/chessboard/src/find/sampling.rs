//! Uniform random solutions: by rejection while that is quick, and the rest from the core.
//!
//! A trial draws pieces so that every solution is equally likely, and is dropped at the first
//! attack. Which solution it gives is independent of the trials before it, so giving up on a budget
//! of work leaves the draws uniform.

use std::ops::ControlFlow;

use dlx::plumbing::{Lists, Random};
use dlx::{Limits, Solution, StopReason};

use crate::model::attacks::{Attacks, Lines, NONE};
use crate::model::residual::ResidualBoard;
use crate::{Answer, Cell, Error, Placement, PlacementRun};

/// The budget, in pieces drawn, doubles with the board's shortest side as the core's work does.
/// A board with few open sites counts as a smaller one.
const BUDGET_BITS: usize = 8;
const MOST_BUDGET_BITS: usize = 26;

/// Each solution adds this many whole trials to the budget, so rejection goes on while it succeeds.
const TRIALS_PER_SOLUTION: u64 = 64;

/// This many draws hide the cost of reading the clock, and still let a stop be prompt.
const DRAWS_BETWEEN_POLLS: u64 = 1 << 16;

/// With more pairs of lines than this for each open site, most pairs would be empty and waste a
/// draw.
const CROSSINGS_PER_SITE: usize = 4;

impl Placement {
    /// `size` solutions, each drawn uniformly and independently, with its cells in reading order.
    /// There are none if the placement has no solution. A seed repeats the draws, on any threads.
    ///
    /// ```
    /// # use dlx_chessboard::{Board, Piece, Placement};
    /// let rooks = Placement::new(Board::new(100, 100)?, Piece::rook());
    /// let solutions = rooks.sample(2, 7, &dlx::Limits::default())?.into_value();
    /// assert_eq!(solutions[0].len(), 100);
    /// assert_ne!(solutions[0], solutions[1]);
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it or the draws outgrow the memory limit, and [`Error::ModelTooLarge`].
    pub fn sample(
        &self,
        size: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Answer<Vec<Vec<Cell>>>, Error> {
        self.answer(limits, |solver| {
            let (mut held, mut bytes, mut fits) = (Vec::new(), 0, true);
            solver.visit_samples(size, seed, &mut |cells| {
                bytes += (size_of::<Vec<Cell>>() + size_of_val(cells)) as u64;
                fits = held.is_empty() || bytes <= limits.memory_bytes();
                held.push(cells.to_vec());
                if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            if fits { Ok(held) } else { Err(StopReason::MemoryLimit.into()) }
        })
    }
}

impl PlacementRun<'_> {
    /// Shows `visitor` the draws of [`Placement::sample`] one by one, until it breaks.
    pub fn visit_samples(
        &mut self,
        size: usize,
        seed: u64,
        visitor: &mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let placement = self.resolve()?;
        let limits = &self.limits;
        let attacks = Attacks::new(&placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            self.stats.note("bound");
            return Ok(());
        }
        let (mut missing, mut random) = (size, Random::new(seed));
        if let Some(pieces) = placement.piece_count().filter(|_| !placement.dominate) {
            self.stats.note("rejection");
            let residual = ResidualBoard::new(&attacks);
            let mut trials = Trials::new(&residual, pieces - placement.required.len(), limits)?;
            missing = trials.visit(size, &mut random, limits, visitor)?;
        }
        if missing == 0 {
            return Ok(());
        }
        let problem = placement.problem_within(limits)?;
        let show = |drawn: Solution<Cell>| visitor(&Vec::from_iter(drawn.payloads().copied()));
        self.search(problem.search(), |search| search.visit_samples(missing, random.word(), show))
    }
}

/// What a trial draws from, without replacement.
enum Population {
    Sites(Vec<u32>),
    /// The lines of two directions, and for each pair its open site or `NONE`.
    Crossings {
        rows: Vec<u32>,
        columns: Vec<u32>,
        site_at: Vec<u32>,
    },
}

impl Population {
    /// The population with the fewer outcomes, since each solution is one of them.
    fn new(residual: &ResidualBoard<'_>, pieces: usize) -> Self {
        let sites = residual.open.len();
        let log_outcomes =
            |size: usize| (0..pieces).map(|at| ((size - at) as f64).ln()).sum::<f64>();
        match residual.tightest_directions()[..] {
            [(height, rows), (width, columns), ..]
                if !residual.attacks.placement.allow_attacks
                    && height.saturating_mul(width) <= CROSSINGS_PER_SITE * sites
                    && log_outcomes(height) + log_outcomes(width) < log_outcomes(sites) =>
            {
                Self::crossings(residual, [rows, columns], [height, width])
            }
            _ => None,
        }
        .unwrap_or_else(|| Self::Sites(residual.open.clone()))
    }

    /// `None` if two lines cross twice, as they can on a torus.
    fn crossings(
        residual: &ResidualBoard<'_>,
        lines: [&Lines; 2],
        [height, width]: [usize; 2],
    ) -> Option<Self> {
        let mut site_at = vec![NONE; height * width];
        let (mut numbers, mut numbered) = (lines.map(|lines| vec![None; lines.count]), [0; 2]);
        for &site in &residual.open {
            let [row, column] = [0, 1].map(|axis| {
                *numbers[axis][lines[axis].line_of[site as usize] as usize].get_or_insert_with(
                    || {
                        numbered[axis] += 1;
                        numbered[axis] - 1
                    },
                )
            });
            if std::mem::replace(&mut site_at[row * width + column], site) != NONE {
                return None;
            }
        }
        let [rows, columns] = [height, width].map(|side| (0..side as u32).collect());
        Some(Self::Crossings { rows, columns, site_at })
    }

    /// The site of the piece that follows `drawn` others, or `NONE`.
    fn draw(&mut self, drawn: usize, random: &mut Random) -> u32 {
        let mut shuffle_one = |values: &mut [u32]| {
            let chosen = drawn + random.uniform_below((values.len() - drawn) as u32) as usize;
            values.swap(drawn, chosen);
            values[drawn]
        };
        match self {
            Self::Sites(sites) => shuffle_one(sites),
            Self::Crossings { rows, columns, site_at } => {
                site_at[shuffle_one(rows) as usize * columns.len() + shuffle_one(columns) as usize]
            }
        }
    }
}

struct Trials<'a> {
    residual: &'a ResidualBoard<'a>,
    cliques_of_site: &'a Lists,
    pieces: usize,
    population: Population,
    /// The number of the present trial. A line or a clique holds a piece if it bears that number.
    trial: u64,
    on_line: Vec<Vec<u64>>,
    in_clique: Vec<u64>,
}

impl<'a> Trials<'a> {
    /// `pieces` is within the residual board's ceiling.
    fn new(
        residual: &'a ResidualBoard<'a>,
        pieces: usize,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let (cliques, cliques_of_site) = residual.leap_cliques(limits)?;
        Ok(Self {
            residual,
            cliques_of_site,
            pieces,
            population: Population::new(residual, pieces),
            trial: 0,
            on_line: residual.attacks.directions.iter().map(|lines| vec![0; lines.count]).collect(),
            in_clique: vec![0; cliques.len()],
        })
    }

    /// Shows as many solutions as the budget finds, and returns how many are still wanted.
    fn visit(
        &mut self,
        mut wanted: usize,
        random: &mut Random,
        limits: &Limits,
        visitor: &mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<usize, StopReason> {
        let attacks = self.residual.attacks;
        let side =
            attacks.placement.board.shortest_side().min(self.residual.open.len().isqrt() + 1);
        let per_solution = TRIALS_PER_SOLUTION * (self.pieces as u64 + 1);
        let mut budget = per_solution + (1 << (BUDGET_BITS + side).min(MOST_BUDGET_BITS));
        let (mut sites, mut draws, mut next_poll) = (Vec::new(), 0, 0);
        while wanted > 0 && draws < budget {
            if draws >= next_poll {
                limits.check()?;
                next_poll = draws + DRAWS_BETWEEN_POLLS;
            }
            self.fill(&mut sites, random);
            draws += sites.len() as u64 + 1;
            if sites.len() == self.pieces {
                wanted = if visitor(&attacks.solution(&sites)).is_break() { 0 } else { wanted - 1 };
                budget += per_solution;
            }
        }
        Ok(wanted)
    }

    /// One trial: replaces `sites` by those drawn before the first that cannot take a piece.
    fn fill(&mut self, sites: &mut Vec<u32>, random: &mut Random) {
        self.trial += 1;
        sites.clear();
        while sites.len() < self.pieces {
            let site = self.population.draw(sites.len(), random);
            if site == NONE || !(self.residual.attacks.placement.allow_attacks || self.claim(site))
            {
                return;
            }
            sites.push(site);
        }
    }

    /// Marks the site's lines and cliques; false if one was marked already.
    fn claim(&mut self, site: u32) -> bool {
        let is_first = |mark: &mut u64| std::mem::replace(mark, self.trial) != self.trial;
        let mut lines = self.residual.attacks.directions.iter().zip(&mut self.on_line);
        let mut cliques = self.cliques_of_site[site as usize].iter();
        lines.all(|(lines, marks)| is_first(&mut marks[lines.line_of[site as usize] as usize]))
            && cliques.all(|&clique| is_first(&mut self.in_clique[clique as usize]))
    }
}
