//! Puzzle files.

mod cells;
mod givens;
mod piece;
mod quotas;
mod rule;
mod value;
mod warnings;

use std::collections::BTreeSet;

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use foldhash::HashMap;
use toml::de::DeTable;

use crate::kind::Omission;
use crate::limit::Limit;
use crate::{Groups, Puzzle, Wrap};
use value::{Table, Value, part};

const VERSION: &str = "1";
#[rustfmt::skip]
const PUZZLE_KEYS: &[&str] = &[
    "version", "board", "regions", "block", "optional", "givens", "fill", "dominate", "walls", "torus",
    "per_row", "per_column", "per_region", "marks", "piece", "rule", "lattice", "wrap", "without",
];
#[rustfmt::skip]
const PIECE_KEYS: &[&str] = &[
    "name", "shape", "count", "turns", "flips", "moves", "may_attack", "per_row", "per_column", "per_region", "cost",
    "marks", "within", "sizes", "without",
];
#[rustfmt::skip]
const RULE_KEYS: &[&str] = &[
    "over", "around", "moves", "of", "count", "sum", "product", "difference", "quotient", "distinct", "increasing",
    "runs", "allow", "connected",
];

impl Puzzle {
    /// Reads a puzzle file, whose keys `docs/puzzles.md` in the repository describes.
    ///
    /// ```
    /// let puzzle = dlx_puzzles::Puzzle::read(r#"
    ///     version = 1
    ///     board = "4x4"
    ///     [[piece]]
    ///     moves = "king"
    ///     per_row = 1
    ///     per_column = 1
    /// "#)?;
    /// assert_eq!(puzzle.problem()?.count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault in the text. Unknown keys are faults, and so are keys that would do nothing.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        Limit::FILE_BYTES.check(text.len()).map_err(|error| Source(text).at_start(error))?;
        let source = Source(&with_toml_line_ends(text));
        let document = DeTable::parse(source.0).map_err(|error| {
            source.at(part(source, error.span().unwrap_or(0..0)), error.message()).with_help(
                "a puzzle file is TOML: lines of `key = value`, with text in quotes and titles after `#`",
            )
        })?;
        check_version(source, document.get_ref())?;
        let table = Table::new(source, document.get_ref(), PUZZLE_KEYS)?;
        let board = table
            .get("board")
            .ok_or_else(|| missing(source, "board", r#"add a line such as board = "8x8""#))?;

        let pieces = table.list("piece");
        let lattice = table.get("lattice").map_or(Ok(piece::lattice_of(&pieces)), Value::parse)?;
        let mut board = cells::read_board(board, lattice)?;
        let is_torus = table.flag("torus", false)?;
        match (table.get("wrap"), table.get("torus").filter(|_| is_torus)) {
            (Some(_), Some(torus)) => {
                let error = torus.error(r#"`torus` is short for wrap = "all""#);
                return Err(error.with_help("leave `torus` or `wrap` out"));
            }
            (Some(wrap), _) => board = board.wrap(wrap.parse()?).map_err(|of| wrap.error(of))?,
            (_, Some(torus)) => board = board.wrap(Wrap::All).map_err(|of| torus.error(of))?,
            (None, None) => {}
        }
        let mut reader = Reader::new(Self::new(board));
        reader.read_own_keys(&table)?;
        if pieces.is_empty() {
            return Err(missing(
                source,
                "[[piece]]",
                "add that line, and the piece's keys below it",
            ));
        }
        reader.leaving_out(&table, |reader| {
            pieces.iter().try_for_each(|&of| reader.read_piece(of))
        })?;
        table.list("rule").into_iter().try_for_each(|rule| reader.read_rule(rule))?;
        reader.check_references(&table)?;
        if let Some(givens) = table.get("givens") {
            givens.read(|text| reader.read_givens(text))?;
        }
        let warnings = [reader.unused_region(&table), reader.unmatched_mark(&table)];
        reader.puzzle.warnings.extend(warnings.into_iter().flatten());
        Ok(reader.puzzle)
    }

    /// What the puzzle's file says that may not do what its author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// A puzzle that is being read, and what later keys need to know of earlier ones.
struct Reader<'t> {
    puzzle: Puzzle,
    regions: HashMap<&'t str, usize>,
    /// The regions that have a free cell.
    open_regions: BTreeSet<usize>,
    /// The names in `may_attack`, which may be those of later pieces.
    targets: Vec<Value<'t>>,
    /// The puzzle's `without`, and then that of the piece that is being read.
    omissions: Vec<Omission>,
    /// Running totals for the limits. Kinds that merge count apart, since each takes time to read.
    kinds: usize,
    shape_cells: usize,
    quotas: usize,
}

impl<'t> Reader<'t> {
    fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            regions: HashMap::default(),
            open_regions: BTreeSet::new(),
            targets: Vec::new(),
            omissions: Vec::new(),
            kinds: 0,
            shape_cells: 0,
            quotas: 0,
        }
    }

