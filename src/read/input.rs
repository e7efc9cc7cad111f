//! Bytes to text: encodings, byte-order marks and the limit on size.

use std::io::{self, BufRead, Read};

use yore::code_pages::CP1252;

use super::netpbm;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Message;

/// How far to look for a picture's header. Only blanks can put it past the first few bytes.
const MAX_SNIFFED_BYTES: usize = 256;

/// How PNG, JPEG and WebP files open. A `?` is any byte.
const SCREENSHOT_SIGNATURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF????WEBP"];

/// A stream as UTF-8 or raw bytes, with its first few looked at.
pub(crate) struct Input<R> {
    inner: R,
    /// Bytes to give out, from `at` on, before any more of `inner`.
    ready: Vec<u8>,
    at: usize,
    /// Present for UTF-16.
    unit: Option<fn([u8; 2]) -> u16>,
    is_pbm: bool,
    is_screenshot: bool,
    /// A terminal tells of its end only once.
    has_ended: bool,
    /// Whether the last line ended in CR, so that an LF next is no line of its own.
    after_return: bool,
}

impl<R: BufRead> Input<R> {
    /// Reads no further than it must, so that a batch can be fed a line at a time.
    pub(crate) fn new(mut inner: R) -> Result<Self> {
        let mut head = Vec::new();
        inner.by_ref().take(2).read_to_end(&mut head)?;
        let has_ended = head.len() < 2;
        let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
            [0xff, 0xfe] | [1..=0x7f, 0] => Some(u16::from_le_bytes),
            [0xfe, 0xff] | [0, 1..=0x7f] => Some(u16::from_be_bytes),
            _ => None,
        };
        if let Some(unit) = unit {
            head = char::from_u32(unit([head[0], head[1]]).into()).unwrap_or(' ').to_string().into_bytes();
        } else if head == [0xef, 0xbb] {
            inner.by_ref().take(1).read_to_end(&mut head)?;
        }
        if head == "\u{feff}".as_bytes() {
            head.clear();
        }
        let mut input = Self {
            inner,
            ready: head,
            at: 0,
            unit,
            is_pbm: false,
            is_screenshot: false,
            has_ended,
            after_return: false,
        };
        input.is_pbm = input.sniff_pbm()?;
        input.is_screenshot = input.sniff_screenshot()?;
        Ok(input)
    }

    fn sniff_screenshot(&mut self) -> Result<bool> {
        let mut head = Vec::new();
        let is_screenshot = loop {
            let agrees = |signature: &&[u8]| {
                signature.iter().zip(&head).all(|(own, byte)| own == byte || *own == b'?')
            };
            let Some(signature) = SCREENSHOT_SIGNATURES.into_iter().find(agrees) else { break false };
            if head.len() == signature.len() || self.by_ref().take(1).read_to_end(&mut head)? == 0 {
                break head.len() == signature.len();
            }
        };
        self.put_back(head);
        Ok(is_screenshot)
    }

    fn put_back(&mut self, mut head: Vec<u8>) {
        head.extend_from_slice(&self.ready[self.at..]);
        (self.ready, self.at) = (head, 0);
    }

    /// `P1` may also name a button or a level, so a blank and then a number or comment must follow.
    fn sniff_pbm(&mut self) -> Result<bool> {
        let mut head = Vec::new();
        let is_pbm = loop {
            if head.len() > MAX_SNIFFED_BYTES || self.by_ref().take(1).read_to_end(&mut head)? == 0 {
                break false;
            }
            match head.trim_ascii_start() {
                [] | [b'P'] | [b'P', b'1'..=b'7'] => {}
                &[b'P', digit, blank] if netpbm::name(digit).is_some() && blank.is_ascii_whitespace() => {
                    self.by_ref().take(netpbm::MAX_SAMPLE_BYTES).read_to_end(&mut head)?;
                    break netpbm::is_picture(&head);
                }
                [b'P', b'1' | b'4', .., last] if last.is_ascii_whitespace() => {}
                [b'P', b'1' | b'4', .., b'#'] | [b'P', b'1' | b'4', _, .., b'0'..=b'9'] => break true,
                _ => break false,
            }
        };
        self.put_back(head);
        Ok(is_pbm)
    }

    /// Whether the stream opens as a PBM picture does, or as one of its kin, which the PBM reader refuses by name.
    pub(crate) fn is_pbm(&self) -> bool {
        self.is_pbm
    }

    /// Whether the stream has no bytes at all.
    pub(crate) fn is_empty(&self) -> bool {
        self.has_ended && self.ready.is_empty()
    }

    /// Whether the stream opens as a PNG, JPEG or WebP file does.
    pub(crate) fn is_screenshot(&self) -> bool {
        self.is_screenshot
    }

    /// All that is left.
    pub(crate) fn text(mut self, notes: &mut Vec<Message>) -> Result<String> {
        if self.is_screenshot {
            return Err(Error::input(
                "this is not text, and only the board can be a screenshot; type it, or give it as PBM",
            ));
        }
        let mut bytes = Vec::new();
        loop {
            let chunk = self.fill_buf()?;
            let len = chunk.len();
            if len == 0 {
                return Ok(decode(bytes, notes));
            }
            append(&mut bytes, chunk)?;
            self.consume(len);
        }
    }

    /// Appends a line without its end. False when there are no more.
    pub(crate) fn line(&mut self, bytes: &mut Vec<u8>) -> Result<bool> {
        if std::mem::take(&mut self.after_return) && self.fill_buf()?.first() == Some(&b'\n') {
            self.consume(1);
        }
        let before = bytes.len();
        loop {
            let chunk = self.fill_buf()?;
            let len = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(chunk.len());
            let end = chunk.get(len).copied();
            append(bytes, &chunk[..len])?;
            self.consume(len + usize::from(end.is_some()));
            if end.is_some() || len == 0 {
                self.after_return = end == Some(b'\r');
                return Ok(end.is_some() || bytes.len() > before);
            }
        }
    }

    /// Turns the UTF-16 that has arrived, or one character if that is more, into UTF-8.
    fn transcode(&mut self, unit: fn([u8; 2]) -> u16, arrived: usize) -> io::Result<()> {
        let mut raw = Vec::new();
        self.inner.by_ref().take(arrived.min(1 << 16).next_multiple_of(2) as u64).read_to_end(&mut raw)?;
        if raw.last_chunk().is_some_and(|&pair| (0xd800..0xdc00).contains(&unit(pair))) {
            self.inner.by_ref().take(2).read_to_end(&mut raw)?;
        }
        let (pairs, odd) = raw.as_chunks();
        // What is broken becomes a zero, which is refused in its place, after the puzzles before it.
        let marks = char::decode_utf16(pairs.iter().copied().map(unit)).map(|mark| mark.unwrap_or('\0'));
        let text: String = marks.chain(odd.iter().map(|_| '\0')).collect();
        (self.ready, self.at) = (text.into_bytes(), 0);
        Ok(())
    }
}

