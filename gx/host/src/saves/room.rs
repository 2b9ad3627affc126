//! Where a write goes, and winning back room for it. Each step erases one sector or copies one, and never both.

use alloc::vec::Vec;
use core::cmp::Reverse;

use embedded_storage::nor_flash::NorFlash;
use gx::GameSaves;

use super::area::{Area, HEAD_BYTES, Header, Mark, Piece};
use super::survey::{Index, Sector, Spare, State};
use super::{FlashError, FlashStore, version_1};

/// A write is not split into pieces with less data than this.
const LEAST_PIECE_BYTES: usize = 16;
/// Sectors are compared by the room that they would give in this many steps, so that near equals take turns.
const GAIN_STEPS: u32 = 8;

impl<F: NorFlash> FlashStore<F> {
    const ROOM: u32 = Area::<F>::SECTOR - Area::<F>::FIRST;

    /// Each sector that has room for a piece of this game's, and for how much data.
    fn gaps(&self, id: &str) -> impl Iterator<Item = (usize, usize)> + Clone + use<'_, F> {
        let head = HEAD_BYTES + id.len() as u32;
        let sectors = self.index.sectors.iter().enumerate().filter(|(_, sector)| sector.state == State::Used);
        sectors.filter_map(move |(number, sector)| Some((number, sector.free.checked_sub(head)? as usize)))
    }

    pub(super) fn has_room(&self, id: &str, size: usize) -> bool {
        let rooms = self.gaps(id).map(|(_, room)| room);
        rooms.clone().any(|room| room >= size)
            || rooms.filter(|&room| room >= LEAST_PIECE_BYTES).sum::<usize>() >= size.max(1)
    }

    /// The sector for the next piece of a write that has `size` bytes to go, and how many go there. That is the
    /// tightest gap which takes them all, or else the widest. Of equals it is the one that was erased longest ago.
    pub(super) fn place(&self, id: &str, size: usize) -> Option<(usize, usize)> {
        let rank = |&(number, room): &(usize, usize)| {
            (room < size, room.abs_diff(size), self.index.sectors[number].serial)
        };
        self.gaps(id).min_by_key(rank).map(|(number, room)| (number, room.min(size)))
    }

    /// Gives the address of the next `size` bytes of a sector.
    pub(super) fn take(&mut self, sector: usize, size: u32) -> Result<u32, FlashError> {
        let free = &mut self.index.sectors[sector].free;
        let address = Area::<F>::range(sector).end - *free;
        *free = free.checked_sub(size).ok_or(FlashError::Damaged)?;
        Ok(address)
    }

    pub(super) fn step_for_room(&mut self) -> Result<(), FlashError> {
        let (sector, _) = self.best_to_reclaim().ok_or(FlashError::Full)?;
        self.step_to_reclaim(sector)
    }

    pub(super) fn step_ahead(&mut self) -> Result<bool, FlashError> {
        if !self.index.spare.is_erased {
            return self.erase_spare().map(|()| true);
        }
        let free = |sector: &Sector| if sector.state == State::Blank { Self::ROOM } else { sector.free };
        let is_short = self.index.sectors.iter().map(free).sum::<u32>() < self.total_bytes() / 2;
        // A sector that is mostly in use is left until there is no other way, since it would add to the wear.
        match self.best_to_reclaim().filter(|&(_, gain)| is_short && gain >= Self::ROOM / 2) {
            Some((sector, _)) => self.step_to_reclaim(sector).map(|()| true),
            None => Ok(false),
        }
    }

    /// Works on a sector that is foreign, of version 1 or damaged, and says whether there was one.
    pub(super) fn step_to_repair(&mut self) -> Result<bool, FlashError> {
        if let Some(sector) = self.first(State::Foreign) {
            self.area.erase(sector)?;
            self.index.sectors[sector].state = State::Blank;
            if self.first(State::Foreign).is_none() {
                self.index = Index { problem: None, ..Index::survey(&mut self.area) };
            }
        } else if let Some(sector) = self.index.old.first().copied().or_else(|| self.first(State::Damaged)) {
            self.step_to_reclaim(sector)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The sector that would give most room, and how much.
    fn best_to_reclaim(&self) -> Option<(usize, u32)> {
        let gain = |number: usize, sector: &Sector| {
            let pieces =
                self.index.pieces.iter().filter(|piece| Area::<F>::range(number).contains(&piece.address));
            Self::ROOM - sector.free - pieces.map(Area::<F>::size_of).sum::<u32>()
        };
        let sectors =
            self.index.sectors.iter().enumerate().filter(|(_, sector)| sector.state != State::Spare);
        let gains =
            sectors.map(|(number, sector)| (number, gain(number, sector))).filter(|&(_, gain)| gain > 0);
        gains.min_by_key(|&(number, gain)| {
            (Reverse((gain * GAIN_STEPS).div_ceil(Self::ROOM)), self.index.sectors[number].serial)
        })
    }

    fn step_to_reclaim(&mut self, sector: usize) -> Result<(), FlashError> {
        if self.index.spare.is_erased { self.move_to_spare(sector) } else { self.erase_spare() }
    }

    fn erase_spare(&mut self) -> Result<(), FlashError> {
        self.area.erase(self.index.spare.sector)?;
        self.index.spare.is_erased = true;
        self.mark_spare(Mark::Erased)
    }

    fn mark_spare(&mut self, mark: Mark) -> Result<(), FlashError> {
        self.index.spare.named_in.map_or(Ok(()), |sector| self.area.mark(sector, mark))
    }

    /// Copies what counts in `source` to the spare, and makes `source` the spare.
    fn move_to_spare(&mut self, source: usize) -> Result<(), FlashError> {
        let (target, state) = (self.index.spare.sector, self.index.sectors[source].state);
        self.mark_spare(Mark::Taken)?;
        self.index.sectors[target].free = Self::ROOM;
        if state == State::Version1 {
            self.convert_sector(source, target)?;
        }
        for place in 0..self.index.pieces.len() {
            let piece = self.index.pieces[place];
            if Area::<F>::range(source).contains(&piece.address) {
                let address = self.take(target, Area::<F>::size_of(&piece))?;
                self.area.copy_piece(&piece, address)?;
                self.index.pieces[place].address = address;
            }
        }
        self.index.serial += 1;
        let serial = self.index.serial;
        self.area.write_header(target, Header { serial, spare: source as u32 })?;

        self.index.sectors[target] = Sector { state: State::Used, serial, ..self.index.sectors[target] };
        self.index.sectors[source] = Sector { state: State::Spare, serial: 0, free: 0 };
        self.index.old.retain(|&old| old != source);
        self.index.spare = Spare { sector: source, named_in: Some(target), is_erased: state == State::Blank };
        if state == State::Blank { self.mark_spare(Mark::Erased) } else { Ok(()) }
    }

    /// An item of version 1 is longer than a piece with the same number in it, so they fit.
    fn convert_sector(&mut self, source: usize, target: usize) -> Result<(), FlashError> {
        let mut games: Vec<GameSaves> = Vec::new();
        version_1::read(&mut self.area, source, &mut |entry| {
            if games.iter().all(|game| game.id() != entry.game()) {
                games.extend(GameSaves::new(entry.game()));
            }
            games.iter_mut().filter(|game| game.id() == entry.game()).for_each(|game| game.apply(entry));
        })?;
        games.iter().try_for_each(|game| {
            let piece = Piece { is_last: true, ..self.begin_write(game.id(), false) };
            self.append(target, piece, game.id(), game.packed())
        })
    }
}
