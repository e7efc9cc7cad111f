//! Finds, from the ranks alone, coordinates in which two classes of votes decide a solution.

use super::scorer::Scorer;
use crate::algebra::bits;
use crate::algebra::simd::vectorized;
use crate::algebra::walsh::{self, Transform};
use crate::search::exact::transform;
use crate::search::space::Votes;
use crate::search::strategy::{Nanos, two_to};

/// Transforming one class of more bits would take days.
const MAX_RANK: usize = 48;
/// Bits that two classes may have in common, and bits that both may lack. Each doubles a table or the pairs.
const MAX_SLACK_BITS: usize = 8;

/// Where patterns flip few votes, as under `king` and `rowcol`, a good solution has many neighbours that are nearly
/// as good, and so many more pairs to try. On some boards it is far worse than this.
const LIGHT_PATTERNS_SLOWDOWN: f64 = 8.0;
/// A shorter search is over before another could be planned.
const LONG_SPLIT: Nanos = 1e8;

/// Linear functions of z, in echelon form, that remember which of the inserted ones they are sums of.
#[derive(Clone, Default)]
struct Subspace {
    rows: Vec<(u128, u128)>,
    basis: Vec<u128>,
}

impl Subspace {
    fn of(functions: impl IntoIterator<Item = u128>) -> Self {
        let mut span = Self::default();
        for function in functions {
            span.insert(function);
        }
        span
    }

    /// What is left of a function, and which of the basis were taken from it.
    fn express(&self, function: u128) -> (u128, u128) {
        self.rows.iter().fold((function, 0), |(left, taken), &(row, parts)| {
            let has_pivot = left & row & row.wrapping_neg() != 0;
            if has_pivot { (left ^ row, taken ^ parts) } else { (left, taken) }
        })
    }

    fn insert(&mut self, function: u128) {
        let (left, taken) = self.express(function);
        if left != 0 {
            self.rows.push((left, taken | 1 << self.basis.len()));
            self.basis.push(function);
        }
    }

    /// Those of `functions` that are needed to reach them all from here.
    fn lacking(&self, functions: impl IntoIterator<Item = u128>) -> Vec<u128> {
        Self::of(self.basis.iter().copied().chain(functions)).basis.split_off(self.basis.len())
    }
}

/// The sum of the items that the bits of `picks` choose.
pub(super) fn sum_of<T: Copy + Default + std::ops::BitXor<Output = T>>(items: &[T], picks: u128) -> T {
    let words = [picks as u64, (picks >> 64) as u64];
    bits::ones(&words).map_while(|bit| items.get(bit)).fold(T::default(), |sum, &item| sum ^ item)
}

/// Two classes' bases, as the bits of their own and then the bits that they share.
struct Pairing {
    classes: [usize; 2],
    own: [Vec<u128>; 2],
    shared: Vec<u128>,
    missing: Vec<u128>,
}

impl Pairing {
    fn new(spans: &[Subspace; 4], classes: [usize; 2], nullity: usize) -> Self {
        let [first, second] = classes.map(|class| &spans[class]);
        let both = Subspace::of(first.basis.iter().chain(&second.basis).copied());
        // What a function of the second class takes from the first's basis lies in both spans.
        let shared =
            Subspace::of(second.basis.iter().map(|&function| sum_of(&first.basis, both.express(function).1)));
        let own = [first, second].map(|span| shared.lacking(span.basis.iter().copied()));
        Self { classes, own, shared: shared.basis, missing: both.lacking((0..nullity).map(|bit| 1 << bit)) }
    }

    fn time(&self, nullity: usize, votes: usize) -> Option<Nanos> {
        let ranks = self.own.each_ref().map(|own| own.len() + self.shared.len());
        let fits =
            ranks[0].max(ranks[1]) <= MAX_RANK && self.shared.len().max(self.missing.len()) <= MAX_SLACK_BITS;
        // A class is transformed twice, and collecting its hits adds a quarter to that.
        let transforms: Nanos = ranks.iter().map(|&rank| 2.5 * transform::time(rank, votes / 4)).sum();
        fits.then(|| 2e5 + transforms + two_to(nullity + self.missing.len()).sqrt())
    }
}

/// The way to pair the classes that looks quickest.
pub(crate) struct Split {
    pairings: [Pairing; 2],
    pub(super) time: Nanos,
}

