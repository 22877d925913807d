"""What the RTL proofs need to know of each algorithm, in one file an algorithm. Each has:

step(design)                 the specification of its step or round
contract(explorer, design)   what its primitive promises
stream_files(design)         the files that stand in for that primitive in a stream core's proof
kernel_primitive(design)     the primitive's name in the library's table of kernels
request(first, second)       the inputs that ask the primitive for what a kernel computes
"""
