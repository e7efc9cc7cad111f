//! A puzzle as it stands in a link: its JSON form, as a zlib stream, in URL-safe Base64.
//! docs/web.md defines this, and it never changes.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::{deflate, inflate};
use wasm_bindgen::prelude::*;

use crate::message::Failure;
use crate::{Result, parse};

/// The most bytes of JSON in a link, which is more than any puzzle that the page can draw needs.
const MAX_JSON_BYTES: usize = 4 << 20;
/// The link is rewritten during edits, so it is packed quickly.
const COMPRESSION_LEVEL: u8 = 3;

/// The JSON form, packed.
#[wasm_bindgen]
pub fn pack(puzzle: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(puzzle.as_bytes(), COMPRESSION_LEVEL))
}

/// The JSON form, unpacked. The stream's checksum keeps a damaged link from reading as another puzzle.
#[wasm_bindgen]
pub fn unpack(packed: &str) -> Result<String> {
    let stream = BASE64_URL_SAFE_NO_PAD.decode(packed).ok();
    let json =
        stream.and_then(|stream| inflate::decompress_to_vec_zlib_with_limit(&stream, MAX_JSON_BYTES).ok());
    Ok(parse(&json.ok_or_else(|| Failure::new("it was cut short or changed on its way"))?)?.to_json())
}
