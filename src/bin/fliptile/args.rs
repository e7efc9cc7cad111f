//! The groups of options that commands share: the puzzle, and how to search.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fliptile::{
    Color, Crop, InputFormat, Method, ReadOptions, Reading, Rule, Size, SolveOptions, States, Stencil, Wrap,
};

use crate::flags;
use crate::input::{self, STANDARD};
use crate::outcome::{Failure, Outcome, note};
use crate::sizes::Sizes;
use crate::{interrupt, progress};

pub const NO_SHAPE: &str = "give the shape of the board, like --size 5x5, or a puzzle file that has it";

/// A parser for the library's names, which help and completions can then list.
pub fn named<T>(names: impl IntoIterator<Item = impl Into<PossibleValue>>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = fliptile::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Where the puzzle comes from, and what it is.
#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The puzzle: a grid, a wiring, JSON, PBM, a screenshot or a Flip ID [default: standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Read nothing: take the board of size N, RxC or LxRxC with every light in state 1
    #[arg(long, value_name = "SIZE", help_heading = "The puzzle")]
    #[arg(conflicts_with_all = ["file", "size", "from", "hole", "empty", "matrix", "crop", "colors"])]
    all_on: Option<Size>,

    #[command(flatten)]
    description: Description,

    /// Whether the options alone give the shape, so that no puzzle is read.
    #[arg(skip)]
    shape_only: bool,
}

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "The puzzle")]
struct Description {
    /// The board's shape, N, RxC or LxRxC: for a screenshot, layers, cells typed on one line, or where no board is needed
    #[arg(long)]
    size: Option<Sizes>,

    /// What a press reaches, besides itself [default: cross]
    #[arg(long, value_parser = named::<Rule>(["cross", "diagonal", "king", "knight", "rowcol", "hex"]))]
    rule: Option<Rule>,

    /// Any other rule, as steps centred on the press: 010/101/010
    #[arg(long, value_name = "ROWS", conflicts_with = "rule")]
    stencil: Option<Stencil>,

    /// Join left to right, top to bottom, both, or the edges of a cube's net
    #[arg(long, value_name = "EDGES", value_parser = named::<Wrap>(["horizontal", "vertical", "both", "cube", "none"]))]
    wrap: Option<Wrap>,

    /// How many states a light has, or which: 1..4, N,E,S,W or integers [default: 2]
    #[arg(long, value_name = "K|NAMES", allow_hyphen_values = true)]
    states: Option<States>,

    /// Let every button also turn back, undoing its steps, for one press
    #[arg(long)]
    both_ways: bool,

    /// What one press of each button costs: whole numbers, laid out as the board is
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    costs: Option<PathBuf>,

    /// How often each button may be pressed, or turned back
    #[arg(long, value_name = "N")]
    at_most: Option<u64>,

    /// States do not wrap: no press may push a light past its first or last
    #[arg(long)]
    walls: bool,

    /// A button works only while its own light is not in the first state
    #[arg(long)]
    lit_only: bool,

    /// off, on, same (any one state) or a state's name or symbol [default: off]
    #[arg(long, allow_negative_numbers = true)]
    goal: Option<String>,

    /// A pattern to reach instead of a goal
    #[arg(long, value_name = "FILE", conflicts_with = "goal", value_hint = ValueHint::FilePath)]
    target: Option<PathBuf>,

    /// The characters for state 0, 1 and so on, such as OX
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    symbols: Option<String>,

    /// The character for a missing cell [default: _]
    #[arg(long, value_name = "CHAR")]
    hole: Option<char>,

    /// What a table's empty fields stand for: a state, or hole
    #[arg(long, value_name = "STATE|hole", allow_negative_numbers = true)]
    empty: Option<String>,

    /// A button that may not be pressed, counted from 1; repeat for more
    #[arg(long, value_name = "[LAYER,]ROW,COL")]
    locked: Vec<Cell>,

    /// The input's form, where it is not detected
    #[arg(long, value_name = "FORM", value_parser = named::<InputFormat>(["grid", "wiring", "json", "pbm", "flip", "edges", "graph6"]))]
    from: Option<InputFormat>,

    /// Where the board is in a screenshot, in pixels from the top left [default: it is found]
    #[arg(long, value_name = "X,Y,W,H")]
    crop: Option<Crop>,

