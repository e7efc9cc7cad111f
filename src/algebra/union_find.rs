//! Disjoint sets that can be joined (union-find), with path halving.

pub(crate) struct UnionFind {
    parents: Vec<u32>,
    /// How many sets there are.
    pub(crate) sets: usize,
}

impl UnionFind {
    /// Each item starts in a set of its own.
    pub(crate) fn new(items: usize) -> Self {
        Self { parents: (0..items as u32).collect(), sets: items }
    }

    /// The item that stands for this one's set.
    pub(crate) fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    /// Puts these items into the set of the first.
    pub(crate) fn join_all(&mut self, items: impl IntoIterator<Item = usize>) {
        let mut first = None;
        for item in items {
            let root = self.root(item);
            let first = *first.get_or_insert(root);
            self.sets -= usize::from(root != first);
            self.parents[root] = first as u32;
        }
    }
}
