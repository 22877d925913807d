#include "check.h"

static void run_row(size_t index, const gemel_kernel_info *k) {
    static const unsigned state_bytes[] = {64, 128, 8, 25, 50, 100, 200};
    size_t size = state_bytes[k->primitive];
    uint8_t *states = random_bytes(k->lanes * size), *expected = random_bytes(k->lanes * size);
    uint8_t *blocks = random_bytes(2 * k->lanes * size), *key = random_bytes(16);
    gemel_status status;
    for (size_t i = 0; i < k->lanes * size; i += size) {
        if (k->primitive <= GEMEL_PRIMITIVE_LSH512)
            OK(gemel_golden_lsh_compress((unsigned)size / 2, states + i, blocks + 2 * i,
                                         expected + i));
        else if (k->primitive == GEMEL_PRIMITIVE_HIGHT)
            OK(gemel_golden_hight_block(GEMEL_DECRYPT, key, states + i, expected + i));
        else
            OK(gemel_golden_keccak_p(8 * (unsigned)size, 18, states + i, expected + i));
    }
    if (k->primitive <= GEMEL_PRIMITIVE_LSH512)
        status = gemel_kernel_run_lsh(index, states, blocks);
    else if (k->primitive == GEMEL_PRIMITIVE_HIGHT)
        status = gemel_kernel_run_hight(index, GEMEL_DECRYPT, key, states);
    else
        status = gemel_kernel_run_keccak(index, states, 18);
    check_status(k->runnable ? GEMEL_OK : GEMEL_ERROR_BACKEND_CPU, status, k->name, __FILE__,
                 __LINE__);
    if (k->runnable)
        check_same(states, expected, k->lanes * size, k->name, __FILE__, __LINE__);
}

void kernel_rows(const struct subject *s) {
    (void)s;
    gemel_kernel_info k;
    for (size_t i = 0; i < gemel_kernel_count(); i++) {
        OK(gemel_kernel_get_info(i, &k));
        CHECK(k.runnable == !(k.features & ~gemel_cpu_features()));
        CHECK(k.constant_time == (strcmp(k.backend, "table") != 0));
        run_row(i, &k);
    }
    EXPECT(GEMEL_ERROR_PARAMETER, gemel_kernel_get_info(gemel_kernel_count(), &k));
}

static gemel_kernel_info chosen(gemel_primitive primitive, size_t inputs, const char *backend) {
    size_t index;
    gemel_kernel_info k;
    OK(gemel_kernel_select(primitive, inputs, backend, &index));
    OK(gemel_kernel_get_info(index, &k));
    CHECK(k.runnable && k.primitive == primitive);
    return k;
}

void kernel_choice(const struct subject *s) {
    (void)s;
    const char *name;
    for (gemel_primitive p = 0; gemel_primitive_name(p); p++) {
        CHECK(chosen(p, 1, NULL).lanes == 1);
        for (size_t inputs = 0; inputs < 10000; inputs = 2 * inputs + 1) {
            gemel_kernel_info k = chosen(p, inputs, NULL);
            CHECK(k.constant_time && strcmp(k.backend, "ref") && !strstr(k.name, "plain"));
            CHECK(!strcmp(chosen(p, inputs, REFERENCE).backend, REFERENCE));
            CHECK(chosen(p, inputs, "PORTABLE").features == 0);
        }
        for (size_t i = 0; (name = gemel_backend_name(i)); i++)
            if (!gemel_backend_check(name, p))
                chosen(p, SIZE_MAX, name);
        EXPECT(GEMEL_ERROR_BACKEND_UNKNOWN, gemel_backend_check("avx", p));
#ifdef GEMEL_SMALL
        EXPECT(GEMEL_ERROR_BACKEND_UNKNOWN, gemel_backend_check("table", p));
#else
        EXPECT(p == GEMEL_PRIMITIVE_HIGHT ? GEMEL_OK : GEMEL_ERROR_BACKEND_ALGORITHM,
               gemel_backend_check("table", p));
#endif
    }
    gemel_kernel_info k;
    for (size_t i = 0; !gemel_kernel_get_info(i, &k); i++)
        EXPECT(k.runnable ? GEMEL_OK : GEMEL_ERROR_BACKEND_CPU,
               gemel_backend_check(k.name, (gemel_primitive)k.primitive));
}

/* Each trace ends where its primitive does. The Python tests check the steps against files. */
void golden_traces(const struct subject *s) {
    (void)s;
    uint8_t *input = random_bytes(256), *key = random_bytes(128), result[200];
    for (unsigned w = 32, steps = 26; w <= 64; w += 32, steps += 2) {
        uint8_t *states = random_bytes((steps + 1) * 2 * w),
                *messages = random_bytes((steps + 1) * 2 * w);
        OK(gemel_golden_lsh_trace(w, key, input, states, messages));
        OK(gemel_golden_lsh_compress(w, key, input, result));
        SAME(states + steps * 2 * w, result, 2 * w);
    }
    uint8_t *forward = random_bytes(34 * 8), *backward = random_bytes(34 * 8);
    OK(gemel_golden_hight_trace(GEMEL_ENCRYPT, key, input, forward));
    OK(gemel_golden_hight_block(GEMEL_ENCRYPT, key, input, result));
    SAME(forward + 33 * 8, result, 8);
    OK(gemel_golden_hight_trace(GEMEL_DECRYPT, key, result, backward));
    for (size_t i = 0; i <= 32; i++)
        SAME(backward + 8 * i, forward + 8 * (32 - i), 8);

    uint8_t *states = random_bytes(5 * 26 * 200);
    OK(gemel_golden_keccak_trace(1600, 26, input, states));
    OK(gemel_golden_keccak_round(1600, -2, input, result));
    SAME(states + 4 * 200, result, 200);
    OK(gemel_golden_keccak_p(1600, 26, input, result));
    SAME(states + (5 * 26 - 1) * 200, result, 200);
}
