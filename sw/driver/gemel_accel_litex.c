#include "gemel_accel_litex.h"

#include <generated/csr.h>
#include <generated/mem.h>
#include <system.h>

#ifdef CSR_GEMEL_DMA_BUSY_ADDR

/* Where there is a mailbox, there is no coherent port. The engine then shares the bus, and the L2
 * cache, with a CPU whose own cache writes through: that needs invalidating, but never cleaning. */
#ifdef GEMEL_MAILBOX_BASE

static uintptr_t destination(void *output, size_t length) {
    return length <= GEMEL_MAILBOX_SIZE ? GEMEL_MAILBOX_BASE : (uintptr_t)output;
}

static void collect(void *context, void *output, size_t length) {
    (void)context;
    if (length > GEMEL_MAILBOX_SIZE) {
        /* VexRiscv starts a flush that follows a branch directly, even if the branch skips it. */
        __asm__ volatile(CONFIG_CPU_NOP "\n" CONFIG_CPU_NOP);
        flush_cpu_dcache();
        return;
    }
    uint8_t *to = output;
    uintptr_t from = GEMEL_MAILBOX_BASE;
    for (; (uintptr_t)to % 4 == 0 && length >= 16; length -= 16, from += 16, to += 16) {
        const volatile uint32_t *const words = (const volatile uint32_t *)from;
        const uint32_t copy[4] = {words[0], words[1], words[2], words[3]};
        __builtin_memcpy(__builtin_assume_aligned(to, 4), copy, 16);
    }
    while (length--)
        *to++ = *(const volatile uint8_t *)from++;
}

#else

static uintptr_t destination(void *output, size_t length) {
    (void)length;
    return (uintptr_t)output;
}

static void collect(void *context, void *output, size_t length) {
    (void)context, (void)output, (void)length;
}

#endif

static bool start(void *context, const void *input, size_t input_length, void *output,
                  size_t output_length) {
    (void)context;
    if ((uint32_t)input_length != input_length || (uint32_t)output_length != output_length)
        return false;
    gemel_dma_input_write((uintptr_t)input);
    gemel_dma_input_length_write((uint32_t)input_length);
    gemel_dma_output_write(destination(output, output_length));
    gemel_dma_output_length_write((uint32_t)output_length);
    return true;
}

static bool is_busy(void *context) {
    (void)context;
    return gemel_dma_busy_read();
}

static void stop(void *context) {
    (void)context;
    gemel_dma_stop_write(1);
}

static void barrier(void *context) {
    (void)context;
#ifdef __riscv
    __asm__ volatile("fence iorw, iorw" : : : "memory");
#else
    __sync_synchronize();
#endif
}

static const gemel_accel_dma dma = {NULL, start, is_busy, stop, barrier, NULL, collect};

#endif

gemel_accel_status gemel_accel_init_litex(gemel_accel *accel) {
    gemel_accel_status status = gemel_accel_init(accel, (volatile void *)GEMEL_BASE);
#ifdef CSR_GEMEL_DMA_BUSY_ADDR
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_attach_dma(accel, &dma);
    /* An earlier program may have left the engine at work. */
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_reset(accel);
#endif
    if (status == GEMEL_ACCEL_OK)
        gemel_ev_enable_write(1);
    return status;
}
