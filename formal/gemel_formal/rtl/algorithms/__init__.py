"""What the RTL proofs need to know of each algorithm, in one file an algorithm. Each has:

step_trials, step_scope      the cases of its step or round, and a sentence on what they cover
operation, message           the specification of its primitive, and of a whole hash or cipher
contract(design)             what its primitive promises
serial_contract(design)      the same, for a primitive that works a byte at a time
stream_files(design)         the monitors that a stream core's proof needs
kernel_primitive(design)     the primitive's name in the library's table of kernels
request(first, second)       the inputs that ask the primitive for what a kernel computes
"""
