/* Rho and pi as tables. Indexed by constants, they never reach the object file.
 *
 * Needs:   nothing.
 * Defines: sources and offsets. */

/* For each lane after pi: the lane that it was, and that lane's rho offset. */
static const uint8_t sources[25] = {0,  6,  12, 18, 24, 3,  9,  10, 16, 22, 1,  7, 13,
                                    19, 20, 4,  5,  11, 17, 23, 2,  8,  14, 15, 21};
static const uint8_t offsets[25] = {0, 44, 43, 21, 14, 28, 20, 3,  45, 61, 1,  6, 25,
                                    8, 18, 27, 36, 10, 15, 56, 62, 55, 39, 41, 2};
