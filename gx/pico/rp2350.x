/* The Raspberry Pi Pico 2. Its regions do what those of rp2040.x do. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 4096K - 68K
    /* The last sector is left out: the Pico SDK's UF2 files write to it, to work around erratum E10. */
    SAVES : ORIGIN = 0x10000000 + 4096K - 68K, LENGTH = 64K
    STACK : ORIGIN = 0x20000000, LENGTH = 32K
    RAM   : ORIGIN = 0x20000000 + 32K, LENGTH = 520K - 32K
}

EXTERN(IMAGE_BLOCK)
