//! The inner loops, in Thumb assembly.
//!
//! Most cover a few columns from top to bottom. A row is unrolled from its last unit, a pixel or a pair, to its
//! first, and every unit's code is equally long. So a narrower row only starts further in, and needs no loop.

use core::arch::naked_asm;

/// What stays the same from one call of a kernel to the next. Kernels depend on the order of the fields.
#[repr(C)]
pub(super) struct Setup {
    /// In bytes, as is `from_stride`.
    pub(super) to_stride: isize,
    pub(super) from_stride: isize,
    /// A palette, an alpha plane, or the key twice over.
    pub(super) table: *const u8,
    /// A key, a colour or a weight.
    pub(super) value: u32,
}

/// A loop over a few columns.
pub(super) struct Kernel {
    /// `size` has the number of rows in its high half, and in its low half how many columns to leave out.
    pub(super) code: unsafe extern "C" fn(to: *mut u16, from: *const u8, setup: &Setup, size: usize),
    pub(super) columns: usize,
    /// From one set of columns to the next: pixels in the target, and bytes in the source.
    pub(super) to_step: isize,
    pub(super) from_step: usize,
}

/// Unpacks the arguments. r2 to r5 get the setup, r6 what r0 becomes after the last row, and r7 the columns left out.
#[rustfmt::skip]
macro_rules! unpack {
    () => { "uxth r7, r3; lsrs r6, r3, #16; ldm r2, {{r2-r5}}; muls r6, r2; adds r6, r0" };
}

/// Lays out a row of `$pixels` to a unit and `$bytes` of code to a pixel, with `.Lunit` counting down. It points
/// r12 at where the row is entered, and goes there.
#[rustfmt::skip]
macro_rules! row {
    ($columns:literal, $pixels:literal, $bytes:literal, $($unit:expr),+) => {
        concat!(
            "movs r6, #", $bytes, "; muls r7, r6; adr r6, 2f; adds r7, r6; mov r12, r7; mov pc, r12\n",
            ".balign 4; 2: .set .Lunit, ", $columns, " / ", $pixels, "\n",
            ".rept ", $columns, " / ", $pixels, "; .set .Lunit, .Lunit - 1\n",
            $($unit, "\n",)+
            ".endr; .org 2b + ", $columns, " * ", $bytes,
        )
    };
}

/// A kernel that blends nothing. Its units may use r6 and r7. The numbers are its columns, which way they run on
/// the target and the source's bits a pixel, and then a unit's pixels and the code's bytes a pixel.
macro_rules! plain {
    ($columns:literal, $way:literal, $bits:literal; $pixels:literal, $bytes:literal, $($unit:expr),+) => {{
        #[unsafe(naked)]
        #[unsafe(link_section = ".text.gx_ram")]
        unsafe extern "C" fn columns(_: *mut u16, _: *const u8, _: &Setup, _: usize) {
            naked_asm!(
                "push {{r4-r7, lr}}",
                unpack!(),
                "mov lr, r6",
                row!($columns, $pixels, $bytes, $($unit),+),
                "adds r0, r2; adds r1, r3; cmp r0, lr; beq 3f; mov pc, r12",
                "3: pop {{r4-r7, pc}}",
            )
        }
        Kernel { code: columns, columns: $columns, to_step: $columns / $way, from_step: $columns * $bits / 8 }
    }};
}

/// Reads a unit's colour, or one of its two, into r6.
#[rustfmt::skip]
macro_rules! get {
    (rgb565) => { "ldrh r6, [r1, #2 * .Lunit]" };
    (byte) => { "ldrb r6, [r1, #.Lunit]; lsls r6, #1; ldrh r6, [r4, r6]" };
    (low) => { "ldrb r7, [r1, #.Lunit]; lsls r6, r7, #28; lsrs r6, #27; ldrh r6, [r4, r6]" };
    (high) => { "lsrs r6, r7, #4; lsls r6, #1; ldrh r6, [r4, r6]" };
}