impl<R: BufRead> BufRead for Input<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.ready.len() && !self.has_ended {
            let arrived = arrived(&mut self.inner)?;
            match self.unit {
                _ if arrived == 0 => self.has_ended = true,
                Some(unit) => self.transcode(unit, arrived)?,
                None => return self.inner.fill_buf(),
            }
        }
        Ok(&self.ready[self.at..])
    }

    fn consume(&mut self, len: usize) {
        if self.at < self.ready.len() { self.at += len } else { self.inner.consume(len) }
    }
}

impl<R: BufRead> Read for Input<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}

/// How many bytes are at hand, asking again after a signal.
fn arrived(input: &mut impl BufRead) -> io::Result<usize> {
    loop {
        match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result.map(<[u8]>::len),
        }
    }
}

fn append(bytes: &mut Vec<u8>, more: &[u8]) -> Result<()> {
    check_size(bytes.len() + more.len())?;
    if more.contains(&0) {
        return Err(Error::input(
            "the input is not text; save it as UTF-8, a screenshot as PNG, JPEG or WebP, or a bitmap as PBM",
        ));
    }
    bytes.extend_from_slice(more);
    Ok(())
}

pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::MAX_TEXT_BYTES {
        let most = limits::MAX_TEXT_BYTES >> 20;
        return Err(Error::limit(format!(
            "the text is over {most} MiB, the limit; split it, or give a giant board as raw PBM"
        )));
    }
    Ok(())
}

/// What is not UTF-8 is most often a name, a title or a no-break space from a Windows editor.
pub(super) fn decode(bytes: Vec<u8>, notes: &mut Vec<Message>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        notes.push("the text is not UTF-8; read it as Windows-1252".into());
        CP1252.decode(error.as_bytes()).into_owned()
    })
}
