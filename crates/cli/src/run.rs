//! The shared flags as ready settings, and the record of the work done under them.

use std::sync::Mutex;
use std::time::Instant;

use bytesize::ByteSize;
use dlx::{Engine, Limits, Search, SearchError};
use dlx_chessboard::Answer;

use crate::args::{EngineName, Shared};
use crate::console::Message;
use crate::failure::Failure;
use crate::long::Division;
use crate::picture::Sheet;
use crate::{console, machine, progress, stop};

/// The methods and nodes of the questions to the chessboard crate that were stopped.
static UNFINISHED: Mutex<Vec<(Vec<&'static str>, u64)>> = Mutex::new(Vec::new());

pub struct Run {
    pub limits: Limits,
    engine: Engine,
    /// Only boards have it; it takes the place of `engine`.
    pub plain_dfs: bool,
    enumerate: bool,
    pub up_to_symmetry: bool,
    pub json: bool,
    pub trace: bool,
    /// Until the printer takes it.
    pub sheet: Option<Sheet>,
    pub division: Option<Division>,
    start: Instant,
    methods: Vec<&'static str>,
    nodes: u64,
}

impl Run {
    /// Starts the clock, and listens for signals.
    pub fn start(shared: &Shared) -> Result<Self, Failure> {
        let mut limits =
            machine::limits(shared.threads, shared.memory)?.on_progress(progress::report);
        limits = limits.on_unfinished(|methods, nodes| {
            UNFINISHED.lock().expect("no holder panics").push((methods.to_vec(), nodes));
        });
        if let Some(time) = shared.time_limit {
            limits = limits.time_limit(time);
        }
        match shared.long.progress {
            Some(every) => progress::show_lines(every),
            None if shared.quiet || shared.long.estimate => {}
            None => progress::show_bar(),
        }
        Ok(Self {
            limits: stop::enforce(limits)
                .map_err(|error| Message::new(format!("cannot watch for signals: {error}")))?,
            engine: match shared.engine {
                EngineName::Auto | EngineName::Dfs => Engine::Auto,
                EngineName::Links => Engine::Links,
                EngineName::Bitset => Engine::Bitset,
                EngineName::Sweep => Engine::Sweep,
            },
            plain_dfs: shared.engine == EngineName::Dfs,
            enumerate: shared.enumerate,
            up_to_symmetry: shared.up_to_symmetry,
            json: shared.json,
            trace: shared.trace,
            sheet: shared.svg.clone().map(Sheet::new).transpose()?,
            division: shared.long.division(),
            start: Instant::now(),
            methods: Vec::new(),
            nodes: 0,
        })
    }

    /// The same settings for one of several threads, each on problems of its own.
    pub fn share(&self, threads: usize) -> Self {
        let memory = self.limits.memory_bytes() / threads as u64;
        let limits = self.limits.clone().threads(1).memory_limit(memory);
        Self { limits, sheet: None, division: None, methods: Vec::new(), nodes: 0, ..*self }
    }

    /// Records the work of a [`share`](Self::share).
    pub fn absorb(&mut self, share: Self) {
        self.record(&share.methods, share.nodes);
    }

    /// Whether a modeler may answer by its own methods, without the core's search.
    pub fn allows_shortcuts(&self) -> bool {
        self.engine == Engine::Auto && !self.plain_dfs && !self.enumerate
    }

    /// Puts a question to the core under these settings, and records its work.
    pub fn ask<'p, P, T>(
        &mut self,
        search: Search<'p, P>,
        question: impl FnOnce(&mut Search<'p, P>) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        let mut search = search.engine(self.engine).limits(self.limits.clone());
        if self.enumerate {
            search = search.enumerate();
        }
        let answer = question(&mut search);
        self.record(search.stats().methods(), search.stats().nodes());
        Ok(answer?)
    }

    /// Records the work behind an answer of the chessboard crate.
    pub fn take<T>(&mut self, answer: Answer<T>) -> T {
        self.record(answer.methods(), answer.nodes());
        answer.into_value()
    }

    /// Adds to what `--stats` reports.
    pub fn record(&mut self, methods: &[&'static str], nodes: u64) {
        for method in methods {
            if !self.methods.contains(method) {
                self.methods.push(method);
            }
        }
        self.nodes = self.nodes.saturating_add(nodes);
    }

    pub fn report_stats(&mut self) {
        for (methods, nodes) in UNFINISHED.lock().expect("no holder panics").drain(..) {
            self.record(&methods, nodes);
        }
        if !self.methods.is_empty() {
            console::say(format_args!(
                "method: {}\nnodes: {}",
                self.methods.join(", "),
                self.nodes
            ));
        }
        let (threads, memory) = (self.limits.thread_count(), ByteSize(self.limits.memory_bytes()));
        let seconds = self.start.elapsed().as_secs_f64();
        console::say(format_args!(
            "threads: {threads}\nmemory limit: {memory}\ntime: {seconds:.3} s"
        ));
    }
}
