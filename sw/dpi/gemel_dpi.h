/* The C side of gemel_dpi_pkg.sv, which describes the calls. Each returns a gemel_status. */
#ifndef GEMEL_DPI_H
#define GEMEL_DPI_H

#include <svdpi.h>

#ifdef __cplusplus
extern "C" {
#endif

int gemel_dpi_lsh(unsigned word_bits, unsigned digest_bits, svOpenArrayHandle message,
                  unsigned message_bits, svOpenArrayHandle digest);
int gemel_dpi_sha3(unsigned digest_bits, svOpenArrayHandle message, unsigned message_bits,
                   svOpenArrayHandle digest);
int gemel_dpi_keccak256(svOpenArrayHandle message, unsigned message_bits, svOpenArrayHandle digest);
int gemel_dpi_shake(unsigned security_bits, svOpenArrayHandle message, unsigned message_bits,
                    svOpenArrayHandle result, unsigned result_bytes);
int gemel_dpi_cshake(unsigned security_bits, svOpenArrayHandle name, unsigned name_bytes,
                     svOpenArrayHandle custom, unsigned custom_bytes, svOpenArrayHandle message,
                     unsigned message_bits, svOpenArrayHandle result, unsigned result_bytes);
int gemel_dpi_kmac(unsigned security_bits, svBit is_xof, svOpenArrayHandle key, unsigned key_bytes,
                   svOpenArrayHandle custom, unsigned custom_bytes, svOpenArrayHandle message,
                   unsigned message_bits, svOpenArrayHandle tag, unsigned tag_bytes);
int gemel_dpi_lsh_hmac(unsigned word_bits, unsigned digest_bits, svOpenArrayHandle key,
                       unsigned key_bytes, svOpenArrayHandle message, unsigned message_bytes,
                       svOpenArrayHandle tag, unsigned tag_bytes);
int gemel_dpi_sha3_hmac(unsigned digest_bits, svOpenArrayHandle key, unsigned key_bytes,
                        svOpenArrayHandle message, unsigned message_bytes, svOpenArrayHandle tag,
                        unsigned tag_bytes);
int gemel_dpi_hight(int mode, int direction, const svBitVecVal *key, const svBitVecVal *iv,
                    svOpenArrayHandle message, unsigned message_bytes, svOpenArrayHandle result);
int gemel_dpi_hight_cmac(const svBitVecVal *key, svOpenArrayHandle message, unsigned message_bytes,
                         svOpenArrayHandle tag, unsigned tag_bytes);

#ifdef __cplusplus
}
#endif

#endif
