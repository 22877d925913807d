/* LSH's parameters. Indexed by constants, these tables never reach the object file.
 *
 * Needs:   WORD_BITS, which is 32 or 64.
 * Defines: LSH_TABLE, scalar, STEPS, BLOCK_BYTES, tau, sigma, alphas, betas and gammas. */

#ifdef __CUDACC__
#define LSH_TABLE static __device__ constexpr
#else
#define LSH_TABLE static const
#endif

LSH_TABLE uint8_t tau[16] = {3, 2, 0, 1, 7, 4, 5, 6, 11, 10, 8, 9, 15, 12, 13, 14};
LSH_TABLE uint8_t sigma[16] = {6, 4, 5, 7, 12, 15, 14, 13, 2, 0, 1, 3, 8, 11, 10, 9};

#if WORD_BITS == 32
typedef uint32_t scalar;
enum { STEPS = 26, BLOCK_BYTES = 128 };
LSH_TABLE uint8_t alphas[2] = {29, 5}, betas[2] = {1, 17};
LSH_TABLE uint8_t gammas[8] = {0, 8, 16, 24, 24, 16, 8, 0};
#else
typedef uint64_t scalar;
enum { STEPS = 28, BLOCK_BYTES = 256 };
LSH_TABLE uint8_t alphas[2] = {23, 7}, betas[2] = {59, 3};
LSH_TABLE uint8_t gammas[8] = {0, 16, 32, 48, 8, 24, 40, 56};
#endif
