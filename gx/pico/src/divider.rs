//! Division on the RP2040's divider, in place of the compiler's routines, which take up to 300 cycles.
//!
//! The Cortex-M0+ has no instruction for it, but each core has a divider of its own in its SIO. The result is ready
//! 8 cycles after the operands. Interrupts wait until it has been read, so a handler can divide too.

/// Defines the routines for one kind of operand, whose dividend register is at `$offset` in the SIO. Each gives the
/// quotient in r0 and the remainder in r1.
macro_rules! routines {
    ($quotient:literal, $both:literal, $offset:literal) => {
        core::arch::global_asm!(
            concat!(".section .text.gx_ram.", $quotient, ", \"ax\", %progbits; .balign 2"),
            concat!(
                ".global ",
                $quotient,
                "; .type ",
                $quotient,
                ", %function; .thumb_func; ",
                $quotient,
                ":"
            ),
            concat!(".global ", $both, "; .type ", $both, ", %function; .thumb_func; ", $both, ":"),
            "movs r2, #0xD0; lsls r2, #24; mrs r3, PRIMASK; cpsid i",
            concat!("str r0, [r2, #", $offset, "]; str r1, [r2, #", $offset, " + 4]"),
            // Each branch takes two cycles.
            "b 2f; 2: b 2f; 2: b 2f; 2: b 2f; 2:",
            "ldr r1, [r2, #0x74]; ldr r0, [r2, #0x70]; msr PRIMASK, r3; bx lr",
        );
    };
}

routines!("__aeabi_uidiv", "__aeabi_uidivmod", "0x60");
routines!("__aeabi_idiv", "__aeabi_idivmod", "0x68");
