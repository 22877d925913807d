/* Where the compiler puts the members of each context, for session.py to read. */
#include "gemel.h"

#define WHOLE(type) const uint32_t layout_##type[2] = {_Alignof(type), sizeof(type)}
#define MEMBER(type, name)                                                                         \
    const uint32_t layout_##type##_##name[2] = {offsetof(type, name), sizeof((type *)0)->name}
#define INNER(type, outer, name)                                                                   \
    const uint32_t layout_##type##_##outer##_##name[2] = {offsetof(type, outer.name),              \
                                                          sizeof((type *)0)->outer.name}

WHOLE(gemel_lsh_ctx);
MEMBER(gemel_lsh_ctx, cv);
MEMBER(gemel_lsh_ctx, block);
MEMBER(gemel_lsh_ctx, filled);

WHOLE(gemel_sponge_params);
WHOLE(gemel_sponge_ctx);
MEMBER(gemel_sponge_ctx, state);
MEMBER(gemel_sponge_ctx, position);
MEMBER(gemel_sponge_ctx, partial_bits);

WHOLE(gemel_hight_ctx);
MEMBER(gemel_hight_ctx, schedule);
MEMBER(gemel_hight_ctx, chain);
MEMBER(gemel_hight_ctx, pad);
MEMBER(gemel_hight_ctx, used);
MEMBER(gemel_hight_ctx, keystream);

WHOLE(gemel_kt_ctx);
MEMBER(gemel_kt_ctx, length);
INNER(gemel_kt_ctx, trunk, state);
INNER(gemel_kt_ctx, trunk, position);
INNER(gemel_kt_ctx, leaf, state);
INNER(gemel_kt_ctx, leaf, position);

WHOLE(gemel_hight_cmac_ctx);
WHOLE(gemel_sponge_many_ctx);
WHOLE(gemel_lsh_hmac_ctx);
WHOLE(gemel_sha3_hmac_ctx);
