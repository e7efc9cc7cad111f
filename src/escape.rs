//! Users' text made safe to show. Writers spell it so, and readers know it again.

use std::borrow::Cow;

/// Whether a terminal or an XML parser would do something other than show the character.
pub(crate) fn is_unsafe(mark: char) -> bool {
    mark.is_control()
        || matches!(mark, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A user's text with each unsafe character spelt out.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let spelt = |mark: char| if is_unsafe(mark) { mark.escape_default().to_string() } else { mark.into() };
    text.chars().map(spelt).collect()
}