    /// The puzzle's own keys, but for the givens, which name pieces.
    fn read_own_keys(&mut self, table: &Table<'t>) -> Result<(), Diagnostic> {
        self.puzzle.fill = table.flag("fill", false)?;
        self.puzzle.dominate = table.flag("dominate", false)?;
        self.puzzle.walls = table.flag("walls", false)?;
        table.get("regions").map(|regions| self.read_regions(regions)).transpose()?;
        for cell in self.read_cells(&table.list("block"))? {
            self.puzzle.block(cell).expect("the cell is on the board");
        }
        for cell in self.read_cells(&table.list("optional"))? {
            self.puzzle.allow_gap(cell).expect("the cell is on the board");
        }
        table.get("marks").map(|marks| self.read_marks(marks)).transpose()?;
        if !self.regions.is_empty() {
            let cells = self.puzzle.board.free_cells();
            self.open_regions = cells.filter_map(|cell| self.puzzle.region(cell)).collect();
        }
        self.puzzle.quotas = self.read_quotas(table, 1)?;
        Ok(())
    }

    /// Refuses keys that name nothing, or that would do nothing.
    fn check_references(&self, table: &Table) -> Result<(), Diagnostic> {
        let puzzle = &self.puzzle;
        let has_moves = puzzle.stocks.iter().any(|stock| stock.rules.moves.is_some());
        let mut groups = puzzle.rules.iter().flat_map(|rule| &rule.over);
        let has_reach = has_moves || groups.any(|groups| matches!(groups, Groups::Around(..)));
        for (key, has_moves) in [("dominate", has_moves), ("walls", has_reach)] {
            if let (Some(value), true) = (table.get(key), !has_moves && table.flag(key, false)?) {
                let message = format!("`{key}` is about attacks, but no piece has `moves`");
                return Err(value.error(message));
            }
        }
        if let (Some(value), false) = (table.get("optional"), puzzle.fill) {
            let error = value.error("every cell is optional already");
            return Err(error.with_help("add `fill = true`"));
        }
        let names: BTreeSet<_> = puzzle.names().collect();
        for target in &self.targets {
            let name = target.text()?;
            if !names.contains(name) {
                let help = format!("the names are {}", Vec::from_iter(names).join(", "));
                return Err(target
                    .error(format!("there is no piece {}", quoted(name)))
                    .with_help(help));
            }
        }
        Ok(())
    }
}

/// Replaces each lone CR, which TOML does not take as a line end, by LF. Spans stay as they are.
fn with_toml_line_ends(text: &str) -> String {
    let lines: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    lines.join("\r\n")
}

fn missing(source: Source<'_>, key: &str, help: &str) -> Diagnostic {
    source.at_start(format!("the file has no `{key}`")).with_help(help)
}

/// Checks the version before any other key, because a later version's keys would be called unknown.
fn check_version(source: Source<'_>, document: &DeTable) -> Result<(), Diagnostic> {
    let entry = document.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("version"));
    match entry.map(|(_, value)| part(source, value.span())) {
        None => Err(missing(source, "version", "start it with the line `version = 1`")),
        Some(version) if version.trim_matches(['"', '\'']) == VERSION => Ok(()),
        Some(version) => Err(source.at(version, "this release reads only `version = 1`")),
    }
}
