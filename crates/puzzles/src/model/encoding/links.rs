//! Links, and the cells on which their lines run.
//!
//! Each link is a place. It shares a primary item with an option *absent*, so a search can decide
//! either way.

use std::collections::BTreeMap;

use dlx::Colour;
use dlx_grid::Cell;
use dlx_grid::transform::{Point, cross, dot};

use itertools::Itertools;

use super::automaton::Alphabet;
use super::{Encoding, Graph, Source};
use crate::counts::Counts;
use crate::error::Error;
use crate::links::Network;
use crate::puzzle::LINE_NAMES;
use crate::stock::Role;

/// The lines between ends carry their numbers as digits in this base. A digit takes an option for each
/// of its values on each link, so many pairs would make one digit too large.
const BASE: usize = 16;

/// The ways that a cell's links go, as far as they have been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Course {
    None,
    End(Point),
    Straight,
    Turn,
    Branch,
}

impl Course {
    fn with(self, direction: Point) -> Self {
        match self {
            Self::None => Self::End(direction),
            Self::End(first) if are_opposite(first, direction) => Self::Straight,
            Self::End(_) => Self::Turn,
            _ => Self::Branch,
        }
    }

    fn name(self) -> Option<&'static str> {
        let [end, straight, turn, branch] = LINE_NAMES;
        match self {
            Self::None => None,
            Self::End(_) => Some(end),
            Self::Straight => Some(straight),
            Self::Turn => Some(turn),
            Self::Branch => Some(branch),
        }
    }
}

