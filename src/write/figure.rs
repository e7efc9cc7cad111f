//! A board to draw, and what its numbers mean.

use crate::puzzle::{Goal, Pattern, Puzzle};

/// A board to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// A caption. The wording may change between releases.
    pub title: String,
    /// What the numbers are.
    pub kind: FigureKind,
    /// A number for each button under [`FigureKind::Presses`], and otherwise for each light.
    pub pattern: Pattern,
}

/// What the numbers of a [`Figure`] are. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum FigureKind {
    /// The states of the lights.
    Lights,
    /// The states that the lights must reach, but for those that the puzzle ignores.
    Goal,
    /// How often each button is pressed.
    Presses,
    /// The weights of a certificate.
    Weights,
}

impl FigureKind {
    pub(crate) fn of(self, title: impl Into<String>, pattern: impl Into<Pattern>) -> Figure {
        Figure { title: title.into(), kind: self, pattern: pattern.into() }
    }
}

impl Figure {
    /// The goal, where words alone do not tell it.
    pub(crate) fn goal(puzzle: &Puzzle) -> Option<Self> {
        let is_drawn = matches!(puzzle.goal(), Goal::Target(_)) || !puzzle.ignored().is_empty();
        is_drawn.then(|| FigureKind::Goal.of("Goal", puzzle.target()))
    }
}
