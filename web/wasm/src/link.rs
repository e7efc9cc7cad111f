//! A puzzle as it stands in a link: its JSON form, as a zlib stream, in URL-safe Base64.
//! docs/web.md defines this, and it never changes.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use fliptile::{InputFormat, ReadOptions};
use miniz_oxide::deflate;
use wasm_bindgen::prelude::*;

use crate::message::Failure;
use crate::{Result, drawable};

/// The link is rewritten during edits, so it is packed quickly.
const COMPRESSION_LEVEL: u8 = 3;

/// The JSON form, packed.
#[wasm_bindgen]
pub fn pack(puzzle: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(puzzle.as_bytes(), COMPRESSION_LEVEL))
}

/// The JSON form, unpacked by the library's reader of links.
#[wasm_bindgen]
pub fn unpack(packed: &str) -> Result<String> {
    let mut options = ReadOptions::default();
    options.from = Some(InputFormat::Flip);
    let reading = options.read(format!("#v=1&puzzle={packed}").as_bytes());
    Ok(drawable(reading.map_err(|error| Failure::new(error.message()))?.puzzle)?.to_json())
}
