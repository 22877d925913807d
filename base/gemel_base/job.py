"""A job's own process: a pickled call on standard input, and its answer on standard output."""

import os
import pickle
import sys

from gemel_base.errors import UsageError


def main() -> None:
    # Whatever the job or its tools print must not mix with the answer.
    with os.fdopen(os.dup(1), "wb") as channel:
        os.dup2(2, 1)
        function, item = pickle.load(sys.stdin.buffer)
        try:
            answer = function(item)
        except UsageError as error:
            answer = UsageError(str(error))
        except OSError as error:
            answer = error
        pickle.dump(answer, channel)


if __name__ == "__main__":
    main()
