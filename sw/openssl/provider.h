/* What the parts of the OpenSSL provider share. As OpenSSL expects, their calls return 1 for
 * success, and otherwise put an error on its queue and return 0. */
#ifndef GEMEL_PROVIDER_H
#define GEMEL_PROVIDER_H

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/proverr.h>
#include <stdbool.h>

#include "gemel.h"

#define PROPERTIES "provider=gemel"
#define FUNCTION(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}
#define FAIL(reason) (ERR_raise(ERR_LIB_PROV, PROV_R_##reason), 0)

extern const OSSL_ALGORITHM gemel_provider_digests[], gemel_provider_ciphers[];

int gemel_legacy_load(void);
void gemel_legacy_unload(void *provider);

static inline int succeeded(gemel_status status) {
    if (status)
        ERR_raise_data(ERR_LIB_PROV, ERR_R_OPERATION_FAIL, "Gemel: %s", gemel_status_text(status));
    return !status;
}

/* Gives a number, in whatever type the caller has room for, if the caller asks for it. */
static inline int answer(OSSL_PARAM params[], const char *name, size_t value) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);
    return !asked || OSSL_PARAM_set_size_t(asked, value) || FAIL(FAILED_TO_SET_PARAMETER);
}

#endif
