//! A picture file to upright, opaque pixels.

use std::io::{Cursor, Read};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::picture::{Picture, too_large};
use crate::error::{Error, Result};
use crate::limits::MAX_SCREENSHOT_BYTES;

pub(super) fn picture(input: impl Read) -> Result<Picture> {
    let mut bytes = Vec::new();
    input.take(MAX_SCREENSHOT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    from_bytes(&bytes)
}

fn from_bytes(bytes: &[u8]) -> Result<Picture> {
    if bytes.len() > MAX_SCREENSHOT_BYTES {
        let most = MAX_SCREENSHOT_BYTES >> 20;
        return Err(Error::limit(format!("the picture is over {most} MiB, the limit; scale it down")));
    }
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    match reader.format() {
        Some(ImageFormat::Jpeg) if !is_whole_jpeg(bytes) => return Err(damaged()),
        Some(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP) => {}
        _ => return Err(Error::input("the picture is not PNG, JPEG or WebP; save it as one of those")),
    }
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    Picture::check_size(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    picture.apply_orientation(orientation);
    Picture::from_rgba(picture.width(), picture.height(), &picture.into_rgba8())
}

/// Whether an end marker follows the pixels. The decoder would fill a cut-off picture with grey, and say
/// nothing. The segments before the pixels are skipped, since a thumbnail in them has an end of its own.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = &bytes[2..];
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

fn refusal(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(_) => Error::input("the picture is of a rare kind; save it again as PNG"),
        _ => damaged(),
    }
}

fn damaged() -> Error {
    Error::input("the picture is cut off or damaged; save or copy it again")
}
