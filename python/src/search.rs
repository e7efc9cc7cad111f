//! The solver's tasks.

use std::path::PathBuf;
use std::time::Duration;

use fliptile::{GenerateOptions, OutputFormat, Puzzle, Solver, Status, WriteOptions, read_presses};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::answer::{Answer, check_listable, is_drawn, written};
use crate::answers::Answers;
use crate::error::{exception, exception_at, spelling_in_analysis};
use crate::read::room_for;
use crate::reading::Reading;
use crate::watch::{Settings, Watch, own_solver, watched};

/// A study as JSON, and as text for people.
type Forms = (String, String);
/// Another form, unless the puzzle is too large for it.
type Drawn = Option<String>;
/// For each puzzle three `i64`s (0 optimal, 1 feasible or 2 impossible; the count; the lower bound),
/// for each puzzle a byte or an `i64` a button, and by index the answers that have costs, ties or a sequence.
type Columns<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>, Vec<(usize, Answer)>);

/// What was found, and the exception that cut the work short, if one did.
type Partial<T> = (T, Option<PyErr>);

/// The options that say how to search.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Search {
    settings: Settings,
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(
        any: bool,
        ties: bool,
        method: &str,
        seconds: f64,
        threads: usize,
        checkpoint: Option<PathBuf>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        // A time too long to hold is as good as none.
        let time_limit = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
        let method = method.parse().map_err(exception)?;
        Ok(Self { settings: Settings { any, ties, method, time_limit, threads, checkpoint }, progress })
    }

    fn solve(&self, reading: Bound<Reading>) -> Partial<Option<Answer>> {
        let mut found = None;
        let ended = self.run(&reading, |solver, puzzle, _| {
            found = Some(solver.solve(puzzle).map_err(exception)?);
            Ok(())
        });
        (found.map(|answer| Answer { reading: reading.unbind(), answer }), ended.err())
    }

    fn answers(&self, reading: Bound<Reading>, only_shortest: bool) -> PyResult<Answers> {
        let (py, puzzle) = (reading.py(), &reading.get().puzzle);
        let (mut solver, watch) =
            own_solver(self.settings.clone(), self.progress.as_ref().map(|call| call.clone_ref(py)));
        let list = if only_shortest { Solver::all_shortest } else { Solver::all_solutions };
        let answers = py.detach(|| list(&mut solver, puzzle));
        if let Some(error) = watch.raised(py) {
            return Err(error);
        }
        Ok(Answers { answers: answers.map_err(exception)?, watch, reading: reading.unbind() })
    }

    /// Solves puzzles like `like` from the starts that lie end to end in `starts`.
    fn solve_starts<'py>(
        &self,
        like: Bound<'py, Reading>,
        starts: PyBuffer<u8>,
    ) -> PyResult<Partial<Columns<'py>>> {
        let (starts, puzzle) = (starts.to_vec(like.py())?, &like.get().puzzle);
        let lights = puzzle.shape().light_slots();
        self.columns(&like, starts.len() / lights, like.get().has_wide_presses(), &[], |solver, at| {
            solver.solve(&puzzle.with_start(starts[at * lights..][..lights].to_vec())?)
        })
    }

    /// Solves puzzles that have as many buttons as `like`.
    fn solve_each<'py>(
        &self,
        like: Bound<'py, Reading>,
        readings: Vec<Py<Reading>>,
        is_wide: bool,
    ) -> PyResult<Partial<Columns<'py>>> {
        self.columns(&like, readings.len(), is_wide, &readings, |solver, at| {
            solver.solve(&readings[at].get().puzzle)
        })
    }

    fn check(&self, reading: Bound<Reading>, presses: &[u8]) -> PyResult<(Forms, Option<Answer>)> {
        check_listable(reading.get().puzzle.shape())?;
        let check = self.run(&reading, |solver, puzzle, _| {
            let misread = |error| exception_at("in the presses, ", &error);
            if puzzle.shape().has_walls() || puzzle.shape().is_lit_only() {
                let runs = fliptile::read_sequence(puzzle, presses).map_err(misread)?;
                return solver.check_sequence(puzzle, runs.as_deref()).map_err(exception);
            }
            let presses = read_presses(puzzle, presses).map_err(misread)?;
            solver.check(puzzle, presses.as_ref()).map_err(exception)
        })?;
        let forms = forms(&reading, |style, out| style.write_check(out, &check))?;
        Ok((forms, check.answer().cloned().map(|answer| Answer { reading: reading.unbind(), answer })))
    }

    /// The last two are SVG and LaTeX.
    fn explain(&self, reading: Bound<Reading>, algebra: bool) -> PyResult<(Forms, Answer, Drawn, Drawn)> {
        check_listable(reading.get().puzzle.shape())?;
        let explain = if algebra { Solver::explain_algebra } else { Solver::explain };
        let lesson = self.run(&reading, |solver, puzzle, _| explain(solver, puzzle).map_err(exception))?;
        let write = |style: &WriteOptions, out: &mut Vec<u8>| style.write_explanation(out, &lesson);
        let [svg, latex] =
            [OutputFormat::Svg, OutputFormat::Latex].map(|format| drawn(reading.get(), format, write));
        Ok((
            forms(&reading, write)?,
            Answer { reading: reading.unbind(), answer: lesson.answer().clone() },
            svg,
            latex,
        ))
    }

    /// The last is the worst board.
    fn analyze(&self, reading: Bound<Reading>) -> PyResult<(Forms, Drawn, Option<Forms>)> {
        let analysis = self.run(&reading, |solver, puzzle, _| solver.analyze(puzzle).map_err(exception))?;
        let write = |style: &WriteOptions, out: &mut Vec<u8>| {
            let mut style = style.clone();
            style.spelling = spelling_in_analysis;
            style.write_analysis(out, &analysis)
        };
        let worst = analysis.worst_board().map(|board| puzzle_forms(&reading.get().style(), board));
        Ok((forms(&reading, write)?, drawn(reading.get(), OutputFormat::Svg, write), worst.transpose()?))
    }

    /// The pack as JSON, and its sheet.
    fn pack(&self, like: Bound<Reading>, readings: Vec<Py<Reading>>) -> PyResult<(String, Drawn)> {
        let levels = readings.iter().map(|reading| reading.get().puzzle.clone());
        let pack = self.run(&like, |solver, _, _| solver.pack(levels).map_err(exception))?;
        let write = |style: &WriteOptions, out: &mut Vec<u8>| style.write_pack(out, &pack);
        Ok((
            written(|out| write(&WriteOptions::default(), out))?,
            drawn(like.get(), OutputFormat::Svg, write),
        ))
    }

    fn generate(
        &self,
        like: Bound<Reading>,
        count: usize,
        pars: (Option<u64>, Option<u64>),
        kinds: (bool, bool, bool),
        seed: u64,
    ) -> Partial<Vec<Forms>> {
        let (mut options, style) = (GenerateOptions::default(), like.get().style());
        (options.count, (options.par, options.max_par), options.seed) = (count, pars, seed);
        (options.impossible, options.unique, options.distinct) = kinds;
        let mut made = Vec::new();
        let ended = self.run(&like, |solver, puzzle, watch| {
            let mut puzzles = solver.generate(puzzle, &options).map_err(exception)?;
            watch.each(count, |_| {
                if let Some(puzzle) = puzzles.next().transpose().map_err(exception)? {
                    made.push(puzzle_forms(&style, &puzzle)?);
                }
                Ok(())
            })
        });
        (made, ended.err())
    }
}

