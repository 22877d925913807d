"""What the package knows of the C headers. test_abi.py compares all of it with them."""

import ctypes
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_uint32, c_uint64, c_void_p
from typing import Any

STATUS = INT = c_int  # an enum is an int
UINT, SIZE, PTR, STR = c_uint, c_size_t, c_void_p, c_char_p

# The result and the arguments of each gemel_NAME.
PROTOTYPES: dict[str, tuple[Any, list[Any]]] = {
    "status_text": (STR, [INT]),
    "wipe": (None, [PTR, SIZE]),
    "verify": (STATUS, [PTR, PTR, SIZE]),
    "primitive_name": (STR, [INT]),
    "cpu_features": (UINT, []),
    "cpu_feature_name": (STR, [UINT]),
    "cpu_model": (STR, []),
    "backend_name": (STR, [SIZE]),
    "backend_check": (STATUS, [STR, INT]),
    "kernel_count": (SIZE, []),
    "kernel_get_info": (STATUS, [SIZE, PTR]),
    "kernel_select": (STATUS, [INT, SIZE, STR, PTR]),
    "kernel_run_lsh": (STATUS, [SIZE, PTR, PTR]),
    "kernel_run_keccak": (STATUS, [SIZE, PTR, UINT]),
    "kernel_run_hight": (STATUS, [SIZE, INT, PTR, PTR]),
    "lsh_ctx_size": (SIZE, []),
    "lsh_init": (STATUS, [PTR, UINT, UINT, STR]),
    "lsh_update": (STATUS, [PTR, PTR, SIZE]),
    "lsh_update_bits": (STATUS, [PTR, PTR, SIZE]),
    "lsh_final": (STATUS, [PTR, PTR, SIZE]),
    "lsh": (STATUS, [UINT, UINT, PTR, SIZE, PTR, STR]),
    "lsh_many": (STATUS, [UINT, UINT, PTR, PTR, SIZE, PTR, STR]),
    "lsh_export": (STATUS, [PTR, PTR, SIZE, PTR]),
    "lsh_import": (STATUS, [PTR, PTR, SIZE, STR]),
    "lsh_get_params": (STATUS, [PTR, PTR, PTR]),
    "lsh_hmac_ctx_size": (SIZE, []),
    "lsh_hmac_init": (STATUS, [PTR, UINT, UINT, PTR, SIZE, STR]),
    "lsh_hmac_update": (STATUS, [PTR, PTR, SIZE]),
    "lsh_hmac_update_bits": (STATUS, [PTR, PTR, SIZE]),
    "lsh_hmac_final": (STATUS, [PTR, PTR, SIZE]),
    "keccak_p": (STATUS, [PTR, SIZE, UINT, STR]),
    "sha3_params": (STATUS, [PTR, UINT]),
    "keccak256_params": (STATUS, [PTR]),
    "shake_params": (STATUS, [PTR, UINT]),
    "turboshake_params": (STATUS, [PTR, UINT, UINT]),
    "cshake_init": (STATUS, [PTR, UINT, PTR, SIZE, PTR, SIZE, STR]),
    "kmac_init_bits": (STATUS, [PTR, UINT, PTR, SIZE, PTR, SIZE, SIZE, STR]),
    "sponge_ctx_size": (SIZE, []),
    "sponge_init": (STATUS, [PTR, PTR, STR]),
    "sponge_update": (STATUS, [PTR, PTR, SIZE]),
    "sponge_update_bits": (STATUS, [PTR, PTR, SIZE]),
    "sponge_squeeze": (STATUS, [PTR, PTR, SIZE]),
    "sponge_final": (STATUS, [PTR, PTR, SIZE]),
    "sponge": (STATUS, [PTR, PTR, SIZE, PTR, SIZE, STR]),
    "sponge_many": (STATUS, [PTR, PTR, PTR, SIZE, PTR, SIZE, STR]),
    "sponge_export": (STATUS, [PTR, PTR, SIZE, PTR]),
    "sponge_import": (STATUS, [PTR, PTR, SIZE, STR]),
    "sponge_get_params": (STATUS, [PTR, PTR]),
    "kt_ctx_size": (SIZE, []),
    "kt_init": (STATUS, [PTR, UINT, STR]),
    "kt_update": (STATUS, [PTR, PTR, SIZE]),
    "kt_customize": (STATUS, [PTR, PTR, SIZE]),
    "kt_squeeze": (STATUS, [PTR, PTR, SIZE]),
    "kt_final": (STATUS, [PTR, PTR, SIZE]),
    "kt": (STATUS, [UINT, PTR, SIZE, PTR, SIZE, PTR, SIZE, STR]),
    "kt_leaves": (STATUS, [UINT, PTR, SIZE, PTR, STR]),
    "kt_update_leaves": (STATUS, [PTR, PTR, SIZE]),
    "sha3_hmac_ctx_size": (SIZE, []),
    "sha3_hmac_init": (STATUS, [PTR, UINT, PTR, SIZE, STR]),
    "sha3_hmac_update": (STATUS, [PTR, PTR, SIZE]),
    "sha3_hmac_update_bits": (STATUS, [PTR, PTR, SIZE]),
    "sha3_hmac_final": (STATUS, [PTR, PTR, SIZE]),
    "hight_ctx_size": (SIZE, []),
    "hight_init": (STATUS, [PTR, INT, INT, PTR, SIZE, PTR, SIZE, STR]),
    "hight_update": (STATUS, [PTR, PTR, PTR, SIZE]),
    "hight_update_bits": (STATUS, [PTR, PTR, PTR, SIZE]),
    "hight_cmac": (STATUS, [PTR, SIZE, PTR, SIZE, PTR, SIZE, STR]),
    "hight_cmac_ctx_size": (SIZE, []),
    "hight_cmac_init": (STATUS, [PTR, PTR, SIZE, STR]),
    "hight_cmac_update": (STATUS, [PTR, PTR, SIZE]),
    "hight_cmac_final": (STATUS, [PTR, PTR, SIZE]),
    "lsh_many_device": (STATUS, [UINT, UINT, PTR, PTR, PTR]),
    "sponge_many_device": (STATUS, [PTR, PTR, PTR, SIZE, PTR]),
    "kt_update_device": (STATUS, [PTR, PTR, SIZE, PTR]),
    "hight_update_device": (STATUS, [PTR, PTR, PTR, SIZE, PTR]),
    "device_check_pointer": (STATUS, [PTR]),
    "device_stream_create": (STATUS, [PTR]),
    "device_stream_wait": (STATUS, [PTR]),
    "device_stream_destroy": (STATUS, [PTR]),
    "golden_lsh_iv": (STATUS, [UINT, UINT, PTR]),
    "golden_lsh_constants": (STATUS, [UINT, UINT, PTR]),
    "golden_lsh_expand": (STATUS, [UINT, PTR, PTR, PTR]),
    "golden_lsh_step": (STATUS, [UINT, UINT, PTR, PTR, PTR]),
    "golden_lsh_compress": (STATUS, [UINT, PTR, PTR, PTR]),
    "golden_lsh_trace": (STATUS, [UINT, PTR, PTR, PTR, PTR]),
    "golden_hight_subkeys": (STATUS, [PTR, PTR, PTR]),
    "golden_hight_round": (STATUS, [INT, UINT, PTR, PTR, PTR]),
    "golden_hight_block": (STATUS, [INT, PTR, PTR, PTR]),
    "golden_hight_trace": (STATUS, [INT, PTR, PTR, PTR]),
    "golden_keccak_round": (STATUS, [UINT, INT, PTR, PTR]),
    "golden_keccak_p": (STATUS, [UINT, UINT, PTR, PTR]),
    "golden_keccak_trace": (STATUS, [UINT, UINT, PTR, PTR]),
}

