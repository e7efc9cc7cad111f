//! Picks the reader for a text, and applies the options to what it finds.

use std::io::BufRead;

use super::draft::{Aim, Draft, Layout};
use super::graph::Graph;
use super::grid::{Lexer, OPENING, symbols_of};
use super::matrix::Matrix;
use super::source::{Source, is_blank};
use super::{InputFormat, ReadOptions, Reading, Size, edges, link, named, target, wiring};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::{Pattern, Rule, Shape, States, Wrap};
use crate::read::puzzle_json;

const NO_SCREENSHOT: &str = "the input is no PNG, JPEG or WebP picture";

/// Options that have been checked, and what one puzzle of a batch can reuse from the last.
pub(super) struct Reader<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) lexer: Lexer,
    /// The states, where an option gives them.
    states: Option<States>,
    symbols: Option<Vec<char>>,
    pub(super) matrix: Option<Matrix>,
    /// What there is to say of the options themselves.
    notes: Vec<Message>,
    last: Option<Setup>,
}

/// A draft's layout, holes and marks, with the shape that they led to and the options' goal for it.
struct Setup {
    key: (Layout, Vec<usize>, Option<[char; 2]>),
    shape: Shape,
    aim: Option<Aim>,
    notes: Vec<Message>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Result<Self> {
        if (options.goal.is_some() || options.goal_text.is_some()) && options.target.is_some() {
            return Err(Error::input(message!(
                "a puzzle has one goal; ",
                Setting::Goal.leave_out(),
                ", or ",
                Setting::Target.leave_out()
            )));
        }
        if options.matrix.is_some() && options.from.is_some_and(|from| from != InputFormat::Grid) {
            return Err(Error::input(message!(
                "with ",
                Setting::Matrix,
                " the puzzle is one line of states; ",
                Setting::From.leave_out()
            )));
        }
        if options.start.is_some() && !matches!(options.from, Some(InputFormat::Edges | InputFormat::Graph6))
        {
            return Err(Error::input(message!(
                "only a graph takes its start apart from its text; ",
                Setting::Start.leave_out(),
                ", or name the graph's form with ",
                Setting::From
            )));
        }
        if options.hole.is_some_and(char::is_control) {
            return Err(Error::input(message!(
                Setting::Hole,
                " is a control character; use a mark or a space"
            )));
        }
        let (mut states, mut notes) = (given_states(options)?, Vec::new());
        let symbols = symbols_of(options, states.as_ref())?;
        let marks = symbols.as_deref().unwrap_or(&[]);
        if states.is_none() && !marks.is_empty() {
            states = Some(States::from_zero(marks.len() as u8));
            if marks.len() != 2 {
                notes.push(message!(format!("took {} states from ", marks.len()), Setting::Symbols));
            }
        }
        if states.is_none() && options.colors.len() > 2 {
            states = Some(States::range(0, options.colors.len() as i64 - 1)?);
        }
        // Without the option, a file may name the states, and only then can the goal be told.
        if let (Some(text), Some(states)) = (&options.goal_text, &states) {
            named::goal(
                text,
                &Shape::grid(1, 1)?.with_light_states(vec![states.clone()])?,
                marks,
                &mut Vec::new(),
            )?;
        }
        let board_states = states.clone().unwrap_or(States::from_zero(2));
        let empty =
            options.empty.as_deref().map(|text| named::empty(text, &board_states, marks, options.hole));
        let empty = match empty.transpose() {
            // A step of 0 need not be a state.
            Err(_) if options.matrix.is_some() && options.empty.as_deref() == Some("0") => None,
            empty => empty?,
        };
        let mut lexer =
            Lexer::new(&board_states, marks, options.hole, options.rule == Some(Rule::Hex)).with_empty(empty);
        lexer.is_net = options.wrap == Some(Wrap::Cube);
        let matrix = options
            .matrix
            .as_ref()
            .map(|(buttons, bytes)| Matrix::read(*buttons, bytes, &board_states, options.empty.as_deref()));
        Ok(Self { options, lexer, states, symbols, matrix: matrix.transpose()?, notes, last: None })
    }

