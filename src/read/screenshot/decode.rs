//! A picture file to upright, opaque pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage, Rgba};

use crate::error::{Error, Result};
use crate::limits::{MAX_SCREENSHOT_BYTES, MAX_SCREENSHOT_PIXELS};

/// What is put behind transparent pixels. Both black and white lights show against it.
const BACKDROP: u16 = 128;

pub(super) fn picture(bytes: &[u8]) -> Result<RgbImage> {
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
    match u64::from(width) * u64::from(height) {
        0 => return Err(damaged()),
        1..=MAX_SCREENSHOT_PIXELS => {}
        _ => return Err(too_large()),
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut upright = DynamicImage::from(opaque(DynamicImage::from_decoder(decoder).map_err(refusal)?));
    upright.apply_orientation(orientation);
    Ok(upright.into_rgb8())
}

fn opaque(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgba([red, green, blue, alpha]) = picture[(x, y)];
        let alpha = u16::from(alpha);
        Rgb([red, green, blue].map(|own| ((u16::from(own) * alpha + BACKDROP * (255 - alpha)) / 255) as u8))
    })
}

/// Whether an end marker follows the pixels. The decoder would fill a cut-off picture with grey, and say
/// nothing. The segments before the pixels are skipped, since a thumbnail in them has an end of its own.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = &bytes[2..];
    while let &[0xff, marker @ ..0xff, high, low, ..] = rest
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

fn too_large() -> Error {
    let most = MAX_SCREENSHOT_PIXELS / 1_000_000;
    Error::limit(format!("the picture has over {most} million pixels, the limit; scale it down"))
}
