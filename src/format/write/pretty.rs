//! The form for people: the puzzle as it was understood, beside its presses or its certificate.

use super::WriteOptions;
use super::board::{View, state_mark};
use super::text::{Line, Style, label, render, side_by_side, table, wrap};
use super::words::{counted, description, remark, signed, verdict};
use crate::answer::Answer;
use crate::puzzle::grid::Grid;
use crate::puzzle::wiring::Wiring;
use crate::puzzle::{Goal, Pattern, Puzzle, Rule};

/// The most rows of a wiring's table, presses spelt out under a grid, and lights listed for a button.
const TABLE_ROWS: usize = 64;
const SPELT_PRESSES: usize = 32;
const LISTED_LIGHTS: usize = 8;

pub(super) fn draw(options: &WriteOptions, puzzle: &Puzzle, answer: &Answer) -> String {
    let symbols = options.symbols.as_deref().unwrap_or_default();
    let page = Page { puzzle, answer, symbols, width: options.width.clamp(20, 1000) };
    let (mut panels, mut notes) = (Vec::new(), Vec::new());
    if let Some(grid) = puzzle.shape().as_grid() {
        (panels, notes) = page.grid(grid);
    } else if let Some(wiring) = puzzle.shape().as_wiring() {
        panels = vec![page.lights(wiring), page.buttons(wiring)];
    }
    let lines = [
        page.paragraph(&description(puzzle), Style::Plain),
        page.paragraph(&page.key(), Style::Faint),
        vec![Line::default()],
        side_by_side(panels, page.width),
        page.paragraph(&verdict(answer), Style::Heading),
        page.paragraph(&remark(puzzle, answer), Style::Plain),
        notes.iter().flat_map(|note| page.paragraph(note, Style::Plain)).collect(),
    ];
    render(&lines.concat(), options.color)
}

struct Page<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    symbols: &'a [char],
    width: usize,
}

