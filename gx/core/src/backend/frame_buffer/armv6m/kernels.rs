//! The inner loops, in Thumb assembly.
//!
//! Most cover a few columns from top to bottom. A row is unrolled from its last unit, a pixel or a pair, to its
//! first, and every unit's code is equally long. So a narrower row only starts further in, and needs no loop.

use core::arch::naked_asm;

/// The columns that a kernel is to write. Kernels depend on the order of the fields.
#[repr(C)]
pub(super) struct Job {
    pub(super) to: *mut u16,
    pub(super) from: *const u8,
    /// In bytes, as is `from_stride`.
    pub(super) to_stride: isize,
    pub(super) from_stride: isize,
    /// A palette, an alpha plane, or the key twice over.
    pub(super) table: *const u8,
    /// A key, a colour or a weight.
    pub(super) value: u32,
    /// What `to` becomes after the last row.
    pub(super) end: *mut u16,
    /// How many units narrower the row is than the kernel's.
    pub(super) skipped: usize,
}

/// A loop over columns, and the shape of its row.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub(super) code: unsafe extern "C" fn(&Job),
    pub(super) units: usize,
}

/// Lays out a row, with `.Lunit` counting down, and points r12 at where the job enters it.
#[rustfmt::skip]
macro_rules! row {
    ($units:literal, $bytes:literal, $($unit:expr),+) => {
        concat!(
            "movs r6, #", $bytes, "; muls r7, r6; adr r6, 2f; adds r7, r6; mov r12, r7; mov pc, r12\n",
            ".balign 4; 2: .set .Lunit, ", $units, "; .rept ", $units, "; .set .Lunit, .Lunit - 1\n",
            $($unit, "\n",)+
            ".endr; .org 2b + ", $units, " * ", $bytes,
        )
    };
}

