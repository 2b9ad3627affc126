//! Turns a hard fault, and above all the stack's overflowing, into a panic.
//!
//! The stack is at the bottom of RAM, and the memory protection unit forbids what lies below. The processor enters
//! the fault's handler even though it cannot push anything, but locks up if the handler faults too. So the handler
//! starts the stack again before it runs any Rust.

use core::arch::global_asm;

/// The 16 MB below RAM, where the chip has nothing.
const GUARD_START: u32 = 0x1F00_0000;
const GUARD_SIZE_BITS: u32 = 24;
const RAM_START: usize = 0x2000_0000;
/// Where the processor pushes the address of the instruction that it interrupted.
const PUSHED_PC: usize = 6;

pub(super) fn guard() {
    const REGION_NUMBER_VALID: u32 = 1 << 4;
    const NEVER_EXECUTE: u32 = 1 << 28;
    const ENABLE: u32 = 1;
    const DEFAULT_MAP_ELSEWHERE: u32 = 1 << 2;
    // SAFETY: nothing else uses the unit. Region 0, with no access bits set, forbids only addresses that are not in use.
    unsafe {
        let unit = &*cortex_m::peripheral::MPU::PTR;
        unit.rbar.write(GUARD_START | REGION_NUMBER_VALID);
        unit.rasr.write(NEVER_EXECUTE | (GUARD_SIZE_BITS - 1) << 1 | ENABLE);
        unit.ctrl.write(DEFAULT_MAP_ELSEWHERE | ENABLE);
    }
    cortex_m::asm::dsb();
    cortex_m::asm::isb();
}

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

extern "C" fn report(stack_pointer: usize, instruction: usize) -> ! {
    assert!(
        stack_pointer >= RAM_START,
        "the stack of 32 KB overflowed: look for endless recursion, or a large array in a function"
    );
    panic!("hard fault at {instruction:#010x}");
}