    /// The draft of a form that has no goal of its own, with the goal all off.
    fn aimed_off(&self, draft: Draft) -> Draft {
        let off = self.states.as_ref().map_or(0, States::off);
        Draft { aim: (named::all_in(off, draft.start.len()), Vec::new()), ..draft }
    }

    /// Whether a stream is a picture, given whether it opens like one.
    pub(super) fn wants_pbm(&self, opens_so: bool) -> bool {
        self.options.from.map_or(opens_so && self.matrix.is_none() && !self.lexer.claims('P'), |from| {
            from == InputFormat::Pbm
        })
    }

    pub(super) fn picture(
        &mut self,
        (size, start): (Size, Pattern),
        mut notes: Vec<Message>,
    ) -> Result<Reading> {
        notes.extend(self.unused_marks());
        let size = self.options.size.filter(|given| given.flat() == size).unwrap_or(size);
        let mut draft = Draft::new(Layout::Rectangle(size), start);
        // White is off and black is on, wherever those stand among the states.
        if let Some(states) = self.states.as_ref().filter(|states| states.off() != 0) {
            let shape = draft.shape(self.options, Some(states), &mut Vec::new())?;
            shape.check_general()?;
            let [off, on] = [0, 1].map(|steps| states.after_off(steps));
            draft.start =
                Pattern::from_values(draft.start.iter().map(|bit| if bit == 0 { off } else { on }).collect());
        }
        self.finish(self.aimed_off(draft), notes)
    }

    /// Whether a stream is a screenshot, given whether it opens like one. The options must agree.
    pub(super) fn wants_screenshot(&self, opens_so: bool) -> Result<bool> {
        let ReadOptions { from, crop, colors, .. } = self.options;
        let (fault, setting) = match opens_so {
            true if from.is_some() => ("the input is a screenshot", Setting::From),
            false if crop.is_some() => (NO_SCREENSHOT, Setting::Crop),
            false if !colors.is_empty() => (NO_SCREENSHOT, Setting::Colors),
            _ => return Ok(opens_so),
        };
        Err(Error::input(message!("{fault}; ", setting.leave_out())))
    }

    pub(super) fn screenshot(&mut self, input: impl BufRead) -> Result<Reading> {
        let (states, mut notes) = (self.states.clone().unwrap_or(States::from_zero(2)), self.unused_marks());
        let (size, start) = super::screenshot::read(input, self.options, &states, &mut notes)?;
        self.finish(self.aimed_off(Draft::new(Layout::Rectangle(size), start)), notes)
    }

    pub(super) fn text(&mut self, source: Source, mut notes: Vec<Message>) -> Result<Reading> {
        let has_fields = self.lexer.empty.is_some() && source.text.contains('\t');
        if !self.lexer.claims(' ') && !has_fields && is_blank(source.text) {
            return Err(Error::input("the input is empty; give a board, like 010/111/010"));
        }
        let source = if self.lexer.claims('`') { source } else { source.unfenced() };
        let draft = match (self.options.from.unwrap_or_else(|| self.detect(source)), &self.matrix) {
            (_, Some(matrix)) => self.aimed_off(matrix.start(&self.lexer, source, &mut notes)?),
            (InputFormat::Wiring, _) => {
                notes.extend(self.unused_marks());
                wiring::read(source, self.options, self.states.clone(), self.overrides_goal(), &mut notes)?
            }
            (InputFormat::Json, _) => {
                notes.extend(self.unused_marks());
                puzzle_json::read(source, self.options.light_states.as_ref())?
            }
            (InputFormat::Edges, _) => {
                notes.extend(self.unused_marks());
                edges::read(source, &mut notes)?.draft(self.options, self.states.clone())?
            }
            (InputFormat::Graph6, _) => {
                notes.extend(self.unused_marks());
                Graph::of_graph6(source)?.draft(self.options, self.states.clone())?
            }
            (InputFormat::Flip, _) => {
                notes.extend(self.unused_marks());
                link::read(source, &mut notes)?
            }
            _ => {
                let board = self.lexer.board(source, self.options.board_size(), &mut notes);
                let (layout, cells) = board.map_err(|error| wiring::near_miss(source).unwrap_or(error))?;
                self.aimed_off(Draft::of_cells(layout, cells))
            }
        };
        self.finish(draft, notes)
    }

