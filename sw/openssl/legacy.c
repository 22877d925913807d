/* OpenSSL writes a traditional PEM key under any provider's cipher, but reads one only under a
 * cipher of its legacy table. So HIGHT's modes stand there too, while the provider is loaded. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/evp.h>
#include <openssl/objects.h>
#include <stdatomic.h>

#include "cipher.h"

/* ECB has no IV, and so no PEM form. The names are those that OpenSSL writes. */
static struct entry {
    const char *name;
    gemel_hight_mode mode;
    unsigned long evp_mode;
    EVP_CIPHER *method;
} entries[] = {
    {"HIGHT-CBC", GEMEL_HIGHT_CBC, EVP_CIPH_CBC_MODE, NULL},
    {"HIGHT-CFB1", GEMEL_HIGHT_CFB1, EVP_CIPH_CFB_MODE, NULL},
    {"HIGHT-CFB8", GEMEL_HIGHT_CFB8, EVP_CIPH_CFB_MODE, NULL},
    {"HIGHT-CFB32", GEMEL_HIGHT_CFB32, EVP_CIPH_CFB_MODE, NULL},
    {"HIGHT-CFB64", GEMEL_HIGHT_CFB64, EVP_CIPH_CFB_MODE, NULL},
    {"HIGHT-OFB", GEMEL_HIGHT_OFB, EVP_CIPH_OFB_MODE, NULL},
    {"HIGHT-CTR", GEMEL_HIGHT_CTR, EVP_CIPH_CTR_MODE, NULL},
};
enum { ENTRIES = sizeof entries / sizeof *entries };

static int init(EVP_CIPHER_CTX *ctx, const uint8_t *key, const uint8_t *iv, int encrypts) {
    struct cipher *c = EVP_CIPHER_CTX_get_cipher_data(ctx);
    for (size_t i = 0; i < ENTRIES; i++)
        if (entries[i].method == EVP_CIPHER_CTX_get0_cipher(ctx))
            c->mode = entries[i].mode;
    return gemel_cipher_init(c, encrypts ? GEMEL_ENCRYPT : GEMEL_DECRYPT, key, KEY, iv, BLOCK,
                             NULL);
}

/* For a cipher of this table, EVP gathers the blocks and pads them. */
static int run(EVP_CIPHER_CTX *ctx, uint8_t *out, const uint8_t *in, size_t length) {
    struct cipher *c = EVP_CIPHER_CTX_get_cipher_data(ctx);
    size_t written;
    c->lengths_in_bits = EVP_CIPHER_CTX_test_flags(ctx, EVP_CIPH_FLAG_LENGTH_BITS) != 0;
    return gemel_cipher_run(c, out, &written, length, in, length);
}

static int add(struct entry *entry) {
    const int block_size = entry->mode == GEMEL_HIGHT_CBC ? BLOCK : 1;
    const unsigned long flags = entry->evp_mode | EVP_CIPH_CUSTOM_IV | EVP_CIPH_ALWAYS_CALL_INIT;
    EVP_CIPHER *const method = entry->method = EVP_CIPHER_meth_new(NID_undef, block_size, KEY);
    return method && EVP_CIPHER_meth_set_iv_length(method, BLOCK) &&
           EVP_CIPHER_meth_set_flags(method, flags) &&
           EVP_CIPHER_meth_set_impl_ctx_size(method, sizeof(struct cipher)) &&
           EVP_CIPHER_meth_set_init(method, init) && EVP_CIPHER_meth_set_do_cipher(method, run) &&
           OBJ_NAME_add(entry->name, OBJ_NAME_TYPE_CIPHER_METH, (const char *)method);
}

static void withdraw(struct entry *entry) {
    OBJ_NAME_remove(entry->name, OBJ_NAME_TYPE_CIPHER_METH);
    EVP_CIPHER_meth_free(entry->method);
    entry->method = NULL;
}

/* The table is one for the process, while each library context loads the provider anew. */
static int count_loads(int change) {
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    static int loads;
    int added = 1;
    while (atomic_flag_test_and_set(&is_busy))
        continue;
    for (size_t i = 0; i < ENTRIES && !loads && added; i++)
        added = add(&entries[i]);
    loads += added ? change : 0;
    for (size_t i = 0; i < ENTRIES && !loads; i++)
        withdraw(&entries[i]);
    atomic_flag_clear(&is_busy);
    return added;
}

int gemel_legacy_load(void) {
    return count_loads(1);
}

void gemel_legacy_unload(void *provider) {
    (void)provider;
    count_loads(-1);
}
