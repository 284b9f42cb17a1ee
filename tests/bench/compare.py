"""Times Couplet beside its peers, compares the answers and prints the ratios as Markdown.

Exits with 1 if Couplet fails or a peer finds a cheaper plan.
"""

import argparse
import math
import os
import platform
import statistics
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from families import FAMILIES, IMAGES
from jobs import JOBS, Case, Inputs, Job
from timing import Run, time_couplet, time_peer


def shape(text: str) -> tuple[int, int]:
    rows, _, columns = text.partition("x")
    return int(rows), int(columns or rows)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("tests/bench/peers", description=__doc__)
    add = parser.add_argument
    add("--jobs", nargs="+", choices=JOBS, default=list(JOBS), metavar="JOB", help="of %(choices)s (default: all)")
    add("--families", nargs="+", choices=[*FAMILIES, *IMAGES], metavar="NAME", help="of %(choices)s")
    add("--size", type=shape, default="2000", metavar="N[xM]", help="of the tables (default: %(default)s)")
    add("--image-side", type=int, default=64, metavar="N", help="in pixels (default: %(default)s)")
    add("--epsilons", nargs="+", type=float, default=[0.05, 0.005, 0.0005], help="as shares of the largest cost")
    add("--seed", type=int, default=1)
    add("--timeout", type=float, default=40, metavar="SECONDS", help="for one run (default: %(default)s)")
    add("--program", required=True, help="the couplet to time (default: a fresh release build)")
    add("--python", help="one that has the peers (default: a virtual environment under target/)")
    return parser.parse_args()


def agrees(case: Case, ours: Run, theirs: Run) -> bool:
    if ours.answer is None or theirs.answer is None:
        return False
    return math.isclose(ours.answer, theirs.answer, rel_tol=case.agreement)


def time_peers(job: Job, case: Case, ours: Run, timeout: float) -> dict[str, Run]:
    """Once a peer has the right answer, the others get only long enough to show that they are slower."""
    runs = {}
    for name in (name for name in job.peers if name in case.peers):
        runs[name] = run = time_peer(case.peers[name], timeout)
        if agrees(case, ours, run):
            timeout = min(timeout, 2 * run.seconds + 0.5)
    return runs


def is_beaten(case: Case, ours: Run, runs: dict[str, Run]) -> bool:
    """A peer's lower cost counts against Couplet unless another peer sides with it."""
    if ours.answer is None or math.isnan(ours.answer):
        return True
    is_lower = any(run.answer is not None and run.answer < ours.answer for run in runs.values())
    return is_lower and not any(agrees(case, ours, run) for run in runs.values())


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"


def peer_cell(case: Case, ours: Run, run: Run | None) -> str:
    if run is None:
        return ""
    if run.answer is None:
        return f"over {milliseconds(run.seconds)}"
    if math.isnan(run.answer):
        return "fails"
    return milliseconds(run.seconds) if agrees(case, ours, run) else f"answers {run.answer:.6g}"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def run_job(job: Job, inputs: Inputs, program: str, timeout: float) -> bool:
    """Prints the job's table and says whether every answer held."""
    print(f"\n### {job.title}\n")
    print_row("Input", "Couplet, ms", *(f"{name}, ms" for name in job.peers), "Ratio", "Peak, MB", "Table, MB")
    print_row("---", *["--:"] * (len(job.peers) + 4))
    ratios, all_held = [], True
    for case in job.cases(inputs):
        ours = time_couplet(program, case.arguments, case.stage, timeout)
        runs = time_peers(job, case, ours, timeout)
        rivals = [run for run in runs.values() if run.answer is None or agrees(case, ours, run)]
        ratio = ""
        if is_beaten(case, ours, runs):
            ratio, all_held = f"FAILED with {ours.answer}", False
        elif rivals:
            fastest = min(rivals, key=lambda run: run.seconds)
            ratios.append(fastest.seconds / ours.seconds)
            ratio = f"{'over ' if fastest.answer is None else ''}{ratios[-1]:.1f}"
        peers = (peer_cell(case, ours, runs.get(name)) for name in job.peers)
        memory = (f"{size / 1e6:.0f}" for size in (ours.peak_bytes, case.table_bytes))
        print_row(case.name, milliseconds(ours.seconds), *peers, ratio, *memory)
    if ratios:
        print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}.")
    return all_held


def main() -> int:
    options = parse_arguments()
    packages = ", ".join(f"{name} {version(name)}" for name in ("NumPy", "SciPy", "lap", "POT"))
    rows, columns = options.size
    print(f"{os.cpu_count()} {platform.machine()} cores; {packages}; {rows} x {columns}; seed {options.seed}.")
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(
            Path(folder), options.seed, options.size, options.families, options.epsilons, options.image_side
        )
        held = [run_job(JOBS[name], inputs, options.program, options.timeout) for name in options.jobs]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
