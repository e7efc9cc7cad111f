//! The form for people: the puzzle as it was understood, beside its presses or its certificate.

use super::figure::{Figure, FigureKind};
use super::sheet::Sheet;
use super::text::{Line, Style, render, side_by_side, table};
use super::words::{button_name, counted, description, light_name, remark, signed, verdict};
use super::{OutputFormat, WriteOptions};
use crate::answer::Answer;
use crate::puzzle::grid::Grid;
use crate::puzzle::wiring::Wiring;
use crate::puzzle::{Pattern, Puzzle, Rule};

/// The most rows of a wiring's table, presses spelt out under a grid, and lights listed for a button.
const MAX_TABLE_ROWS: usize = 64;
const MAX_LISTED_PRESSES: usize = 32;
const MAX_LISTED_LIGHTS: usize = 8;

pub(super) fn draw(options: &WriteOptions, puzzle: &Puzzle, answer: &Answer) -> String {
    let sheet = &Sheet::new(options, puzzle);
    let page = Page { puzzle, answer, sheet };
    let (mut panels, mut notes) = (Vec::new(), Vec::new());
    if let Some(grid) = puzzle.shape().as_grid() {
        (panels, notes) = page.grid(grid);
    } else if let Some(wiring) = puzzle.shape().as_wiring() {
        panels = vec![page.lights(wiring), page.buttons(wiring)];
    }
    let lines = [
        sheet.paragraph(&description(puzzle), Style::Normal),
        sheet.key(&[page.meaning()]),
        vec![Line::default()],
        side_by_side(panels, sheet.width),
        sheet.paragraph(&verdict(answer), Style::Heading),
        sheet.paragraph(&remark(puzzle, answer), Style::Normal),
        notes.iter().flat_map(|note| sheet.paragraph(note, Style::Normal)).collect(),
    ];
    render(&lines.concat(), options.color)
}

struct Page<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    sheet: &'a Sheet<'a>,
}

impl Page<'_> {
    /// What the marks of the answer mean on a grid.
    fn meaning(&self) -> &'static str {
        match (self.answer.presses().is_some(), self.sheet.states()) {
            (true, 2) => "* is a press",
            (true, _) => "a number under Presses says how often to press",
            (false, 2) => "* is a light of the certificate",
            (false, _) => "a number under Certificate is the light's weight",
        }
    }

    /// The panels, and notes to go under the verdict.
    fn grid(&self, grid: &Grid) -> (Vec<Vec<Line>>, Vec<String>) {
        let (puzzle, presses) = (self.puzzle, self.answer.presses());
        let mut figures = vec![FigureKind::Lights.of("Board", puzzle.start().clone())];
        figures.extend(Figure::goal(puzzle));
        figures.push(match presses {
            Some(presses) => FigureKind::Presses.of("Presses", presses.clone()),
            None => FigureKind::Weights.of("Certificate", self.answer.pattern.clone()),
        });
        let (panels, is_whole) = self.sheet.panels(grid, &figures);

        let mut notes = Vec::from_iter(presses.and_then(|presses| self.spelt_out(grid, presses)));
        if !is_whole {
            let form = if presses.is_some() { OutputFormat::Grid } else { OutputFormat::Json };
            notes.push(format!(
                "Only the top left corner is shown; {} writes it all.",
                self.sheet.option_for(form)
            ));
        }
        (panels, notes)
    }

    /// A few presses by row and column, to be followed one by one.
    fn spelt_out(&self, grid: &Grid, presses: &Pattern) -> Option<String> {
        let count = self.answer.count;
        if count == 0
            || count > MAX_LISTED_PRESSES as u64 * u64::from(self.sheet.states() - 1)
            || grid.cells() > 1 << 24
        {
            return None;
        }
        let spelt = |(cell, times)| match (button_name(self.puzzle.shape(), cell), times) {
            (name, 1) => name,
            (name, times) => format!("{name}x{times}"),
        };
        let pressed: Vec<_> =
            presses.iter().enumerate().filter(|&(_, times)| times != 0).map(spelt).collect();
        let place = if grid.rule == Rule::Hex { "place in the row" } else { "column" };
        (pressed.len() <= MAX_LISTED_PRESSES)
            .then(|| format!("Press, in any order, (row,{place}): {}", pressed.join(" ")))
    }

    fn lights(&self, wiring: &Wiring) -> Vec<Line> {
        let (start, target) = (self.puzzle.start().bytes(), self.puzzle.target().to_vec());
        let weights = self.answer.certificate().map(Pattern::bytes);
        let headings = &["Light", "Start", "Goal", "Weight"][..3 + usize::from(weights.is_some())];
        abridged_table(headings, "light", wiring.lights.len(), weights.as_deref(), |light| {
            vec![
                Line::new(light_name(self.puzzle.shape(), light), Style::Normal),
                self.sheet.mark(FigureKind::Lights, light, start[light]),
                self.sheet.mark(FigureKind::Goal, light, target[light]),
            ]
            .into_iter()
            .chain(
                weights.as_ref().map(|weights| self.sheet.mark(FigureKind::Weights, light, weights[light])),
            )
            .collect()
        })
    }

    fn buttons(&self, wiring: &Wiring) -> Vec<Line> {
        let presses = self.answer.presses().map(Pattern::bytes);
        let headings: &[&str] =
            if presses.is_some() { &["Button", "Presses", "Changes"] } else { &["Button", "Changes"] };
        abridged_table(headings, "button", wiring.buttons.len(), presses.as_deref(), |button| {
            let mut row = vec![Line::new(button_name(self.puzzle.shape(), button), Style::Normal)];
            row.extend(
                presses.as_ref().map(|presses| self.sheet.mark(FigureKind::Presses, button, presses[button])),
            );
            row.push(Line::new(self.changes(button), Style::Normal));
            row
        })
    }

    /// A button's lights, as a wiring lists them.
    fn changes(&self, button: usize) -> String {
        let reach = self.puzzle.shape().reach(button);
        let link = |&(light, step): &(usize, u8)| match signed(step, self.sheet.states()) {
            1 => light_name(self.puzzle.shape(), light),
            step => format!("{}*{step}", light_name(self.puzzle.shape(), light)),
        };
        let links = reach.iter().take(MAX_LISTED_LIGHTS).map(link).collect::<Vec<_>>().join(", ");
        match reach.len() {
            0 => "nothing".into(),
            1..=MAX_LISTED_LIGHTS => links,
            all => format!("{links} and {} more", all - MAX_LISTED_LIGHTS),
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
    let kept = (0..len).filter(|&at| len <= MAX_TABLE_ROWS || marked.is_none_or(|marked| marked[at] != 0));
    let rows: Vec<_> = kept.take(MAX_TABLE_ROWS).map(row).collect();
    let left_out = (len - rows.len()) as u64;
    let mut lines = table(headings, rows);
    if left_out > 0 {
        lines.push(Line::new(format!("{} not shown", counted(left_out, noun)), Style::Faint));
    }
    lines
}
