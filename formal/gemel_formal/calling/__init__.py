"""What the proofs of whole hashes and ciphers in software share: Gemel's library, and a user's."""
