"""Hardware against software, directly. An algorithm's file says how to call its two sides:

SUBJECT                 a subject of the library's proofs that has the files it needs
algorithm(s, argument)  the function that the contract applies, as the kernels' stand-ins apply it
messages(core, every)   the cases; with `every`, all lengths up to beyond two blocks
"""
