//! Turns each item into constraints on literals.

use super::Literal;
use crate::base::Lists;
use crate::instance::{Bounds, Matrix, Member, PLAIN};

/// Constraints whose models match the solutions of a matrix one to one.
pub(super) struct Encoding {
    pub variables: usize,
    /// At least one literal of each holds.
    pub clauses: Lists<Literal>,
    /// The two literals of each do not hold together.
    pub clashes: Vec<[Literal; 2]>,
    /// At most one literal of each holds.
    pub groups: Lists<Literal>,
    /// At most `capacities[n]` literals of list `n` hold.
    pub counted: Lists<Literal>,
    pub capacities: Vec<u32>,
    /// For each item, the colours that it can clash on in ascending order, each with its literal.
    pub colours: Lists<(u32, Literal)>,
}

impl Encoding {
    pub fn new(matrix: &Matrix, columns: &mut Lists<Member>) -> Self {
        let mut encoding = Self {
            variables: matrix.option_count(),
            clauses: Lists::new(),
            clashes: Vec::new(),
            groups: Lists::new(),
            counted: Lists::new(),
            capacities: Vec::new(),
            colours: Lists::new(),
        };
        let mut literals = Vec::new();
        for item in matrix.items() {
            let (members, bounds) = (columns.get_mut(item), matrix.bounds(item));
            literals.clear();
            if bounds == Bounds::AT_MOST_ONCE {
                encoding.add_colours(members, &mut literals);
            } else {
                literals.extend(members.iter().map(taken));
                encoding.colours.push([]);
            }
            encoding.at_most(bounds.most as usize, &literals);
            if let Some(spare) = literals.len().checked_sub(bounds.least as usize) {
                literals.iter_mut().for_each(|literal| *literal = !*literal);
                encoding.at_most(spare, &literals);
            } else {
                encoding.clauses.push([]);
            }
        }
        encoding
    }

    /// Gives `uses` a literal for each way to use a secondary item: a colour, or a plain option.
    fn add_colours(&mut self, members: &mut [Member], uses: &mut Vec<Literal>) {
        members.sort_unstable();
        let classes = || members.chunk_by(|a, b| a.colour == b.colour && a.colour != PLAIN);
        let class_count = classes().count();
        for class in classes().filter(|_| class_count > 1) {
            match (class, &uses[..]) {
                // The second of two colours needs no variable, as it is the lack of the first.
                (_, &[first]) if class_count == 2 => {
                    self.clashes.extend(class.iter().map(|member| [taken(member), first]));
                }
                ([only], _) => uses.push(taken(only)),
                _ => {
                    let colour = Literal::new(self.variables, true);
                    self.variables += 1;
                    self.clashes.extend(class.iter().map(|member| [taken(member), !colour]));
                    self.clauses.push(class.iter().map(taken).chain([!colour]));
                    uses.push(colour);
                }
            }
        }
        let literals = uses.iter().copied().chain(uses.first().map(|&first| !first));
        let named = classes().map(|class| class[0].colour).zip(literals);
        self.colours.push(named.filter(|&(colour, _)| colour != PLAIN));
    }

    fn at_most(&mut self, most: usize, literals: &[Literal]) {
        match most {
            _ if most >= literals.len() => {}
            0 => literals.iter().for_each(|&literal| _ = self.clauses.push([!literal])),
            1 => _ = self.groups.push(literals.iter().copied()),
            _ if most + 1 == literals.len() => {
                self.clauses.push(literals.iter().map(|&literal| !literal));
            }
            _ => {
                self.counted.push(literals.iter().copied());
                self.capacities.push(most as u32);
            }
        }
    }
}

fn taken(member: &Member) -> Literal {
    Literal::taken(member.option)
}

/// For each literal of this many variables, the lists that hold it.
pub(super) fn occurrences(lists: &Lists<Literal>, variables: usize) -> Lists {
    let numbered = lists.iter().zip(0..);
    let pairs =
        numbered.flat_map(|(list, number)| list.iter().map(move |literal| (literal.0, number)));
    Lists::grouped(2 * variables, pairs)
}

/// At least the number of variables in the encoding of `matrix`.
pub(super) fn most_variables(matrix: &Matrix) -> u64 {
    let mut colours = vec![(0u32, u32::MAX, 0); matrix.item_count()];
    for entry in matrix.options().flat_map(|option| matrix.entries(option)) {
        if entry.colour != PLAIN {
            let (count, lowest, highest) = &mut colours[entry.item as usize];
            (*count, *lowest, *highest) =
                (*count + 1, entry.colour.min(*lowest), entry.colour.max(*highest));
        }
    }
    let shared = |(count, lowest, highest): (u32, u32, u32)| {
        (count / 2).min(highest.saturating_sub(lowest) + 1)
    };
    matrix.option_count() as u64 + colours.into_iter().map(shared).map(u64::from).sum::<u64>()
}