impl Search {
    fn run<T: Send>(
        &self,
        reading: &Bound<Reading>,
        work: impl FnOnce(&mut Solver, &Puzzle, &Watch) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let puzzle = &reading.get().puzzle;
        watched(
            reading.py(),
            self.settings.clone(),
            self.progress.as_ref(),
            puzzle.shape(),
            |solver, watch| work(solver, puzzle, watch),
        )
    }

    /// `readings` has one for each puzzle, or none if all are like `like`.
    fn columns<'py>(
        &self,
        like: &Bound<'py, Reading>,
        puzzles: usize,
        is_wide: bool,
        readings: &[Py<Reading>],
        solve: impl Fn(&mut Solver, usize) -> fliptile::Result<fliptile::Answer> + Sync,
    ) -> PyResult<Partial<Columns<'py>>> {
        let count_bytes = if is_wide { size_of::<i64>() } else { 1 };
        let board_bytes = like.get().puzzle.shape().button_slots() * count_bytes;
        let mut numbers = room_for(puzzles.saturating_mul(size_of::<[i64; 3]>()))?;
        let mut presses = room_for(puzzles.saturating_mul(board_bytes))?;
        let mut detailed = Vec::new();
        let ended = self.run(like, |solver, _, watch| {
            watch.each(puzzles, |at| {
                let answer =
                    solve(solver, at).map_err(|error| exception_at(&format!("boards[{at}]: "), &error))?;
                let status = match answer.status() {
                    Status::Optimal => 0,
                    Status::Impossible => 2,
                    _ => 1,
                };
                for number in [Some(status), answer.count(), answer.lower_bound()] {
                    numbers.extend(number.map_or(-1, u64::cast_signed).to_ne_bytes());
                }
                match answer.presses() {
                    Some(pattern) if is_wide => presses.extend(pattern.values().flat_map(i64::to_ne_bytes)),
                    Some(pattern) => presses.extend(pattern.to_vec()),
                    None => presses.resize(presses.len() + board_bytes, 0),
                }
                if answer.cost().is_some() || answer.ties().is_some() || answer.sequence().is_some() {
                    detailed.push((at, answer));
                }
                Ok(())
            })
        });
        let py = like.py();
        let reading = |at: usize| readings.get(at).unwrap_or(like.as_unbound()).clone_ref(py);
        let detailed = detailed.into_iter().map(|(at, answer)| (at, Answer { reading: reading(at), answer }));
        Ok((
            (PyByteArray::new(py, &numbers), PyByteArray::new(py, &presses), detailed.collect()),
            ended.err(),
        ))
    }
}

fn forms(
    reading: &Bound<Reading>,
    write: impl Fn(&WriteOptions, &mut Vec<u8>) -> fliptile::Result<()>,
) -> PyResult<Forms> {
    let mut style = reading.get().style();
    let text = written(|out| write(&style, out))?;
    style.format = Some(OutputFormat::Json);
    Ok((written(|out| write(&style, out))?, text))
}

fn puzzle_forms(style: &WriteOptions, puzzle: &Puzzle) -> PyResult<Forms> {
    Ok((puzzle.to_json(), written(|out| style.write_puzzle(out, puzzle))?))
}

/// Writing to memory fails only past a limit on size.
fn drawn(
    reading: &Reading,
    format: OutputFormat,
    write: impl Fn(&WriteOptions, &mut Vec<u8>) -> fliptile::Result<()>,
) -> Drawn {
    let mut style = reading.style();
    style.format = Some(format);
    is_drawn(reading.puzzle.shape()).then(|| written(|out| write(&style, out)).ok())?
}
