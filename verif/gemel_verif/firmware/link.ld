/* One RAM at ram_origin, which the simulator starts with zeros in. */
ENTRY(start)
SECTIONS {
    .image ram_origin : { KEEP(*(.start)) *(.text* .rodata* .srodata* .data* .sdata*) }
    .bss : { *(.sbss* .bss*) }
    /DISCARD/ : { *(.eh_frame*) }
    PROVIDE(stack_top = ram_origin + 256K);
}
