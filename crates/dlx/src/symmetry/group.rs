//! A group of symmetries that is small enough to list.

use crate::base::{DisjointSets, Interner};
use crate::instance::{Permutation, compose, products};
use crate::model::SearchError;

/// Every element is stored, and compared with each solution that is listed.
const MOST_ELEMENTS: usize = 100_000;
/// All the elements together take 512 MiB at most.
const MOST_IMAGES: usize = 1 << 27;

pub(crate) struct Group {
    /// The identity comes first.
    elements: Interner<Permutation>,
    generators: Vec<Permutation>,
}

impl Group {
    pub fn generated_by(generators: Vec<Permutation>, options: usize) -> Result<Self, SearchError> {
        let most = MOST_ELEMENTS.min(MOST_IMAGES / options.max(1));
        let elements = products(&generators, options, most);
        if elements.values().len() > most {
            return Err(SearchError::Unsupported("the group of symmetries is too large to list"));
        }
        Ok(Self { elements, generators })
    }

    pub fn order(&self) -> u64 {
        self.elements.values().len() as u64
    }

    /// One element of each conjugacy class, the identity first, and the class's size. Conjugates
    /// fix equally many solutions.
    pub fn classes(&self) -> Vec<(&Permutation, u64)> {
        let elements = self.elements.values();
        let mut classes = DisjointSets::new(elements.len());
        for generator in &self.generators {
            let mut inverse = vec![0; generator.len()];
            (0..).zip(generator).for_each(|(option, &image)| inverse[image as usize] = option);
            for (number, element) in (0..).zip(elements) {
                let conjugate = compose(&compose(&inverse, element), generator);
                classes.join(number, self.elements.number(&conjugate).unwrap_or(number));
            }
        }
        let mut sizes = vec![0; elements.len()];
        classes.into_leaders().into_iter().for_each(|leader| sizes[leader as usize] += 1);
        elements.iter().zip(sizes).filter(|&(_, size)| size > 0).collect()
    }

    /// The first of all the images of an ascending set of options.
    pub fn least_image(&self, options: &[u32]) -> Vec<u32> {
        let (mut least, mut image) = (options.to_vec(), Vec::new());
        for element in &self.elements.values()[1..] {
            image.clear();
            image.extend(options.iter().map(|&option| element[option as usize]));
            if image.iter().min() <= least.first() {
                image.sort_unstable();
                least = least.min(image.clone());
            }
        }
        least
    }

    /// Whether an ascending set of options comes before all its images. `image` is scratch space.
    pub fn is_least(&self, options: &[u32], image: &mut Vec<u32>) -> bool {
        self.elements.values()[1..].iter().all(|element| {
            image.clear();
            image.extend(options.iter().map(|&option| element[option as usize]));
            image.sort_unstable();
            options <= &image[..]
        })
    }
}
