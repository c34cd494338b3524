"""Kernels for the tests, forked from a process that has loaded the libraries, which otherwise takes each one 2 s.

Nothing of snl is loaded beforehand. A kernel that needs other settings at its start is launched as usual, and so is
every kernel of a command that a test runs. `test_jupyter.py` holds that a notebook sees no difference.
"""

import gc
import os
import sys
from multiprocessing import forkserver, get_context
from pathlib import Path
from unittest.mock import patch

from jupyter_client.launcher import launch_kernel

LIBRARIES = ["ipykernel.kernelapp", "ipykernel.debugger", "pandas", "scipy.sparse.csgraph", "scipy.stats", "bs4"]
LIBRARIES += ["matplotlib.pyplot", "matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf"]
READ_AT_THE_START = {"OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0", "MPLBACKEND": None, "PYTHONPATH": None}
INLINE = "module://matplotlib_inline.backend_inline"  # which a kernel chooses before matplotlib is loaded
ONLY_FOR_PYTEST = [str(Path(__file__).parents[1] / folder) for folder in ("data", "tests")]


def launch(command, *, env, cwd=None, **options):
    """In place of jupyter_client's `launch_kernel`."""
    as_loaded = all(env.get(name) == value for name, value in READ_AT_THE_START.items())
    if sys.platform != "linux" or command[0] != sys.executable or not as_loaded:
        return launch_kernel(command, env=env, cwd=cwd, **options)
    forkserver.set_forkserver_preload(LIBRARIES)
    with patch.dict(os.environ, env | {"MPLBACKEND": INLINE, "PYDEVD_DISABLE_FILE_VALIDATION": "1"}, clear=True):
        forkserver.ensure_running()
    return Forked(command[command.index("-f") :], dict(env), cwd or Path.cwd())


class Forked:
    """As much of `subprocess.Popen` as jupyter_client uses."""

    stdin = stdout = stderr = None

    def __init__(self, *kernel):
        context = get_context("forkserver")
        hear, tell = context.Pipe(duplex=False)
        self.process = context.Process(target=be_a_kernel, args=(*kernel, tell), daemon=True)
        self.process.start()
        tell.close()
        self.pid = hear.recv()  # only once it has a group of its own, since jupyter_client will kill that group

    def poll(self):
        return self.process.exitcode

    def wait(self):
        self.process.join()
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def be_a_kernel(arguments, env, cwd, tell):
    import pandas as pd
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()
    tell.send(os.getpid())
    gc.freeze()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:] = [folder for folder in sys.path if folder not in ONLY_FOR_PYTEST]
    pd.options.display.max_columns = 20  # as pandas sets it when it is loaded in a kernel
    IPKernelApp.launch_instance(arguments)