impl Encoding<'_> {
    /// The option that takes a link.
    pub(super) fn present(&self, link: u32) -> u32 {
        self.first_link + link
    }

    /// The options "absent" are the first auxiliary ones, in the order of the links.
    fn absent(&self, link: u32) -> u32 {
        self.places.len() as u32 + link
    }

    /// A link as a letter: 1 if it is taken, and otherwise 0.
    pub(super) fn link_alphabet(&self, link: u32) -> Alphabet {
        [0, 1].map(|letter| (letter, Some((2 * link + 1, Some(Colour(letter)))))).into()
    }

    /// States all that the rules of the links ask, other than the degrees that are clues. It must come
    /// before any other item or option.
    pub(super) fn add_links(&mut self, network: &Network) -> Result<(), Error> {
        let (rules, all) = (&network.rules, 0..network.link_count());
        let name = |link: u32| {
            let [from, to] = network.link(link).ends;
            let copy =
                if rules.most > 1 { format!("x{}", link % rules.most + 1) } else { String::new() };
            format!("@link({from}-{to}){copy}")
        };
        for link in all.clone() {
            let (choice, letter) =
                (self.item(name(link), Some((1, 1))), self.item(name(link) + "=", None));
            let entries = |colour| [(choice, None), (letter, Some(Colour(colour)))];
            self.entries.extend(entries(1).map(|entry| (self.first_link + link, entry)));
            self.option(entries(0));
        }
        for link in all.clone().filter(|link| link % rules.most > 0) {
            self.exclude(name(link) + ".order", [self.present(link), self.absent(link - 1)]);
        }
        for (number, pair) in network.crossings.iter().enumerate() {
            self.exclude(
                format!("@crossing{number}"),
                pair.map(|edge| self.present(edge * rules.most)),
            );
        }
        self.add_degrees(network)?;
        self.label_lines(network)?;
        if rules.connected {
            self.count_links("@links".into(), &Vec::from_iter(all.clone()), (1, u32::MAX));
            self.connect_links(network);
        }
        if rules.acyclic || !rules.ends.is_empty() {
            let ends = |link| network.link(link).ends.map(|end| network.points.index(end));
            self.forest = all.map(|link| (self.present(link), ends(link))).collect();
        }
        Ok(())
    }

    /// Two edges are neighbours in the graph if they share a point.
    fn connect_links(&mut self, network: &Network) {
        let option = |edge: &u32| self.present(edge * network.rules.most);
        let pairs_at = |point| network.edges_at(point).iter().map(option).array_combinations();
        let edges = network.points.free_cells().flat_map(pairs_at).map(|[a, b]| (a, b)).collect();
        let options = (0..network.edges.len() as u32).map(|edge| option(&edge)).collect();
        self.graphs.push(Graph { options, edges, sizes: None });
    }

    pub(super) fn count_links(&mut self, name: String, links: &[u32], bounds: (u32, u32)) {
        let item = self.item(name, Some(bounds));
        self.entries.extend(links.iter().map(|&link| (self.first_link + link, (item, None))));
    }

    /// Gives the usual degree to the points that have none of their own, and each cell its name.
    fn add_degrees(&mut self, network: &Network) -> Result<(), Error> {
        let (rules, own, any) =
            (&network.rules, network.rules.own_degrees(), Counts::from(0..=u32::MAX));
        for point in network.points.free_cells() {
            let is_usual = rules.points.is_none() && !own.contains_key(&point);
            let (name, degree) =
                (format!("@point({point})"), if is_usual { &rules.degree } else { &any });
            // One automaton for a cell's name and degree has far fewer steps than two would.
            let is_joint =
                !rules.on_corners && rules.most == 1 && !network.edges_at(point).is_empty();
            if !rules.on_corners {
                self.name_cell(network, point, if is_joint { degree } else { &any })?;
            }
            if !is_joint && *degree != any {
                let links = network.links_at(point);
                let letters = Vec::from_iter(links.iter().map(|&link| self.link_alphabet(link)));
                match degree.as_bounds() {
                    Some(bounds) => self.count_links(name, &links, bounds),
                    None => self.require_count(&name, &letters, degree)?,
                }
            }
            self.check_size()?;
        }
        let mut cells = self.puzzle.board.free_cells().filter(|_| rules.on_corners);
        cells.try_for_each(|cell| self.name_cell(network, cell, &any))
    }

    /// Has the kind that covers a cell say how the line runs on it, if one does. The automaton reads
    /// the first link of each edge, and then that kind.
    fn name_cell(&mut self, network: &Network, cell: Cell, degree: &Counts) -> Result<(), Error> {
        let (stocks, edges) = (&self.puzzle.stocks, network.edges_on(&self.puzzle.board, cell));
        if edges.is_empty() {
            return Ok(());
        }
        let mut alphabets =
            Vec::from_iter(edges.iter().map(|edge| self.link_alphabet(edge * network.rules.most)));
        let letter =
            |kind: usize| if stocks[kind].role == Role::Line { kind as u32 + 1 } else { 0 };
        let sources = self.sources(cell).map(|(source, _)| match source {
            Source::Place(place) => (source, letter(self.places[place as usize].kind())),
            Source::Empty(_) => (source, 0),
        });
        let sources = Vec::from_iter(sources);
        if sources.is_empty() {
            return Ok(());
        }
        alphabets.push(self.alphabet_of(format!("@course({cell})"), sources));
        let next = |(count, course): (u32, Course), position: usize, letter: u32| {
            let Some(&edge) = edges.get(position) else {
                let name = letter.checked_sub(1).map(|kind| &*stocks[kind as usize].name);
                return (degree.contains(count) && name == course.name())
                    .then_some((0, Course::None));
            };
            let course = match letter {
                0 => course,
                _ if network.rules.on_corners => Course::Straight,
                _ => course.with(network.edges[edge as usize].direction(&network.points, cell)),
            };
            Some((degree.add(count, letter)?, course))
        };
        self.require_word(&format!("@line({cell})"), &alphabets, (0, Course::None), next, |_| true)
    }

    /// Keeps the lines between different pairs of ends apart. A link that is taken gives both its points
    /// the number of its line.
    fn label_lines(&mut self, network: &Network) -> Result<(), Error> {
        let pairs = network.rules.ends.iter().enumerate();
        let lines =
            BTreeMap::from_iter(pairs.flat_map(|(line, (_, ends))| ends.map(|end| (end, line))));
        let last = network.rules.ends.len().saturating_sub(1);
        for scale in
            std::iter::successors(Some(1), |scale| Some(scale * BASE)).take_while(|&of| of <= last)
        {
            let mut digits = BTreeMap::new();
            for point in network.points.free_cells().filter(|point| !lines.contains_key(point)) {
                digits.insert(point, self.item(format!("@pair{scale}({point})"), None));
            }
            for (link, edge) in (0..).zip(&network.edges) {
                let choice = self
                    .item(format!("@pair{scale}({}-{})", edge.ends[0], edge.ends[1]), Some((1, 1)));
                self.entries.push((self.absent(link), (choice, None)));
                let fits = |&digit: &usize| {
                    edge.ends
                        .iter()
                        .filter_map(|end| lines.get(end))
                        .all(|line| line / scale % BASE == digit)
                };
                for digit in (0..BASE.min(last / scale + 1)).filter(fits) {
                    let ends = edge
                        .ends
                        .iter()
                        .filter_map(|end| Some((*digits.get(end)?, Some(Colour(digit as u32)))));
                    self.option(ends.chain([(choice, None)]));
                }
                self.check_size()?;
            }
        }
        Ok(())
    }
}

fn are_opposite(first: Point, second: Point) -> bool {
    let [first, second] = [first, second].map(|step| step.map(i128::from));
    dot(first, second) < 0 && cross(first, second) == [0; 3]
}
