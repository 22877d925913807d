/* After a keyed call, nothing on the dead stack or in a register may depend on a secret. So each
 * call runs twice on a freshly painted stack, with other secrets but the same addresses, and must
 * leave the same bytes. That finds a secret in any form, down to one bit. */
#include <stdio.h>

#include "check.h"

/* A signal makes Linux save every register on the stack. Elsewhere the library cannot clear them.
 */
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__)) && defined(__has_attribute)
#if __has_attribute(zero_call_used_regs)
#define REGISTERS_TOO
#include <signal.h>
#endif
#endif

#ifdef REGISTERS_TOO
enum { CHECKS_REGISTERS = 1 };
#else
enum { CHECKS_REGISTERS = 0 };
#endif

enum { PAINT = 0xa5, STACK_BYTES = __STDC_HOSTED__ ? 65536 : 8192, LONG = 8 * 1100 + 3 };

/* All of the test's own state is static, so that none of it reaches the stack or a register. */
static uint8_t key[300], data[LONG], out[LONG], saved[GEMEL_STATE_MAX_BYTES];
static const uint8_t iv[8];
static union {
    gemel_hight_ctx cipher;
    gemel_hight_cmac_ctx cmac;
    gemel_lsh_hmac_ctx lsh;
    gemel_sha3_hmac_ctx sha3;
    gemel_sponge_ctx kmac;
} ctx;
static const char *backend;
static unsigned variant; /* an LSH word size, or twice a HIGHT mode and a direction */
static size_t length, saved_length;

static gemel_status verdict(gemel_status status) {
    return status == GEMEL_ERROR_TAG ? GEMEL_OK : GEMEL_ERROR_TAG;
}

/* Each script makes the call for one step, and gives END after its last. */
typedef int script(int step);
enum { END = -1 };

static int cipher(int step) {
    gemel_hight_mode mode = variant / 2;
    size_t iv_length = mode == GEMEL_HIGHT_ECB ? 0 : 8;
    size_t n = mode <= GEMEL_HIGHT_CBC ? length / 8 * 8 : length;
    switch (step) {
    case 0:
        return gemel_hight(mode, variant % 2, key, 16, iv, iv_length, data, out, n, backend);
    case 1:
        return gemel_hight_init(&ctx.cipher, mode, variant % 2, key, 16, iv, iv_length, backend);
    case 2:
        return gemel_hight_update(&ctx.cipher, data, data, n);
    case 3:
        return gemel_hight_update_bits(&ctx.cipher, data, out, mode == GEMEL_HIGHT_CFB1 ? 13 : 64);
    case 4:
        return gemel_hight_set_iv(&ctx.cipher, iv, iv_length);
    default:
        return END;
    }
}

static int cmac(int step) {
    switch (step) {
    case 0:
        return gemel_hight_cmac(key, 16, data, length, out, 8, backend);
    case 1:
        return verdict(gemel_hight_cmac_verify(key, 16, data, length, iv, 8, backend));
    case 2:
        return verdict(gemel_verify(key, data, 32));
    case 3:
        return gemel_hight_cmac_init(&ctx.cmac, key, 16, backend);
    case 4:
        return gemel_hight_cmac_update(&ctx.cmac, data, length);
    case 5:
        return gemel_hight_cmac_final(&ctx.cmac, out, 4);
    default:
        return END;
    }
}

static int by_the_block(int step) {
    size_t kernel;
    switch (step) {
    case 0:
        return gemel_golden_hight_subkeys(key, out, out + 8);
    case 1:
        return gemel_golden_hight_block(GEMEL_ENCRYPT, key, data, out);
    case 2:
        return gemel_golden_hight_trace(GEMEL_DECRYPT, key, data, out);
    case 3:
        gemel_kernel_select(GEMEL_PRIMITIVE_HIGHT, SIZE_MAX, backend, &kernel);
        return gemel_kernel_run_hight(kernel, GEMEL_ENCRYPT, key, data);
    default:
        return END;
    }
}

static int lsh_hmac(int step) {
    switch (step) {
    case 0:
        return gemel_lsh_hmac(variant, 256, key, 32, data, length, out, 16, backend);
    case 1:
        return gemel_lsh_hmac_init(&ctx.lsh, variant, 256, key, sizeof key, backend);
    case 2:
        return gemel_lsh_hmac_update(&ctx.lsh, data, length);
    case 3:
        return gemel_lsh_hmac_update_bits(&ctx.lsh, data, 8 * length - 1);
    case 4:
        return gemel_lsh_hmac_final(&ctx.lsh, out, 16);
    default:
        return END;
    }
}

static int sha3_hmac(int step) {
    switch (step) {
    case 0:
        return gemel_sha3_hmac(256, key, 32, data, length, out, 16, backend);
    case 1:
        return gemel_sha3_hmac_init(&ctx.sha3, 256, key, sizeof key, backend);
    case 2:
        return gemel_sha3_hmac_update(&ctx.sha3, data, length);
    case 3:
        return gemel_sha3_hmac_update_bits(&ctx.sha3, data, 8 * length - 1);
    case 4:
        return gemel_sha3_hmac_final(&ctx.sha3, out, 16);
    default:
        return END;
    }
}

