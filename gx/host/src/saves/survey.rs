//! Tells what a power cut leaves behind from damage, by reading the whole area.
//!
//! sequential-storage skips or erases what it cannot read, whatever the cause. This relies on one fact about its
//! layout: it starts using a page by writing zeros to the page's first word.

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::record::SEAL;

pub(super) const ERASED: u8 = 0xFF;
/// The largest word that sequential-storage supports.
pub(super) const CHUNK_BYTES: usize = 32;
/// sequential-storage takes a page as started when its first byte has this many zero bits.
pub(super) const MARKER_ZEROS: u32 = 4;

#[derive(Default)]
pub(super) struct Survey {
    /// How many records were written to their end.
    pub(super) seals: usize,
    /// The address of a page that a cut left half erased or half marked. Nothing in it counts.
    pub(super) unfinished_page: Option<u32>,
    /// Whether saving and power cuts can explain every page.
    pub(super) is_plausible: bool,
}

#[derive(Default)]
struct Page {
    marker: u8,
    is_marker_erased: bool,
    /// The bytes after the first word that are not erased.
    written: usize,
    seals: usize,
}

pub(super) fn survey<F: NorFlash>(flash: &mut F, area: Range<u32>) -> Result<Survey, F::Error> {
    let mut survey = Survey { is_plausible: true, ..Survey::default() };
    let mut has_stray_bytes = false;
    for address in area.step_by(F::ERASE_SIZE) {
        let page = read_page(flash, address)?;
        let is_started = page.marker == 0 || (page.marker.count_zeros() >= MARKER_ZEROS && page.written > 0);
        if is_started {
            survey.seals += page.seals;
            survey.is_plausible &= page.seals > 0 || page.written < F::ERASE_SIZE / 2;
        } else if !page.is_marker_erased || page.written > 0 {
            // Such a page is erased before anything else is written, so there is never a second.
            survey.is_plausible &= survey.unfinished_page.replace(address).is_none();
        }
        has_stray_bytes |= page.marker != 0 && page.written > 0;
    }
    // No page with content is erased until there are records.
    survey.is_plausible &= survey.seals > 0 || !has_stray_bytes;
    Ok(survey)
}

fn read_page<F: NorFlash>(flash: &mut F, address: u32) -> Result<Page, F::Error> {
    let mut page = Page::default();
    let mut chunk = [0; CHUNK_BYTES];
    let mut matched = 0;
    for offset in (0..F::ERASE_SIZE).step_by(CHUNK_BYTES) {
        flash.read(address + offset as u32, &mut chunk)?;
        if offset == 0 {
            page.marker = chunk[0];
            let word = &mut chunk[..F::WRITE_SIZE.max(F::READ_SIZE)];
            page.is_marker_erased = word.iter().all(|&byte| byte == ERASED);
            word.fill(ERASED);
        }
        for byte in chunk {
            page.written += usize::from(byte != ERASED);
            // The seal's first byte occurs in it only once, so a failed match restarts here.
            matched = if byte == SEAL[matched] { matched + 1 } else { usize::from(byte == SEAL[0]) };
            if matched == SEAL.len() {
                page.seals += 1;
                matched = 0;
            }
        }
    }
    Ok(page)
}
