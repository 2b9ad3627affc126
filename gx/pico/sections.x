/* For either chip. build.rs puts its memory map before this. */
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
_statics_start = ORIGIN(RAM);
_saves_start = ORIGIN(SAVES);
_saves_end = ORIGIN(SAVES) + LENGTH(SAVES);
_heap_end = ORIGIN(RAM) + LENGTH(RAM);

/* A miss in the flash cache costs 56 cycles or more, and pictures keep pushing code out of it. So what runs for
 * every pixel, tile or sample is copied to RAM at start-up, with the statics. Each function has a section named after it.
 * docs/speed.md says how the two lists were chosen. */
SECTIONS {
    .ram_code : ALIGN(4) {
        *(.text.gx_ram .text.gx_ram.*)
        *(.text.*armv6m*kernels*columns* .text.*armv6m*kernels*_word*)
        *(.text.*armv6m*Stamper3put* .text.*armv6m*fill_run* .text.*FrameBuffer*fill_area*)
        *(.text.*stamps*Placer* .text.*stamps*sprite_near_clip* .text.*stamps*stamp_tiles*)
        *(.text.*Grid*hides* .text.*Grid*opaque_columns*)
        *(.text.*FrameBuffer*GXGraphics*draw_sprite* .text.*GXGraphics*is_visible*)
        *(.text.*Recorder*note* .text.*gx_panel*changes*leading* .text.*raster*near_line*)
        *(.text.TIMER*_IRQ_0 .text.DMA_IRQ_0 .text.*dma_spi*advance*)
        *(.text.SysTick .text.*sound*accumulate* .text.*sound*Oscillator*run* .text.*sound*Limiter*process*)
        *(.text.*sound*sampler*interpolate*)
        *(.text.*u32_div_rem* .text.__aeabi_uidiv .text.__aeabi_idiv .text.__udivmodsi4)
        *(.text.*compiler_builtins*3mem6memcpy* .text.__aeabi_memcpy* .text.__aeabi_memclr4)
        . = ALIGN(4);
    } > RAM AT> FLASH
} INSERT AFTER .data;

/* What runs for every strip or call lies together, since neighbours never push each other out of the cache. */
SECTIONS {
    .hot_code : ALIGN(8) {
        *(.text.*gx_panel*Layout*send* .text.*dma_spi*Transport* .text.*dma_spi*wait*)
        *(.text.*Gx*Backend*render* .text.*FrameBuffer*GXGraphics*clear* .text.*main_loop*closure*)
        *(.text.*GXGraphics*4view* .text.*GXGraphics*view_mut* .text.*GXGraphics4clip*)
        *(.text.*FrameBuffer*fill_gradient* .text.*FrameBuffer*draw_tiles* .text.*Grid3new* .text.*tile_layer*)
        *(.text.*GXGraphics*fill_rect* .text.*GXGraphics*draw_formatted* .text.*GXGraphics*draw_text*)
        *(.text.*4core3fmt5write* .text.*pad_integral* .text.*Truncating*write_str*)
        *(.text.PendSV .text.*Mixer*mix_block* .text.*Oscillator*render* .text.*sound*Part*run_ops*)
        . = ALIGN(4);
    } > FLASH
} INSERT AFTER .text;
