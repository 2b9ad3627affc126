//! A layer's cells, in each of Tiled's encodings.

use std::io::Read;
use std::mem;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// A turn of 120 degrees. Only hexagonal maps use it, but Tiled leaves it set when a map's orientation is changed.
const HEXAGONAL_TURN: u8 = 0x10;
/// On a hexagonal map this is a turn of 60 degrees.
const DIAGONAL_FLIP: u8 = 0x20;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Elements,
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

/// Collects the content of a `<data>` or of its chunks.
pub(super) struct Cells {
    encoding: Encoding,
    text: String,
    /// Four for each `<tile>`.
    bytes: Vec<u8>,
    is_hexagonal: bool,
    pub(super) has_turned_hexagons: bool,
}

impl Cells {
    pub(super) fn new(
        encoding: Option<&str>,
        compression: Option<&str>,
        is_hexagonal: bool,
    ) -> Result<Self, String> {
        let encoding = match (encoding.unwrap_or_default(), compression.unwrap_or_default()) {
            ("", "") => Encoding::Elements,
            ("csv", "") => Encoding::Csv,
            ("base64", "") => Encoding::Base64,
            ("base64", "zlib") => Encoding::Zlib,
            ("base64", "gzip") => Encoding::Gzip,
            ("base64", "zstd") => Encoding::Zstd,
            (encoding, "") => return Err(format!("the encoding {encoding:?} is not supported")),
            (encoding, other) => {
                return Err(format!("the encoding {encoding:?} with {other:?} is not supported"));
            }
        };
        Ok(Self {
            encoding,
            text: String::new(),
            bytes: Vec::new(),
            is_hexagonal,
            has_turned_hexagons: false,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && self.bytes.is_empty()
    }

    pub(super) fn add_text(&mut self, text: &str) {
        self.text += text;
    }

    pub(super) fn add_element(&mut self, number: Option<&str>) -> Result<(), String> {
        self.bytes.extend(parse(number.unwrap_or("0"))?);
        Ok(())
    }

    /// Takes what has been collected, which must be `count` cells whose numbers are 0 or at least `lowest`.
    pub(super) fn take_as_base64(&mut self, count: u64, lowest: u64) -> Result<String, String> {
        let (text, mut bytes) = (mem::take(&mut self.text), mem::take(&mut self.bytes));
        let damaged = |error: &dyn std::fmt::Display| format!("its cells are damaged: {error}");
        match self.encoding {
            Encoding::Elements => {}
            Encoding::Csv => {
                for number in text.trim().split_terminator(',') {
                    bytes.extend(parse(number)?);
                }
            }
            encoding => {
                let packed = STANDARD.decode(String::from_iter(text.split_whitespace()));
                let packed = packed.map_err(|error| damaged(&error))?;
                let packed = packed.as_slice();
                let reader: Box<dyn Read> = match encoding {
                    Encoding::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
                    Encoding::Gzip => Box::new(flate2::bufread::GzDecoder::new(packed)),
                    Encoding::Zstd => Box::new(
                        ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
                    ),
                    _ => Box::new(packed),
                };
                reader.take(4 * (count + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
            }
        }
        match bytes.len() as u64 {
            length if length > 4 * count => {
                Err(format!("it has more than the {count} cells that its size says"))
            }
            length if length < 4 * count => {
                Err(format!("it has {} cells, and its size says {count}", length / 4))
            }
            _ => {
                let turns = HEXAGONAL_TURN | if self.is_hexagonal { DIAGONAL_FLIP } else { 0 };
                for flags in bytes.iter_mut().skip(3).step_by(4) {
                    self.has_turned_hexagons |= self.is_hexagonal && *flags & turns != 0;
                    *flags &= !turns;
                }
                let mut numbers = bytes.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell) << 3 >> 3);
                match numbers.find(|&number| (1..lowest).contains(&number.into())) {
                    Some(number) => Err(format!("it has the tile number {number}, which is in no tileset")),
                    None => Ok(STANDARD.encode(bytes)),
                }
            }
        }
    }
}

fn parse(number: &str) -> Result<[u8; 4], String> {
    let number = number.trim();
    let refuse =
        |_| format!("it has {:?} in place of a tile's number", String::from_iter(number.chars().take(20)));
    number.parse().map(u32::to_le_bytes).map_err(refuse)
}
