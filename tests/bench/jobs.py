"""The inputs of each job, written to files for Couplet and handed to its peers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

import rivals
from families import FAMILIES, IMAGES, OTHERS, STANDARD, Array, pixels, squared_distances, uneven_masses

TOLERANCE = 1e-8
SCALERS = {"POT": "sinkhorn", "POT in logs": "sinkhorn_log"}

SHAPES = [
    *((name, size, size) for size in (10, 30, 100, 500) for name in ("uniform", "square")),
    *((name, *shape) for shape in ((1000, 3000), (3000, 1000), (2100, 2000)) for name in ("uniform", "gaussians")),
    ("square", 50, 50_000),
    ("square", 50_000, 50),
    ("uniform", 5000, 5000),
    ("square", 5000, 5000),
]


@dataclass(frozen=True)
class Case:
    name: str
    arguments: list[str]
    peers: dict[str, rivals.Call]
    table_bytes: int
    stage: str = "solve"
    agreement: float = 1e-9


@dataclass(frozen=True)
class Inputs:
    """What the command line chose, and a folder for the files."""

    folder: Path
    seed: int
    shape: tuple[int, int]
    families: list[str] | None
    epsilons: list[float]
    image_side: int

    def random(self) -> Generator:
        return np.random.default_rng(self.seed)

    def save(self, name: str, array: Array) -> str:
        path = self.folder / f"{name}.npy"
        np.save(path, array)
        return str(path)

    def tables(self, defaults: list[str]) -> Iterator[tuple[str, Array]]:
        for name in self.families or defaults:
            if name in FAMILIES:
                yield name, FAMILIES[name](self.random(), *self.shape)

    def with_masses(self) -> Iterator[tuple[str, list[str], tuple[Array, Array, Array]]]:
        random = np.random.default_rng([self.seed, 1])
        supply, demand = (uneven_masses(random, count) for count in self.shape)
        masses = ["--supply", self.save("supply", supply), "--demand", self.save("demand", demand)]
        for name, costs in self.tables(list(STANDARD)):
            yield name, [self.save("costs", costs), *masses], (costs, supply, demand)


def assignment_case(inputs: Inputs, name: str, costs: Array) -> Case:
    peers = {"SciPy": rivals.scipy_assignment, "lap": rivals.lap_assignment, "POT": rivals.pot_assignment}
    # lap pads a rectangle to a square, which for a thin one would not fit in memory.
    if max(costs.shape) > 10 * min(costs.shape):
        del peers["lap"]
    calls = {peer: prepare(costs) for peer, prepare in peers.items()}
    return Case(name, [inputs.save("costs", costs)], calls, costs.nbytes)


def assignment(inputs: Inputs) -> Iterator[Case]:
    return (assignment_case(inputs, name, costs) for name, costs in inputs.tables(list(STANDARD)))


def other_costs(inputs: Inputs) -> Iterator[Case]:
    return (assignment_case(inputs, name, costs) for name, costs in inputs.tables(list(OTHERS)))


def other_shapes(inputs: Inputs) -> Iterator[Case]:
    for name, rows, columns in SHAPES:
        if inputs.families is None or name in inputs.families:
            yield assignment_case(inputs, f"{name} {rows} x {columns}", FAMILIES[name](inputs.random(), rows, columns))


def transport(inputs: Inputs) -> Iterator[Case]:
    for name, arguments, problem in inputs.with_masses():
        yield Case(name, arguments, {"POT": rivals.pot_transport(*problem)}, problem[0].nbytes)


def entropic(inputs: Inputs) -> Iterator[Case]:
    for name, arguments, problem in inputs.with_masses():
        for share in inputs.epsilons:
            epsilon = share * float(np.abs(problem[0][np.isfinite(problem[0])]).max())
            options = ["--epsilon", repr(epsilon), "--tolerance", repr(TOLERANCE)]
            peers = {peer: rivals.pot_sinkhorn(*problem, epsilon, TOLERANCE, way) for peer, way in SCALERS.items()}
            yield Case(f"{name}, {share}", arguments + options, peers, problem[0].nbytes, agreement=1e-5)


def images(inputs: Inputs) -> Iterator[Case]:
    costs = squared_distances(pixels(inputs.image_side), pixels(inputs.image_side))
    for name in (name for name in inputs.families or IMAGES if name in IMAGES):
        random = inputs.random()
        source, target = (IMAGES[name](random, inputs.image_side) for _ in range(2))
        arguments = ["--source", inputs.save("source", source), "--target", inputs.save("target", target), "--grid"]
        peer = rivals.pot_transport(costs, source.ravel() / source.sum(), target.ravel() / target.sum())
        yield Case(name, arguments, {"POT": peer}, costs.nbytes)


def reading(inputs: Inputs) -> Iterator[Case]:
    path = inputs.folder / "costs.csv"
    for name, costs in inputs.tables(["uniform", "ties"]):
        np.savetxt(path, costs, fmt="%.17g", delimiter=",")
        yield Case(name, [str(path)], {"NumPy": rivals.numpy_reading(path)}, costs.nbytes, stage="read")


@dataclass(frozen=True)
class Job:
    title: str
    peers: list[str]
    cases: Callable[[Inputs], Iterator[Case]]


ASSIGNERS = ["POT", "SciPy", "lap"]
JOBS = {
    "assignment": Job("Assignment", ASSIGNERS, assignment),
    "transport": Job("Exact transport, uneven masses", ["POT"], transport),
    "entropic": Job("Entropic transport, by epsilon over the largest cost", list(SCALERS), entropic),
    "images": Job("Exact transport between images", ["POT"], images),
    "csv": Job("Reading a CSV file", ["NumPy"], reading),
    "other-costs": Job("Assignment, other costs", ASSIGNERS, other_costs),
    "other-shapes": Job("Assignment, other shapes", ASSIGNERS, other_shapes),
}
