//! A page of text about one puzzle: its paragraphs, its marks, and its boards side by side.

use super::board::{View, state_mark};
use super::figure::{Figure, FigureKind};
use super::text::{Line, Style, render, side_by_side, wrap};
use super::words::{button_name, light_name, signed};
use super::{OutputFormat, WriteOptions};
use crate::message::{Setting, Spelling};
use crate::puzzle::grid::Grid;
use crate::puzzle::{Goal, Puzzle};

/// The most locked buttons in a key, and names in a wiring's figure.
const MAX_KEYED_LOCKS: usize = 32;
const MAX_FIGURE_NAMES: usize = 64;

pub(crate) struct Sheet<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) symbols: &'a [char],
    pub(crate) width: usize,
    spelling: Spelling,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(options: &'a WriteOptions, puzzle: &'a Puzzle) -> Self {
        let symbols = options.symbols.as_deref().unwrap_or_default();
        Self { puzzle, symbols, width: options.width.clamp(20, 1000), spelling: options.spelling }
    }

    /// How the user asks for another form, like `--to json`.
    pub(crate) fn option_for(&self, format: OutputFormat) -> String {
        (self.spelling)(Setting::Format, Some(&format.to_string()))
    }

    pub(crate) fn paragraph(&self, text: &str, style: Style) -> Vec<Line> {
        wrap(text, self.width).into_iter().map(|line| Line::new(line, style)).collect()
    }

    pub(crate) fn states(&self) -> u8 {
        self.puzzle.shape().states()
    }

    /// A state as it is drawn.
    pub(crate) fn state(&self, state: u8) -> String {
        render(&[state_mark(self.symbols, state)], false).trim_end().to_owned()
    }

    /// What each mark means. `on_grids` are the meanings of marks other than states.
    pub(crate) fn key(&self, on_grids: &[&str]) -> Vec<Line> {
        let shape = self.puzzle.shape();
        let mut parts = match self.states() {
            2 => vec![format!("{} is off", self.state(0)), format!("{} is on", self.state(1))],
            states if self.symbols.is_empty() => vec![format!("states run from 0 to {}", states - 1)],
            states => (0..states).map(|state| format!("{} is state {state}", self.state(state))).collect(),
        };
        if *self.puzzle.goal() == Goal::Same
            && (shape.as_wiring().is_some() || !self.puzzle.ignored().is_empty())
        {
            parts.push("= must all end the same".into());
        }
        if !self.puzzle.ignored().is_empty() {
            parts.push("? may end in any state".into());
        }
        if let Some(grid) = shape.as_grid() {
            parts.extend(on_grids.iter().map(|&part| part.into()));
            if !grid.locked.is_empty() {
                let locked = grid.locked.iter().take(MAX_KEYED_LOCKS).map(|&cell| shape.button_name(cell));
                let more = if grid.locked.len() > MAX_KEYED_LOCKS { " ..." } else { "" };
                parts.push(format!("locked: ({}){more}", locked.collect::<Vec<_>>().join(") (")));
            }
        }
        self.paragraph(&format!("Key: {}.", parts.join(", ")), Style::Faint)
    }

    /// The key to a page with figures of these kinds.
    pub(crate) fn key_to(&self, kinds: impl Iterator<Item = FigureKind> + Clone) -> Vec<Line> {
        let meanings = match self.states() {
            2 => ["* is a press", "a certificate marks its lights with *"],
            _ => ["in a board of presses 2 means twice and . never", "a certificate shows weights"],
        };
        let drawn = [FigureKind::Presses, FigureKind::Weights].into_iter().zip(meanings);
        let drawn = drawn.filter(|&(kind, _)| kinds.clone().any(|drawn| drawn == kind));
        self.key(&drawn.map(|(_, meaning)| meaning).collect::<Vec<_>>())
    }

    /// How a figure shows the number at a light or a button.
    pub(crate) fn mark(&self, kind: FigureKind, at: usize, number: u8) -> Line {
        match kind {
            FigureKind::Goal if !self.puzzle.matters(at) => Line::new("?", Style::Normal),
            FigureKind::Goal if *self.puzzle.goal() == Goal::Same => Line::new("=", Style::Normal),
            FigureKind::Goal | FigureKind::Lights => state_mark(self.symbols, number),
            _ if number == 0 => Line::new(".", Style::Faint),
            _ if self.states() == 2 && self.puzzle.shape().as_grid().is_some() => {
                Line::new("*", Style::Marked)
            }
            FigureKind::Presses => Line::new(number.to_string(), Style::Marked),
            FigureKind::Weights => Line::new(signed(number, self.states()).to_string(), Style::Marked),
        }
    }

    /// A panel for each figure, and whether they show the whole grid.
    pub(crate) fn panels(&self, grid: &Grid, figures: &[Figure]) -> (Vec<Vec<Line>>, bool) {
        let kinds = figures.iter().map(|figure| figure.kind).chain([FigureKind::Lights]);
        let marks = kinds.flat_map(|kind| (0..self.states()).map(move |number| self.mark(kind, 0, number)));
        let view = View::new(grid, marks.map(|mark| mark.width()).max().unwrap_or(1), self.width);
        let panel = |Figure { title, kind, pattern }: &Figure| {
            view.panel(title, pattern, |cell, number| self.mark(*kind, cell, number))
        };
        (figures.iter().map(panel).collect(), view.is_whole())
    }

    /// The figures, and a blank line after them.
    pub(crate) fn figures(&self, figures: &[Figure]) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(grid) = self.puzzle.shape().as_grid().filter(|_| !figures.is_empty()) {
            let (panels, is_whole) = self.panels(grid, figures);
            lines = side_by_side(panels, self.width);
            if !is_whole {
                let note = self.paragraph("Only the top left corner is shown.", Style::Faint);
                lines.splice(lines.len() - 1..lines.len() - 1, note);
            }
        } else if self.puzzle.shape().as_wiring().is_some() && !figures.is_empty() {
            let longest = figures.iter().map(|figure| figure.title.len()).max().unwrap_or(0);
            for figure in figures {
                for (at, text) in
                    wrap(&self.by_name(figure), self.width.saturating_sub(longest + 4)).iter().enumerate()
                {
                    let mut line = Line::default();
                    line.put(2, Line::new(if at == 0 { &figure.title } else { "" }, Style::Heading));
                    line.put(longest + 4, Line::new(text, Style::Normal));
                    lines.push(line);
                }
            }
            lines.push(Line::default());
        }
        lines
    }

    /// A wiring's figure as a list. Presses and weights of 0 are left out.
    fn by_name(&self, figure: &Figure) -> String {
        let mut items =
            figure.pattern.iter().enumerate().filter_map(|(at, number)| match (figure.kind, number) {
                (FigureKind::Presses | FigureKind::Weights, 0) => None,
                (FigureKind::Presses, 1) => Some(button_name(self.puzzle.shape(), at)),
                (FigureKind::Presses, times) => {
                    Some(format!("{} x{times}", button_name(self.puzzle.shape(), at)))
                }
                (kind, _) => {
                    let mark = render(&[self.mark(kind, at, number)], false);
                    Some(format!("{}={}", light_name(self.puzzle.shape(), at), mark.trim_end()))
                }
            });
        let list = items.by_ref().take(MAX_FIGURE_NAMES).collect::<Vec<_>>().join(", ");
        match items.count() {
            0 if list.is_empty() => "none".into(),
            0 => list,
            more => format!("{list} and {more} more"),
        }
    }
}
