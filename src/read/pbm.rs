//! Netpbm bitmaps, plain (`P1`) and raw (`P4`). Black is 1.
//!
//! Rows go straight into packed words, and memory grows with the rows that arrive, never by what
//! the header claims.

use std::io::{self, BufRead};

use super::Size;
use super::input::check_size;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::simd::vectorized;
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::{Pattern, Shape};

#[derive(Clone, Copy)]
struct Header {
    size: Size,
    raw: bool,
    ends_in_return: bool,
}

/// Reads the next picture of a stream.
pub(super) fn read(input: &mut dyn BufRead) -> Result<(Size, Pattern)> {
    let header = header(input)?;
    Ok((header.size, raster(input, header)?))
}

fn raster(input: &mut dyn BufRead, Header { size, raw, .. }: Header) -> Result<Pattern> {
    let (cols, stride) = (size.cols(), bits::words_for(size.cols()));
    let (mut words, mut bytes) = (Vec::<u64>::new(), vec![0; if raw { 8 * stride } else { cols }]);
    for row in 0..size.rows() {
        let whole = if raw {
            raw_row(input, &mut bytes[..cols.div_ceil(8)])
        } else {
            plain_row(input, &mut bytes, row)
        };
        if !whole? {
            return Err(Error::input(format!(
                "the picture ends in row {} of {}; it is cut off, or its header (width first) is wrong",
                row + 1,
                size.rows()
            )));
        }
        if words.capacity() - words.len() < stride {
            let more = stride.saturating_mul(row.clamp(1, size.rows() - row));
            let short = |_| Error::limit(format!("there is not enough memory for a {size} picture"));
            words.try_reserve_exact(more).map_err(short)?;
        }
        if raw {
            let start = words.len();
            words.resize(start + stride, 0);
            vectorized!(mirror(&bytes, &mut words[start..]));
            words[start + stride - 1] &= bits::last_mask(cols);
        } else {
            words.extend(bytes.chunks(64).map(bits::pack_word));
        }
    }
    Ok(Pattern::packed(BitMatrix::from_words(size.rows(), cols, words)))
}

/// Reads a picture that must be the only one.
pub(super) fn read_only(input: &mut dyn BufRead, notes: &mut Vec<Message>) -> Result<(Size, Pattern)> {
    let header @ Header { size, raw, ends_in_return } = header(input)?;
    let pattern = raster(input, header)?;
    // After a raw header that ends in CRLF, a blank that is left over is the raster's last byte.
    match if raw && ends_in_return { peek(input)? } else { skip_blanks(input)? } {
        None => {}
        Some(b'P') => {
            return Err(Error::input(message!(
                "a second picture follows the first; use ",
                Setting::ReadBatch,
                " to solve each"
            )));
        }
        // The specification lets a plain picture end in anything, but more pixels mean a wrong header.
        Some(byte) if !raw && !byte.is_ascii_digit() => {
            notes.push("skipped the text after the picture".into())
        }
        Some(_) => {
            return Err(Error::input(format!(
                "data is left after the {size} picture; correct its header (width first)"
            )));
        }
    }
    Ok((size, pattern))
}

/// PBM puts a byte's first pixel in its high bit; our words put it in the low one.
#[inline(always)]
fn mirror(bytes: &[u8], words: &mut [u64]) {
    for (word, eight) in words.iter_mut().zip(bytes.as_chunks::<8>().0) {
        *word = u64::from_be_bytes(*eight).reverse_bits();
    }
}

fn header(input: &mut dyn BufRead) -> Result<Header> {
    skip_blanks(input)?;
    let raw = match [next(input)?, next(input)?] {
        [Some(b'P'), Some(kind @ (b'1' | b'4'))] => kind == b'4',
        _ => return Err(Error::input("a PBM picture starts with P1 or P4; convert it to one of those")),
    };
    let cols = side(input, "width")?;
    let rows = side(input, "height")?;
    Shape::grid(rows, cols)?;
    // Exactly one blank ends the header: the raster may begin with bytes that look like more.
    let end = next(input)?;
    if end.is_some_and(|byte| !is_blank(byte)) {
        return Err(Error::input("the picture's height must end in a blank; add a newline after it"));
    }
    Ok(Header { size: Size::new(rows, cols), raw, ends_in_return: end == Some(b'\r') })
}

/// A number of the header. By the specification, a comment may stand even within one.
fn side(input: &mut dyn BufRead, name: &str) -> Result<usize> {
    skip_blanks(input)?;
    let (mut value, mut skipped) = (None, 0);
    loop {
        match peek(input)? {
            Some(b'#') => skip_comment(input, &mut skipped)?,
            Some(digit @ b'0'..=b'9') => {
                let longer = value
                    .unwrap_or(0usize)
                    .checked_mul(10)
                    .and_then(|tens| tens.checked_add((digit - b'0').into()));
                value =
                    Some(longer.ok_or_else(|| Error::limit(format!("the picture's {name} is too large")))?);
                input.consume(1);
                skipped += 1;
                check_size(skipped)?;
            }
            _ => {
                return value
                    .ok_or_else(|| Error::input(format!("the picture's header has no {name}; add it")));
            }
        }
    }
}

fn raw_row(input: &mut dyn BufRead, bytes: &mut [u8]) -> Result<bool> {
    match input.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        result => Ok(result.map(|()| true)?),
    }
}

/// Fills `pixels` with digits, whose low bits are the states.
fn plain_row(input: &mut dyn BufRead, pixels: &mut [u8], row: usize) -> Result<bool> {
    let mut filled = 0;
    while filled < pixels.len() {
        match skip_blanks(input)? {
            None => return Ok(false),
            Some(b'0' | b'1') => {}
            Some(byte) => {
                let place = format!("row {}, column {} of the picture", row + 1, filled + 1);
                return Err(Error::input(format!("{place} is {:?}; write 0 or 1", char::from(byte))));
            }
        }
        let (chunk, mut used) = (input.fill_buf()?, 0);
        while let (Some(&byte @ (b'0' | b'1' | b' ')), Some(pixel)) =
            (chunk.get(used), pixels.get_mut(filled))
        {
            *pixel = byte;
            filled += usize::from(byte != b' ');
            used += 1;
        }
        input.consume(used);
    }
    Ok(true)
}

/// Skips blanks and comments, and shows the byte after them.
pub(super) fn skip_blanks(input: &mut dyn BufRead) -> Result<Option<u8>> {
    let mut skipped = 0;
    loop {
        match peek(input)? {
            Some(b'#') => skip_comment(input, &mut skipped)?,
            Some(byte) if is_blank(byte) => skip_while(input, &mut skipped, is_blank)?,
            other => return Ok(other),
        }
    }
}

fn skip_comment(input: &mut dyn BufRead, skipped: &mut usize) -> Result<()> {
    skip_while(input, skipped, |byte| byte != b'\n' && byte != b'\r')?;
    next(input).map(drop)
}

fn skip_while(input: &mut dyn BufRead, skipped: &mut usize, skips: impl Fn(u8) -> bool) -> Result<()> {
    loop {
        let len = input.fill_buf()?.iter().take_while(|&&byte| skips(byte)).count();
        if len == 0 {
            return Ok(());
        }
        input.consume(len);
        *skipped += len;
        check_size(*skipped)?;
    }
}

fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

fn peek(input: &mut dyn BufRead) -> Result<Option<u8>> {
    Ok(input.fill_buf()?.first().copied())
}

fn next(input: &mut dyn BufRead) -> Result<Option<u8>> {
    Ok(peek(input)?.inspect(|_| input.consume(1)))
}
