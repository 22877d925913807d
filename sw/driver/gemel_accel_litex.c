#include "gemel_accel_litex.h"

#include <generated/csr.h>
#include <generated/mem.h>
#include <system.h>

#ifdef CSR_GEMEL_DMA_BUSY_ADDR

/* Where there is a mailbox, there is no coherent port. The engine then shares the bus, and the L2
 * cache, with a CPU whose own cache writes through: that needs invalidating, but never cleaning. */
#ifdef GEMEL_MAILBOX_BASE

static void choose_destination(size_t length) {
    if (length <= GEMEL_MAILBOX_SIZE)
        gemel_dma_output_write(GEMEL_MAILBOX_BASE);
}

static void wipe_mailbox(size_t length) {
    for (size_t word = 0; 4 * word < length; word++)
        ((volatile uint32_t *)GEMEL_MAILBOX_BASE)[word] = 0;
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
    size_t left = length;
    for (; (uintptr_t)to % 4 == 0 && left >= 16; left -= 16, from += 16, to += 16) {
        const volatile uint32_t *const words = (const volatile uint32_t *)from;
        const uint32_t copy[4] = {words[0], words[1], words[2], words[3]};
        __builtin_memcpy(__builtin_assume_aligned(to, 4), copy, 16);
    }
    while (left--)
        *to++ = *(const volatile uint8_t *)from++;
    wipe_mailbox(length);
}

#else

static void choose_destination(size_t length) {
    (void)length;
}

static void collect(void *context, void *output, size_t length) {
    (void)context, (void)output, (void)length;
}

#endif

static bool fits_the_registers(const void *buffer, size_t length) {
    const uintptr_t address = (uintptr_t)buffer;
    return (uint32_t)length == length &&
           (CSR_GEMEL_DMA_INPUT_SIZE > 1 || (uint32_t)address == address);
}

static bool start(void *context, const void *input, size_t input_length, void *output,
                  size_t output_length) {
    (void)context;
    if (!fits_the_registers(input, input_length) || !fits_the_registers(output, output_length))
        return false;
    gemel_dma_input_write((uintptr_t)input);
    gemel_dma_input_length_write((uint32_t)input_length);
    gemel_dma_output_write((uintptr_t)output);
    gemel_dma_output_length_write((uint32_t)output_length);
    if (!gemel_dma_in_memory_read())
        return false;
    choose_destination(output_length);
    gemel_dma_start_write(1);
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
#ifdef GEMEL_MAILBOX_BASE
    wipe_mailbox(GEMEL_MAILBOX_SIZE);
#endif
    if (status == GEMEL_ACCEL_OK)
        gemel_ev_enable_write(1);
    return status;
}
