//! The verdict on someone's presses.

use std::io::Write;

use serde::Serialize;

use super::{Check, Verdict};
use crate::answer::{Answer, Status};
use crate::error::Result;
use crate::write::WriteOptions;
use crate::write::figure::{Figure, FigureKind};
use crate::write::json::{AnswerKeys, Numbers, Versioned};
use crate::write::sheet::Sheet;
use crate::write::text::{Line, Style};
use crate::write::words::{button_name, counted, description, tie_break};

impl WriteOptions {
    /// Writes the verdict on someone's presses.
    ///
    /// It is text for people, or one line of JSON under [`Json`](crate::OutputFormat::Json). Any other form
    /// but [`Pretty`](crate::OutputFormat::Pretty), which is the text, is refused.
    pub fn write_check(&self, mut out: impl Write, check: &Check) -> Result<()> {
        self.write_study(&mut out, &check.puzzle, |sheet| text(sheet, check), || Keys::new(check))
    }
}

fn text(sheet: &Sheet, check: &Check) -> Vec<Line> {
    let mut figures = vec![FigureKind::Lights.of("Board", check.puzzle.start().clone())];
    figures.extend(Figure::goal(&check.puzzle));
    figures.extend(check.presses.clone().map(|presses| FigureKind::Presses.of("Yours", presses)));
    figures.extend(check.left.clone().map(|left| FigureKind::Lights.of("Lights left", left)));
    figures.extend(check.answer.as_ref().and_then(|answer| {
        let (kind, title) = match (answer.status, check.verdict) {
            (Status::Impossible, _) => (FigureKind::Weights, "Certificate"),
            (_, Verdict::Correct | Verdict::Unproved | Verdict::Wrong | Verdict::Forbidden) => return None,
            (Status::Optimal, _) => (FigureKind::Presses, "The answer"),
            (Status::Feasible, _) => (FigureKind::Presses, "Found"),
        };
        Some(kind.of(title, answer.pattern.clone()))
    }));
    let (verdict, detail) = words(check);
    [
        sheet.paragraph(&description(&check.puzzle), Style::Normal),
        sheet.key_to(figures.iter().map(|figure| figure.kind)),
        vec![Line::default()],
        sheet.figures(&figures),
        sheet.paragraph(&verdict, Style::Heading),
        sheet.paragraph(&detail, Style::Normal),
    ]
    .concat()
}

/// The JSON form.
#[derive(Serialize)]
struct Keys<'a> {
    verdict: String,
    words: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_lights: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<Numbers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Versioned<AnswerKeys<'a>>>,
}

impl<'a> Keys<'a> {
    fn new(check: &'a Check) -> Self {
        let (verdict, detail) = words(check);
        Self {
            verdict: check.verdict.to_string(),
            words: format!("{verdict} {detail}").trim_end().into(),
            count: check.count,
            wrong_lights: (check.verdict == Verdict::Wrong).then_some(check.wrong),
            left: check.left.as_ref().map(|left| Numbers::of_lights(check.puzzle.shape(), left)),
            answer: check
                .answer
                .as_ref()
                .map(|answer| Versioned::new(AnswerKeys::new(&check.puzzle, answer))),
        }
    }
}

/// The verdict, and what there is to add.
fn words(check: &Check) -> (String, String) {
    let (shape, count) = (check.puzzle.shape(), check.count.unwrap_or(0));
    let (presses, answer) = (counted(count, "press"), check.answer.as_ref());
    let (found, bound) = answer.map_or((count, 0), |answer| (answer.count, answer.lower_bound));
    let reason = answer.and_then(|answer| answer.reason(&check.puzzle));
    let impossible =
        reason.as_ref().map(|reason| format!("No presses could work: the puzzle is impossible. {reason}"));
    let verdict = match check.verdict {
        Verdict::Correct if check.presses.is_none() => {
            return ("Correct: the puzzle is impossible.".into(), reason.unwrap_or_default());
        }
        Verdict::Correct => format!("Correct: this is the answer, with {presses}."),
        Verdict::Wrong => {
            format!("Wrong: the presses leave {} short of the goal.", counted(check.wrong, "light"))
        }
        Verdict::Forbidden => {
            let button = check.forbidden.unwrap_or(0);
            let kind = if shape.is_hole(button) { "a hole" } else { "locked" };
            format!("Wrong: {} is {kind}, so it cannot be pressed.", button_name(shape, button))
        }
        Verdict::NotImpossible => {
            format!("Wrong: the puzzle is not impossible. It can be solved in {}.", counted(found, "press"))
        }
        Verdict::NotFewest => {
            let hedge = if bound < found { "at least " } else { "" };
            format!(
                "Valid, but {hedge}{} more than the fewest: {presses}, where {found} will do.",
                count - found
            )
        }
        Verdict::NotLeast if bound < found => {
            format!("Valid, but another solution with {presses} wins the tie.")
        }
        Verdict::NotLeast => {
            format!("Valid and the fewest, with {presses}, but another solution wins the tie.")
        }
        Verdict::Unproved if bound >= count => {
            format!(
                "Valid and the fewest, with {presses}, but the search was stopped before the tie was settled."
            )
        }
        Verdict::Unproved => format!(
            "Valid, with {presses}, but the search was stopped before it proved that the fewest; the lower bound is {bound}."
        ),
    };
    (verdict, impossible.or_else(|| tie(check, answer?)).unwrap_or_default())
}

fn tie(check: &Check, answer: &Answer) -> Option<String> {
    let presses = check.presses.as_ref().filter(|_| check.verdict == Verdict::NotLeast)?;
    let (button, (least, other)) =
        answer.pattern.iter().zip(presses.iter()).enumerate().find(|(_, (a, b))| a != b)?;
    Some(tie_break(check.puzzle.shape(), button, least, "yours", other))
}
