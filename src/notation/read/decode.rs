//! From the bytes of a file to text with plain line ends, spaces and brackets.

use crate::error::{Result, require};

/// UTF-8, or UTF-16 after a byte-order mark. Other bytes become U+FFFD, which is no entry.
pub(super) fn text(bytes: Vec<u8>) -> Result<String> {
    if bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return Ok(String::from_utf8(bytes).unwrap_or_default());
    }
    let is_packed = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
    require!(!is_packed, Input, "this is a spreadsheet or an archive; save the matrix as CSV");
    let (mut text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    require!(!text.contains('\0'), Input, "this is not text in UTF-8; save the matrix as that");
    if text.contains('\x1b') {
        text = anstream::adapter::strip_str(&text).to_string().into();
    }
    let mut plainer = String::with_capacity(text.len() + 1);
    for line in text.split("\r\n") {
        plainer.extend(line.chars().filter_map(plain).chain(['\n']));
    }
    Ok(plainer)
}

fn plain(symbol: char) -> Option<char> {
    match symbol {
        ' '..='~' | '\n' | '\t' => Some(symbol),
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        // Byte-order marks, characters of no width, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(symbol) - 0xfee0),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '│' | '┃' | '║' => Some('|'),
        // The pieces of tall brackets. The top one shows where a matrix starts.
        '⎛' | '⎡' => Some('⎡'),
        '⎜' | '⎝' | '⎢' | '⎣' => Some('['),
        '⎞'..='⎠' | '⎤'..='⎦' => Some(']'),
        _ if symbol.is_whitespace() => Some(' '),
        _ => Some(symbol),
    }
}
