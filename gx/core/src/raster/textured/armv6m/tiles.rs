//! Follows a row from one tile to the next, with no division after the first.

use core::arch::naked_asm;
use core::cell::Cell;
use core::mem::offset_of;

use super::COUNT_BITS;
use super::spans::Source;
use crate::TileLayer;
use crate::raster::textured::ground::{Axis, Ground, Place, Tile};
use crate::raster::textured::texture::Texture;

/// Each cell that a step passes over takes time, so there is a limit to them.
const MOST_CELLS_A_STEP: u32 = 8;

/// What [`enter`] gives for a cell that is to be passed over, and for one that ends the walk.
const SKIP: i32 = -1;
const STOP: i32 = -2;

/// The opaque tiles that were last met, by the low five bits of their numbers. Each is a key, which is the number times 2¹⁹
/// and 1 more, and then the frame's corner with its row in the high half.
#[derive(Default)]
#[repr(transparent)]
pub(in super::super) struct Known([[Cell<u32>; 2]; 32]);

/// All that [`walk`] knows. It depends on the order of the fields from `across` to `source`.
#[repr(C)]
struct Walk<'a> {
    end: *mut u16,
    known: &'a Known,
    /// The flips that a cell can have.
    flips: u32,
    across: Crossings,
    down: Crossings,
    source: Source,
    ground: &'a Ground<'a>,
    /// Whether an empty cell is passed over, or ends the walk.
    skips_empty: bool,
}

/// Where one coordinate enters each cell. The pixels in a cell are counted as in Bresenham's lines. The walk depends on
/// the order of the fields.
#[repr(C)]
struct Crossings {
    /// The address of the first pixel that is past this cell. The error is the remainder of that division, less `pace`.
    next: usize,
    error: i32,
    /// Before it leaves the grid, with this one.
    cells_left: u32,
    /// The [room](Place::room) that it would have in this cell at the pixel of address 0.
    room: u32,
    pace: u32,
    /// -1 if it runs forward, and otherwise 0.
    way: i32,
    side: u32,
    /// The quotient of `side` by `pace` in bytes of pixels, and the remainder.
    stay: usize,
    remainder: u32,
    cell_bytes: isize,
}

impl Crossings {
    /// For `count` pixels from address `first`. A step along this axis moves on by `stride` cells.
    #[inline(always)]
    fn new(place: &Place, axis: &Axis, stride: u32, wraps: bool, first: usize, count: u32) -> Self {
        let &Place { cell, side, room, pace, is_backward } = place;
        // Nothing that is further off than the row is long matters.
        let divide = |length: u32| {
            length.checked_div(pace).map_or((count, 0), |more| (more.min(count), length % pace))
        };
        let (more, error) = divide(room);
        let (stay, remainder) = if more < count { divide(side) } else { (0, 0) };
        let (cells_left, cell_bytes) = match is_backward {
            _ if wraps && axis.cells == 1 => (u32::MAX, 0),
            true => (cell + 1, -2 * stride as isize),
            false => (axis.cells - cell, 2 * stride as isize),
        };
        Self {
            next: first + 2 * (more as usize + 1),
            error: error as i32 - pace as i32,
            room: room.wrapping_add(pace.wrapping_mul(first as u32 / 2)),
            cells_left,
            stay: 2 * stay as usize,
            remainder,
            side,
            cell_bytes,
            pace,
            way: i32::from(is_backward) - 1,
        }
    }
}

/// Notes where a cell's tile is in `entry`, and gives its flips, or else [`SKIP`] or [`STOP`].
#[unsafe(link_section = ".text.gx_ram.texture_enter")]
extern "C" fn enter(walk: &Walk<'_>, cell: &u16, entry: &[Cell<u32>; 2]) -> i32 {
    let (ground, address) = (walk.ground, core::ptr::from_ref(cell).addr());
    match ground.tile((address - ground.cells.as_ptr().addr()) / 2) {
        None if walk.skips_empty => SKIP,
        Some(Tile { corner, flips, is_opaque: true }) => {
            // With changes, one cell says nothing about another of the same number.
            let has_changes = ground.layer.is_some_and(|layer| !layer.changes.is_empty());
            entry[0].set(if has_changes { 0 } else { u32::from(*cell) << 19 | 1 });
            entry[1].set((corner.y << 16 | corner.x) as u32);
            flips.into()
        }
        _ => STOP,
    }
}

