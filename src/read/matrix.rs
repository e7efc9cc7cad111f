//! A wiring as a matrix of steps. Its lights and buttons are named by number, from 1.
//!
//! Blank lines may stand between a small grid for each button, or merely group the rows of one matrix.
//! Such a file is read both ways, and the puzzle's number of lights decides.

use super::draft::{Draft, Layout};
use super::grid::{Empty, Lexer, Page, StepRow};
use super::input::Input;
use super::source::{Source, counted, is_blank, quoted};
use super::{Buttons, Size, wiring};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::{Shape, States};

const FILE: &str = "the matrix";

/// A light, or a place in a row, with its step.
type Links = Vec<(usize, i32)>;

/// What the options say of the steps.
#[derive(Clone, Copy)]
struct Steps<'a> {
    states: &'a States,
    /// The step of an empty field.
    empty: Option<i32>,
}

/// One way to read the file.
struct Wired {
    shape: Shape,
    /// The size of each button's grid, if they are grids.
    grid: Option<Size>,
    notes: Vec<Message>,
}

pub(super) struct Matrix {
    likelier: Wired,
    /// The other reading of a file with blank lines, or why it has none.
    other: Option<Result<Wired>>,
}

impl Matrix {
    pub(super) fn read(buttons: Buttons, bytes: &[u8], states: &States, empty: Option<&str>) -> Result<Self> {
        let empty =
            empty.and_then(|text| if text.eq_ignore_ascii_case("off") { Some(0) } else { text.parse().ok() });
        Self::read_both_ways(buttons, bytes, Steps { states, empty }).map_err(|error| error.within(FILE))
    }

    fn read_both_ways(buttons: Buttons, bytes: &[u8], steps: Steps) -> Result<Self> {
        let mut notes = Vec::new();
        let text = Input::new(bytes)?.text(&mut notes)?;
        let source = Source::new(&text).unfenced();
        let whole = as_one_matrix(source, buttons, steps, notes.clone());
        let blocks = blocks(source, steps)?;
        let tall_blocks = blocks.iter().filter(|block| block.lines().nth(1).is_some()).count();
        if buttons != Buttons::Rows || tall_blocks < 2 {
            return Ok(Self { likelier: whole?, other: None });
        }
        let is_square = |wired: &Wired| wired.shape.light_slots() == wired.shape.button_slots();
        Ok(match (whole, as_grids(&blocks, steps, notes)) {
            (Ok(mut whole), Ok(grids)) => {
                whole.notes.push("read each row as a button, and skipped the blank lines".into());
                let (likelier, other) = if is_square(&whole) { (whole, grids) } else { (grids, whole) };
                Self { likelier, other: Some(Ok(other)) }
            }
            (Ok(whole), Err(error)) => Self { likelier: whole, other: Some(Err(error.within(FILE))) },
            // A row of empty fields may be one of the matrix, or stand between two grids.
            (Err(error), grids) if error.remedies().any(|remedy| remedy.setting == Setting::Empty) => {
                Self { likelier: grids.map_err(|_| error.clone())?, other: Some(Err(error.within(FILE))) }
            }
            (Err(_), grids) => Self { likelier: grids?, other: None },
        })
    }

    /// The wiring for a board of this size, or for none.
    pub(super) fn shape(&self, size: Option<Size>, notes: &mut Vec<Message>) -> Shape {
        let fits = |wired: &&Wired| size.is_some_and(|size| size.cells() == wired.shape.light_slots());
        let other = self.other.iter().flatten().find(fits);
        other.unwrap_or(&self.likelier).shape(notes)
    }

    /// Reads the lights' states.
    pub(super) fn start(&self, lexer: &Lexer, source: Source, notes: &mut Vec<Message>) -> Result<Draft> {
        self.likelier.start(lexer, source, notes).or_else(|error| match &self.other {
            Some(Ok(other)) => other.start(lexer, source, notes).or(Err(error)),
            Some(Err(of_other))
                if source.text.trim().contains(['\n', '\r']) == self.likelier.grid.is_none() =>
            {
                Err(of_other.clone())
            }
            _ => Err(error),
        })
    }

    /// Whether a line of a batch is a puzzle by itself, and not one row of a grid.
    pub(super) fn is_whole(&self, lexer: &Lexer, line: &str) -> bool {
        self.likelier.grid.is_none_or(|size| lexer.cells(line).count() == size.cells())
    }
}

impl Wired {
    fn new(shape: Shape, grid: Option<Size>, mut notes: Vec<Message>) -> Self {
        notes.extend(wiring::unreached(&shape));
        Self { shape, grid, notes }
    }

    fn shape(&self, notes: &mut Vec<Message>) -> Shape {
        notes.extend(self.notes.iter().map(|note| message!("in {FILE}, ", note.clone())));
        self.shape.clone()
    }

    /// Adds any note on skipped empty fields, which may be why the states do not fit.
    fn with_margins(&self, error: Error) -> Error {
        match self.notes.iter().find(|note| note.remedies().any(|remedy| remedy.setting == Setting::Empty)) {
            Some(note) => error.then(message!(" (in {FILE}, ", note.clone(), ")")),
            None => error,
        }
    }

    fn start(&self, lexer: &Lexer, source: Source, notes: &mut Vec<Message>) -> Result<Draft> {
        let mut own = Vec::new();
        let cells = match self.grid {
            Some(size) => match lexer.board(source, Some(size), &mut own)? {
                (Layout::Rectangle(found), cells) if found == size => cells,
                _ => {
                    return Err(Error::input(format!(
                        "each button's grid is {size}; give a board of that shape"
                    )));
                }
            },
            None => {
                let cells = lexer.run(source, self.shape.light_slots(), "light", &mut own);
                cells.map_err(|error| self.with_margins(error))?
            }
        };
        notes.extend(own);
        Ok(Draft::of_cells(Layout::Built(self.shape(notes)), cells))
    }
}