    pub(super) fn uniform(&mut self, state: u8) -> Result<Reading> {
        self.wants_screenshot(false)?;
        let mut notes = self.unused_marks();
        let layout = match (&self.matrix, self.options.board_size()) {
            _ if self.options.from.is_some() => {
                return Err(Error::input(message!("no puzzle is read here; ", Setting::From.leave_out())));
            }
            (Some(matrix), size) => Layout::Built(matrix.shape(size, &mut notes)),
            (None, Some(size)) if self.lexer.is_net => {
                Layout::Built(Layout::Rectangle(size).build()?.with_wrap(Wrap::Cube)?)
            }
            (None, Some(size)) => Layout::Rectangle(size),
            (None, None) => {
                return Err(Error::input(message!("the board has no size; give one with ", Setting::Size)));
            }
        };
        let mut shape = layout.build()?;
        // A board past the limits is refused before its states take any memory.
        if let Some(states) = &self.states {
            shape = shape.with_light_states(vec![states.clone()])?;
        }
        let start = named::uniform(shape.states_of(0).after_off(state), shape.light_slots());
        self.finish(self.aimed_off(Draft::new(layout, start)), notes)
    }

    fn detect(&self, source: Source) -> InputFormat {
        let is_json = puzzle_json::detect(source.text)
            || source.text.contains("\"version\"") && !wiring::detect(source);
        if self.is_in_symbols(source) {
            InputFormat::Grid
        } else if is_json && !self.lexer.claims('{') {
            InputFormat::Json
        } else if link::detect(source.text) && !self.lexer.claims(':') {
            InputFormat::Flip
        } else if wiring::detect(source)
            && (!self.lexer.claims('>') || self.lexer.has_words() && !self.lexer.claims('-'))
        {
            InputFormat::Wiring
        } else {
            InputFormat::Grid
        }
    }

    /// Whether a block of a batch could hold several boards. Most hold one, and this spares them a second reading.
    pub(super) fn may_be_boards(&self, source: Source) -> bool {
        let Some(first) = source.lines().next() else { return false };
        if self.options.size.is_some_and(|size| size.layers().is_some()) {
            return false;
        }
        let is_header =
            |line| self.lexer.with_page(Source::new(line), |page| page.size_in(page.source.text).is_some());
        let is_long = self.options.board_size().is_some_and(|size| source.lines().count() / 2 >= size.rows());
        let is_list = || {
            let outer = first.trim_start();
            let is_one_board =
                outer.starts_with("[[") && outer[2..].starts_with(|mark: char| mark.is_ascii_digit());
            source.text.contains(OPENING) && (self.options.size.is_some() || !is_one_board)
        };
        (is_long || is_list() || source.lines().take(2).any(is_header))
            && self.options.from.unwrap_or_else(|| self.detect(source)) == InputFormat::Grid
    }

    /// Whether the text is rows of the user's symbols, but for a title, a header or a closing remark.
    fn is_in_symbols(&self, source: Source) -> bool {
        const SAMPLED_LINES: usize = 8;
        if self.symbols.is_none() {
            return false;
        }
        // A line of `#` may as well be a wiring's comment.
        let lines =
            source.lines().filter(|line| !line.trim().trim_matches('#').is_empty()).take(SAMPLED_LINES);
        let (rows, others): (Vec<_>, Vec<_>) = lines.partition(|line| self.lexer.is_in_symbols(line));
        !rows.is_empty()
            && (rows.len() >= others.len()
                || !rows.iter().all(|row| row.trim_start().starts_with(['#', '[', ']'])))
    }