/// Writes from `first` on, and gives the pixel that it stopped at. r0 is the pixel, r10 the walk and r11 the cell. The
/// crossings that end the present run are on the stack, or 0 if the row ends first.
#[unsafe(naked)]
#[unsafe(link_section = ".text.gx_ram.texture_walk")]
unsafe extern "C" fn walk(first: *mut u16, walk: &mut Walk<'_>, cell: *const u16) -> *mut u16 {
    naked_asm!(
        "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r3-r7}}",
        "mov r10, r1; mov r11, r2",
        // The run ends at the nearest of the two crossings and the row's end.
        "2: mov r3, r10; ldm r3!, {{r5-r7}}; movs r4, r3; ldr r1, [r3]; ldr r2, [r3, #{crossings}]",
        "cmp r1, r2; bls 3f; movs r1, r2; adds r4, #{crossings}",
        "3: cmp r1, r5; blo 3f; movs r1, r5; movs r4, #0",
        "3: mov r12, r1; str r4, [sp]; cmp r0, r1; beq 5f",
        // r4 gets the cell's flips, and r8 its tile's corner.
        "mov r1, r11; ldrh r4, [r1]; lsls r2, r4, #27; lsrs r2, #24; adds r6, r2",
        "ldr r2, [r6]; lsls r5, r4, #19; adds r5, #1; cmp r2, r5; bne 7f; ands r4, r7",
        "4: ldr r6, [r6, #4]; mov r8, r6",
        // A mask turns each room into a place in the tile, r1 and r2, and each pace into a step, r9 and r7.
        "adds r3, #{room}; ldm r3!, {{r1, r2, r5, r7}}; lsrs r6, r0, #1; muls r6, r2; subs r1, r6",
        "lsls r6, r4, #16; asrs r6, #31; eors r5, r6",
        "eors r1, r5; ands r7, r5; adds r1, r7; eors r2, r5; subs r5, r2; mov r9, r5",
        "adds r3, #{crossings} - 16; ldm r3!, {{r2, r5, r7}}; lsrs r6, r0, #1; muls r6, r5; subs r2, r6",
        "lsls r6, r4, #17; asrs r6, #31; eors r7, r6",
        "eors r2, r7; ldr r6, [r3]; ands r6, r7; adds r2, r6; eors r5, r7; subs r7, r5",
        "lsls r4, #19; mov r4, r9; bcc 3f; movs r6, r1; movs r1, r2; movs r2, r6; movs r4, r7; mov r7, r9",
        "3: mov r6, r8; lsls r5, r6, #16; adds r1, r5; lsrs r6, #16; lsls r6, #16; adds r2, r6",
        "adds r3, #{crossings} - {room} - 12; ldm r3!, {{r6}}; blx r6",
        // The crossings move on to the next cell.
        "5: mov r0, r12; ldr r3, [sp]; cmp r3, #0; beq 6f",
        "ldm r3!, {{r1, r2, r4-r6}}; ldr r7, [r3, #4]; adds r5, r7; ldr r7, [r3, #8]; adds r1, r7",
        "ldr r7, [r3, #16]; add r11, r7; ldr r7, [r3, #12]; adds r2, r7; bmi 3f; subs r2, r6; adds r1, #2",
        "3: subs r3, #20; subs r4, #1; stm r3!, {{r1, r2, r4, r5}}; bne 2b",
        "6: pop {{r3-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {{r4-r7, pc}}",
        // The tile is not known.
        "7: movs r5, r0; movs r7, r3; mov r8, r12; mov r0, r10; movs r2, r6; bl {enter}",
        "movs r4, r0; movs r0, r5; movs r3, r7; mov r12, r8; adds r1, r4, #-({skip}); bgt 4b; beq 5b; b 6b",
        crossings = const size_of::<Crossings>(),
        room = const offset_of!(Crossings, room),
        skip = const SKIP,
        enter = sym enter,
    )
}

impl Ground<'_> {
    /// Reads texels into the start of `out`, for as long as the tiles are opaque and the grid goes on, and says how
    /// many. If `skips_empty`, it also passes over cells that show nothing.
    #[inline(always)]
    pub(in super::super) fn read_tiles(
        &self,
        texture: &Texture<'_>,
        out: &mut [u16],
        across: &Place,
        down: &Place,
        skips_empty: bool,
    ) -> usize {
        let is_modest = |place: &Place| place.pace / MOST_CELLS_A_STEP < place.side;
        let source = Source::new(texture, across.pace + down.pace);
        let Some(source) = source.filter(|_| is_modest(across) && is_modest(down)) else { return 0 };
        let (first, count) = (out.as_mut_ptr(), out.len().min(1 << COUNT_BITS));
        let turn = if across.side == down.side { TileLayer::FLIP_DIAGONAL } else { 0 };
        let mut state = Walk {
            end: first.wrapping_add(count),
            known: &self.known,
            flips: (TileLayer::FLIP_X | TileLayer::FLIP_Y | turn).into(),
            across: Crossings::new(across, &self.across, 1, self.wraps, first.addr(), count as u32),
            down: Crossings::new(down, &self.down, self.across.cells, self.wraps, first.addr(), count as u32),
            source,
            ground: self,
            skips_empty,
        };
        // SAFETY: it writes no further than `end`, and stops before it leaves the grid. Each run ends where the row
        // leaves its cell, and so stays in a frame of the bitmap that `texture` is of.
        let stop =
            unsafe { walk(first, &mut state, self.cells.as_ptr().wrapping_add(self.index(across, down))) };
        (stop.addr() - first.addr()) / 2
    }
}
