//! All the cheapest solutions, as a list for each component or as the paths of a sweep. They may be far more
//! than could be held, and are listed lazily in the order of answers.

use dashu_int::UBig;

use super::exact::sweep::CheapestPaths;
use crate::algebra::sort;
use crate::control::{Control, Stopped};

/// The ties in the form that the search for them gives.
pub(crate) enum Ties {
    Listed(TieList),
    Paths(CheapestPaths),
}

impl Ties {
    pub(crate) fn total(&self, control: &Control) -> Result<UBig, Stopped> {
        match self {
            Self::Listed(list) => Ok(list.total()),
            Self::Paths(paths) => paths.total(control),
        }
    }

    /// One after another, from the least.
    pub(crate) fn next(&mut self, control: &Control) -> Result<Option<Vec<u8>>, Stopped> {
        match self {
            Self::Listed(list) => Ok(list.next()),
            Self::Paths(paths) => paths.next(control),
        }
    }
}

/// The cheapest counts for one component's buttons.
pub(crate) struct ComponentTies {
    /// Rising.
    pub(crate) buttons: Vec<usize>,
    /// Sorted, and never empty.
    pub(crate) ties: Vec<Vec<u8>>,
}

pub(crate) struct TieList {
    /// Those with several ties.
    components: Vec<ComponentTies>,
    /// Each of their buttons, rising: its component, and its place there.
    order: Vec<(usize, usize)>,
    /// The tie that each component is at, and the presses that these make; `None` after the last.
    current: Option<(Vec<usize>, Vec<u8>)>,
}

impl TieList {
    /// `least` is the answer.
    pub(crate) fn new(least: Vec<u8>, mut components: Vec<ComponentTies>) -> Self {
        components.retain(|component| component.ties.len() > 1);
        let places = |(at, component): (usize, &ComponentTies)| {
            (0..component.buttons.len()).map(move |place| (at, place))
        };
        let mut order: Vec<_> = components.iter().enumerate().flat_map(places).collect();
        sort::by_key(&mut order, |&(at, place)| components[at].buttons[place] as u64);
        Self { current: Some((vec![0; components.len()], least)), components, order }
    }

    pub(crate) fn total(&self) -> UBig {
        self.components.iter().map(|component| UBig::from(component.ties.len())).product()
    }

    /// Raises the last count that can rise while the earlier ones stay, and makes the later ones least.
    fn advance(&self, (mut chosen, mut presses): (Vec<usize>, Vec<u8>)) -> Option<(Vec<usize>, Vec<u8>)> {
        let rise = |&(at, place): &(usize, usize)| {
            let ties = &self.components[at].ties;
            let own = &ties[chosen[at]][..=place];
            let next = ties.partition_point(|tie| tie[..=place] <= *own);
            (ties.get(next)?[..place] == own[..place]).then_some((at, place, next))
        };
        let (risen, place, next) = self.order.iter().rev().find_map(rise)?;
        let button = self.components[risen].buttons[place];
        for (at, ComponentTies { buttons, ties }) in self.components.iter().enumerate() {
            let kept = &ties[chosen[at]][..buttons.partition_point(|&other| other < button)];
            chosen[at] =
                if at == risen { next } else { ties.partition_point(|tie| tie[..kept.len()] < *kept) };
            for (&button, &times) in buttons.iter().zip(&ties[chosen[at]]) {
                presses[button] = times;
            }
        }
        Some((chosen, presses))
    }
}

impl Iterator for TieList {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let current = self.current.take()?;
        let presses = current.1.clone();
        self.current = self.advance(current);
        Some(presses)
    }
}
