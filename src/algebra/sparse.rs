//! Sparse matrices over Z/K.

/// Lists of `(index, step)`, stored end to end.
pub(crate) struct Lists {
    starts: Vec<u32>,
    items: Vec<(u32, u8)>,
}

impl Lists {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn links(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, list: usize) -> &[(u32, u8)] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    pub(crate) fn push(&mut self, list: impl Iterator<Item = (usize, u8)>) {
        self.items.extend(list.map(|(index, step)| (index as u32, step)));
        self.starts.push(self.items.len() as u32);
    }

    /// For each index below `len`, the lists that hold it.
    pub(crate) fn transposed(&self, len: usize) -> Self {
        let mut starts = vec![0; len + 1];
        self.items.iter().for_each(|item| starts[item.0 as usize + 1] += 1);
        (0..len).for_each(|index| starts[index + 1] += starts[index]);
        let (mut next, mut items) = (starts.clone(), vec![(0, 0); self.items.len()]);
        for list in 0..self.len() {
            for &(index, step) in self.get(list) {
                items[next[index as usize] as usize] = (list as u32, step);
                next[index as usize] += 1;
            }
        }
        Self { starts, items }
    }
}
