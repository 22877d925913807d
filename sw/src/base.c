#include "bytes.h"
#include "gemel.h"
#include "scrub.h"

const char *gemel_status_text(gemel_status status) {
    static const char *const texts[] = {
        [GEMEL_OK] = "success",
        [GEMEL_ERROR_NULL] = "a pointer that is needed is NULL",
        [GEMEL_ERROR_PARAMETER] = "a parameter is outside what the algorithm allows",
        [GEMEL_ERROR_LENGTH] = "a key, IV, input or output has the wrong length",
        [GEMEL_ERROR_OVERLAP] = "input and output overlap without being the same",
        [GEMEL_ERROR_CONTEXT] = "the context is wiped, finished or not initialised",
        [GEMEL_ERROR_MESSAGE_ENDED] = "a partial byte or squeezing has ended the message",
        [GEMEL_ERROR_BLOCK_BOUNDARY] = "a state can be exported only at a block boundary",
        [GEMEL_ERROR_FORMAT] = "not a saved state of this family of hashes",
        [GEMEL_ERROR_VERSION] = "the state was saved by a later release of Gemel",
        [GEMEL_ERROR_TAG] = "the tag does not match",
        [GEMEL_ERROR_BACKEND_UNKNOWN] = "this build has no such back end (is GEMEL_BACKEND set?)",
        [GEMEL_ERROR_BACKEND_CPU] = "this CPU cannot run that back end",
        [GEMEL_ERROR_BACKEND_ALGORITHM] = "that back end does not offer this algorithm or mode",
        [GEMEL_ERROR_GPU_DRIVER] = "no CUDA driver is installed, or it is too old or incomplete",
        [GEMEL_ERROR_GPU_DEVICE] = "there is no CUDA device, or none that this build has code for",
        [GEMEL_ERROR_GPU_MEMORY] = "too little GPU or pinned memory",
        [GEMEL_ERROR_GPU] = "a CUDA call failed",
        [GEMEL_ERROR_GPU_FORK] = "CUDA cannot start, as in a fork of a process that has used it",
        [GEMEL_ERROR_GPU_POINTER] = "a buffer is not on the current CUDA device",
    };
    return (unsigned)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

const char *gemel_version(void) {
    return GEMEL_VERSION;
}

void gemel_wipe(void *secret, size_t length) {
    if (secret)
        wipe(secret, length);
}

NEVER_INLINE uint8_t difference_of(const uint8_t *a, const uint8_t *b, size_t length) {
    volatile uint8_t difference = 0; /* volatile, so that the loop cannot stop early */
    for (size_t i = 0; i < length; i++)
        difference |= a[i] ^ b[i];
    return difference;
}

gemel_status gemel_verify(const void *tag, const void *expected, size_t length) {
    if (!length)
        return GEMEL_ERROR_LENGTH;
    if (!tag || !expected)
        return GEMEL_ERROR_NULL;
    /* Volatile, or the difference itself might wait out the scrub in a saved register. */
    volatile gemel_status verdict =
        difference_of(tag, expected, length) ? GEMEL_ERROR_TAG : GEMEL_OK;
    scrub(0);
    return verdict;
}

/* Programs allocate these themselves: new members come out of `reserved`. */
_Static_assert(sizeof(gemel_lsh_ctx) == 448 || _Alignof(uint64_t) < 8, "ABI");
_Static_assert(sizeof(gemel_sponge_ctx) == 288, "ABI");
_Static_assert(sizeof(gemel_sponge_many_ctx) == 4864, "ABI");
_Static_assert(sizeof(gemel_kt_ctx) == 640, "ABI");
_Static_assert(sizeof(gemel_hight_ctx) == 256, "ABI");

size_t gemel_lsh_ctx_size(void) {
    return sizeof(gemel_lsh_ctx);
}
size_t gemel_lsh_hmac_ctx_size(void) {
    return sizeof(gemel_lsh_hmac_ctx);
}
size_t gemel_sponge_ctx_size(void) {
    return sizeof(gemel_sponge_ctx);
}
size_t gemel_sponge_many_ctx_size(void) {
    return sizeof(gemel_sponge_many_ctx);
}
size_t gemel_kt_ctx_size(void) {
    return sizeof(gemel_kt_ctx);
}
size_t gemel_sha3_hmac_ctx_size(void) {
    return sizeof(gemel_sha3_hmac_ctx);
}
size_t gemel_hight_ctx_size(void) {
    return sizeof(gemel_hight_ctx);
}
size_t gemel_hight_cmac_ctx_size(void) {
    return sizeof(gemel_hight_cmac_ctx);
}
