#include "gemel_accel_litex.h"

#include <generated/csr.h>
#include <generated/mem.h>
#include <system.h>

#ifdef GEMEL_MEMORIES

/* Where there is a mailbox, there is no coherent port. The engine then shares the bus, and the L2
 * cache, with a CPU whose own cache writes through: that needs invalidating, but never cleaning. */
#ifdef GEMEL_MAILBOX_BASE

/* The word after the output says that the mailbox is in use. A ROM has nowhere else to keep that.
 */
enum { MAILBOX_BYTES = GEMEL_MAILBOX_SIZE / 2 };
#define MAILBOX_IS_IN_USE (*(volatile uint32_t *)(GEMEL_MAILBOX_BASE + MAILBOX_BYTES))

static uintptr_t destination(void *output, size_t length) {
    return length <= MAILBOX_BYTES ? GEMEL_MAILBOX_BASE : (uintptr_t)output;
}

static void note_destination(size_t length) {
    MAILBOX_IS_IN_USE = length <= MAILBOX_BYTES;
}

static void wipe_mailbox(size_t length) {
    for (size_t word = 0; 4 * word < length; word++)
        ((volatile uint32_t *)GEMEL_MAILBOX_BASE)[word] = 0;
    MAILBOX_IS_IN_USE = false;
}

static void collect(void *context, void *output, size_t length) {
    (void)context;
    if (length > MAILBOX_BYTES || !MAILBOX_IS_IN_USE) {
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

static uintptr_t destination(void *output, size_t length) {
    (void)length;
    return (uintptr_t)output;
}

static void note_destination(size_t length) {
    (void)length;
}

static void collect(void *context, void *output, size_t length) {
    (void)context, (void)output, (void)length;
}

#endif

/* LiteX passes on only numbers and strings, so add_gemel gives this table as a string's bytes. */
typedef struct memory {
    uint64_t first, last, is_for_output;
} memory;

static const union {
    char text[sizeof GEMEL_MEMORIES];
    memory each[sizeof GEMEL_MEMORIES / sizeof(memory)];
} memories = {GEMEL_MEMORIES};

static bool is_memory(const void *buffer, size_t length, bool is_output) {
    const uintptr_t address = (uintptr_t)buffer;
    if ((uint32_t)length != length)
        return false;
    for (size_t i = 0; length && i < sizeof memories.each / sizeof(memory); i++) {
        const memory *const span = &memories.each[i];
        if (span->is_for_output == is_output && address >= span->first && address <= span->last)
            return length - 1 <= span->last - address;
    }
    return !length;
}

static bool start(void *context, const void *input, size_t input_length, void *output,
                  size_t output_length) {
    volatile uint32_t *const registers = (volatile uint32_t *)GEMEL_BASE;
    (void)context;
    if (!is_memory(input, input_length, false) || !is_memory(output, output_length, true))
        return false;
    note_destination(output_length);
    gemel_accel_give_piece(registers, GEMEL_ACCEL_SOURCE_LAST_OFFSET, (uintptr_t)input,
                           (uint32_t)input_length);
    if (output_length)
        gemel_accel_give_piece(registers, GEMEL_ACCEL_TARGET_BYTES_OFFSET,
                               destination(output, output_length), (uint32_t)output_length);
    return true;
}

static void barrier(void *context) {
    (void)context;
#ifdef __riscv
    __asm__ volatile("fence iorw, iorw" : : : "memory");
#else
    __sync_synchronize();
#endif
}

static const gemel_accel_dma dma = {.start = start, .barrier = barrier, .invalidate = collect};

#endif

gemel_accel_status gemel_accel_init_litex(gemel_accel *accel) {
    gemel_accel_status status = gemel_accel_init(accel, (volatile void *)GEMEL_BASE);
#ifdef GEMEL_MEMORIES
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_attach_dma(accel, &dma);
#endif
#ifdef GEMEL_MAILBOX_BASE
    wipe_mailbox(MAILBOX_BYTES);
#endif
    if (status == GEMEL_ACCEL_OK)
        gemel_ev_enable_write(1);
    return status;
}
