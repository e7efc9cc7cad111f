//! What comes along when a board is pasted from a message or a program: quote marks, code fences,
//! comments and the names of types. It is blanked out, so that every cell keeps its line and column.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::Lexer;
use super::rows::{CLOSING, OPENING};
use crate::message::Message;

/// How far down a literal may start, under a title and comments.
const SAMPLED_LINES: usize = 16;
const COMMENT_MARKS: [&str; 5] = ["#", "//", "/*", "%", "-- "];

impl Lexer {
    /// The text without what was pasted along with the board.
    pub(crate) fn bare<'a>(&self, text: &'a str, notes: &mut Vec<Message>) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        if self.is_quoted(&text) {
            notes.push("skipped the > before the rows".into());
            text = lines(&text).map(|line| self.unquoted(line)).collect::<String>().into();
        }
        if text.contains('`') {
            let unfenced =
                |line| if self.is_fence(line) { line.trim_start_matches(is_in_line) } else { line };
            text = lines(&text).map(unfenced).collect::<String>().into();
        }
        let code = self.code_in_literal(&text);
        if code.is_empty() {
            return text;
        }
        notes.push("skipped the comments and code among the brackets".into());
        let (mut bare, mut copied) = (String::new(), 0);
        for skipped in code {
            bare.push_str(&text[copied..skipped.start]);
            copied = skipped.end;
            bare.extend(text[skipped].chars().map(|mark| if is_in_line(mark) { ' ' } else { mark }));
        }
        (bare + &text[copied..]).into()
    }

    /// Whether the line opens or closes a Markdown code block.
    pub(crate) fn is_fence(&self, line: &str) -> bool {
        let is_language = |name: &str| {
            name.is_empty() || name.starts_with(char::is_alphabetic) && !name.contains(['`', '.'])
        };
        line.trim().strip_prefix("```").is_some_and(|rest| is_language(rest.trim_start_matches('`').trim()))
            && !self.claims('`')
    }

    /// Whether `>` opens every row. Among nothing but `.` and `-`, it is the mark for on.
    fn is_quoted(&self, text: &str) -> bool {
        if !text.contains('>') || self.claims('>') {
            return false;
        }
        let rows = || lines(text).filter(|line| !line.trim().is_empty() && !self.is_prose(line));
        rows().all(|row| row.trim_start().starts_with('>'))
            && rows().any(|row| self.cells(row).any(|cell| !">.-_?/".contains(cell)))
    }

    /// The line with blanks for its leading `>`, or without it where blanks are cells.
    pub(crate) fn unquoted(&self, line: &str) -> String {
        let margin = line.len() - line.trim_start_matches(['>', ' ']).len();
        let Some(last) = line[..margin].rfind('>') else { return line.to_owned() };
        let rest = &line[last + 1..];
        if self.is_drawn() {
            rest.strip_prefix(' ').unwrap_or(rest).to_owned()
        } else {
            " ".repeat(last + 1) + rest
        }
    }

    /// Where a literal's outer bracket stands in the line, alone or after code like `board = np.array(`.
    pub(crate) fn literal_start(&self, line: &str) -> Option<usize> {
        let first = line.find(OPENING)?;
        let value = line.find('=').map_or(0, |at| at + 1);
        // Square brackets before a brace belong to a type, as in `new int[2][3] {`.
        let open = line[value..].find('{').filter(|&at| line[value..][..at].contains(char::is_alphabetic));
        let open = open.or_else(|| line[value..].find(['[', '{'])).or_else(|| line[value..].find('('));
        let is_code = |open: &usize| {
            let code = line[..*open].trim();
            let is_named = code.starts_with(|mark: char| mark.is_alphabetic() || "$@_".contains(mark));
            is_named
                && (value > 0 || code.ends_with(['(', ']']) || code.ends_with("vec!") || code == "return")
                || code.starts_with("[]")
        };
        let open =
            open.map(|at| value + at).filter(is_code).or(line[..first].trim().is_empty().then_some(first))?;
        (!line[open..].starts_with(|mark| self.claims(mark))).then_some(open)
    }

    /// Where the line's comment starts. Its mark may also be a cell, so words or a whole row must show that it is not.
    pub(crate) fn comment_start(&self, line: &str) -> Option<usize> {
        let (last_word, mut quote) = (line.rfind(char::is_alphanumeric), None);
        for (at, mark) in line.match_indices(['"', '\'', '#', '/', '%', '-']) {
            if quote.is_some() {
                quote = quote.filter(|&open| open != mark);
            } else if mark == "\"" || mark == "'" {
                quote = Some(mark);
            } else if COMMENT_MARKS.iter().any(|start| line[at..].starts_with(start))
                && !mark.starts_with(|mark| self.claims(mark))
                && (last_word > Some(at)
                    || line[..at].trim_end_matches([' ', '\t', ',', ';']).ends_with(CLOSING))
                && !self.starts_with_error_value(&line[at..])
            {
                return Some(at);
            }
        }
        None
    }

    pub(crate) fn has_error_value(&self, line: &str) -> bool {
        line.contains('#') && self.words(line).any(|word| self.starts_with_error_value(word))
    }

    /// Whether the text opens with what a spreadsheet shows for a failed formula, like `#REF!` or `#N/A`.
    fn starts_with_error_value(&self, text: &str) -> bool {
        let Some(name) = self.words(text).next().and_then(|word| word.strip_prefix('#')) else {
            return false;
        };
        let name = name.trim_end_matches(CLOSING);
        let is_capitals = name.contains(char::is_alphabetic) && !name.contains(char::is_lowercase);
        is_capitals && (name.ends_with(['!', '?']) || name.contains('/') || name == "NV")
    }

    /// The comments of a literal, and the code before its inner brackets, in order.
    fn code_in_literal(&self, text: &str) -> Vec<Range<usize>> {
        let mut skipped = Vec::new();
        let has = |marks: &[char]| marks.iter().any(|&mark| text.contains(mark));
        let is_literal = || lines(text).take(SAMPLED_LINES).any(|line| self.literal_start(line).is_some());
        let may_have_code = || text.bytes().any(|byte| byte.is_ascii_alphabetic() || b"#/%".contains(&byte));
        if !has(&OPENING) || self.is_drawn() || !may_have_code() || !is_literal() {
            return skipped;
        }
        let (mut start, mut is_open) = (0, false);
        while let Some(line) = lines(&text[start..]).next() {
            let comment = self.comment_start(line);
            let code = &line[..comment.unwrap_or(line.len())];
            let inner = if is_open { Some(0) } else { self.literal_start(code).map(|open| open + 1) };
            if let Some(inner) = inner {
                is_open = true;
                skipped.extend(constructors(&code[inner..], start + inner));
            }
            let mut end = start + line.len();
            if let Some(comment) = comment.map(|at| start + at) {
                if text[comment..].starts_with("/*") {
                    end = text[comment..].find("*/").map_or(text.len(), |at| comment + at + 2);
                }
                skipped.push(comment..end);
            }
            start = end;
        }
        skipped
    }
}

/// The `new int[]`, `vec!` or `listOf` before each row of a line that starts at byte `shift`.
fn constructors(code: &str, shift: usize) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, mark) in code.match_indices(|mark| ",;\"'".contains(mark) || OPENING.contains(&mark)) {
        if code[at..].starts_with("[]") {
            continue;
        }
        let before = code[start..at].trim_start();
        let is_name = before
            .trim_start_matches("[]")
            .starts_with(|mark: char| mark.is_ascii_alphabetic() || mark == '&');
        if mark.starts_with(OPENING) && is_name && (mark == "{" || !before.contains(' ')) {
            found.push(shift + start..shift + at);
        }
        start = at + 1;
    }
    found
}

/// Lines with their ends.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', '\r'])
}

fn is_in_line(mark: char) -> bool {
    mark != '\n' && mark != '\r'
}
