//! Reads a whole area, and changes nothing: what each sector is, which pieces count, and whether writing is safe.

use alloc::vec::Vec;

use embedded_storage::nor_flash::NorFlash;

use super::area::{Area, CHUNK_BYTES, HEAD_BYTES, HEADER_BYTES, Id, MAGIC, Mark, Piece};
use super::{FlashError, version_1};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// It has never been used.
    Blank,
    Used,
    /// It holds something that no write or power cut leaves behind, and perhaps pieces that count.
    Damaged,
    /// Nothing in it counts.
    Spare,
    Version1,
    /// It is not ours to erase.
    Foreign,
}

#[derive(Clone, Copy)]
pub(super) struct Sector {
    pub(super) state: State,
    /// Its header's.
    pub(super) serial: u32,
    /// The bytes at its end that can be written.
    pub(super) free: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Spare {
    pub(super) sector: usize,
    /// The sector whose header names it. An area with no header yet has none.
    pub(super) named_in: Option<usize>,
    pub(super) is_erased: bool,
}

/// What is known of an area.
#[derive(Default)]
pub(super) struct Index {
    pub(super) sectors: Vec<Sector>,
    pub(super) spare: Spare,
    pub(super) games: Vec<Id>,
    /// Those that count, in the order that they were written.
    pub(super) pieces: Vec<Piece>,
    /// The highest so far.
    pub(super) serial: u32,
    /// The sectors of version 1, oldest first.
    pub(super) old: Vec<usize>,
    pub(super) problem: Option<FlashError>,
}

/// What has been seen of a game.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// The serial of its latest finished whole write. Nothing before that counts.
    whole: u32,
    pieces: u32,
}

impl Index {
    pub(super) fn survey<F: NorFlash>(area: &mut Area<F>) -> Self {
        let mut index = Self::default();
        index.problem = index.read(area).err().or(index.problem);
        index
    }

    fn read<F: NorFlash>(&mut self, area: &mut Area<F>) -> Result<(), FlashError> {
        for number in 0..area.sectors {
            let header = area.header(number)?;
            let state = if header.is_some() { State::Used } else { State::Blank };
            self.sectors.push(Sector { state, serial: header.map_or(0, |header| header.serial), free: 0 });
            if let Some(header) = header.filter(|header| header.serial > self.serial) {
                self.serial = header.serial;
                self.spare =
                    Spare { sector: header.spare as usize, named_in: Some(number), is_erased: false };
            }
        }
        if let Some(named_in) = self.spare.named_in {
            self.look_at_spare(area, named_in)?;
        }
        let mut seen = Vec::new();
        for number in 0..area.sectors {
            match self.sectors[number].state {
                State::Used => self.read_pieces(area, number, &mut seen)?,
                State::Blank => self.look_at_headless(area, number)?,
                _ => {}
            }
        }
        self.keep_finished_writes::<F>(&seen);
        self.order_old(area)?;
        if self.spare.named_in.is_none() {
            self.choose_first_spare(area)?;
        }
        if self.sectors.iter().any(|sector| matches!(sector.state, State::Foreign | State::Damaged)) {
            self.problem.get_or_insert(FlashError::Damaged);
        }
        Ok(())
    }

    /// A cut can leave anything in a sector that is being erased or filled. The marks say whether that was so.
    fn look_at_spare<F: NorFlash>(&mut self, area: &mut Area<F>, named_in: usize) -> Result<(), FlashError> {
        self.spare.is_erased =
            area.has_mark(named_in, Mark::Erased)? && !area.has_mark(named_in, Mark::Taken)?;
        let is_foreign = self.spare.is_erased && !area.is_blank(Area::<F>::range(self.spare.sector))?;
        self.sectors[self.spare.sector].state = if is_foreign { State::Foreign } else { State::Spare };
        Ok(())
    }

    fn look_at_headless<F: NorFlash>(&mut self, area: &mut Area<F>, number: usize) -> Result<(), FlashError> {
        let range = Area::<F>::range(number);
        if area.is_blank(range.clone())? {
            return Ok(());
        }
        let items = version_1::read(area, number, &mut |_| ())?;
        self.sectors[number].state = if items.exist { State::Version1 } else { State::Foreign };
        let [name @ .., version] = area.bytes::<{ MAGIC.len() }>(range.start)?;
        // A cut in the version's byte leaves the serial after it blank.
        let after = range.start + MAGIC.len() as u32;
        let is_newer = name == MAGIC[..7] && version > MAGIC[7] && !area.is_blank(after..after + 4)?;
        self.problem = is_newer.then_some(FlashError::Newer).or(self.problem).or(items.flaw);
        Ok(())
    }

    fn read_pieces<F: NorFlash>(
        &mut self,
        area: &mut Area<F>,
        number: usize,
        seen: &mut Vec<Seen>,
    ) -> Result<(), FlashError> {
        let range = Area::<F>::range(number);
        let (mut address, mut first_bad_end) = (range.start + Area::<F>::FIRST, None);
        while address + HEAD_BYTES <= range.end
            && let Some((piece, checksum)) = area.head(address)?
            && address + Area::<F>::size_of(&piece) <= range.end
        {
            address += Area::<F>::size_of(&piece);
            match area.check(&piece, checksum)? {
                Some(id) => self.add(piece, id, seen),
                None => _ = first_bad_end.get_or_insert(address),
            }
        }
        if first_bad_end.is_none() && area.is_blank(address..range.end)? {
            self.sectors[number].free = range.end - address;
            return Ok(());
        }
        // Nothing is written after a torn piece, and a torn head was in the first chunk or two of one.
        let torn_end = first_bad_end.unwrap_or(address + HEAD_BYTES + CHUNK_BYTES);
        if !area.is_blank(torn_end..range.end)? {
            self.sectors[number].state = State::Damaged;
        }
        Ok(())
    }

