//! The one error type.

use std::{fmt, io};

use crate::message::{Message, Remedy, Spelling};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle or an option makes no sense.
    Input,
    /// The request is past a stated limit.
    Limit,
    /// The time limit or a [`Cancel`](crate::Cancel) came before there was anything to return.
    Stopped,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// A result failed its own check. This is a bug in fliptile.
    Internal,
}

/// A failure, with its place in the input where it has one. An impossible puzzle is not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Message,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), line: None, column: None }))
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn internal(what: &str) -> Self {
        Self::new(ErrorKind::Internal, format!("{what}; this is a bug in fliptile, please report it"))
    }

    /// The same error, said of a second file. Its place moves into the text, as it is not the input's.
    pub(crate) fn within(self, file: &str) -> Self {
        let opening = format!("in {file}, {}", self.place());
        Self::new(self.kind(), Message::from(opening).then(self.0.message))
    }

    /// The same error with more to say.
    pub(crate) fn then(mut self, more: Message) -> Self {
        self.0.message = self.0.message.then(more);
        self
    }

    /// `line 3, column 5: `, or as much of it as is known.
    fn place(&self) -> String {
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => format!("line {line}, column {column}: "),
            (Some(line), None) => format!("line {line}: "),
            _ => String::new(),
        }
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.column = Some(column);
        self.on_line(line)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The fault and its remedy, without the place. The wording may change between releases.
    pub fn message(&self) -> &str {
        self.0.message.as_str()
    }

    /// The changes of options that the message suggests, for a program to act on.
    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.0.message.remedies()
    }

    /// The same error, with the options in its message spelled as a front end has them.
    pub fn spelled(mut self, spelling: Spelling) -> Self {
        self.0.message = self.0.message.spelled(spelling);
        self
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The character within that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place(), self.message())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}
