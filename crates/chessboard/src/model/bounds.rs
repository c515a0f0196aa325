//! Bounds on the number of pieces, and the short proofs of "no solution" that they give.

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::Placement;
use crate::model::attacks::{Attacks, Lines, NONE};
use crate::model::matching::Matching;
use crate::model::residual::Residual;

impl Attacks<'_> {
    /// Why there is no solution, if the required cells or the bound on the pieces show it.
    pub fn obstacle(&self, limits: &Limits) -> Result<Option<String>, StopReason> {
        let required = self.placement.required.len();
        Ok(match (self.clash(), self.placement.piece_count()) {
            (clash @ Some(_), _) | (clash, None) => clash,
            (None, Some(pieces)) if pieces < required => {
                Some(format!("k is {pieces}, but the pieces already placed number {required}"))
            }
            (None, Some(pieces)) => {
                let most = required + Residual::new(self).ceiling(limits)?;
                (pieces > most)
                    .then(|| format!("k is {pieces}, but the board has room for at most {most}"))
            }
        })
    }

    /// What is wrong with the required cells themselves.
    pub fn clash(&self) -> Option<String> {
        let Placement { board, required, allow_attacks, .. } = self.placement;
        if let Some(&blocked) = required.iter().find(|&&cell| !board.is_free(cell)) {
            return Some(format!("cell {blocked} is required, but it is blocked"));
        }
        self.required().filter(|_| !allow_attacks).find_map(|site| {
            let mut targets = self.targets(site).map(|target| self.cell(target));
            let victim = targets.find(|&cell| self.placement.is_required(cell))?;
            Some(format!("the pieces on {} and {victim} attack each other", self.cell(site)))
        })
    }
}

impl Residual<'_> {
    /// An upper bound on the pieces that can be added. It is exact for a piece with
    /// [`rook_lines`](Attacks::rook_lines).
    pub fn ceiling(&self, limits: &Limits) -> Result<usize, StopReason> {
        limits.check()?;
        let mut ceiling = self.open.len();
        if self.attacks.placement.allow_attacks {
            return Ok(ceiling);
        }
        if let [(first, _), (second, _), ..] = self.tightest_directions()[..] {
            ceiling = self.most_on_distinct([first, second], limits)?.len();
        }
        if !self.attacks.leaps.is_empty() {
            ceiling = ceiling.min(self.clique_cover(limits)?);
        }
        if let Some(side) = self.unfillable_torus() {
            ceiling = ceiling.min(side - 1 - self.attacks.placement.required.len());
        }
        Ok(ceiling)
    }

    /// The most open sites that share no line of either direction, which are a matching of lines.
    pub fn most_on_distinct(
        &self,
        [rows, columns]: [&Lines; 2],
        limits: &Limits,
    ) -> Result<Vec<u32>, StopReason> {
        limits.check()?;
        let crossings = self.open.iter().map(|&site| (rows.of(site), columns.of(site)));
        let graph = Lists::grouped(rows.count, crossings);
        let mut column_of = Matching::maximum(&graph, columns.count, limits)?.column_of;
        // Two lines can cross twice on a torus, so each matched pair is used up by its first site.
        let mut sites = Vec::new();
        for &site in &self.open {
            if column_of[rows.of(site) as usize] == columns.of(site) {
                column_of[rows.of(site) as usize] = NONE;
                sites.push(site);
            }
        }
        Ok(sites)
    }

    /// The size of a greedy cover of the open sites by cliques of leaps, each of which holds at most
    /// one piece.
    fn clique_cover(&self, limits: &Limits) -> Result<usize, StopReason> {
        let cliques = self.attacks.cliques(limits)?;
        let (mut is_uncovered, mut size) = (self.open_flags(), 0);
        for (step, &site) in self.open.iter().enumerate() {
            limits.poll(step)?;
            if is_uncovered[site as usize] {
                let gain = |of: &&[u32]| of.iter().filter(|&&at| is_uncovered[at as usize]).count();
                let around = cliques.of_site.get(site).iter().map(|&of| cliques.members.get(of));
                let best = around.max_by_key(gain).unwrap_or_default();
                best.iter().for_each(|&member| is_uncovered[member as usize] = false);
                size += 1;
            }
        }
        Ok(size)
    }

    /// The side n of a square torus that cannot hold n of this piece. By Pólya's theorem, that is so
    /// for a queen, and so for any stronger piece, when 2 or 3 divides n.
    fn unfillable_torus(&self) -> Option<usize> {
        let Placement { board, walls, .. } = self.attacks.placement;
        let side = board.rows();
        let rides = |step| self.attacks.directions.iter().any(|lines| lines.step == step);
        let is_square_torus =
            matches!(board.wraps(), [true, true, _]) && !walls && board.sides() == [side, side, 1];
        let has_small_factor = side.is_multiple_of(2) || side.is_multiple_of(3);
        (is_square_torus && has_small_factor && rides([0, 1, 0]) && rides([1, 1, 0]))
            .then_some(side)
    }
}
