"""Proves a clocked design for all that its neighbours may do, with no invariant from the user.

Control is concrete and data is symbolic. A state is the design's registers and the neighbours'
board, and every action is tried in every state. Three steps keep the states few. Each gives a state
of which the real one is an instance, so none can hide a fault:

- New data takes the first set of variables that nothing in the state mentions.
- A register bit that mentions data which the board has dropped becomes a free variable.
- A value that the registers and the board both hold, such as a chaining value, is *cut*: it becomes
  new data in both. That the two were equal is a debt, which is proved at the end.

Those steps can invent a fault, so only a replay without them refutes.
"""