/// Writes r6 to a pixel of the row.
#[rustfmt::skip]
macro_rules! put {
    ($pixel:literal) => { concat!("strh r6, [r0, #2 * (", $pixel, ")]") };
    (unless keyed $pixel:literal) => { concat!("cmp r6, r5; beq 4f; ", put!($pixel), "; 4:") };
}

pub(super) static FILL: Kernel = plain!(32, 1, 0; 1, 2, "strh r5, [r0, #2 * .Lunit]");

/// For each storage, the kernels that copy, that key, and that key and mirror.
pub(super) static STAMPS_16: [Kernel; 3] = [
    plain!(32, 1, 16; 1, 4, get!(rgb565), put!(".Lunit")),
    plain!(16, 1, 16; 1, 8, get!(rgb565), put!(unless keyed ".Lunit")),
    plain!(16, -1, 16; 1, 8, get!(rgb565), put!(unless keyed "15 - .Lunit")),
];
pub(super) static STAMPS_8: [Kernel; 3] = [
    plain!(16, 1, 8; 1, 8, get!(byte), put!(".Lunit")),
    plain!(16, 1, 8; 1, 12, get!(byte), put!(unless keyed ".Lunit")),
    plain!(16, -1, 8; 1, 12, get!(byte), put!(unless keyed "15 - .Lunit")),
];
pub(super) static STAMPS_4: [Kernel; 3] = [
    plain!(16, 1, 4; 2, 9, get!(low), put!("2 * .Lunit"), get!(high), put!("2 * .Lunit + 1")),
    plain!(16, 1, 4; 2, 13,
        get!(low), put!(unless keyed "2 * .Lunit"), get!(high), put!(unless keyed "2 * .Lunit + 1")),
    plain!(16, -1, 4; 2, 13,
        get!(low), put!(unless keyed "15 - 2 * .Lunit"), get!(high), put!(unless keyed "14 - 2 * .Lunit")),
];

/// For an RGB565 source whose rows start on a word. It passes over two clear pixels at once.
pub(super) static KEYED_PAIRS: Kernel = plain!(32, 1, 16; 2, 10,
    "ldr r7, [r1, #4 * .Lunit]; subs r6, r7, r4; beq 5f",
    "lsls r6, #16; beq 4f; strh r7, [r0, #4 * .Lunit]",
    "4: lsrs r6, r7, #16", put!(unless keyed "2 * .Lunit + 1"), "5:");

/// A kernel that blends RGB565, and so needs r8 to r11 too. `$next` moves to the next row and compares r0 with lr.
macro_rules! blending {
    ($columns:literal; $pixels:literal, $bytes:literal, start: $start:expr, next: $next:literal, $($unit:expr),+) => {{
        #[unsafe(naked)]
        unsafe extern "C" fn blended(_: *mut u16, _: *const u8, _: &Setup, _: usize) {
            naked_asm!(
                "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}",
                unpack!(),
                "mov lr, r6; push {{r2, r3}}",
                $start,
                row!($columns, $pixels, $bytes, $($unit),+),
                $next,
                "beq 3f; mov pc, r12",
                "3: pop {{r2-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {{r4-r7, pc}}",
            )
        }
        Kernel { code: blended, columns: $columns, to_step: $columns, from_step: 2 * $columns }
    }};
}

/// Sets r10 and r11 for `blend!`.
#[rustfmt::skip]
macro_rules! blend_masks {
    () => { "movs r2, #0xF8; lsls r2, #8; adds r2, #0x1F; mov r10, r2; movs r2, #128; lsls r2, #11; mov r11, r2" };
}

/// Lays r6 over r7 by the weight in r5, into r6. A shift leaves the bit that rounds in the carry, for `adcs` to add.
#[rustfmt::skip]
macro_rules! blend {
    () => {
        concat!(
            // The differences in red, green and blue, each in its own place: r6, r2 and r3.
            "subs r2, r6, r7; mov r3, r10; ands r6, r3; ands r3, r7; subs r6, r3; subs r2, r6; sxtb r3, r6; subs r6, r3\n",
            "muls r6, r5; add r6, r11; asrs r6, #19; lsls r6, #6\n",
            "muls r2, r5; asrs r2, #13; adcs r6, r2; lsls r6, #5\n",
            "muls r3, r5; asrs r3, #8; adcs r6, r3; adds r6, r7",
        )
    };
}

