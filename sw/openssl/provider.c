/* The provider's entry point, and what it says about itself. */
#include "provider.h"

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_cache) {
    (void)provider;
    *no_cache = 0;
    return operation == OSSL_OP_DIGEST   ? gemel_provider_digests
           : operation == OSSL_OP_CIPHER ? gemel_provider_ciphers
                                         : NULL;
}

static const OSSL_PARAM *gettable_params(void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    return (void)provider, params;
}

static int answer_text(OSSL_PARAM params[], const char *name, const char *text) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);
    return !asked || OSSL_PARAM_set_utf8_ptr(asked, text) || FAIL(FAILED_TO_SET_PARAMETER);
}

static int get_params(void *provider, OSSL_PARAM params[]) {
    (void)provider;
    return answer_text(params, OSSL_PROV_PARAM_NAME, "Gemel: LSH and HIGHT") &&
           answer_text(params, OSSL_PROV_PARAM_VERSION, gemel_version()) &&
           answer_text(params, OSSL_PROV_PARAM_BUILDINFO, gemel_version()) &&
           answer(params, OSSL_PROV_PARAM_STATUS, 1);
}

#ifdef _WIN32
__declspec(dllexport)
#else
GEMEL_API
#endif
int OSSL_provider_init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *core_functions,
                       const OSSL_DISPATCH **functions, void **provider) {
    static const OSSL_DISPATCH own_functions[] = {
        FUNCTION(PROVIDER_QUERY_OPERATION, query_operation),
        FUNCTION(PROVIDER_GETTABLE_PARAMS, gettable_params),
        FUNCTION(PROVIDER_GET_PARAMS, get_params),
        FUNCTION(PROVIDER_TEARDOWN, gemel_legacy_unload),
        {0, NULL},
    };
    (void)core, (void)core_functions;
    *functions = own_functions;
    *provider = NULL;
    return gemel_legacy_load();
}
