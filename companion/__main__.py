"""`python -m companion`."""

import gc
import sys

# Loading the libraries makes next to no garbage, and looking for it would slow the start.
gc.set_threshold(200_000)

from companion.cli import main  # noqa: E402

sys.exit(main())
