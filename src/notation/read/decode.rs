//! From the bytes of a file to text with plain line ends.

use std::borrow::Cow;

use crate::error::{Result, require};

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    require!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        Input,
        "this is a spreadsheet or an archive; save the matrix as CSV"
    );
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    if let (true, Ok(text)) = (bytes.iter().all(is_plain), str::from_utf8(bytes)) {
        return Ok(text.into());
    }
    let decoded: Cow<str> = match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(bytes, u32::from_le_bytes).into(),
        [0, 0, 0xfe, 0xff, ..] => utf32(bytes, u32::from_be_bytes).into(),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes).into(),
        _ => str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes).into(), Cow::from),
    };
    let plain = |symbol: char| match symbol {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        // Byte-order marks, characters of no width, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(symbol) - 0xfee0),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        // The pieces of tall brackets, as SymPy prints them.
        '⎛'..='⎝' | '⎡'..='⎣' => Some('['),
        '⎞'..='⎠' | '⎤'..='⎦' => Some(']'),
        '\n' | '\t' => Some(symbol),
        _ if symbol.is_whitespace() => Some(' '),
        _ => Some(symbol),
    };
    let text: String = decoded
        .split_inclusive('\n')
        .flat_map(|line| line.strip_suffix("\r\n").map_or([line, ""], |line| [line, "\n"]))
        .flat_map(str::chars)
        .filter_map(plain)
        .collect();
    require!(!text.contains('\0'), Input, "this is not a text file");
    Ok(if text.contains('\x1b') { without_colour(&text) } else { text }.into())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
    let cut_short = (bytes.len() % 2 == 1).then_some(char::REPLACEMENT_CHARACTER);
    units.map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER)).chain(cut_short).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let symbols = bytes.as_chunks().0.iter().map(|&bytes| char::from_u32(unit(bytes)));
    symbols.map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// It differs from Latin-1 in a few signs, of which only the bullet can be an entry.
fn windows_1252(bytes: &[u8]) -> String {
    let symbol = |&byte: &u8| match byte {
        0x95 => '•',
        0x80..0xa0 => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    };
    bytes.iter().map(symbol).collect()
}

/// A drawing that was captured from a terminal may still have its colours.
fn without_colour(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest));
    first.into_iter().chain(rest).collect()
}
