//! The nodes that move in lockstep, and their step.
//!
//! A node is nothing but its live options: one that is taken stays live, alone in its items. So a
//! node has failed when a column has no live option, and is a solution when each has just one.

use super::plane::Plane;
use super::waiting::Waiting;
use crate::base::Lists;
use crate::engine::Meter;
use crate::instance::{Matrix, PLAIN};

/// Options are counted up to this many in a column, beyond which all columns look alike.
const MOST_COUNTED: usize = 5;
/// The most memory for waiting nodes.
const WAITING_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Default)]
struct Item {
    /// The nodes in which this item is a column with one live option.
    single: Plane,
    /// The nodes in which one of this item's options is taken.
    covered: Plane,
}

pub(super) struct Lockstep {
    /// The options of each column. The columns are the first items, the most promising first.
    columns: Lists,
    /// The items of each option, end to end, and each size of option with how many in a row have it.
    entries: Vec<u32>,
    sizes: Vec<(usize, usize)>,
    items: Vec<Item>,
    /// For each column, the nodes in which it has at least 2, 3, … live options.
    counts: Vec<[Plane; MOST_COUNTED - 1]>,
    live: Vec<Plane>,
    taken: Vec<Plane>,
}

impl Lockstep {
    /// The search among `options`, whose items with room for several must not bind. It prefers
    /// columns with a low `factor`. `None` if an option has a colour or no column.
    pub fn new(matrix: &Matrix, options: &[u32], factor: impl Fn(u32) -> u32) -> Option<Self> {
        let is_column = |item: u32| matrix.bounds(item).least == 1;
        let entries_of = |option: u32| {
            matrix.entries(option).iter().filter(|entry| matrix.bounds(entry.item).most == 1)
        };
        let mut lengths = vec![0; matrix.item_count()];
        for &option in options {
            if entries_of(option).any(|entry| entry.colour != PLAIN)
                || !entries_of(option).any(|entry| is_column(entry.item))
            {
                return None;
            }
            entries_of(option).for_each(|entry| lengths[entry.item as usize] += 1);
        }
        let mut items: Vec<u32> =
            matrix.items().filter(|&item| lengths[item as usize] > 0).collect();
        items.sort_by_key(|&item| (!is_column(item), lengths[item as usize] * factor(item)));
        let mut numbers = lengths;
        items.iter().zip(0..).for_each(|(&item, number)| numbers[item as usize] = number);

        let mut lists: Vec<(usize, u32)> =
            options.iter().map(|&option| (entries_of(option).count(), option)).collect();
        lists.sort_unstable();
        let mut by_option = Lists::new();
        for &(_, option) in &lists {
            by_option.push(entries_of(option).map(|entry| numbers[entry.item as usize]));
        }
        let column_count = items.partition_point(|&item| is_column(item));
        let members = by_option.pairs().filter(|&(_, item)| (item as usize) < column_count);
        Some(Self {
            columns: Lists::grouped(column_count, members.map(|(option, item)| (item, option))),
            entries: by_option.values().to_vec(),
            sizes: lists.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.len())).collect(),
            items: vec![Item::default(); items.len()],
            counts: vec![Default::default(); column_count],
            live: vec![Plane::FIRST; options.len()],
            taken: vec![Plane::NONE; options.len()],
        })
    }

    /// How many columns have any of the options.
    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    /// The work of one step, apart from moving nodes.
    pub fn step_work(entries: usize) -> u64 {
        200 + 3 * entries as u64
    }

    /// Counts the solutions in `meter`. False if it gave up, past a limit of the meter or out of memory.
    #[inline(always)]
    pub fn run(&mut self, waiting: &mut Waiting, meter: &mut Meter) -> bool {
        waiting.clear();
        // In the `known` lanes, `covered` is that of the node's own last step.
        let (mut active, mut known) = (Plane::FIRST, Plane::NONE);
        while !active.is_empty() {
            let Survey { failed, forcing, has_count } = self.survey(known);
            active &= !failed;
            let open = has_count.iter().fold(Plane::NONE, |open, &has| open | has);
            let branching = active & open & !forcing;
            if !branching.is_empty() {
                self.branch(branching, has_count, waiting);
            }
            active &= !self.take_singles();
            meter.solutions += u64::from((active & !open).len());
            meter.nodes += 2 * u64::from(branching.len());
            active &= open;
            known = active;
            let passes = 1 + waiting.refill(&mut active, &mut self.live);
            meter.work += Self::step_work(self.entries.len()) + passes * self.live.len() as u64;
            if meter.work > meter.pause_at_work
                || meter.nodes > meter.pause_at_nodes
                || waiting.len() * size_of_val(&self.live[..]) > WAITING_BYTES
            {
                return false;
            }
        }
        true
    }

    /// Counts the live options of every column.
    #[inline(always)]
    fn survey(&mut self, known: Plane) -> Survey {
        let (mut survey, planes) = (Survey::default(), &self.live[..]);
        let (columns, others) = self.items.split_at_mut(self.counts.len());
        for ((options, item), counts) in self.columns.iter().zip(columns).zip(&mut self.counts) {
            let mut at_least = [Plane::NONE; MOST_COUNTED];
            for &option in options {
                let live = planes[option as usize];
                let [one, two, three, four, five] = at_least;
                at_least = [
                    one | live,
                    two | one & live,
                    three | two & live,
                    four | three & live,
                    five | four & live,
                ];
            }
            let single = at_least[0] & !at_least[1];
            survey.failed |= !at_least[0];
            survey.forcing |= single & !(item.covered & known);
            *item = Item { single, covered: Plane::NONE };
            for count in 1..MOST_COUNTED {
                let more = if count + 1 < MOST_COUNTED { at_least[count + 1] } else { Plane::NONE };
                survey.has_count[count - 1] |= at_least[count] & !more;
                counts[count - 1] = at_least[count] & !more;
            }
        }
        for item in others {
            item.covered = Plane::NONE;
        }
        survey
    }

    /// Splits each of the nodes on the first option of its shortest column. The child that takes the
    /// option keeps the lane, and the one that leaves it out waits.
    #[inline(always)]
    fn branch(
        &mut self,
        lanes: Plane,
        has_count: [Plane; MOST_COUNTED - 1],
        waiting: &mut Waiting,
    ) {
        let (mut by_fewest, mut rest) = (has_count, lanes);
        for lanes in &mut by_fewest {
            *lanes &= rest;
            rest &= !*lanes;
        }
        let without = waiting.push(lanes, &self.live);
        let mut undecided = lanes;
        for (column, counts) in self.counts.iter().enumerate() {
            let mut chosen = Plane::NONE;
            for count in 0..MOST_COUNTED - 1 {
                chosen |= counts[count] & by_fewest[count];
            }
            chosen &= undecided;
            if chosen.is_empty() {
                continue;
            }
            let mut unmet = chosen;
            for &option in &self.columns[column] {
                let live = &mut self.live[option as usize];
                let first = *live & unmet;
                unmet &= !first;
                *live &= first | !chosen;
                without[option as usize] &= !first.passed_on();
            }
            self.items[column].single |= chosen;
            undecided &= !chosen;
            if undecided.is_empty() {
                break;
            }
        }
    }

    /// Takes the options that are alone in a column, and removes those that clash with them.
    /// Returns the nodes in which two of them clash.
    #[inline(always)]
    fn take_singles(&mut self) -> Plane {
        /// Runs `$body` on each option. Its loops are unrolled for the usual sizes.
        macro_rules! for_each_option {
            (|$items:ident, $live:ident, $taken:ident| $body:block) => {
                let (mut entries, mut first) = (&self.entries[..], 0);
                for &(size, count) in &self.sizes {
                    let (own, later) = entries.split_at(size * count);
                    let planes = self.live[first..].iter_mut().zip(&mut self.taken[first..]);
                    macro_rules! of_size {
                        ($size:expr) => {
                            for ($items, ($live, $taken)) in own.chunks_exact($size).zip(planes) $body
                        };
                    }
                    match size {
                        2 => of_size!(2),
                        3 => of_size!(3),
                        4 => of_size!(4),
                        _ => of_size!(size),
                    }
                    (entries, first) = (later, first + count);
                }
            };
        }
        let (states, mut clashed) = (&mut self.items[..], Plane::NONE);
        for_each_option!(|items, live, taken| {
            let (mut single, mut covered) = (Plane::NONE, Plane::NONE);
            for &item in items {
                single |= states[item as usize].single;
                covered |= states[item as usize].covered;
            }
            let forced = *live & single;
            clashed |= forced & covered;
            for &item in items {
                states[item as usize].covered |= forced;
            }
            *taken = forced;
        });
        for_each_option!(|items, live, taken| {
            let mut covered = Plane::NONE;
            for &item in items {
                covered |= states[item as usize].covered;
            }
            *live = *taken | *live & !covered;
        });
        clashed
    }
}

/// The nodes in which some column is of each kind.
#[derive(Default)]
struct Survey {
    /// Some column has no live option.
    failed: Plane,
    /// Some column has one live option, which may not have been taken yet.
    forcing: Plane,
    /// Some column has 2, 3, … live options. The last also stands for all greater numbers.
    has_count: [Plane; MOST_COUNTED - 1],
}
