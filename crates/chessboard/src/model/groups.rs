//! The attacking pairs of sites, as a sum of sets in which all sites attack each other.

use std::iter::successors;
use std::mem::replace;

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::Error;
use crate::model::attacks::{Attacks, NONE, fill};

/// The weights of the groups that hold two sites add up to 1 if the sites attack each other, and else to 0.
pub(crate) struct Groups {
    /// The sites of each group ascend.
    pub members: Lists,
    pub of_site: Lists,
    pub weights: Vec<i64>,
}

/// Three sites that all attack each other, ascending.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub sites: [u32; 3],
    /// This and the number of lines that hold all three sites add up to 1.
    pub weight: i32,
}

impl Groups {
    /// Each line is a group, and so is each pair that is a leap apart. A pair that shares several lines, as
    /// on a torus, has a negative weight. The groups have only the sites of `order`, and number them by it.
    pub fn new(attacks: &Attacks<'_>, order: &[u32], limits: &Limits) -> Result<Self, Error> {
        let (mut members, mut pairs) = (Lists::new(), Vec::new());
        let mut add_pairs = |site: u32, others: &mut dyn Iterator<Item = u32>| {
            limits.poll(site as usize)?;
            pairs.extend(others.filter(|&other| other < site).map(|other| [other, site]));
            (2 * pairs.len() <= dlx::MAX_ENTRIES).then_some(()).ok_or(Error::ModelTooLarge)
        };
        for (number, lines) in attacks.directions.iter().enumerate() {
            let own = lines.members();
            own.iter().for_each(|line| _ = members.push(line.iter().copied()));
            for crossing in &attacks.directions[..number] {
                // The sites that have been seen on each crossing line form a chain, with the latest first.
                let (mut latest, mut before) =
                    (vec![NONE; crossing.count], vec![NONE; attacks.site_count()]);
                for &site in own.values() {
                    before[site as usize] = replace(&mut latest[crossing.of(site) as usize], site);
                    let chain = successors(Some(site), |&of| before.get(of as usize).copied());
                    add_pairs(
                        site,
                        &mut chain.take_while(|&of| of != NONE && lines.of(of) == lines.of(site)),
                    )?;
                }
            }
        }
        attacks.sites().try_for_each(|site| {
            add_pairs(site, &mut attacks.leap_targets(site, &attacks.leaps))
        })?;
        pairs.sort_unstable();
        pairs.dedup();
        let mut weights = vec![1; members.len()];
        for pair in pairs {
            let shared =
                attacks.directions.iter().filter(|lines| lines.of(pair[0]) == lines.of(pair[1]));
            weights.push(1 - shared.count() as i64);
            members.push(pair);
        }
        limits.check_room(3 * size_of_val(members.values()) as u64)?;
        let (of_any_site, mut of_site) = (members.transposed(attacks.site_count()), Lists::new());
        order.iter().for_each(|&site| _ = of_site.push(of_any_site.get(site).iter().copied()));
        Ok(Self { members: of_site.transposed(weights.len()), of_site, weights })
    }

    /// The triangles whose weight is not 0, in ascending order, unless they are too many for the memory.
    pub fn triangles(&self, limits: &Limits) -> Result<Option<Vec<Triangle>>, StopReason> {
        let (mut triangles, mut later) = (Vec::new(), Vec::new());
        for (first, own) in (0..).zip(self.of_site.iter()) {
            let attacked = own.iter().flat_map(|&group| self.members.get(group));
            fill(&mut later, attacked.copied().filter(|&site| site > first));
            for (at, &second) in later.iter().enumerate() {
                limits.poll(at)?;
                for &third in &later[at + 1..] {
                    let is_shared = |group: &&u32| self.of_site.get(third).contains(group);
                    let mut shared = self.of_site.get(second).iter().filter(is_shared).peekable();
                    let weight = i32::from(shared.peek().is_some())
                        - shared.filter(|of| own.contains(of)).count() as i32;
                    triangles.extend(
                        (weight != 0).then_some(Triangle { sites: [first, second, third], weight }),
                    );
                }
            }
            // Each thread keeps a shorter copy for each piece that it has placed.
            if 4 * size_of_val(&triangles[..]) as u64
                > limits.memory_bytes() / limits.thread_count() as u64
            {
                return Ok(None);
            }
        }
        Ok(Some(triangles))
    }
}
