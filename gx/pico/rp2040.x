/* The Raspberry Pi Pico. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
    FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 64K - 256
    /* No UF2 reaches this far, so saves outlast reflashing. */
    SAVES : ORIGIN = 0x10000000 + 2048K - 64K, LENGTH = 64K
    /* Below the stack there is no memory, so an overflow corrupts nothing. src/stack.rs reports it. */
    STACK : ORIGIN = 0x20000000, LENGTH = 32K
    RAM   : ORIGIN = 0x20000000 + 32K, LENGTH = 264K - 32K
}

EXTERN(BOOT_STAGE)

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
