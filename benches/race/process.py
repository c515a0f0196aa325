"""Run one contestant under a limit on its CPU time."""

import os
import resource
import subprocess

DLX = os.environ.get("DLX", "target/release/dlx")


def run(command: list[str], seconds: int) -> tuple[int | None, str, float]:
    """Return the exit status, or None past `seconds` of CPU; the standard output; and the CPU seconds."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    child = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=limit)
    assert child.stdout
    output = child.stdout.read()
    _, status, used = os.wait4(child.pid, 0)
    spent = used.ru_utime + used.ru_stime
    is_late = os.WIFSIGNALED(status) and spent > seconds - 1
    return None if is_late else os.waitstatus_to_exitcode(status), output, spent
