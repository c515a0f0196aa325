//! Dancing Links for a search of one's own: the engine's arena, with every step checked.

mod arena;

use std::fmt;

use crate::instance::{ItemId, Matrix, OptionId};
use crate::model::{Problem, SearchError, Solution};
pub(crate) use arena::{Arena, Item};

/// The Dancing Links of a [`Problem`], on which you write the search yourself.
///
/// This is the structure that [`Engine::Links`](crate::Engine::Links) runs on. Each item has a list
/// of its *live* options, which are those that agree with all the steps taken so far. A step unlinks
/// options from the lists, and its inverse links them back in the same time:
///
/// | Step | Inverse | Effect |
/// |---|---|---|
/// | [`cover`](Self::cover) | [`uncover`](Self::uncover) | Closes an item, and unlinks its options from the other items |
/// | [`select`](Self::select) | [`unselect`](Self::unselect) | Puts an option into the solution, and unlinks those that clash with it |
/// | [`hide`](Self::hide) | [`unhide`](Self::unhide) | Unlinks one option |
///
/// Knuth's Algorithm X (TAOCP 7.2.2.1) is then a few lines. It needs no change for secondary items
/// and colours, as `select` takes care of those.
///
/// ```
/// use dlx::{Links, Problem};
///
/// fn algorithm_x<K, P: Copy>(links: &mut Links<'_, K, P>, found: &mut Vec<Vec<P>>) {
///     // Any open item will do. The one with the fewest options keeps the tree small.
///     let Some(item) = links.open_items().min_by_key(|&item| links.count(item)) else {
///         found.extend(links.solution().map(|solution| solution.payloads().copied().collect()));
///         return;
///     };
///     links.cover(item);
///     let mut next = links.options(item).next();
///     while let Some(option) = next {
///         links.select(option);
///         algorithm_x(links, found);
///         links.unselect(option);
///         next = links.option_after(item, option);
///     }
///     links.uncover(item);
/// }
///
/// let mut builder = Problem::builder();
/// for item in 'a'..='g' {
///     builder.primary(item)?;
/// }
/// for option in ["ce", "adg", "bcf", "adf", "bg", "deg"] {
///     builder.option(option, option.chars())?;
/// }
/// let (problem, mut found) = (builder.build(), Vec::new());
/// algorithm_x(&mut Links::new(&problem)?, &mut found);
/// assert_eq!(found, [["ce", "adf", "bg"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// Steps are undone in reverse order. A method panics, and changes nothing, if it is asked to undo
/// any step but the latest, or is given an id that is not one of the problem's.
pub struct Links<'p, K, P> {
    problem: &'p Problem<K, P>,
    arena: Arena,
    /// The steps that have not been undone, each with the arena's mark from before it.
    steps: Vec<(Step, usize)>,
    primary_items: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Cover(ItemId),
    Select(OptionId),
    Hide(OptionId),
}

impl<'p, K, P> Links<'p, K, P> {
    /// Links every option of `problem`.
    ///
    /// # Errors
    ///
    /// [`SearchError::Unsupported`] if a primary item has bounds other than `1..=1`, or options
    /// [must be connected](crate::Builder::require_connected). Algorithm X would miscount those.
    pub fn new(problem: &'p Problem<K, P>) -> Result<Self, SearchError> {
        let mut bounds = problem.items().filter_map(|item| problem.bounds(item));
        if bounds.any(|bounds| bounds != (1..=1)) || !problem.options.graphs.is_empty() {
            return Err(SearchError::Unsupported(
                "`Links` takes no item with bounds, and no options that must be connected",
            ));
        }
        let arena = Arena::new(&problem.options.matrix);
        Ok(Self { problem, primary_items: arena.open().len(), arena, steps: Vec::new() })
    }

