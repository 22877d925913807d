"""The stream cores in SymbiYosys, with each primitive replaced by its proved contract."""