/// A kernel that blends nothing. r0 to r5 hold the job's first six fields, and r6 and r7 are free.
macro_rules! plain {
    ($(#[$doc:meta])* $name:ident, $units:literal, $bytes:literal, $($unit:expr),+) => {
        $(#[$doc])*
        pub(super) const $name: Kernel = {
            #[unsafe(naked)]
            unsafe extern "C" fn columns(_: &Job) {
                naked_asm!(
                    "push {{r4-r7, lr}}; ldm r0, {{r0-r7}}; mov lr, r6",
                    row!($units, $bytes, $($unit),+),
                    "adds r0, r2; adds r1, r3; cmp r0, lr; beq 3f; mov pc, r12",
                    "3: pop {{r4-r7, pc}}",
                )
            }
            Kernel { code: columns, units: $units }
        };
    };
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

plain!(FILL, 32, 2, "strh r5, [r0, #2 * .Lunit]");
plain!(COPY_16, 32, 4, get!(rgb565), put!(".Lunit"));
plain!(KEYED_16, 16, 8, get!(rgb565), put!(unless keyed ".Lunit"));
plain!(MIRRORED_16, 16, 8, get!(rgb565), put!(unless keyed "15 - .Lunit"));
plain!(COPY_8, 16, 8, get!(byte), put!(".Lunit"));
plain!(KEYED_8, 16, 12, get!(byte), put!(unless keyed ".Lunit"));
plain!(MIRRORED_8, 16, 12, get!(byte), put!(unless keyed "15 - .Lunit"));
plain!(COPY_4, 8, 18, get!(low), put!("2 * .Lunit"), get!(high), put!("2 * .Lunit + 1"));
plain!(
    KEYED_4,
    8,
    26,
    get!(low),
    put!(unless keyed "2 * .Lunit"),
    get!(high),
    put!(unless keyed "2 * .Lunit + 1")
);
plain!(
    MIRRORED_4,
    8,
    26,
    get!(low),
    put!(unless keyed "15 - 2 * .Lunit"),
    get!(high),
    put!(unless keyed "14 - 2 * .Lunit")
);
plain!(
    /// For a source that starts on a word. It passes over two clear pixels at once.
    KEYED_PAIRS, 16, 22,
    "ldr r7, [r1, #4 * .Lunit]; cmp r7, r4; beq 5f",
    "uxth r6, r7", put!(unless keyed "2 * .Lunit"), "lsrs r6, r7, #16", put!(unless keyed "2 * .Lunit + 1"), "5:"
);

/// A kernel that blends, and so needs r8 to r11 too. It keeps the job's address in lr.
macro_rules! blending {
    ($(#[$doc:meta])* $name:ident, $bytes:literal, start: $start:literal, next: $next:literal, $($unit:expr),+) => {
        $(#[$doc])*
        pub(super) const $name: Kernel = {
            #[unsafe(naked)]
            unsafe extern "C" fn blended(_: &Job) {
                naked_asm!(
                    "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}",
                    "mov lr, r0; ldm r0, {{r0-r7}}",
                    $start,
                    row!(16, $bytes, $($unit),+),
                    $next,
                    "beq 3f; mov pc, r12",
                    "3: pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {{r4-r7, pc}}",
                )
            }
            Kernel { code: blended, units: 16 }
        };
    };
}

blending!(
    /// Blends by an alpha plane. A shift leaves the bit that rounds in the carry, for `adcs` to add.
    ALPHA, 58,
    start: "mov r8, r2; mov r9, r3; mov lr, r6
            movs r2, #0xF8; lsls r2, #8; adds r2, #0x1F; mov r10, r2; movs r2, #128; lsls r2, #11; mov r11, r2",
    next: "add r0, r8; add r1, r9; mov r2, r9; asrs r2, #1; adds r4, r2; cmp r0, lr",
    "ldrb r5, [r4, #.Lunit]; ldrh r6, [r1, #2 * .Lunit]; cmp r5, #255; beq 4f",
    "lsrs r2, r5, #7; adds r5, r2; beq 5f; ldrh r7, [r0, #2 * .Lunit]",
    // The differences in red, green and blue, each in its own place: r6, r2 and r3.
    "subs r2, r6, r7; mov r3, r10; ands r6, r3; ands r3, r7; subs r6, r3; subs r2, r6; sxtb r3, r6; subs r6, r3",
    "muls r6, r5; add r6, r11; asrs r6, #19; lsls r6, #6",
    "muls r2, r5; asrs r2, #13; adcs r6, r2; lsls r6, #5",
    "muls r3, r5; asrs r3, #8; adcs r6, r3; adds r6, r7",
    "4: strh r6, [r0, #2 * .Lunit]; 5:"
);

/// Blends one channel of two pixels: `$top`'s over r7's, with the channel's mask in r1.
#[rustfmt::skip]
macro_rules! channel {
    ($top:literal) => {
        concat!(
            "ands ", $top, ", r1; ands r7, r1; subs ", $top, ", r7; muls ", $top, ", r5; add ", $top, ", r11; ",
            "lsrs ", $top, ", #8; adds ", $top, ", r7; ands ", $top, ", r1",
        )
    };
}

blending!(
    /// Blends pairs by one weight, on a target that starts on a word. The source's address is in r8.
    FADED_PAIRS, 86,
    start: "mov r8, r1; movs r2, #1; lsls r2, #16; adds r2, #1; lsls r3, r2, #7; mov r11, r3
            lsls r3, r2, #6; subs r3, r2; mov r10, r3; lsls r1, r2, #5; subs r1, r2; mov r9, r1",
    next: "mov r2, lr; ldr r3, [r2, #8]; adds r0, r3; ldr r3, [r2, #12]; add r8, r3; ldr r3, [r2, #24]; cmp r0, r3",
    "mov r6, r8; ldrh r2, [r6, #4 * .Lunit]; ldrh r7, [r6, #4 * .Lunit + 2]; lsls r7, #16; orrs r2, r7",
    "ldr r3, [r0, #4 * .Lunit]",
    "movs r4, r2; movs r7, r3", channel!("r4"),
    "lsrs r6, r2, #11; lsrs r7, r3, #11", channel!("r6"), "lsls r6, #11; orrs r4, r6",
    "mov r1, r10; lsrs r6, r2, #5; lsrs r7, r3, #5", channel!("r6"), "lsls r6, #5; orrs r4, r6; mov r1, r9",
    "str r4, [r0, #4 * .Lunit]"
);

/// Looks up groups of four indices from `from`, which is aligned to a group, until `to` reaches `end`.
pub(super) type LongRow =
    unsafe extern "C" fn(to: *mut u16, from: *const u8, palette: *const u16, end: *mut u16);

/// A [`LongRow`]. A group that equals the one before, as most do in flat art, reuses its colours from r4 to r6.
macro_rules! long_row {
    ($name:ident, $mask:literal, $read:literal, [$a:literal, $b:literal, $c:literal], $target:tt) => {
        #[unsafe(naked)]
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
