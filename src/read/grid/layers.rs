//! Boards of layers: one under another with blank lines between, or as a nested literal.

use super::has_blank_line;
use super::lexer::Lexer;
use super::marks::Cells;
use super::rows::{CLOSING, OPENING, Page};
use crate::error::Result;
use crate::message::Message;
use crate::read::Size;
use crate::read::source::{Source, counted, offset, quoted};

impl Lexer {
    /// Reads the layers of a board of this size.
    pub(super) fn layers(&self, source: Source, size: Size, notes: &mut Vec<Message>) -> Result<Cells> {
        let text = self.with_plain_gaps(source, notes);
        let mut lexer = self.clone();
        lexer.has_layers = true;
        lexer.with_bare_page(Source { text: &text, ..source }, notes, |page, notes| {
            let (lines, fields) = page.content(Some(size.flat()), notes)?;
            if let Some(fields) = fields {
                page.size_of(&fields, Some(size.flat()))?;
                let firsts: Vec<_> = fields.fields.iter().copied().step_by(size.cols()).collect();
                page.check_layers(&firsts, size)?;
                return page.cells(&fields.fields, 1, notes);
            }
            let lines = page.unslashed(lines);
            let table = page.table(&lines, Some(size.flat()), notes);
            // A layer of the wrong height is the plainer fault.
            match &table {
                Ok(table) if table.rows.len() != size.flat().rows() => {}
                Ok(table) => page.check_layers(&table.rows, size)?,
                Err(_) => page.check_layers(&page.rows(&lines)?, size)?,
            }
            let table = table?;
            let is_padded = self.is_drawn() && table.rows.len() == size.flat().rows();
            page.cells(&table.rows, if is_padded { page.drawn_width(&table)? } else { 0 }, notes)
        })
    }

    /// The text with blank lines in place of the titles between its layers, and of the rows of empty fields
    /// that a spreadsheet saves there.
    fn with_plain_gaps(&self, source: Source, notes: &mut Vec<Message>) -> String {
        let (mut text, mut has_rows, mut first_title) = (String::new(), false, None);
        for line in source.text.split_inclusive(['\n', '\r']) {
            if self.cells(line).next().is_none() {
                text += if self.empty.is_none() { line.trim_start_matches([',', ';', '\t']) } else { line };
                continue;
            }
            let is_title = self.is_layer_title(line);
            if is_title && has_rows {
                first_title = first_title.or(Some(line));
                text += line.trim_start_matches(|mark| mark != '\n' && mark != '\r');
            } else {
                text += line;
            }
            has_rows |= !is_title;
        }
        if let Some(title) = first_title {
            let (line, title) = (source.line_of(title), quoted(title.trim()));
            notes.push(
                format!("skipped line {line}, and any later line of words, as a title: {title}").into(),
            );
        }
        text
    }

    fn is_layer_title(&self, line: &str) -> bool {
        let is_words = self.is_prose(line) && !line.contains(OPENING) && !line.contains(CLOSING);
        is_words && self.with_page(Source::new(line), |page| page.is_remark(page.source.text))
    }
}

impl<'a> Page<'a> {
    /// The rows of layers that are each written on a line, like `010/111/010`.
    fn unslashed(self, lines: Vec<&'a str>) -> Vec<&'a str> {
        if !lines.iter().all(|line| self.is_slashed(line) && !line.contains(OPENING)) {
            return lines;
        }
        let rows = lines.iter().flat_map(|line| line.split('/'));
        rows.filter(|row| self.lexer.cells(row).next().is_some()).collect()
    }

    /// Where blank lines or brackets part the rows, each part must be one layer.
    fn check_layers(self, rows: &[&'a str], size: Size) -> Result<()> {
        let text = self.source.text;
        let are_together = |above: &&str, below: &&str| {
            let gap = &text[offset(text, above) + above.len()..offset(text, below)];
            !has_blank_line(gap) && gap.matches(CLOSING).count() < 2
        };
        let parts: Vec<_> = rows.chunk_by(are_together).collect();
        let is_double_spaced = parts.len() == rows.len();
        match parts.iter().find(|part| part.len() != size.rows()) {
            Some(part) if parts.len() > 1 && !is_double_spaced => {
                let has = counted(part.len(), "row");
                let fault = format!(
                    "this layer has {has}, but the size given is {size} (layers, rows, columns); correct one of them"
                );
                self.source.refuse(part[0], fault)
            }
            _ => Ok(()),
        }
    }
}