static int kmac(int step) {
    switch (step) {
    case 0:
        return gemel_kmac(128, key, 32, NULL, 0, data, length, out, 16, backend);
    case 1:
        return gemel_kmac_init_bits(&ctx.kmac, 256, key, 131, NULL, 0, 0, backend);
    case 2:
        return gemel_kmac_init(&ctx.kmac, 128, key, sizeof key, NULL, 0, 0, backend);
    case 3:
        return gemel_sponge_export(&ctx.kmac, saved, sizeof saved, &saved_length);
    case 4:
        return gemel_sponge_import(&ctx.kmac, saved, saved_length, backend);
    case 5:
        return gemel_sponge_update(&ctx.kmac, data, length);
    case 6:
        return gemel_sponge_update_bits(&ctx.kmac, data, 8 * length - 1);
    case 7:
        return gemel_sponge_squeeze(&ctx.kmac, out, length);
    case 8:
        return gemel_sponge_final(&ctx.kmac, out, length);
    default:
        return END;
    }
}

/* What the test must catch, if its passes are to mean anything. */
static int careless(int step) {
    volatile uint8_t copy[sizeof key];
    for (size_t i = 0; i < sizeof key; i++)
        copy[i] = key[i];
    return step ? END : copy[0] & 0;
}

static uint8_t stacks[2][STACK_BYTES];
static script *volatile running;
static volatile int run, step_now, status, with_registers;

/* Both paints and reads, so that the two cover the same bytes. A compiler would drop a plain memset
 * of a dying array. */
static void visit_stack(bool paint) {
    static void *(*volatile fill)(void *, int, size_t) = memset;
    static void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    uint8_t dead[STACK_BYTES], *volatile bytes = dead;
    if (paint)
        fill(bytes, PAINT, STACK_BYTES);
    else
        copy(stacks[run], bytes, STACK_BYTES);
}

static void change_secrets(void) {
    reseed((uint64_t)run + 1);
    for (size_t i = 0; i < sizeof key; i++)
        key[i] = (uint8_t)random_below(256);
    for (size_t i = 0; i < 32 || i < length; i++)
        data[i] = (uint8_t)random_below(256);
}

#ifdef REGISTERS_TOO
static void ignore(int number) {
    (void)number;
}
#endif

/* Through volatile pointers, nothing is inlined. The steps before this one set the context up. */
static void observe(void) {
    static void (*volatile visit)(bool) = visit_stack, (*volatile change)(void) = change_secrets;
    static volatile int step;
    change();
    for (step = 0; step < step_now; step++)
        running(step);
#ifdef REGISTERS_TOO
    signal(SIGINT, ignore);
#endif
    visit(true);
    status = running(step_now);
#ifdef REGISTERS_TOO
    if (with_registers && status != END)
        raise(SIGINT);
#endif
    visit(false);
#ifdef REGISTERS_TOO
    signal(SIGINT, SIG_DFL);
#endif
}

/* How far below the caller the deepest difference lies; 0 if there is none. */
static size_t deepest_leak(void) {
    static void (*volatile observe_once)(void) = observe;
    /* The first run also lets the library and the dynamic linker settle. */
    static volatile int runs;
    for (runs = 0; runs < 3; runs++) {
        run = runs % 2;
        observe_once();
    }
    size_t i = 0;
    while (i < STACK_BYTES && stacks[0][i] == stacks[1][i])
        i++;
    return STACK_BYTES - i;
}

static void check_script(script *calls, const char *name, size_t bytes) {
    running = calls;
    length = bytes;
    for (step_now = 0;; step_now++) {
        for (with_registers = 0; with_registers <= CHECKS_REGISTERS; with_registers++) {
            size_t depth = deepest_leak();
            /* A switch of tasks changes how the registers are saved. A secret differs every time.
             */
            for (int tries = 0; depth && with_registers && tries < 20; tries++)
                depth = deepest_leak();
            if (status == END)
                return;
            if (depth)
                printf("%s, step %d, variant %u, %zu bytes: a secret stays %s %zu bytes down\n",
                       name, step_now, variant, bytes,
                       with_registers ? "in a register, saved" : "on the stack,", depth);
            CHECK(!depth && status == GEMEL_OK);
        }
    }
}

#define CHECK_SCRIPT(calls, bytes) check_script(calls, #calls, bytes)

void no_secret_stays(const struct subject *s) {
    if (strstr(s->backend, "cuda"))
        return; /* the CUDA runtime's stack is its own */
    backend = s->backend;
    running = careless;
    step_now = with_registers = 0;
    CHECK(deepest_leak() && stacks[0][STACK_BYTES / 4] == PAINT);

    for (size_t bytes = 13; bytes <= 300; bytes += 287) {
        variant = s->word_bits;
        if (s->primitive == GEMEL_PRIMITIVE_KECCAK1600) {
            CHECK_SCRIPT(sha3_hmac, bytes);
            CHECK_SCRIPT(kmac, bytes);
        } else if (s->primitive != GEMEL_PRIMITIVE_HIGHT) {
            CHECK_SCRIPT(lsh_hmac, bytes);
        } else {
            CHECK_SCRIPT(cmac, bytes / 4);
            for (variant = 0; variant < 2 * (GEMEL_HIGHT_CTR + 1); variant++)
                CHECK_SCRIPT(cipher, variant / 2 == GEMEL_HIGHT_CFB1 ? 1 : bytes / 6 + 8);
        }
    }
    if (s->primitive == GEMEL_PRIMITIVE_HIGHT) {
        CHECK_SCRIPT(by_the_block, LONG);
        variant = 2 * GEMEL_HIGHT_CTR;
        CHECK_SCRIPT(cipher, LONG);
        variant = 2 * GEMEL_HIGHT_ECB + GEMEL_DECRYPT;
        CHECK_SCRIPT(cipher, LONG);
    }
}
