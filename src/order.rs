//! Stable sorting. Each use of the standard sorts compiles to about 8 KiB of its own, and these to a tenth of that,
//! which shortens a release build.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    /// By insertion, which allocates nothing. It is for lists of a battle's cards, which are short.
    fn order_few_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        tiny_sort::stable::sort_by(self, compare);
    }

    #[inline]
    fn order_few_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        for next in 1..self.len() {
            let (mut at, own) = (next, key(&self[next]));
            while at > 0 && key(&self[at - 1]) > own {
                self.swap(at - 1, at);
                at -= 1;
            }
        }
    }
}

pub trait Inserted: Iterator + Sized {
    /// `collect` for a B-tree, whose own would compile a standard sort.
    fn inserted<C: Default + Extend<Self::Item>>(self) -> C {
        let mut tree = C::default();
        tree.extend(self);
        tree
    }
}

impl<I: Iterator> Inserted for I {}

/// In order, and each once.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order();
    items.dedup();
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn few_items_are_ordered_as_by_the_standard_stable_sort() {
        let mut rng = Rng::new(1);
        for length in 0..40 {
            let mut items: Vec<_> = (0..length).map(|place| (rng.below(8), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_few_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
