/* Sponges that go in step give what each would alone. */
#include "check.h"

enum { MOST = GEMEL_SPONGE_MANY_MAX, LONGEST_OUTPUT = 2 * 192 + 2 };

/* Few rounds, to spare the reference kernel. Half of the suffixes can need a block of their own. */
static gemel_sponge_params random_params(size_t output_length, bool fixed) {
    gemel_sponge_params p = {.width_bits = 1600};
    p.rate = 8 * (1 + (uint32_t)random_below(24));
    p.rounds = 1 + (uint32_t)random_below(3);
    p.suffix = 1 + (uint32_t)random_below(255);
    p.digest_bits = fixed ? 8 * output_length - random_below(8) : 0;
    return p;
}

static size_t random_length(const gemel_sponge_params *p, size_t trial) {
    return trial % 3 ? random_below(3 * p->rate) : (1 + trial % 2) * p->rate - 1;
}

/* In odd trials one message is longer, and the scheduler takes over from there. */
void sponge_equal_lengths(const struct subject *s) {
    for (size_t count = 1; count <= 19; count++) {
        size_t size = 1 + random_below(LONGEST_OUTPUT), lengths[19];
        gemel_sponge_params p = random_params(size, count % 4 < 2);
        size_t length = count == 4 ? 0 : random_length(&p, count), odd_one = random_below(count);
        const void *messages[19];
        for (size_t i = 0; i < count; i++) {
            lengths[i] = length + (count % 2 && i == odd_one);
            messages[i] = lengths[i] ? random_bytes(lengths[i]) : NULL;
        }
        uint8_t *outputs = random_bytes(count * size), expected[LONGEST_OUTPUT];
        OK(gemel_sponge_many(&p, messages, lengths, count, outputs, size, s->backend));
        for (size_t i = 0; i < count; i++) {
            OK(gemel_sponge(&p, messages[i], lengths[i], expected, size, REFERENCE));
            SAME(outputs + i * size, expected, size);
        }
    }
}

void sponges_in_step(const struct subject *s) {
    for (size_t count = 1; count <= MOST; count++) {
        size_t size = 1 + random_below(LONGEST_OUTPUT);
        gemel_sponge_params p = random_params(size, count % 4 == 0);
        size_t length = random_length(&p, count), head = random_below(length + 1);
        size_t squeezed = p.digest_bits ? 0 : random_below(size);
        const void *messages[MOST], *tails[MOST];
        void *outputs[MOST], *rests[MOST];
        for (size_t i = 0; i < count; i++) {
            uint8_t *message = random_bytes(length), *output = random_bytes(size);
            messages[i] = message, tails[i] = message + head;
            outputs[i] = output, rests[i] = output + squeezed;
        }
        gemel_sponge_many_ctx first, ctx;
        OK(gemel_sponge_many_init(&first, &p, count, s->backend));
        OK(gemel_sponge_many_update(&first, messages, head));
        ctx = first;
        OK(gemel_sponge_many_update(&ctx, tails, length - head));
        if (squeezed)
            OK(gemel_sponge_many_squeeze(&ctx, outputs, squeezed));
        OK(gemel_sponge_many_final(&ctx, rests, size - squeezed));
        CHECK(all_zero(&ctx, sizeof ctx));
        for (size_t i = 0; i < count; i++) {
            uint8_t expected[LONGEST_OUTPUT];
            OK(gemel_sponge(&p, messages[i], length, expected, size, REFERENCE));
            SAME(outputs[i], expected, size);
        }
    }
}