    /// The problem, which has the items' keys and the options' payloads and entries.
    pub fn problem(&self) -> &'p Problem<K, P> {
        self.problem
    }

    /// The primary items that are not covered yet. Steps change their order, even once undone.
    pub fn open_items(&self) -> impl ExactSizeIterator<Item = ItemId> {
        self.arena.open().iter().map(|&item| self.matrix().item_id(item))
    }

    /// The live options of an item, in order of declaration. A covered item keeps the list that it
    /// had when it was covered.
    pub fn options(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.arena
            .options_of(self.problem.item_number(item))
            .map(|option| self.matrix().option_id(option))
    }

    /// How many [`options`](Self::options) an item has. This takes constant time.
    pub fn count(&self, item: ItemId) -> usize {
        self.arena.item(self.problem.item_number(item)).len as usize
    }

    /// The next of an item's [`options`](Self::options), for a loop that takes steps as it goes.
    ///
    /// # Panics
    ///
    /// If `option` is not among them.
    pub fn option_after(&self, item: ItemId, option: OptionId) -> Option<OptionId> {
        let item = self.problem.item_number(item);
        let node = self.arena.linked_node(self.problem.option_number(option), item);
        let next = self.arena.below(node.expect("the option is not in the item's list"));
        (next != item).then(|| self.matrix().option_id(self.arena.option_at(next)))
    }

    /// Whether an option is neither selected, nor hidden, nor ruled out by another step.
    pub fn is_live(&self, option: OptionId) -> bool {
        self.arena.is_live(self.problem.option_number(option))
    }

    /// The selected options, in order of selection.
    pub fn selected(&self) -> impl Iterator<Item = OptionId> {
        self.steps.iter().filter_map(|&(step, _)| match step {
            Step::Select(option) => Some(option),
            Step::Cover(_) | Step::Hide(_) => None,
        })
    }

    /// The selected options as a solution, if they cover every primary item.
    pub fn solution(&self) -> Option<Solution<'p, P>> {
        let entries = self.selected().flat_map(|option| self.problem.entries(option));
        let covered = entries.filter(|&(item, _)| self.problem.bounds(item).is_some()).count();
        let options = self.selected().map(|option| option.0);
        (covered == self.primary_items).then(|| Solution::new(&self.problem.options, options))
    }

    /// Closes an item, and unlinks its options from the lists of their other items. If the item is
    /// primary, the next step may [`select`](Self::select) one of those options.
    ///
    /// # Panics
    ///
    /// If the item is covered already.
    pub fn cover(&mut self, item: ItemId) {
        let number = self.problem.item_number(item);
        assert!(self.arena.item(number).room > 0, "the item is covered already");
        self.begin(Step::Cover(item));
        self.arena.use_item(number);
    }

    /// Undoes [`cover`](Self::cover).
    pub fn uncover(&mut self, item: ItemId) {
        self.problem.item_number(item);
        self.undo(Step::Cover(item));
    }

    /// Puts an option into the solution. That covers its items without a colour, and unlinks the
    /// options that disagree with one of its colours.
    ///
    /// # Panics
    ///
    /// Unless the option is live, or in the list of a primary item that the latest step covered.
    pub fn select(&mut self, option: OptionId) {
        let number = self.problem.option_number(option);
        let covered = match self.steps.last() {
            Some(&(Step::Cover(item), _)) if self.problem.bounds(item).is_some() => {
                self.arena.linked_node(number, item.0).map(|_| item.0)
            }
            _ => None,
        };
        assert!(covered.is_some() || self.arena.is_live(number), "the option is not live");
        self.begin(Step::Select(option));
        if covered.is_none() {
            self.arena.remove(number);
        }
        self.arena.commit(number, covered);
    }

    /// Undoes [`select`](Self::select).
    pub fn unselect(&mut self, option: OptionId) {
        self.problem.option_number(option);
        self.undo(Step::Select(option));
    }

    /// Rules an option out, by unlinking it from the lists of all its items.
    ///
    /// # Panics
    ///
    /// Unless the option is live.
    pub fn hide(&mut self, option: OptionId) {
        assert!(self.is_live(option), "the option is not live");
        self.begin(Step::Hide(option));
        self.arena.remove(option.0);
    }

    /// Undoes [`hide`](Self::hide).
    pub fn unhide(&mut self, option: OptionId) {
        self.problem.option_number(option);
        self.undo(Step::Hide(option));
    }

    fn begin(&mut self, step: Step) {
        // Only the engine reads the queue of tight items, which would otherwise grow without end.
        self.arena.tight_items.clear();
        self.steps.push((step, self.arena.mark()));
    }

    fn undo(&mut self, step: Step) {
        match self.steps.pop_if(|(latest, _)| *latest == step) {
            Some((_, mark)) => self.arena.rewind(mark),
            None => panic!("{step:?} is not the latest step, so it cannot be undone"),
        }
    }

    fn matrix(&self) -> &Matrix {
        &self.problem.options.matrix
    }
}

impl<K, P> fmt::Debug for Links<'_, K, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.steps.iter().map(|(step, _)| step)).finish()
    }
}