    fn overrides_goal(&self) -> bool {
        self.options.goal.is_some() || self.options.goal_text.is_some() || self.options.target.is_some()
    }

    /// Notes on the options that only a typed grid, or a target, is read with.
    fn unused_marks(&self) -> Vec<Message> {
        let mut notes = Vec::new();
        if self.options.target.is_some() {
            return notes;
        }
        if self.symbols.is_some() {
            notes.push(message!("the board has no marks, so ", Setting::Symbols, " only names the states"));
        }
        if self.options.hole.is_some() {
            notes.push(message!("the board has no marks, so ", Setting::Hole, " has no effect"));
        }
        if self.options.empty.is_some() {
            notes.push(message!("the board has no fields, so ", Setting::Empty, " has no effect"));
        }
        notes
    }

    fn setup(&self, draft: &Draft) -> Result<Setup> {
        let mut notes = self.notes.clone();
        let shape = draft.shape(self.options, self.states.as_ref(), &mut notes)?;
        let target = self.options.target.as_ref().map(|bytes| {
            let marks = target::Marks {
                given: self.symbols.as_deref(),
                guessed: draft.guessed,
                hole: self.options.hole,
                empty: self.lexer.empty,
            };
            within("the target", &mut notes, |notes| target::read(bytes, &shape, &marks, notes))
        });
        let target = target.transpose()?;
        let goal = match &self.options.goal_text {
            Some(text) => {
                Some(named::goal(text, &shape, self.symbols.as_deref().unwrap_or(&[]), &mut notes)?)
            }
            None => self.options.goal.clone(),
        };
        let key = (draft.layout.clone(), draft.holes.clone(), draft.guessed);
        Ok(Setup { key, aim: goal.map(|goal| (goal, Vec::new())).or(target), shape, notes })
    }

    fn finish(&mut self, draft: Draft, mut notes: Vec<Message>) -> Result<Reading> {
        let fits = |Setup { key, .. }: &Setup| {
            (&key.0, key.2) == (&draft.layout, draft.guessed) && key.1.iter().eq(&draft.holes)
        };
        let setup = self.last.take().filter(fits).map_or_else(|| self.setup(&draft), Ok)?;
        let setup = self.last.insert(setup);
        notes.extend_from_slice(&setup.notes);
        draft.check_net(&setup.shape)?;
        let Draft { guessed, has_undeclared_lights, .. } = draft;
        let puzzle = draft.into_puzzle(setup.shape.clone(), setup.aim.clone())?;
        let guessed = guessed.filter(|_| puzzle.shape().states() == 2).map(Vec::from);
        let texts = notes.iter().map(|note| note.as_str().to_owned()).collect();
        let note_if_impossible =
            has_undeclared_lights.then(|| wiring::lights_as_read(puzzle.shape())).flatten();
        Ok(Reading {
            puzzle,
            note_if_impossible,
            notes: texts,
            messages: notes,
            symbols: self.symbols.clone().or(guessed),
        })
    }
}

/// The states that the options give, but for those that symbols imply.
fn given_states(options: &ReadOptions) -> Result<Option<States>> {
    match (&options.light_states, options.states) {
        (None, Some(count)) => Ok(Some(Shape::grid(1, 1)?.with_states(count)?.states_of(0))),
        (states, _) => Ok(states.clone()),
    }
}

/// Names a second file in its errors and notes, whose lines are not those of the input.
pub(super) fn within<T>(
    file: &str,
    notes: &mut Vec<Message>,
    read: impl FnOnce(&mut Vec<Message>) -> Result<T>,
) -> Result<T> {
    let mut own = Vec::new();
    let value = read(&mut own).map_err(|error| error.within(file))?;
    notes.extend(own.into_iter().map(|note| message!("in {file}, ", note)));
    Ok(value)
}
