"""As `sitecustomize`, this takes from a process and its workers what Windows lacks, and adds its refusals."""

import multiprocessing
import os
import signal
import subprocess  # noqa: F401  It picks its ways on import, and has others on Windows.
import sys
import warnings
from pathlib import Path

multiprocessing.set_start_method("spawn")
for module, names in {
    os: "fork forkpty register_at_fork sched_getaffinity getuid geteuid killpg setsid getpgid nice mkfifo "
    "getloadavg wait4 statvfs fchmod O_NOFOLLOW O_DIRECTORY",
    signal: "alarm setitimer getitimer pthread_sigmask ITIMER_PROF ITIMER_VIRTUAL ITIMER_REAL "
    "SIGALRM SIGPROF SIGVTALRM SIGHUP SIGPIPE SIGQUIT SIGUSR1",
}.items():
    for name in names.split():
        delattr(module, name)
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios"]))
warnings.filterwarnings("error", category=EncodingWarning, module="mathaudit")


def _refuse(event, arguments):
    if event == "os.rename" and Path(os.fsdecode(arguments[1])).is_dir():
        raise PermissionError(13, "Windows replaces no folder", arguments[1])
    if event in ("os.rename", "shutil.rmtree") or (event == "os.remove" and arguments[1] == -1):
        moved = Path(os.fsdecode(arguments[0])).resolve()
        if any(
            Path(os.path.realpath(link)).is_relative_to(moved) for link in Path("/proc/self/fd").iterdir()
        ):
            raise PermissionError(13, "Windows moves or deletes no open file", arguments[0])
    if event == "os.symlink":
        raise PermissionError(13, "Windows lets only administrators make links", arguments[1])


sys.addaudithook(_refuse)
