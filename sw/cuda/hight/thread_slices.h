/* Blocks j to j + 3 of a thread's share, to and from byte slices. */

INLINE void read_slices(slice x[8], const struct work *work, struct share share, unsigned j,
                        enum gpu_operation operation) {
    UNROLL for (unsigned i = 0; i < 4; i++) {
        uint64_t block = cipher_input(work, share, j + i, operation);
        x[i] = (slice)block;
        x[i + 4] = (slice)(block >> 32);
    }
    transpose_bytes(x);
}

INLINE void write_slices(slice x[8], const struct work *work, struct share share, unsigned j,
                         enum gpu_operation operation) {
    transpose_bytes(x);
    UNROLL for (unsigned i = 0; i < 4; i++) {
        cipher_output(work, share, j + i, operation, (uint64_t)x[i + 4] << 32 | x[i]);
    }
}