    fn add(&mut self, mut piece: Piece, id: Id, seen: &mut Vec<Seen>) {
        piece.game = self.number(&id);
        seen.resize(self.games.len(), Seen::default());
        let seen = &mut seen[usize::from(piece.game)];
        (seen.pieces, self.serial) = (seen.pieces + 1, self.serial.max(piece.serial));
        if piece.serial < seen.whole {
            return;
        }
        if piece.is_whole && piece.is_last {
            seen.whole = piece.serial;
            self.forget_before(&piece);
        }
        self.pieces.push(piece);
    }

    /// A write's last piece is written last, so a cut write has none.
    fn keep_finished_writes<F: NorFlash>(&mut self, seen: &[Seen]) {
        self.pieces.sort_unstable_by_key(|piece| (piece.serial, piece.index));
        let mut kept = Vec::with_capacity(self.pieces.len());
        for write in self.pieces.chunk_by(|a, b| a.serial == b.serial) {
            let last = write[write.len() - 1];
            // A deleted game's empty write is needed only while it has an older one to hide.
            let is_needed = last.length > 0 || seen[usize::from(last.game)].pieces > 1;
            if last.is_last && usize::from(last.index) + 1 != write.len() {
                self.sectors[(last.address / Area::<F>::SECTOR) as usize].state = State::Damaged;
            } else if last.is_last && is_needed {
                kept.extend_from_slice(write);
            }
        }
        self.pieces = kept;
        self.games.shrink_to_fit();
    }

    /// The newest sector of version 1 is the one that is not full, or else the one before a gap.
    fn order_old<F: NorFlash>(&mut self, area: &mut Area<F>) -> Result<(), FlashError> {
        let is_old = |number: &usize| self.sectors[number % self.sectors.len()].state == State::Version1;
        let mut old = Vec::from_iter((0..area.sectors).filter(is_old));
        let mut newest = old.iter().position(|number| !is_old(&(number + 1)));
        for (place, &number) in old.iter().enumerate() {
            if !version_1::is_full(area, number)? {
                newest = Some(place);
            }
        }
        old.rotate_left(newest.map_or(0, |place| place + 1));
        self.old = old;
        Ok(())
    }

    /// With no header to name the spare, only its place can tell a cut's leavings from another program's data. It is
    /// the sector that version 1 was erasing, or else the one after its newest.
    fn choose_first_spare<F: NorFlash>(&mut self, area: &mut Area<F>) -> Result<(), FlashError> {
        let (count, mut spare) = (area.sectors, 0);
        let is_ours = if let (Some(&oldest), Some(&newest)) = (self.old.first(), self.old.last()) {
            let (before, after) = ((oldest + count - 1) % count, (newest + 1) % count);
            // Version 1 erased a sector only once it had used half of them.
            let is_half_erased =
                self.old.len() + 1 >= count / 2 && self.sectors[before].state == State::Foreign;
            if after == oldest {
                // It was cut while it copied from the oldest to the newest, which holds nothing else.
                spare = newest;
                self.old.pop();
                true
            } else if is_half_erased {
                spare = before;
                if after != before
                    && self.sectors[after].state == State::Foreign
                    && is_all_but_blank(area, after)?
                {
                    self.sectors[after].state = State::Version1;
                    self.old.insert(0, after);
                }
                true
            } else {
                spare = after;
                is_all_but_blank(area, spare)? || starts_as_header(area, spare)?
            }
        } else {
            let is_begun = area.bytes(0)? == [0] && is_all_but_blank(area, 0)?;
            let is_marked = area.is_blank(Area::<F>::WORD..Area::<F>::SECTOR)?;
            is_begun
                || is_marked
                || (starts_as_header(area, 0)? && area.is_blank(HEADER_BYTES..Area::<F>::SECTOR)?)
        };
        self.spare =
            Spare { sector: spare, named_in: None, is_erased: self.sectors[spare].state == State::Blank };
        if is_ours {
            self.sectors[spare].state = State::Spare;
        }
        Ok(())
    }

    /// A game's place in `games`, which it is given if it has none.
    pub(super) fn number(&mut self, id: &str) -> u16 {
        self.find(id).unwrap_or_else(|| {
            self.games.push(Id::try_from(id).unwrap_or_default());
            self.games.len() as u16 - 1
        })
    }

    pub(super) fn find(&self, id: &str) -> Option<u16> {
        self.games.iter().position(|known| known == id).map(|place| place as u16)
    }

    pub(super) fn pieces_of(&self, id: &str) -> impl Iterator<Item = &Piece> + use<'_> {
        let game = self.find(id);
        self.pieces.iter().filter(move |piece| Some(piece.game) == game)
    }

    /// Drops the pieces that a whole write replaces.
    pub(super) fn forget_before(&mut self, whole: &Piece) {
        self.pieces.retain(|piece| piece.game != whole.game || piece.serial >= whole.serial);
    }
}

/// Whether a sector holds no more than version 1 wrote to one before its first item was whole.
fn is_all_but_blank<F: NorFlash>(area: &mut Area<F>, number: usize) -> Result<bool, FlashError> {
    let range = Area::<F>::range(number);
    area.is_blank(range.start + version_1::FIRST_ITEMS_BYTES..range.end)
}

/// Whether a sector starts as a header does that is not yet, or no longer, all there.
fn starts_as_header<F: NorFlash>(area: &mut Area<F>, number: usize) -> Result<bool, FlashError> {
    let start: [u8; MAGIC.len()] = area.bytes(Area::<F>::range(number).start)?;
    Ok(start.iter().zip(MAGIC).all(|(byte, bits)| byte & bits == bits))
}