    /// A screenshot's colours for state 0, 1 and so on, like '#223,#e33' [default: darkest first]
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set)]
    colors: Vec<Color>,

    /// The states of a graph's nodes, like 'a=1 b=2', the rest being 0 [default: all 1]
    #[arg(long, value_name = "STATES")]
    start: Option<String>,

    /// A wiring as a matrix of steps whose rows, or columns, are the buttons; the puzzle is then one
    /// line of states
    #[arg(long, num_args = 2, value_names = ["rows|columns", "FILE"], action = clap::ArgAction::Set)]
    matrix: Option<Vec<OsString>>,
}

impl PuzzleArgs {
    pub fn file(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(STANDARD))
    }

    /// For a command that needs no board: without a file, a size or a matrix is enough.
    pub fn take_shape_only(&mut self, default: Option<Size>) -> Outcome<()> {
        if self.file.is_some() || self.all_on.is_some() {
            return Ok(());
        }
        let given = &mut self.description;
        given.size = given.size.take().or(default.map(Sizes::One));
        self.shape_only = given.size.is_some() || given.matrix.is_some();
        if !self.shape_only && input::is_stdin_empty() {
            return Err(Failure::new(NO_SHAPE));
        }
        Ok(())
    }

    pub fn size(&self) -> Outcome<Option<Size>> {
        let refusal = || Failure::new("only `analyze` takes a range of sizes; give --size one");
        self.description.size.as_ref().map(|sizes| sizes.one().ok_or_else(refusal)).transpose()
    }

    /// Takes a range out of `--size`, if it is one, and leaves its first size.
    pub fn take_sizes(&mut self) -> Outcome<Option<Vec<Size>>> {
        let Some(sizes) = self.description.size.take_if(|sizes| sizes.one().is_none()) else {
            return Ok(None);
        };
        if self.file.is_some() {
            return Err(Failure::new("a file has one size; leave it out, or the range in --size"));
        }
        let sizes = sizes.all();
        self.description.size = Some(Sizes::One(sizes[0]));
        Ok(Some(sizes))
    }

    /// Whether no argument but a file and `--size` says anything of the puzzle.
    pub fn has_only_size(&self) -> bool {
        self.all_on.is_none()
            && Description { size: None, ..self.description.clone() } == Description::default()
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Whether the puzzle would have to be typed, since no argument or pipe gives it.
    pub fn waits_for_typing(&self) -> bool {
        self.file.is_none() && self.reads_file() && io::stdin().is_terminal()
    }

    pub fn reads_file(&self) -> bool {
        self.all_on.is_none() && !self.shape_only
    }

    /// Every file that will be read.
    pub fn inputs(&self) -> Vec<&Path> {
        let Description { target, costs, matrix, .. } = &self.description;
        let matrix = matrix.as_ref().map(|values| Path::new(&values[1]));
        [self.reads_file().then(|| self.file()), target.as_deref(), costs.as_deref(), matrix]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The options for the library's readers, with the files that they name loaded.
    pub fn options(&self) -> Outcome<ReadOptions> {
        if self.inputs().iter().filter(|&&input| input == Path::new(STANDARD)).count() > 1 {
            return Err(Failure::new("only one input can be standard input; give the others as files"));
        }
        let given = &self.description;
        let mut options = ReadOptions::default();
        options.size = self.all_on.or(self.size()?);
        options.rule = given.stencil.clone().map(Rule::Stencil).or(given.rule.clone());
        options.wrap = given.wrap;
        options.light_states = given.states.clone();
        options.costs = given.costs.as_deref().map(input::read_whole).transpose()?;
        options.both_ways = given.both_ways;
        options.at_most = given.at_most;
        options.walls = given.walls;
        options.lit_only = given.lit_only;
        options.goal_text = given.goal.clone();
        options.target = given.target.as_deref().map(input::read_whole).transpose()?;
        options.symbols = given.symbols.clone();
        options.hole = given.hole;
        options.empty = given.empty.clone();
        options.locked = given.locked.iter().map(|cell| cell.place(options.size)).collect::<Outcome<_>>()?;
        options.from = given.from;
        options.crop = given.crop;
        options.colors = given.colors.clone();
        options.start = given.start.clone();
        if let Some([buttons, file]) = given.matrix.as_deref() {
            options.matrix = Some((buttons.to_string_lossy().parse()?, input::read_whole(file.as_ref())?));
        }
        Ok(options)
    }

    /// Reads the one puzzle, and says what was guessed or skipped.
    pub fn read(&self) -> Outcome<Reading> {
        self.read_with(&self.options()?)
    }

    /// The same, once the [`options`](Self::options) are loaded.
    pub fn read_with(&self, options: &ReadOptions) -> Outcome<Reading> {
        let reading = if self.reads_file() {
            input::read(self.file(), |input| options.read(input))?
        } else {
            options.uniform(1)?
        };
        for message in &reading.messages {
            message.spelled(flags::spelling).as_str().lines().for_each(note);
        }
        Ok(reading)
    }
}

/// A cell as a user names it, counted from 1.
#[derive(Clone, PartialEq)]
struct Cell {
    layer: Option<usize>,
    row: usize,
    col: usize,
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split(',').map(|text| text.trim().parse().ok().filter(|&number| number > 0));
        match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[row, col]) => Ok(Self { layer: None, row, col }),
            Some(&[layer, row, col]) => Ok(Self { layer: Some(layer), row, col }),
            _ => Err("write ROW,COL or LAYER,ROW,COL, counted from 1, like 2,3"),
        }
    }
}