impl Split {
    pub(super) fn new(votes: &Votes) -> Option<Self> {
        let nullity = votes.nullity();
        if nullity > 2 * MAX_RANK + MAX_SLACK_BITS || votes.total > i32::MAX.into() {
            return None;
        }
        let spans = [0, 1, 2, 3].map(|class| Subspace::of(terms(votes, class).map(|term| term.0)));
        let slowdown = if has_light_patterns(votes) { LIGHT_PATTERNS_SLOWDOWN } else { 1.0 };
        let plan = |classes: [[usize; 2]; 2]| {
            let pairings = classes.map(|classes| Pairing::new(&spans, classes, nullity));
            let time = pairings
                .iter()
                .map(|pairing| pairing.time(nullity, votes.weights.len()))
                .sum::<Option<Nanos>>()?;
            Some(Self { pairings, time: if time > LONG_SPLIT { time * slowdown } else { time } })
        };
        [[[0, 3], [1, 2]], [[0, 1], [2, 3]], [[0, 2], [1, 3]]]
            .into_iter()
            .filter_map(plan)
            .min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// The numbers that fix each class's indices and pieces.
    pub(super) fn frame(&self) -> impl Iterator<Item = u64> {
        self.pairings.iter().flat_map(|Pairing { classes, own, shared, .. }| {
            let piece_bits =
                own.each_ref().map(|own| walsh::piece_bits((own.len() + shared.len()) as u32).into());
            let functions = own
                .iter()
                .flatten()
                .chain(shared)
                .flat_map(|&function| [function as u64, (function >> 64) as u64]);
            classes.map(|class| class as u64).into_iter().chain(piece_bits).chain(functions)
        })
    }

    /// The classes, in an order where each is paired with the one whose number differs in bit 0.
    pub(super) fn classes(&self, votes: &Votes) -> Vec<Class> {
        let mut classes = Vec::new();
        for Pairing { classes: pair, own, shared, missing } in &self.pairings {
            let frame = Subspace::of([&own[0][..], &own[1], shared, missing].concat());
            let bits: Vec<u128> = (0..votes.nullity()).map(|bit| frame.express(1 << bit).1).collect();
            // The z at which one function of the frame is 1 and all the others are 0.
            let dual = |function: &u128| {
                let at = frame.express(*function).1;
                bits.iter().rev().fold(0, |z, parts| z << 1 | u128::from(parts & at != 0))
            };
            for (&class, own) in pair.iter().zip(own) {
                let span = Subspace::of([&own[..], shared].concat());
                let term = |(signature, weight)| (span.express(signature).1 as u64, weight);
                let (dims, terms): (_, Vec<_>) =
                    (span.basis.len() as u32, terms(votes, class).map(term).collect());
                classes.push(Class {
                    scorer: Scorer::new(dims, &terms),
                    transform: Transform::new(dims, terms.into_iter()),
                    lifts: span.basis.iter().map(dual).collect(),
                    functions: span.basis,
                    own_bits: own.len(),
                    missing: missing.iter().map(dual).collect(),
                });
            }
        }
        classes
    }
}

/// Whether a pattern flips, on average, under a sixth of the votes. On a plain rectangle it is near half.
fn has_light_patterns(votes: &Votes) -> bool {
    let rows = &votes.signatures.rows;
    let flips: u64 = (0..rows.rows()).map(|vote| bits::count(rows.row(vote))).sum();
    6 * flips < (rows.rows() * votes.nullity()) as u64
}

fn terms<'a>(votes: &'a Votes, class: usize) -> impl Iterator<Item = (u128, i64)> + 'a {
    let signature = |vote| {
        votes.signatures.rows.row(vote).iter().rev().fold(0, |all, &word| all << 64 | u128::from(word))
    };
    let members =
        (0..votes.weights.len()).filter(move |&vote| usize::from(votes.signatures.classes[vote]) == class);
    members.map(move |vote| (signature(vote), votes.weights[vote]))
}

/// One class of votes. Its score depends on z only through an index of about half as many bits.
pub(super) struct Class {
    pub(super) transform: Transform,
    scorer: Scorer,
    /// Bit i of the index is this function of z.
    functions: Vec<u128>,
    /// What bit i of the index adds to z.
    pub(super) lifts: Vec<u128>,
    /// The bits above these are shared with the partner class.
    pub(super) own_bits: usize,
    /// What can be added to z unseen by this class and its partner.
    pub(super) missing: Vec<u128>,
}

impl Class {
    /// This class's part of z's score. `scratch` is a buffer.
    pub(super) fn score(&self, z: u128, scratch: &mut Vec<u64>) -> i64 {
        vectorized!(self.scorer.score(self.index(z), scratch))
    }

    #[inline(always)]
    pub(super) fn index(&self, z: u128) -> u64 {
        self.functions
            .iter()
            .rev()
            .fold(0, |index, function| index << 1 | u64::from((function & z).count_ones() % 2))
    }
}
