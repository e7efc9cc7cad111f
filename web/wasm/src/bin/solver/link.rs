//! A puzzle as it stands in a link: its JSON form, as a zlib stream, in URL-safe Base64.
//! docs/web.md defines this, and it never changes.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use fliptile_web::{Failure, Result, parse};
use miniz_oxide::{deflate, inflate};
use wasm_bindgen::prelude::*;

/// The link is rewritten during edits, so it is packed quickly.
const COMPRESSION_LEVEL: u8 = 3;
/// The most that a link may hold.
const MAX_JSON_BYTES: usize = 4 << 20;

/// The JSON form, packed.
#[wasm_bindgen]
pub fn pack(puzzle: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(puzzle.as_bytes(), COMPRESSION_LEVEL))
}

/// The JSON form, unpacked and checked. The library reads links too, but only along with every other form.
#[wasm_bindgen]
pub fn unpack(packed: &str) -> Result<String> {
    let inflated = |stream: Vec<u8>| inflate::decompress_to_vec_zlib_with_limit(&stream, MAX_JSON_BYTES).ok();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).ok().and_then(inflated);
    let json = bytes
        .and_then(|bytes| String::from_utf8(bytes).ok())
        .ok_or_else(|| Failure::new("the link was cut short or changed on its way; copy it again, whole"))?;
    Ok(parse(&json)?.to_json())
}
