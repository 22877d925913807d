/* One RAM, which the simulator starts with zeros in. */
ENTRY(start)
SECTIONS {
    .image 0 : { KEEP(*(.start)) *(.text* .rodata* .srodata* .data* .sdata*) }
    .bss : { *(.sbss* .bss*) }
    /DISCARD/ : { *(.eh_frame*) }
    stack_top = 256K;
}
