//! An explanation as text or as JSON.

use std::io::Write;

use serde::Serialize;

use super::narration::steps;
use super::{Event, Explanation, Step};
use crate::error::Result;
use crate::puzzle::Shape;
use crate::write::WriteOptions;
use crate::write::figure::{Figure, FigureKind};
use crate::write::json::{AnswerKeys, Numbers};
use crate::write::sheet::Sheet;
use crate::write::text::{Line, Style};
use crate::write::words::description;

impl WriteOptions {
    /// Writes a puzzle's steps.
    ///
    /// It is text for people, or one line of JSON under [`Json`](crate::OutputFormat::Json). Any other form
    /// but [`Pretty`](crate::OutputFormat::Pretty), which is the text, is refused.
    pub fn write_explanation(&self, mut out: impl Write, explanation: &Explanation) -> Result<()> {
        self.write_study(
            &mut out,
            &explanation.puzzle,
            Some(&explanation.answer),
            |sheet| text(sheet, explanation),
            || Keys::new(explanation),
        )
    }
}

fn text(sheet: &Sheet, explanation: &Explanation) -> Vec<Line> {
    let mut steps = steps(sheet, explanation);
    let mut lines = sheet.paragraph(&description(sheet.puzzle), Style::Normal);
    lines.extend(sheet.key_to(steps.iter().flat_map(|step| &step.figures).map(|figure| figure.kind)));
    lines.push(Line::default());
    for (at, step) in steps.iter_mut().enumerate() {
        // The heading has named a wiring's button already.
        if sheet.puzzle.shape().as_wiring().is_some()
            && matches!(explanation.events[at].0, Event::Press { .. } | Event::Run(_))
        {
            step.figures.retain(|figure| figure.kind != FigureKind::Presses);
        }
        lines.extend(sheet.paragraph(&format!("Step {}. {}", at + 1, step.title), Style::Heading));
        lines.extend(sheet.paragraph(&step.words, Style::Normal));
        lines.push(Line::default());
        lines.extend(sheet.figures(&step.figures));
    }
    lines
}

/// The JSON form.
#[derive(Serialize)]
struct Keys<'a> {
    #[serde(flatten)]
    answer: AnswerKeys<'a>,
    steps: Vec<StepKeys<'a>>,
}

#[derive(Serialize)]
struct StepKeys<'a> {
    title: String,
    words: String,
    figures: Vec<FigureKeys<'a>>,
}

#[derive(Serialize)]
struct FigureKeys<'a> {
    title: &'a str,
    kind: String,
    pattern: Numbers<'a>,
}

impl<'a> Keys<'a> {
    fn new(explanation: &'a Explanation) -> Self {
        let Explanation { puzzle, answer, events } = explanation;
        let mut steps = Vec::new();
        for (Step { title, words, .. }, (_, figures)) in explanation.steps().into_iter().zip(events) {
            let figures = figures.iter().map(|figure| FigureKeys::new(puzzle.shape(), figure)).collect();
            steps.push(StepKeys { title, words, figures });
        }
        Self { answer: AnswerKeys::new(puzzle, answer), steps }
    }
}

impl<'a> FigureKeys<'a> {
    fn new(shape: &'a Shape, Figure { title, kind, pattern }: &'a Figure) -> Self {
        let pattern = match kind {
            FigureKind::Presses => Numbers::of_buttons(shape, pattern),
            _ => Numbers::of_lights(shape, pattern),
        };
        Self { title, kind: kind.to_string(), pattern }
    }
}