/// Turns a pixel's number in r6 into its colour, for a source of so many bits a pixel.
#[rustfmt::skip]
macro_rules! look_up {
    (16, $source:literal, $palette:literal) => { concat!("lsls r6, #1; ldrh r6, [", $source, ", r6]") };
    (8, $source:literal, $palette:literal) => { concat!("ldrb r6, [", $source, ", r6]; ", look_up!(16, $palette, "")) };
    (4, $source:literal, $palette:literal) => {
        concat!(
            "lsrs r6, #1; ldrb r6, [", $source, ", r6]; bcs 7f; lsls r6, #28; lsrs r6, #24; 7: lsrs r6, #4; ",
            look_up!(16, $palette, ""),
        )
    };
}

pub(super) use {blend, blend_masks, look_up};

/// Blends by an alpha plane.
pub(super) static ALPHA: Kernel = blending!(32; 1, 58,
    start: concat!("mov r8, r2; mov r9, r3\n", blend_masks!()),
    next: "add r0, r8; add r1, r9; mov r2, r9; asrs r2, #1; adds r4, r2; cmp r0, lr",
    "ldrb r5, [r4, #.Lunit]; ldrh r6, [r1, #2 * .Lunit]; cmp r5, #255; beq 4f",
    "lsrs r2, r5, #7; adds r5, r2; beq 5f; ldrh r7, [r0, #2 * .Lunit]",
    blend!(),
    "4: strh r6, [r0, #2 * .Lunit]; 5:");

/// Blends one channel of two pixels, with its mask in r1, the weight in r5 and the rounding in r11.
#[rustfmt::skip]
macro_rules! channel {
    ($top:literal, $below:literal) => {
        concat!(
            "ands ", $top, ", r1; ands ", $below, ", r1; subs ", $top, ", ", $below, "; muls ", $top, ", r5; ",
            "add ", $top, ", r11; lsrs ", $top, ", #8; adds ", $top, ", ", $below, "; ands ", $top, ", r1",
        )
    };
}

/// Blends pairs by one weight, on a target whose rows start on a word. The source's address is in r8, and the masks
/// of five and six bits in r9 and r10.
pub(super) static FADED_PAIRS: Kernel = blending!(32; 2, 41,
    start: "mov r8, r1; movs r2, #1; lsls r2, #16; adds r2, #1; lsls r3, r2, #7; mov r11, r3
            lsls r3, r2, #6; subs r3, r2; mov r10, r3; lsls r1, r2, #5; subs r1, r2; mov r9, r1",
    next: "ldr r3, [sp]; adds r0, r3; ldr r3, [sp, #4]; add r8, r3; cmp r0, lr",
    "mov r6, r8; ldrh r2, [r6, #4 * .Lunit]; ldrh r7, [r6, #4 * .Lunit + 2]; lsls r7, #16; orrs r2, r7",
    "ldr r3, [r0, #4 * .Lunit]",
    "lsrs r4, r2, #11; lsrs r7, r3, #11", channel!("r4", "r7"), "lsls r4, #11",
    "mov r1, r10; lsrs r6, r2, #5; lsrs r7, r3, #5", channel!("r6", "r7"), "lsls r6, #5; orrs r4, r6; mov r1, r9",
    channel!("r2", "r3"), "orrs r4, r2; str r4, [r0, #4 * .Lunit]");

