"""Run first in each test process, and in each kernel that one starts. It changes no result, only the time taken."""

import gc
import sys

gc.set_threshold(200_000)  # at Python's own, a tenth of the time goes on looking for garbage in the libraries
sys.modules.setdefault("rfc3987_syntax", None)  # as the `snl` command does

del gc, sys  # so that a notebook which forgets to import one still fails