impl Page<'_> {
    fn paragraph(&self, text: &str, style: Style) -> Vec<Line> {
        wrap(text, self.width).into_iter().map(|line| Line::new(line, style)).collect()
    }

    fn states(&self) -> u8 {
        self.puzzle.shape().states()
    }

    /// What each mark means.
    fn key(&self) -> String {
        let shape = self.puzzle.shape();
        let mark = |state| render(&[state_mark(self.symbols, state)], false).trim_end().to_owned();
        let mut parts = match self.states() {
            2 => vec![format!("{} is off", mark(0)), format!("{} is on", mark(1))],
            states if self.symbols.is_empty() => vec![format!("states run from 0 to {}", states - 1)],
            states => (0..states).map(|state| format!("{} is state {state}", mark(state))).collect(),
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
            parts.push(String::from(match (self.answer.presses().is_some(), self.states()) {
                (true, 2) => "* is a press",
                (true, _) => "a number under Presses says how often to press",
                (false, 2) => "* is a light of the certificate",
                (false, _) => "a number under Certificate is the light's weight",
            }));
            if !grid.locked.is_empty() {
                let locked = grid.locked.iter().take(SPELT_PRESSES).map(|&cell| shape.button_name(cell));
                let more = if grid.locked.len() > SPELT_PRESSES { " ..." } else { "" };
                parts.push(format!("locked: ({}){more}", locked.collect::<Vec<_>>().join(") (")));
            }
        }
        format!("Key: {}.", parts.join(", "))
    }

    fn goal_mark(&self, light: usize, state: u8) -> Line {
        match self.puzzle.goal() {
            _ if !self.puzzle.matters(light) => Line::new("?", Style::Plain),
            Goal::Same => Line::new("=", Style::Plain),
            _ => state_mark(self.symbols, state),
        }
    }

    /// A count of presses, or a weight.
    fn answer_mark(&self, number: u8) -> Line {
        match number {
            0 => Line::new(".", Style::Faint),
            _ if self.states() == 2 && self.puzzle.shape().as_grid().is_some() => {
                Line::new("*", Style::Marked)
            }
            times if self.answer.presses().is_some() => Line::new(times.to_string(), Style::Marked),
            weight => Line::new(signed(weight, self.states()).to_string(), Style::Marked),
        }
    }

    /// The panels, and notes to go under the verdict.
    fn grid(&self, grid: &Grid) -> (Vec<Vec<Line>>, Vec<String>) {
        let (puzzle, presses) = (self.puzzle, self.answer.presses());
        let marks = (0..self.states()).flat_map(|n| [state_mark(self.symbols, n), self.answer_mark(n)]);
        let view = View::new(grid, marks.map(|mark| mark.width()).max().unwrap_or(1), self.width);
        let mut panels =
            vec![view.panel("Board", puzzle.start(), |_, state| state_mark(self.symbols, state))];
        if matches!(puzzle.goal(), Goal::Target(_)) || !puzzle.ignored().is_empty() {
            panels.push(view.panel("Goal", &puzzle.target(), |cell, state| self.goal_mark(cell, state)));
        }
        let title = if presses.is_some() { "Presses" } else { "Certificate" };
        panels.push(view.panel(title, &self.answer.pattern, |_, number| self.answer_mark(number)));

        let mut notes = Vec::from_iter(presses.and_then(|presses| self.spelt_out(grid, presses)));
        if !view.is_whole() {
            let form = if presses.is_some() { "grid" } else { "json" };
            notes.push(format!("Only the top left corner is shown; --to {form} writes it all."));
        }
        (panels, notes)
    }

    /// A few presses by row and column, to be followed one by one.
    fn spelt_out(&self, grid: &Grid, presses: &Pattern) -> Option<String> {
        let count = self.answer.count;
        if count == 0 || count > SPELT_PRESSES as u64 * u64::from(self.states() - 1) || grid.cells() > 1 << 24
        {
            return None;
        }
        let spelt = |(cell, times)| match (self.puzzle.shape().button_name(cell), times) {
            (name, 1) => format!("({name})"),
            (name, times) => format!("({name})x{times}"),
        };
        let pressed: Vec<_> =
            presses.iter().enumerate().filter(|&(_, times)| times != 0).map(spelt).collect();
        let place = if grid.rule == Rule::Hex { "place in the row" } else { "column" };
        (pressed.len() <= SPELT_PRESSES)
            .then(|| format!("Press, in any order, (row,{place}): {}", pressed.join(" ")))
    }

    fn lights(&self, wiring: &Wiring) -> Vec<Line> {
        let (start, target) = (self.puzzle.start().bytes(), self.puzzle.target().to_vec());
        let weights = self.answer.certificate().map(Pattern::bytes);
        let headings = &["Light", "Start", "Goal", "Weight"][..3 + usize::from(weights.is_some())];
        abridged_table(headings, "light", wiring.lights.len(), weights.as_deref(), |light| {
            vec![
                Line::new(label(&wiring.lights[light]), Style::Plain),
                state_mark(self.symbols, start[light]),
                self.goal_mark(light, target[light]),
            ]
            .into_iter()
            .chain(weights.as_ref().map(|weights| self.answer_mark(weights[light])))
            .collect()
        })
    }

    fn buttons(&self, wiring: &Wiring) -> Vec<Line> {
        let presses = self.answer.presses().map(Pattern::bytes);
        let headings: &[&str] =
            if presses.is_some() { &["Button", "Presses", "Changes"] } else { &["Button", "Changes"] };
        abridged_table(headings, "button", wiring.buttons.len(), presses.as_deref(), |button| {
            let mut row = vec![Line::new(label(&wiring.buttons[button]), Style::Plain)];
            row.extend(presses.as_ref().map(|presses| self.answer_mark(presses[button])));
            row.push(Line::new(self.changes(wiring, button), Style::Plain));
            row
        })
    }

    /// A button's lights, as a wiring lists them.
    fn changes(&self, wiring: &Wiring, button: usize) -> String {
        let reach = self.puzzle.shape().reach(button);
        let link = |&(light, step): &(usize, u8)| match signed(step, self.states()) {
            1 => label(&wiring.lights[light]),
            step => format!("{}*{step}", label(&wiring.lights[light])),
        };
        let links = reach.iter().take(LISTED_LIGHTS).map(link).collect::<Vec<_>>().join(", ");
        match reach.len() {
            0 => "nothing".into(),
            1..=LISTED_LIGHTS => links,
            all => format!("{links} and {} more", all - LISTED_LIGHTS),
        }
    }
}

/// A table of `len` rows. Of too many, it keeps the first that have a number in `marked`.
fn abridged_table(
    headings: &[&str],
    noun: &str,
    len: usize,
    marked: Option<&[u8]>,
    row: impl Fn(usize) -> Vec<Line>,
) -> Vec<Line> {
    let kept = (0..len).filter(|&at| len <= TABLE_ROWS || marked.is_none_or(|marked| marked[at] != 0));
    let rows: Vec<_> = kept.take(TABLE_ROWS).map(row).collect();
    let left_out = (len - rows.len()) as u64;
    let mut lines = table(headings, rows);
    if left_out > 0 {
        lines.push(Line::new(format!("{} not shown", counted(left_out, noun)), Style::Faint));
    }
    lines
}