# Each GEMEL_NAME that the package uses.
ERROR_LENGTH, ERROR_OVERLAP = 3, 4
ERROR_BACKEND_UNKNOWN, ERROR_BACKEND_CPU, ERROR_BACKEND_ALGORITHM = 11, 12, 13
ERROR_GPU_DRIVER, ERROR_GPU_DEVICE, ERROR_GPU_MEMORY, ERROR_GPU = 14, 15, 16, 17
ERROR_GPU_FORK, ERROR_GPU_POINTER = 18, 19
STATE_LSH, STATE_KMAC, STATE_MAX_BYTES = 1, 3, 224
PRIMITIVE_HIGHT = 2
KECCAK_MAX_ROUNDS = 255
KT_CHUNK_BYTES, KT_BUFFER_BYTES = 8192, 65536
ENCRYPT, DECRYPT = 0, 1
HIGHT_ECB, HIGHT_CBC, HIGHT_OFB, HIGHT_CTR = 0, 1, 6, 7
HIGHT_CFB1, HIGHT_CFB8, HIGHT_CFB32, HIGHT_CFB64 = 2, 3, 4, 5

# The private members that the package touches: one for `Cipher.IV`, and one so that a cipher can
# expand its key before it knows its direction.
OFFSETS = {("gemel_hight_ctx", "chain"): 136, ("gemel_hight_ctx", "direction"): 157}


class SpongeParams(ctypes.Structure):
    _fields_ = (
        ("width_bits", c_uint32),
        ("rate", c_uint32),
        ("rounds", c_uint32),
        ("suffix", c_uint32),
        ("digest_bits", c_uint64),
    )


class DeviceMessages(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("length", c_size_t),
        ("count", c_size_t),
        ("starts", c_void_p),
        ("ends", c_void_p),
    )


class KernelInfo(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("backend", c_char_p),
        ("primitive", c_uint32),
        ("features", c_uint32),
        ("lanes", c_uint32),
        ("min_inputs", c_uint32),
        ("constant_time", c_uint32),
        ("runnable", c_uint32),
        ("reserved", c_uint32 * 8),
    )
