/* The initial values of the six standard variants, which save short messages a compression.
 * gemel_golden_lsh_iv computes them, and the tests compare the two. */
#ifndef GEMEL_LSH_IV_H
#define GEMEL_LSH_IV_H

#include <stdint.h>

#define BYTE(x, i) (uint8_t)((uint64_t)(x) >> 8 * (i))
#define W32(x) BYTE(x, 0), BYTE(x, 1), BYTE(x, 2), BYTE(x, 3)
#define W64(x) W32(x), BYTE(x, 4), BYTE(x, 5), BYTE(x, 6), BYTE(x, 7)

static const struct {
    uint16_t word_bits, digest_bits;
    uint8_t cv[128];
} standard_ivs[] = {
    // clang-format off
    {32, 256, {
        W32(0x46a10f1f), W32(0xfddce486), W32(0xb41443a8), W32(0x198e6b9d),
        W32(0x3304388d), W32(0xb0f5a3c7), W32(0xb36061c4), W32(0x7adbd553),
        W32(0x105d5378), W32(0x2f74de54), W32(0x5c2f2d95), W32(0xf2553fbe),
        W32(0x8051357a), W32(0x138668c8), W32(0x47aa4484), W32(0xe01afb41),
    }},
    {32, 224, {
        W32(0x068608d3), W32(0x62d8f7a7), W32(0xd76652ab), W32(0x4c600a43),
        W32(0xbdc40aa8), W32(0x1eca0b68), W32(0xda1a89be), W32(0x3147d354),
        W32(0x707eb4f9), W32(0xf65b3862), W32(0x6b0b2abe), W32(0x56b8ec0a),
        W32(0xcf237286), W32(0xee0d1727), W32(0x33636595), W32(0x8bb8d05f),
    }},
    {64, 512, {
        W64(0xadd50f3c7f07094e), W64(0xe3f3cee8f9418a4f), W64(0xb527ecde5b3d0ae9),
        W64(0x2ef6dec68076f501), W64(0x8cb994cae5aca216), W64(0xfbb9eae4bba48cc7),
        W64(0x650a526174725fea), W64(0x1f9a61a73f8d8085), W64(0xb6607378173b539b),
        W64(0x1bc99853b0c0b9ed), W64(0xdf727fc19b182d47), W64(0xdbef360cf893a457),
        W64(0x4981f5e570147e80), W64(0xd00c4490ca7d3e30), W64(0x5d73940c0e4ae1ec),
        W64(0x894085e2edb2d819),
    }},
    {64, 384, {
        W64(0x53156a66292808f6), W64(0xb2c4f362b204c2bc), W64(0xb84b7213bfa05c4e),
        W64(0x976ceb7c1b299f73), W64(0xdf0cc63c0570ae97), W64(0xda4441baa486ce3f),
        W64(0x6559f5d9b5f2acc2), W64(0x22dacf19b4b52a16), W64(0xbbcdacefde80953a),
        W64(0xc9891a2879725b3e), W64(0x7c9fe6330237e440), W64(0xa30ba550553f7431),
        W64(0xbb08043fb34e3e30), W64(0xa0dec48d54618ead), W64(0x150317267464bc57),
        W64(0x32d1501fde63dc93),
    }},
    {64, 256, {
        W64(0x6dc57c33df989423), W64(0xd8ea7f6e8342c199), W64(0x76df8356f8603ac4),
        W64(0x40f1b44de838223a), W64(0x39ffe7cfc31484cd), W64(0x39c4326cc5281548),
        W64(0x8a2ff85a346045d8), W64(0xff202aa46dbdd61e), W64(0xcf785b3cd5fcdb8b),
        W64(0x1f0323b64a8150bf), W64(0xff75d972f29ea355), W64(0x2e567f30bf1ca9e1),
        W64(0xb596875bf8ff6dba), W64(0xfcca39b089ef4615), W64(0xecff4017d020b4b6),
        W64(0x7e77384c772ed802),
    }},
    {64, 224, {
        W64(0x0c401e9fe8813a55), W64(0x4a5f446268fd3d35), W64(0xff13e452334f612a),
        W64(0xf8227661037e354a), W64(0xa5f223723c9ca29d), W64(0x95d965a11aed3979),
        W64(0x01e23835b9ab02cc), W64(0x52d49cbad5b30616), W64(0x9e5c2027773f4ed3),
        W64(0x66a5c8801925b701), W64(0x22bbc85b4c6779d9), W64(0xc13171a42c559c23),
        W64(0x31e2b67d25be3813), W64(0xd522c4deed8e4d83), W64(0xa79f5509b43fbafe),
        W64(0xe00d2cd88b4b6c6a),
    }},
    // clang-format on
};

#endif
