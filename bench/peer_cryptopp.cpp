// Crypto++'s LSH, HIGHT and SHA-3, with all set-up outside the measurement.
#include <cryptopp/cmac.h>
#include <cryptopp/hight.h>
#include <cryptopp/hmac.h>
#include <cryptopp/lsh.h>
#include <cryptopp/modes.h>
#include <cryptopp/sha3.h>

#include <algorithm>
#include <string>

#include "peer.h"

namespace {

template <class Hash> void hash(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static Hash hasher;
    hasher.CalculateDigest(out, in, length);
}

template <class Hash, size_t step>
void hash_by(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static Hash hasher;
    for (size_t done = 0; done < length; done += step)
        hasher.Update(in + done, std::min(step, length - done));
    hasher.Final(out);
}

void hmac(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static CryptoPP::HMAC<CryptoPP::LSH256> mac;
    mac.SetKey(PEER_KEY, 16);
    mac.CalculateDigest(out, in, length);
}

void key_and_block(const uint8_t *in, size_t, size_t, uint8_t *out) {
    static CryptoPP::HIGHT::Encryption cipher;
    cipher.SetKey(PEER_KEY, 16);
    cipher.ProcessBlock(in, out);
}

template <size_t step> void ctr_by(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static CryptoPP::CTR_Mode<CryptoPP::HIGHT>::Encryption cipher(PEER_KEY, 16, PEER_IV);
    cipher.Resynchronize(PEER_IV);
    for (size_t done = 0; done < length; done += step)
        cipher.ProcessData(out + done, in + done, std::min(step, length - done));
}

void ecb(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static CryptoPP::ECB_Mode<CryptoPP::HIGHT>::Encryption cipher(PEER_KEY, 16);
    cipher.ProcessData(out, in, length);
}

template <class Mode> void with_iv(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static Mode cipher(PEER_KEY, 16, PEER_IV);
    cipher.Resynchronize(PEER_IV);
    cipher.ProcessData(out, in, length);
}

void cmac(const uint8_t *in, size_t length, size_t, uint8_t *out) {
    static CryptoPP::CMAC<CryptoPP::HIGHT> mac(PEER_KEY, 16);
    mac.CalculateDigest(out, in, length);
}

} // namespace

const gemel_peer *gemel_peers() {
    using namespace CryptoPP;
    static const std::string name =
        "Crypto++ " + std::to_string(CRYPTOPP_MAJOR) + "." + std::to_string(CRYPTOPP_MINOR);
    static const gemel_peer peers[] = {
        {"lsh-256", name.c_str(), hash<LSH256>},
        {"lsh-512", name.c_str(), hash<LSH512>},
        {"sha3-256", name.c_str(), hash<SHA3_256>},
        {"hight-ecb", name.c_str(), ecb},
        {"hight-ctr", name.c_str(), with_iv<CTR_Mode<HIGHT>::Encryption>},
        {"hight-cbc-decrypt", name.c_str(), with_iv<CBC_Mode<HIGHT>::Decryption>},
        {"hight-cbc-encrypt", name.c_str(), with_iv<CBC_Mode<HIGHT>::Encryption>},
        {"hight-ofb", name.c_str(), with_iv<OFB_Mode<HIGHT>::Encryption>},
        {"hight-cmac", name.c_str(), cmac},
        {"hight-cfb64-encrypt", name.c_str(), with_iv<CFB_Mode<HIGHT>::Encryption>},
        {"hight-key-and-block", name.c_str(), key_and_block},
        {"hmac-lsh-256", name.c_str(), hmac},
        {"lsh-256-by-1", name.c_str(), hash_by<LSH256, 1>},
        {"lsh-512-by-1", name.c_str(), hash_by<LSH512, 1>},
        {"lsh-256-by-13", name.c_str(), hash_by<LSH256, 13>},
        {"sha3-256-by-1", name.c_str(), hash_by<SHA3_256, 1>},
        {"sha3-256-by-13", name.c_str(), hash_by<SHA3_256, 13>},
        {"hight-ctr-by-13", name.c_str(), ctr_by<13>},
        {"hight-ctr-by-64", name.c_str(), ctr_by<64>},
        {nullptr, nullptr, nullptr},
    };
    return peers;
}
