"""LSH, HIGHT and Keccak, on the fastest kernels that this machine can run.

    gemel.new("lsh-256", b"abc").hexdigest()
    gemel.hight.new(key, gemel.hight.MODE_CTR, iv).encrypt(data)

`gemel.golden` has the primitives step by step, and `gemel.vectorfile` reads test-vector files.
"""

from . import golden, hight
from ._batch import hash_many
from ._buffers import wipe
from ._constructors import cshake, hmac, import_state, kmac, new, sponge, turboshake
from ._digest import digest
from ._hash import Hash
from ._kernels import backends
from ._kt import kt
from ._names import algorithms_available
from ._permutation import keccak_p

__version__ = "0.1.0"

__all__ = [
    "Hash",
    "algorithms_available",
    "backends",
    "cshake",
    "digest",
    "golden",
    "hash_many",
    "hight",
    "hmac",
    "import_state",
    "keccak_p",
    "kmac",
    "kt",
    "new",
    "sponge",
    "turboshake",
    "wipe",
]
