//! What the RP2040 does in its own way. Every chip's file has these items.

use super::pac::{self, Interrupt, interrupt};
use super::spi::PERIPHERAL_HZ;
use super::stack::RAM_START;
use super::{clock, keypad, power_on, rom};

/// The clock of the processor and the PWM.
pub(super) const SYSTEM_HZ: u32 = PERIPHERAL_HZ;
pub(super) const TIMER: pac::timer::Timer = pac::TIMER;
pub(super) const KEYPAD_INTERRUPT: Interrupt = Interrupt::TIMER_IRQ_0;
pub(super) const DELAY_INTERRUPT: Interrupt = Interrupt::TIMER_IRQ_1;
/// The 256 bytes of code that map the flash in its fast mode.
pub(super) const MAPPING_CODE: *const u32 = core::ptr::with_exposed_provenance(super::flash::FLASH_START);

/// Sets up the flash for the boot ROM. This one suits the Pico's chip.
// SAFETY: rp2040.x puts this section at the start of flash, and nothing else has the name.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT_STAGE: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[interrupt]
#[unsafe(link_section = ".text.gx_ram")]
fn TIMER_IRQ_0() {
    keypad::on_alarm();
}

#[interrupt]
fn TIMER_IRQ_1() {
    clock::on_alarm();
}

/// Gives the timer its microseconds, and the SPI blocks their clock.
pub(super) fn start_other_clocks() {
    pac::WATCHDOG.tick().write(|w| {
        w.set_cycles(power_on::CRYSTAL_MHZ as u16);
        w.set_enable(true);
    });
    power_on::start_peripheral_clock(pac::clocks::vals::ClkPeriCtrlAuxsrc::CLK_SYS);
}

pub(super) fn add_timer(blocks: &mut pac::resets::regs::Peripherals) {
    blocks.set_timer(true);
}

/// Lets signals through a pin's pad, as this chip's do from reset.
pub(super) fn open_pad(_: u8) {}

/// The boot ROM's function with this code.
pub(super) fn rom_function(code: [u8; 2]) -> *const () {
    const FUNCTION_TABLE: usize = 0x14;
    const LOOK_UP: usize = 0x18;
    // SAFETY: this is the signature in the datasheet.
    let look_up: extern "C" fn(*const (), u32) -> *const () =
        unsafe { rom::as_function(rom::pointer_at(LOOK_UP)) };
    look_up(rom::pointer_at(FUNCTION_TABLE), u16::from_le_bytes(code).into())
}

/// Has the memory protection unit forbid the 16 MB below RAM, where the chip has nothing.
pub(super) fn guard_stack() {
    const SIZE_BITS: u32 = 24;
    const REGION_NUMBER_VALID: u32 = 1 << 4;
    const NEVER_EXECUTE: u32 = 1 << 28;
    const ENABLE: u32 = 1;
    const DEFAULT_MAP_ELSEWHERE: u32 = 1 << 2;
    // SAFETY: nothing else uses the unit. Region 0, with no access bits set, forbids only addresses that are not in use.
    unsafe {
        let unit = &*cortex_m::peripheral::MPU::PTR;
        unit.rbar.write((RAM_START - (1 << SIZE_BITS)) | REGION_NUMBER_VALID);
        unit.rasr.write(NEVER_EXECUTE | (SIZE_BITS - 1) << 1 | ENABLE);
        unit.ctrl.write(DEFAULT_MAP_ELSEWHERE | ENABLE);
    }
    cortex_m::asm::dsb();
    cortex_m::asm::isb();
}

/// Whether that is the cause of a hard fault, which left the stack pointer here.
pub(super) fn has_stack_overflowed(stack_pointer: u32) -> bool {
    stack_pointer < RAM_START
}
