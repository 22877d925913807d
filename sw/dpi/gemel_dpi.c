/* Takes SystemVerilog's open arrays to the library's calls. A simulator compiles this, as C or C++.
 */
#include "gemel_dpi.h"

#include <stdbool.h>

#include <gemel/hight.h>
#include <gemel/keccak.h>
#include <gemel/lsh.h>

static size_t in_bytes(unsigned bits) {
    return bits / 8 + (bits % 8 != 0);
}

static bool holds(svOpenArrayHandle array, size_t length) {
    return length == 0 || length <= (size_t)svSize(array, 1);
}

/* NULL if the simulator does not lay the array out as C does. The library then refuses it. */
static void *bytes(svOpenArrayHandle array) {
    return svGetArrayPtr(array);
}

static int finish(gemel_status status, gemel_sponge_ctx *ctx, svOpenArrayHandle message,
                  unsigned message_bits, svOpenArrayHandle result, size_t result_bytes) {
    if (status)
        return status;
    if (!holds(message, in_bytes(message_bits)) || !holds(result, result_bytes))
        return GEMEL_ERROR_LENGTH;
    status = gemel_sponge_update_bits(ctx, bytes(message), message_bits);
    return status ? status : gemel_sponge_final(ctx, bytes(result), result_bytes);
}

int gemel_dpi_lsh(unsigned word_bits, unsigned digest_bits, svOpenArrayHandle message,
                  unsigned message_bits, svOpenArrayHandle digest) {
    if (!holds(message, in_bytes(message_bits)) || !holds(digest, in_bytes(digest_bits)))
        return GEMEL_ERROR_LENGTH;
    gemel_lsh_ctx ctx;
    gemel_status status = gemel_lsh_init(&ctx, word_bits, digest_bits, NULL);
    if (!status)
        status = gemel_lsh_update_bits(&ctx, bytes(message), message_bits);
    return status ? status : gemel_lsh_final(&ctx, bytes(digest), in_bytes(digest_bits));
}

int gemel_dpi_sha3(unsigned digest_bits, svOpenArrayHandle message, unsigned message_bits,
                   svOpenArrayHandle digest) {
    gemel_sponge_ctx ctx;
    return finish(gemel_sha3_init(&ctx, digest_bits, NULL), &ctx, message, message_bits, digest,
                  digest_bits / 8);
}

int gemel_dpi_keccak256(svOpenArrayHandle message, unsigned message_bits,
                        svOpenArrayHandle digest) {
    gemel_sponge_ctx ctx;
    return finish(gemel_keccak256_init(&ctx, NULL), &ctx, message, message_bits, digest, 32);
}

int gemel_dpi_shake(unsigned security_bits, svOpenArrayHandle message, unsigned message_bits,
                    svOpenArrayHandle result, unsigned result_bytes) {
    gemel_sponge_ctx ctx;
    return finish(gemel_shake_init(&ctx, security_bits, NULL), &ctx, message, message_bits, result,
                  result_bytes);
}

int gemel_dpi_cshake(unsigned security_bits, svOpenArrayHandle name, unsigned name_bytes,
                     svOpenArrayHandle custom, unsigned custom_bytes, svOpenArrayHandle message,
                     unsigned message_bits, svOpenArrayHandle result, unsigned result_bytes) {
    if (!holds(name, name_bytes) || !holds(custom, custom_bytes))
        return GEMEL_ERROR_LENGTH;
    gemel_sponge_ctx ctx;
    gemel_status status = gemel_cshake_init(&ctx, security_bits, bytes(name), name_bytes,
                                            bytes(custom), custom_bytes, NULL);
    return finish(status, &ctx, message, message_bits, result, result_bytes);
}

int gemel_dpi_kmac(unsigned security_bits, svBit is_xof, svOpenArrayHandle key, unsigned key_bytes,
                   svOpenArrayHandle custom, unsigned custom_bytes, svOpenArrayHandle message,
                   unsigned message_bits, svOpenArrayHandle tag, unsigned tag_bytes) {
    if (!holds(key, key_bytes) || !holds(custom, custom_bytes))
        return GEMEL_ERROR_LENGTH;
    gemel_sponge_ctx ctx;
    gemel_status status = gemel_kmac_init(&ctx, security_bits, bytes(key), key_bytes, bytes(custom),
                                          custom_bytes, is_xof ? 0 : tag_bytes, NULL);
    return finish(status, &ctx, message, message_bits, tag, tag_bytes);
}

int gemel_dpi_lsh_hmac(unsigned word_bits, unsigned digest_bits, svOpenArrayHandle key,
                       unsigned key_bytes, svOpenArrayHandle message, unsigned message_bytes,
                       svOpenArrayHandle tag, unsigned tag_bytes) {
    if (!holds(key, key_bytes) || !holds(message, message_bytes) || !holds(tag, tag_bytes))
        return GEMEL_ERROR_LENGTH;
    return gemel_lsh_hmac(word_bits, digest_bits, bytes(key), key_bytes, bytes(message),
                          message_bytes, bytes(tag), tag_bytes, NULL);
}

int gemel_dpi_sha3_hmac(unsigned digest_bits, svOpenArrayHandle key, unsigned key_bytes,
                        svOpenArrayHandle message, unsigned message_bytes, svOpenArrayHandle tag,
                        unsigned tag_bytes) {
    if (!holds(key, key_bytes) || !holds(message, message_bytes) || !holds(tag, tag_bytes))
        return GEMEL_ERROR_LENGTH;
    return gemel_sha3_hmac(digest_bits, bytes(key), key_bytes, bytes(message), message_bytes,
                           bytes(tag), tag_bytes, NULL);
}

int gemel_dpi_hight(int mode, int direction, const svBitVecVal *key, const svBitVecVal *iv,
                    svOpenArrayHandle message, unsigned message_bytes, svOpenArrayHandle result) {
    if (!holds(message, message_bytes) || !holds(result, message_bytes))
        return GEMEL_ERROR_LENGTH;
    size_t iv_bytes = mode == GEMEL_HIGHT_ECB ? 0 : GEMEL_HIGHT_BLOCK_BYTES;
    return gemel_hight((gemel_hight_mode)mode, (gemel_direction)direction, key,
                       GEMEL_HIGHT_KEY_BYTES, iv, iv_bytes, bytes(message), bytes(result),
                       message_bytes, NULL);
}

int gemel_dpi_hight_cmac(const svBitVecVal *key, svOpenArrayHandle message, unsigned message_bytes,
                         svOpenArrayHandle tag, unsigned tag_bytes) {
    if (!holds(message, message_bytes) || !holds(tag, tag_bytes))
        return GEMEL_ERROR_LENGTH;
    return gemel_hight_cmac(key, GEMEL_HIGHT_KEY_BYTES, bytes(message), message_bytes, bytes(tag),
                            tag_bytes, NULL);
}
