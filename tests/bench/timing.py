"""Timing Couplet and a peer by the same rule: the best of a few runs."""

import json
import math
import multiprocessing
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace

# A quick solve is repeated until it has had this many runs or this many seconds.
RUNS = 5
REPEAT_SECONDS = 0.7

# A child starts with its parent's peak memory, so a fresh small process has to be the parent.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], timeout=float(sys.argv[1]))
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


@dataclass(frozen=True)
class Run:
    """The answer is infinite for an infeasible problem, NaN after a failure and None after a time-out."""

    seconds: float
    answer: float | None
    peak_bytes: int = 0


def best_of(run: Callable[[], Run]) -> Run:
    runs = [run()]
    while len(runs) < RUNS and sum(each.seconds for each in runs) < REPEAT_SECONDS:
        runs.append(run())
    return replace(min(runs, key=lambda each: each.seconds), peak_bytes=max(each.peak_bytes for each in runs))


def time_couplet(program: str, arguments: list[str], stage: str, timeout: float) -> Run:
    """The stage is `solve`, whose answer is the cost, or `read`, whose answer is the number of cells."""
    command = [sys.executable, "-Ic", PEAK_MEMORY, str(timeout), program, "solve", *arguments, "--json", "--timings"]

    def run() -> Run:
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        output, _, peak = result.stdout.rstrip().rpartition("\n")
        if not output:
            print(result.stderr.strip().rpartition("\n")[2], file=sys.stderr)
            return Run(timeout, math.nan)
        report = json.loads(output)
        cost = {"infeasible": math.inf, "not-converged": math.nan}.get(report["status"], report.get("cost"))
        return Run(report["timings"][stage], math.prod(report["shape"]) if stage == "read" else cost, int(peak))

    return best_of(run)


def time_peer(call: Callable[[], float], timeout: float) -> Run:
    """Runs in a forked process, since native code cannot be interrupted."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def run() -> Run:
        start = time.perf_counter()
        answer = call()
        seconds = time.perf_counter() - start
        sender.send(None)
        return Run(seconds, answer)

    def work() -> None:
        warnings.simplefilter("ignore")
        sender.send(best_of(run))

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    sender.close()
    try:
        while receiver.poll(timeout):
            if isinstance(message := receiver.recv(), Run):
                return message
        return Run(timeout, None)
    except EOFError:
        return Run(timeout, math.nan)
    finally:
        child.kill()
        child.join()
