/* HIGHT on byte slices. The bytes never move: in round r, X[i] is x[(i - r) mod 8]. WAYS
 * independent sets of slices go through together, to hide the latency of a round.
 *
 * Needs:   slice, add, subtract, f0 and keyed_f1. WAYS is optional, and so is KEY, the type of
 *          an expanded key byte, with SPREAD, which makes a slice of one.
 * Defines: cipher. */

#ifndef WAYS
#define WAYS 1
#endif
#ifndef KEY
#define KEY slice
#define SPREAD(key) (key)
#endif

#define X(i, round) x[((i) + 8 - (round) % 8) % 8]

INLINE slice add_or_subtract(slice a, slice b, bool inverse) {
    return inverse ? subtract(a, b) : add(a, b);
}

INLINE void whiten(slice x[8], int round, const KEY wk[4], bool inverse) {
    X(0, round) = add_or_subtract(X(0, round), SPREAD(wk[0]), inverse);
    X(2, round) ^= SPREAD(wk[1]);
    X(4, round) = add_or_subtract(X(4, round), SPREAD(wk[2]), inverse);
    X(6, round) ^= SPREAD(wk[3]);
}

INLINE void hight_round(slice x[8], int round, const KEY sk[4], bool inverse) {
    X(1, round) = add_or_subtract(X(1, round), keyed_f1(X(0, round), SPREAD(sk[0])), inverse);
    X(3, round) ^= add(f0(X(2, round)), SPREAD(sk[1]));
    X(5, round) = add_or_subtract(X(5, round), keyed_f1(X(4, round), SPREAD(sk[2])), inverse);
    X(7, round) ^= add(f0(X(6, round)), SPREAD(sk[3]));
}

INLINE void cipher(slice x[WAYS][8], const KEY keys[HIGHT_SCHEDULE_BYTES], bool inverse) {
    enum { LAST = HIGHT_ROUNDS - 1 };
    UNROLL for (int way = 0; way < WAYS; way++) {
        /* The last round does not rotate, so the ciphertext has that round's places. */
        slice in[8] = {x[way][0], x[way][1], x[way][2], x[way][3],
                       x[way][4], x[way][5], x[way][6], x[way][7]};
        UNROLL for (int i = 0; i < 8; i++) {
            x[way][i] = in[inverse ? (i + LAST) % 8 : i];
        }
        whiten(x[way], inverse ? LAST : 0, keys + (inverse ? 4 : 0), inverse);
    }
    UNROLL_ON_GPU for (int done = 0; done < HIGHT_ROUNDS; done += 8) {
        const KEY *sk =
            keys + HIGHT_WHITENING_KEYS + 4 * (inverse ? HIGHT_ROUNDS - 8 - done : done);
        UNROLL for (int i = 0; i < 8; i++) {
            int round = inverse ? 7 - i : i;
            UNROLL for (int way = 0; way < WAYS; way++) {
                hight_round(x[way], round, sk + 4 * round, inverse);
            }
        }
    }
    UNROLL for (int way = 0; way < WAYS; way++) {
        whiten(x[way], inverse ? 0 : LAST, keys + (inverse ? 0 : 4), inverse);
        slice out[8] = {x[way][0], x[way][1], x[way][2], x[way][3],
                        x[way][4], x[way][5], x[way][6], x[way][7]};
        UNROLL for (int i = 0; i < 8; i++) {
            x[way][i] = out[inverse ? i : (i + 8 - LAST % 8) % 8];
        }
    }
}

#undef X