/// Writes `count` words from `to`, which is aligned.
#[unsafe(naked)]
#[unsafe(link_section = ".text.gx_ram")]
pub(super) unsafe extern "C" fn fill_words(to: *mut u16, word: u32, count: usize) {
    naked_asm!(
        "push {{r4, r5, lr}}; movs r3, r1; movs r4, r1; movs r5, r1; b 3f",
        "2: .rept 4; stm r0!, {{r1, r3-r5}}; .endr",
        "3: subs r2, #16; bcs 2b",
        // The low bits of the count are as they were, and each in turn goes to a flag.
        "lsls r2, #29; bcc 4f; stm r0!, {{r1, r3-r5}}; stm r0!, {{r1, r3-r5}}",
        "4: bpl 5f; stm r0!, {{r1, r3-r5}}",
        "5: lsls r2, #2; bcc 6f; stm r0!, {{r1, r3}}",
        "6: bpl 7f; str r1, [r0]",
        "7: pop {{r4, r5, pc}}",
    )
}

/// Copies `count` words forward, four at a time. Both addresses are aligned.
#[unsafe(naked)]
#[unsafe(link_section = ".text.gx_ram")]
pub(super) unsafe extern "C" fn copy_words(to: *mut u16, from: *const u16, count: usize) {
    naked_asm!(
        "push {{r4-r6, lr}}; b 3f",
        "2: .rept 2; ldm r1!, {{r3-r6}}; stm r0!, {{r3-r6}}; .endr",
        "3: subs r2, #8; bcs 2b",
        "lsls r2, #30; bcc 4f; ldm r1!, {{r3-r6}}; stm r0!, {{r3-r6}}",
        "4: bpl 5f; ldm r1!, {{r3, r4}}; stm r0!, {{r3, r4}}",
        "5: lsls r2, #1; bpl 6f; ldr r3, [r1]; str r3, [r0]",
        "6: pop {{r4-r6, pc}}",
    )
}

/// Looks up groups of four indices from `from`, which is aligned to a group, until `to` reaches `end`.
pub(super) type LongRow =
    unsafe extern "C" fn(to: *mut u16, from: *const u8, palette: *const u16, end: *mut u16);

/// A [`LongRow`]. A group that equals the one before, as most do in flat art, reuses its colours from r4 to r6.
macro_rules! long_row {
    ($name:ident, $mask:literal, $read:literal, [$a:literal, $b:literal, $c:literal], $target:tt) => {
        #[unsafe(naked)]
        #[unsafe(link_section = ".text.gx_ram")]
        pub(super) unsafe extern "C" fn $name(_: *mut u16, _: *const u8, _: *const u16, _: *mut u16) {
            naked_asm!(
                concat!("push {{r4-r7, lr}}; mov lr, r3; movs r7, #", $mask, "; lsls r7, #1; ", $read, "; b 3f"),
                concat!("2: ", $read, "; cmp r3, r12; beq 4f"),
                "3: mov r12, r3; lsls r4, r3, #1; ands r4, r7; ldrh r4, [r2, r4]",
                concat!("lsrs r5, r3, #", $a, "; ands r5, r7; ldrh r5, [r2, r5]"),
                concat!("lsrs r6, r3, #", $b, "; ands r6, r7; ldrh r6, [r2, r6]"),
                concat!("lsrs r3, #", $c, "; ands r3, r7; ldrh r3, [r2, r3]"),
                long_row!($target),
                "cmp r0, lr; bne 2b; pop {{r4-r7, pc}}",
            )
        }
    };
    (on_word) => {
        "lsls r5, #16; orrs r4, r5; lsls r3, #16; orrs r6, r3; 4: stm r0!, {{r4, r6}}"
    };
    (off_word) => {
        "lsls r6, #16; orrs r5, r6; movs r6, r3; 4: strh r4, [r0]; adds r0, #2; stm r0!, {{r5}}; strh r6, [r0]; adds r0, #2"
    };
}

long_row!(bytes_on_word, 255, "ldm r1!, {{r3}}", [7, 15, 23], on_word);
long_row!(bytes_off_word, 255, "ldm r1!, {{r3}}", [7, 15, 23], off_word);
long_row!(nibbles_on_word, 15, "ldrh r3, [r1]; adds r1, #2", [3, 7, 11], on_word);
long_row!(nibbles_off_word, 15, "ldrh r3, [r1]; adds r1, #2", [3, 7, 11], off_word);
