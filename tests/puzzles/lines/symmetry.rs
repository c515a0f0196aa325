//! Counts up to symmetry and up to rotation against orbits that are found by trying every motion.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{corners_of, origins, to_corners};
use super::pieces::{Piece, turned_face, turned_sides};
use super::*;
use crate::lattices::space::Turn;

/// A solution, without what follows from its pieces and links.
type Figure = (Vec<Piece>, Vec<[At; 2]>);

/// What a motion makes of each cell, each point and each kind.
struct Map {
    turn: Turn,
    cells: BTreeMap<At, At>,
    points: BTreeMap<At, At>,
    kinds: Vec<usize>,
}

impl Case {
    fn map(&self, turn: Turn, image: Vec<At>) -> Map {
        let (grid, cells) =
            (self.space.grid, BTreeMap::from_iter(self.space.free().into_iter().zip(image)));
        let mut points = cells.clone();
        if let Some(network) = self.network.as_ref().filter(|network| network.is_on_corners) {
            let corner =
                |at, index: usize| network.space.wrapped(corners_of(grid, at)[index]).unwrap();
            for (&from, &to) in &cells {
                let origins =
                    origins(turn, &to_corners(grid, from), &to_corners(grid, to)).unwrap();
                let pairs = origins.into_iter().enumerate();
                points
                    .extend(pairs.map(|(index, origin)| (corner(from, origin), corner(to, index))));
            }
        }
        let twin = |number: usize| {
            let faces = self.kinds[number].faces.iter().map(|face| turned_face(grid, turn, face));
            let faces = BTreeSet::from_iter(faces);
            let mut kinds = [number].into_iter().chain(0..self.kinds.len());
            kinds
                .find(|&other| {
                    self.kinds[other].faces == faces
                        && self.kinds[other].moves == self.kinds[number].moves
                })
                .unwrap_or(number)
        };
        Map { turn, cells, points, kinds: (0..self.kinds.len()).map(twin).collect() }
    }

    fn moved(&self, map: &Map, (pieces, links): &Figure) -> Figure {
        let piece = |piece: &Piece| {
            let (kind, from) = (map.kinds[piece.kind], piece.cells[0].0);
            let mut cells = sorted(piece.cells.iter().map(|of| (map.cells[&of.0], of.1)));
            let mut sides = piece.sides.clone();
            if !sides.is_empty() {
                sides =
                    turned_sides(self.space.grid, map.turn, &(from, sides), cells[0].0).unwrap();
                cells[0].1 = self.kinds[kind].name;
            }
            Piece { kind, cells, sides }
        };
        let link = |link: &[At; 2]| {
            let [a, b] = link.map(|end| map.points[&end]);
            [a.min(b), a.max(b)]
        };
        (sorted(pieces.iter().map(piece)), sorted(links.iter().map(link)))
    }

    /// The numbers of classes up to symmetry and up to rotation, unless the manual says that a motion may
    /// be missed, as one may that moves a polyomino's seed off the seeds.
    fn classes(&self) -> Option<[u64; 2]> {
        let all = BTreeSet::from_iter(
            self.solutions.iter().map(|of| (of.pieces.clone(), of.links.clone())),
        );
        let motions = self.space.motions(&self.space.free()).into_iter();
        let mut maps = Vec::from_iter(motions.map(|(turn, image)| self.map(turn, image)));
        maps.retain(|map| all.iter().all(|one| all.contains(&self.moved(map, one))));
        let is_rotation =
            |turn: Turn| if self.space.sides[2] > 1 { turn.is_proper() } else { turn.spins() };
        let keeps_seeds = |map: &Map| {
            let image = |seed: &Vec<At>| sorted(seed.iter().map(|at| map.cells[at]));
            self.open_seeds.iter().all(|seed| self.open_seeds.contains(&image(seed)))
        };
        let has_polyominoes = self.kinds.iter().any(|kind| kind.is_polyomino);
        (all.is_empty() || !has_polyominoes || maps.iter().all(keeps_seeds)).then_some(())?;
        Some([true, false].map(|reflect| {
            let (mut left, mut orbits) = (all.clone(), 0);
            while let Some(one) = left.pop_first() {
                for map in maps.iter().filter(|map| reflect || is_rotation(map.turn)) {
                    left.remove(&self.moved(map, &one));
                }
                orbits += 1;
            }
            orbits
        }))
    }
}

#[test]
fn classes_are_the_orbits_of_every_motion_that_keeps_the_solutions() {
    let mut reached = Reached::default();
    for_each_case(2, 1000, |case, puzzle| {
        let (problem, Some(classes)) = (puzzle.problem().unwrap(), case.classes()) else { return };
        for (reflect, classes) in [true, false].into_iter().zip(classes) {
            let group = puzzle.symmetry_group(
                &problem,
                reflect,
                &mut dlx_puzzles::Run::new(&limits(), &mut Stats::default()),
            );
            let generators = match group {
                Ok(group) => group.generators,
                // The manual says that this is refused where tiles change places in a rule on areas.
                Err(error) => {
                    return assert!(
                        error.to_string().contains("sizes of areas")
                            && !case.kinds[0].faces.is_empty(),
                        "{error}"
                    );
                }
            };
            let search = || problem.search().threads(1).symmetries(generators.clone());
            assert_eq!(search().count().unwrap(), case.solutions.len() as u64, "plain count");
            assert_eq!(
                search().up_to_symmetry().count().unwrap(),
                classes,
                "classes, reflect: {reflect}"
            );
            assert_eq!(search().up_to_symmetry().solutions().count().unwrap(), classes, "listed");
        }
        if classes[0] < case.solutions.len() as u64 {
            reached.note(case);
        }
    });
    reached.assert_all(
        1,
        &[&LINKS[..], &["key match", "key avoid", "cells by areas", "until", "mates"]].concat(),
    );
}
