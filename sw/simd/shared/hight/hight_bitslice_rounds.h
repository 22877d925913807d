/* HIGHT on bit slices: one block for each bit of a slice. The bytes never move: in round r, X[i] is
 * x[(i - r) mod 8]. The blocks come and go as eight sets of byte slices.
 *
 * Needs:   what hight_bitslice_bytes.h needs.
 * Defines: put_set, cipher and get_set. */
#include "hight_bitslice_bytes.h"

#define X(i, round) x[((unsigned)(i) - (unsigned)(round)) % 8]
enum { LAST = HIGHT_ROUNDS - 1 };

INLINE void put_set(slice x[8][8], unsigned set, const slice bytes[8], bool inverse) {
    UNROLL for (int i = 0; i < 8; i++) {
        X(i, inverse ? LAST : 0)[set] = bytes[i];
    }
}

INLINE void get_set(slice x[8][8], unsigned set, slice bytes[8], bool inverse) {
    UNROLL for (int i = 0; i < 8; i++) {
        bytes[i] = X(i, inverse ? 0 : LAST)[set];
    }
}

INLINE void transpose_all_bits(slice x[8][8]) {
    UNROLL_ON_GPU for (int i = 0; i < 8; i++) {
        transpose_bits(x[i]);
    }
}

INLINE void whiten(slice x[8][8], unsigned round, const key_bit wk[32], bool inverse) {
    UNROLL_ON_GPU for (int i = 0; i < 8; i += 4) {
        whiten_pair(X(i, round), X(i + 2, round), wk + 4 * i, inverse);
    }
}

INLINE void hight_round(slice x[8][8], unsigned round, const key_bit sk[32], bool inverse) {
    mix_by_adding(X(1, round), X(0, round), sk, inverse);
    mix_by_xor(X(3, round), X(2, round), sk + 8);
    mix_by_adding(X(5, round), X(4, round), sk + 16, inverse);
    mix_by_xor(X(7, round), X(6, round), sk + 24);
}

INLINE void cipher(slice x[8][8], const key_bit keys[8 * HIGHT_SCHEDULE_BYTES], bool inverse) {
    transpose_all_bits(x);
    whiten(x, inverse ? LAST : 0, keys + (inverse ? 32 : 0), inverse);
    /* Eight rounds bring the bytes back to their places, and fit a GPU's instruction cache. */
#ifdef __CUDACC__
#pragma unroll 1
#endif
    for (unsigned done = 0; done < HIGHT_ROUNDS; done += 8) {
        const key_bit *sk = keys + 8 * (HIGHT_WHITENING_KEYS + 4 * (inverse ? 24 - done : done));
        UNROLL_ON_GPU for (unsigned i = 0; i < 8; i++) {
            unsigned round = inverse ? 7 - i : i;
            hight_round(x, round, sk + 32 * round, inverse);
        }
    }
    whiten(x, inverse ? 0 : LAST, keys + (inverse ? 0 : 32), inverse);
    transpose_all_bits(x);
}

#undef X