impl Cell {
    /// Its row, counted on through any layers, and its column.
    fn place(&self, size: Option<Size>) -> Outcome<(usize, usize)> {
        let Self { layer, row, col } = *self;
        match (layer, size.filter(|size| size.layers().is_some())) {
            (None, None) => Ok((row, col)),
            (Some(layer), Some(size))
                if Some(layer) <= size.layers() && row <= size.rows() && col <= size.cols() =>
            {
                Ok(((layer - 1).saturating_mul(size.rows()).saturating_add(row), col))
            }
            (Some(layer), Some(size)) => Err(Failure::new(format!(
                "there is no cell {layer},{row},{col} on a {size} board; correct --locked"
            ))),
            (None, Some(_)) => Err(Failure::new("the board has layers, so give --locked as LAYER,ROW,COL")),
            (Some(_), None) => {
                Err(Failure::new("--locked names a layer; give the layers, like --size 3x4x5"))
            }
        }
    }
}

/// The time, threads and method of a search.
#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct SearchArgs {
    /// When to settle for the best so far; 0 is never [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<f64>,

    /// How many threads to search with; 0 is all cores [default: 0]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The way to solve; the last two are the classroom's, for small boards [default: auto]
    #[arg(long, value_parser = named::<Method>(["auto", "first-row", "exhaustive"]))]
    method: Option<Method>,
}

impl SearchArgs {
    /// The options for the library's solver, with signals and the progress bar joined up.
    pub fn options(&self) -> SolveOptions {
        self.options_within(self.time_limit)
    }

    /// The same for work that is meant to be long, which has no time limit unless one is given.
    pub fn long_options(&self) -> SolveOptions {
        self.options_within(self.time_limit.or(Some(0.0)))
    }

    fn options_within(&self, seconds: Option<f64>) -> SolveOptions {
        let mut options = solve_options(seconds, self.threads);
        options.method = self.method.unwrap_or(options.method);
        options
    }
}

/// What `--time-limit` and `--threads` ask for.
pub fn solve_options(seconds: Option<f64>, threads: Option<usize>) -> SolveOptions {
    let mut options = SolveOptions::default();
    if let Some(seconds) = seconds {
        // A time too long to hold is as good as none.
        options.time_limit = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
    }
    options.threads = threads.unwrap_or(options.threads);
    options.cancel = interrupt::CANCEL.clone();
    watch(&mut options, || ());
    options
}

/// Sets what happens during long work: signals are heard, `also` runs, and the bar is drawn.
pub fn watch(options: &mut SolveOptions, also: impl Fn() + Send + Sync + 'static) {
    let limit = options.time_limit;
    options.progress = Some(Arc::new(move |progress| {
        interrupt::listen();
        also();
        progress::of_search(progress, limit);
    }));
}

/// A seed that is short enough to type again.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or("give a number of seconds, or 0 for no limit")
}
