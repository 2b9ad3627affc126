//! Reads the first format, which was a map of sequential-storage 8 with an item for each change to a number.
//!
//! Its sectors were filled in a ring. Zeros in the first word marked one as begun, and zeros in the last as full.
//!
//! | Bytes | An item, which starts on a word |
//! |---|---|
//! | 8, padded to a word | The checksum of the rest, and that part's length |
//! | 1, 1 | The version, and `R` for a record or `S` for a setting |
//! | 32, 32 | The game's id and the name, padded with zeros |
//! | 8 | The number, little-endian |
//! | 8 | The seal |

use crc::{Algorithm, CRC_32_ISCSI, Crc, NoTable};
use embedded_storage::nor_flash::NorFlash;
use gx::{SaveEntry, SaveKind};

use super::FlashError;
use super::area::{Area, number};

const SEAL: [u8; 8] = *b"\xA5PocketX";
const BODY_BYTES: usize = 82;
/// That length as an item has it, with its own checksum.
const LENGTH: [u8; 4] = [BODY_BYTES as u8, 0, 0xA4, 0xE7];
/// Room for a sector's mark, and for items that were torn before their length was whole.
pub(super) const FIRST_ITEMS_BYTES: u32 = 200;
/// The zero bits that made a byte count as a mark.
const MARK_ZEROS: u32 = 4;
/// CRC-32C, started from `0xEEEE_EEEE`, which this library takes with its bits reversed.
const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&Algorithm { init: 0x7777_7777, ..CRC_32_ISCSI });

/// What is in a sector.
#[derive(Clone, Copy, Default)]
pub(super) struct Items {
    /// Whether there are any, if only torn ones.
    pub(super) exist: bool,
    /// Why one that was written to its end cannot be read. No power cut is to blame.
    pub(super) flaw: Option<FlashError>,
}

fn word<F: NorFlash>() -> u32 {
    F::WRITE_SIZE.max(F::READ_SIZE) as u32
}

/// Gives `take` the numbers in a sector, oldest first.
pub(super) fn read<F: NorFlash>(
    area: &mut Area<F>,
    sector: usize,
    take: &mut dyn FnMut(SaveEntry<'_>),
) -> Result<Items, FlashError> {
    let (range, word, mut items) = (Area::<F>::range(sector), word::<F>(), Items::default());
    if area.bytes::<1>(range.start)?[0].count_zeros() < MARK_ZEROS {
        return Ok(items);
    }
    let head_bytes = 8u32.next_multiple_of(word);
    let item_bytes = (head_bytes + BODY_BYTES as u32).next_multiple_of(word);
    let mut address = range.start + word;
    while address + item_bytes <= range.end {
        let body = address + head_bytes;
        if area.bytes(body + (BODY_BYTES - SEAL.len()) as u32)? != SEAL {
            items.exist |= area.bytes(address + 4)? == LENGTH;
            address += word;
            continue;
        }
        match decode(number(&area.bytes::<4>(address)?), &area.bytes(body)?) {
            Ok(entry) => take(entry),
            Err(flaw) => items.flaw = Some(flaw),
        }
        (items.exist, address) = (true, address + item_bytes);
    }
    Ok(items)
}

fn decode(checksum: u32, body: &[u8; BODY_BYTES]) -> Result<SaveEntry<'_>, FlashError> {
    // A checksum's first byte was kept from being all zeros or all ones.
    let expected = CRC.checksum(body);
    let kind = match body[..2] {
        _ if checksum != expected ^ u32::from(matches!(expected as u8, 0 | 0xFF)) => {
            return Err(FlashError::Damaged);
        }
        [1, b'R'] => SaveKind::Record,
        [1, b'S'] => SaveKind::Setting,
        [2..=u8::MAX, _] => return Err(FlashError::Newer),
        _ => return Err(FlashError::Damaged),
    };
    let text =
        |start: usize| str::from_utf8(&body[start..][..32]).ok().map(|text| text.trim_end_matches('\0'));
    let entry = || SaveEntry::new(text(2)?, kind, text(34)?, i64::from_le_bytes(*body[66..].first_chunk()?));
    entry().ok_or(FlashError::Damaged)
}

pub(super) fn is_full<F: NorFlash>(area: &mut Area<F>, sector: usize) -> Result<bool, FlashError> {
    Ok(area.bytes::<1>(Area::<F>::range(sector).end - 1)?[0].count_zeros() >= MARK_ZEROS)
}
