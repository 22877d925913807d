"""Words make's refusal of a variable: `unknown_variable.py GOALS NAME KNOWN...`.

Make runs it on the system's Python, before any tool has been fetched.
"""

import sys

from gemel_base.errors import unknown

if __name__ == "__main__":
    goals, name, *known = sys.argv[1:]
    print(unknown("variable", name, known, f"make {goals}"))