/// The runs of lines between blank ones.
fn blocks<'a>(source: Source<'a>, steps: Steps) -> Result<Vec<Source<'a>>> {
    let separators: &[char] = if steps.empty.is_some() { &[] } else { &[',', ';'] };
    let is_filled = |(line, _): &(&str, usize)| {
        !is_blank(line.trim_matches(separators)) || steps.empty.is_some() && line.contains('\t')
    };
    let (mut lines, mut blocks) = (source.lines().zip(source.first_line..), Vec::new());
    while let Some((first, first_line)) = lines.find(is_filled) {
        let last = lines.by_ref().take_while(is_filled).last().map_or(first, |(line, _)| line);
        blocks.push(Source { text: source.span(first, last), first_line });
        wiring::check_names(blocks.len())?;
    }
    Ok(blocks)
}

fn as_one_matrix(source: Source, buttons: Buttons, steps: Steps, mut notes: Vec<Message>) -> Result<Wired> {
    let (rows, width) = table(source, steps, |entry| entry.parse().ok(), &mut notes)?;
    let shape = if buttons == Buttons::Rows {
        numbered(width, rows)?
    } else {
        let mut columns = vec![Vec::new(); width];
        for (light, row) in rows.iter().enumerate() {
            for &(button, step) in row {
                columns[button].push((light, step));
            }
        }
        numbered(rows.len(), columns)?
    };
    Ok(Wired::new(shape.with_light_states(vec![steps.states.clone()])?, None, notes))
}

fn as_grids(blocks: &[Source], steps: Steps, mut notes: Vec<Message>) -> Result<Wired> {
    let step = |entry: &str| match entry {
        "." => Some(0),
        "x" | "X" | "#" | "*" => Some(1),
        _ => entry.parse().ok(),
    };
    let (mut buttons, mut first, mut total) = (Vec::new(), None, 0);
    for block in blocks {
        let (rows, width) = table(*block, steps, step, &mut notes)?;
        let size = Size::new(rows.len(), width);
        let first = *first.get_or_insert(size);
        if size != first {
            let fault = format!("this button's grid is {size}, but the first is {first}; make them equal");
            return block.refuse(block.text, fault);
        }
        wiring::check_names(size.cells())?;
        let mut links = Vec::new();
        for (down, row) in rows.into_iter().enumerate() {
            links.extend(row.into_iter().map(|(across, step)| (down * width + across, step)));
        }
        total += links.len();
        wiring::check_links(total)?;
        buttons.push(links);
    }
    notes.extend(
        first.map(|size| format!("read each of {} grids of {size} as a button", buttons.len()).into()),
    );
    let shape = numbered(first.map_or(0, |size| size.cells()), buttons)?;
    Ok(Wired::new(shape.with_light_states(vec![steps.states.clone()])?, first, notes))
}

/// Each row's steps other than 0, and the length of the rows.
fn table(
    source: Source,
    steps: Steps,
    step_of: impl Fn(&str) -> Option<i32>,
    notes: &mut Vec<Message>,
) -> Result<(Vec<Links>, usize)> {
    let states = steps.states.count().and_then(|count| count.try_into().ok()).unwrap_or(u8::MAX);
    let mut lexer = Lexer::digits(states).with_empty(steps.empty.map(|step| Empty::State(step.into())));
    lexer.has_steps = true;
    lexer.with_bare_page(source, notes, |page, notes| {
        let rows = page.step_rows(notes)?;
        let width = entries(page, &rows[0]).count();
        wiring::check_names(rows.len().max(width))?;
        let (mut table, mut total) = (Vec::new(), 0);
        for row in &rows {
            let found = entries(page, row).count();
            if found != width {
                let has = counted(found, "step");
                return page.source.refuse(
                    row.0,
                    format!("this row has {has}, but the first has {width}; make them equal"),
                );
            }
            let mut links = Vec::new();
            for (across, entry) in entries(page, row).enumerate() {
                match if entry.is_empty() { steps.empty } else { step_of(entry) } {
                    Some(0) => {}
                    Some(step) => links.push((across, step)),
                    None => {
                        let fault = format!(
                            "{} is no step; write a whole number, up to {} either way",
                            quoted(entry),
                            i32::MAX
                        );
                        return page.source.refuse(entry, fault);
                    }
                }
            }
            total += links.len();
            wiring::check_links(total)?;
            table.push(links);
        }
        Ok((table, width))
    })
}

/// A row's steps: its fields, its words or, where it is one word of packed digits, those.
fn entries<'a>(page: Page<'a>, (row, fields): &'a StepRow) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    if let Some(fields) = fields {
        Box::new(fields.iter().map(move |field| page.lexer.words(field).next().unwrap_or(&field[..0])))
    } else if page.lexer.words(row).nth(1).is_none() && !row.contains(['-', '+']) {
        Box::new(page.lexer.cells(row))
    } else {
        Box::new(page.lexer.words(row))
    }
}

/// A wiring whose lights and buttons are named 1, 2, and so on.
pub(crate) fn numbered(lights: usize, links: Vec<Vec<(usize, i32)>>) -> Result<Shape> {
    let names = || (1usize..).map(|number| number.to_string());
    Shape::wiring(names().take(lights).collect(), names().zip(links).collect())
}
