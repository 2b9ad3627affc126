//! Turns a hard fault, and above all the stack's overflowing, into a panic.
//!
//! The stack is at the bottom of RAM, and the processor is told not to go below. It enters the fault's handler even
//! though it cannot push anything, but locks up if the handler faults too. So the handler starts the stack again
//! before it runs any Rust.

use core::arch::global_asm;

use super::variant;

pub(super) const RAM_START: u32 = 0x2000_0000;
/// Where the processor pushes the address of the instruction that it interrupted.
const PUSHED_PC: usize = 6;

global_asm!(
    ".section .HardFault.entry, \"ax\"",
    ".global HardFault",
    ".type HardFault, %function",
    ".thumb_func",
    "HardFault:",
    "mov r0, sp",
    "ldr r1, ={ram_start}",
    "cmp r0, r1",
    "blo 1f",
    "ldr r1, [r0, #{pushed_pc}]",
    "1:",
    "ldr r2, =_stack_start",
    "mov sp, r2",
    "bl {report}",
    ".ltorg",
    ram_start = const RAM_START,
    pushed_pc = const 4 * PUSHED_PC,
    report = sym report,
);

extern "C" fn report(stack_pointer: u32, instruction: usize) -> ! {
    assert!(
        !variant::has_stack_overflowed(stack_pointer),
        "the stack of 32 KB overflowed: look for endless recursion, or a large array in a function"
    );
    panic!("hard fault at {instruction:#010x}");
}
