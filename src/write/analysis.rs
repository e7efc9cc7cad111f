//! What holds for every board of a shape.

use std::io::{self, Write};

use super::json::{VERSION, write_list, write_presses};
use super::sheet::Sheet;
use super::text::{Line, Style, table};
use super::words::{counted, description, short};
use super::{Out, OutputFormat};
use crate::algebra::count::Count;
use crate::puzzle::Goal;
use crate::study::analyze::Analysis;
use crate::study::explain::{Figure, FigureKind};

/// The most quiet patterns that are drawn.
const DRAWN: usize = 8;
/// The most pars that are all listed, and how many are listed at each end and the middle of more.
const EVERY_PAR: usize = 128;
const SOME_PARS: usize = 5;

pub(super) fn text(sheet: &Sheet, analysis: &Analysis) -> Vec<Line> {
    let chance = match analysis.one_in {
        Count::ONE => "every board".into(),
        one_in => format!("1 board in {}", short(one_in)),
    };
    let facts = [
        Some(("Lights", analysis.lights.to_string())),
        Some(("Buttons", analysis.buttons.to_string())),
        analysis.nullity().map(|nullity| ("Nullity", nullity.to_string())),
        Some(("Solvable", chance)),
        Some(("Solutions", format!("{} for each solvable board", short(analysis.solutions)))),
        Some((
            "Worst case",
            analysis.worst_case.map_or("not computed".into(), |worst| counted(worst, "press")),
        )),
    ];
    let mut lines = sheet.paragraph(&description(sheet.puzzle), Style::Plain);
    lines.push(Line::default());
    for (name, value) in facts.into_iter().flatten() {
        let mut line = Line::new(name, Style::Heading);
        line.put(12, Line::new(value, Style::Plain));
        lines.push(line);
    }
    lines.push(Line::default());
    lines.extend(sheet.figures(&Vec::from_iter(Figure::goal(sheet.puzzle))));
    [lines, quiet_patterns(sheet, analysis), distribution(sheet, analysis)].concat()
}

fn quiet_patterns(sheet: &Sheet, analysis: &Analysis) -> Vec<Line> {
    if analysis.solutions == Count::ONE {
        return Vec::new();
    }
    let figure =
        |(at, quiet): (usize, &_)| FigureKind::Presses.of(format!("Quiet {}", at + 1), Clone::clone(quiet));
    let figures: Vec<_> = analysis.quiet.iter().take(DRAWN).enumerate().map(figure).collect();
    let effect = if *sheet.puzzle.goal() == Goal::Same {
        "change all lights alike, or none"
    } else {
        "change nothing"
    };
    let shown = match figures.len() {
        0 => "They are too large to draw.",
        all if analysis.all_quiet && all == analysis.quiet.len() => "Each is a sum of the patterns below.",
        _ => "Some are drawn below.",
    };
    let words = format!(
        "Quiet patterns are presses that together {effect}, and so turn one solution into another. {shown}"
    );
    [sheet.paragraph(&words, Style::Plain), vec![Line::default()], sheet.figures(&figures)].concat()
}

fn distribution(sheet: &Sheet, analysis: &Analysis) -> Vec<Line> {
    let Some(boards) = &analysis.distribution else {
        let why = match analysis.worst_case {
            _ if analysis.stopped => "the work was stopped first",
            Some(_) => "its table is too long to print",
            None => "there are too many boards",
        };
        return sheet.paragraph(&format!("The distribution of par was not computed: {why}."), Style::Plain);
    };
    let (last, mut rows) = (boards.len() - 1, Vec::new());
    let is_listed = |par: usize| {
        boards.len() <= EVERY_PAR
            || par.min(last - par) < SOME_PARS
            || par.abs_diff(last / 2) <= SOME_PARS / 2
    };
    for (par, count) in boards.iter().enumerate() {
        if is_listed(par) {
            rows.push([par.to_string(), short(count)].map(|text| Line::new(text, Style::Plain)).into());
        } else if is_listed(par - 1) {
            rows.push(vec![Line::new("...", Style::Faint), Line::default()]);
        }
    }
    let is_exact = boards.len() <= EVERY_PAR && boards.iter().all(|count| short(count) == *count);
    let mut words = "Solvable boards by par, the fewest presses that solve them.".to_owned();
    if !is_exact {
        let json = sheet.option_for(OutputFormat::Json);
        words += &format!(" This is abridged; {json} has every count in full.");
    }
    [sheet.paragraph(&words, Style::Plain), vec![Line::default()], table(&["Par", "Boards"], rows)].concat()
}

pub(super) fn json(out: &mut Out, analysis: &Analysis) -> io::Result<()> {
    let (Analysis { lights, buttons, solutions, one_in, .. }, shape) = (analysis, analysis.puzzle.shape());
    write!(
        out,
        r#"{{"version":{VERSION},"states":{},"lights":{lights},"buttons":{buttons},"#,
        shape.states()
    )?;
    write!(out, r#""solutions":"{solutions}","one_in":"{one_in}""#)?;
    for (key, number) in [("nullity", analysis.nullity()), ("worst_case", analysis.worst_case)] {
        number.map_or(Ok(()), |number| write!(out, r#","{key}":{number}"#))?;
    }
    if let Some(boards) = &analysis.distribution {
        out.write_all(br#","distribution":"#)?;
        write_list(out, boards, |out, count| write!(out, r#""{count}""#))?;
    }
    write!(
        out,
        r#","stopped":{},"all_quiet_patterns":{},"quiet_patterns":"#,
        analysis.stopped, analysis.all_quiet
    )?;
    write_list(out, &analysis.quiet, |out, quiet| write_presses(out, shape, quiet))?;
    out.write_all(b"}\n")
}
