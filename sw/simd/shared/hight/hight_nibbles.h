/* F0 and F1 are linear, so each is the XOR of two look-ups by nibble. The tables sit in registers,
 * and a byte shuffle takes the same time for any index.
 *
 * Needs:   for NIBBLE_TABLE, an instruction set's vector.h.
 * Defines: the macros F0, F1, FOUR and NIBBLE_TABLE. */

#define ROTL8(x, n) (((x) << (n) | (x) >> (8 - (n))) & 0xff)
#define F0(x) (ROTL8(x, 1) ^ ROTL8(x, 2) ^ ROTL8(x, 7))
#define F1(x) (ROTL8(x, 3) ^ ROTL8(x, 4) ^ ROTL8(x, 6))
#define FOUR(F, i, shift)                                                                          \
    F(i << shift), F((i + 1) << shift), F((i + 2) << shift), F((i + 3) << shift)
#define NIBBLE_TABLE(F, shift)                                                                     \
    ((u8v){                                                                                        \
        IN_EACH_ROW(FOUR(F, 0, shift), FOUR(F, 4, shift), FOUR(F, 8, shift), FOUR(F, 12, shift))})
