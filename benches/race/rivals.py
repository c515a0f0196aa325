"""Give a DLX text file to a general solver on one thread: rivals.py cpsat|cadical|highs|ganak FILE.

It prints the answer (`found`, `none`, the least cost or the count) and the solver's own CPU seconds, without reading
the file and building the model. A solver is imported only when it runs, so that only its own package is needed:
ortools, python-sat, highspy, or pyganak with python-sat.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# Above this many members, pairwise clauses for "at most one" cost more than a sequential counter.
MOST_PAIRWISE = 32

# A solver with its model built. Calling it gives the answer.
Solve = Callable[[], str | int]


class Row(NamedTuple):
    members: list[int]
    least: int
    most: int


class Model(NamedTuple):
    """Variables 1 to len(costs) are the options; each later one says that an item has some colour."""

    variables: int
    rows: list[Row]
    # Each colour's variable, and the options that imply it.
    colours: list[tuple[int, list[int]]]
    costs: list[int]


def read(path: Path) -> Model:
    lines = path.read_text(encoding="latin1").splitlines()
    header, *options = [line.split() for line in lines if line.strip()[:1] not in ("", "|")]
    cut = header.index("|") if "|" in header else len(header)
    bounds = dict.fromkeys(header[cut + 1 :], (0, 1))
    for word in header[:cut]:
        span, _, name = word.rpartition("|")
        ends = (span or "1").split(":")
        bounds[name] = int(ends[0]), int(ends[-1])
    users: dict[str, list[int]] = defaultdict(list)
    painters: dict[str, list[int]] = defaultdict(list)
    costs = [0] * len(options)
    for option, words in enumerate(options, 1):
        for word in words:
            if word[0] == "|":
                costs[option - 1] += int(word[1:])
            else:
                (painters if ":" in word else users)[word].append(option)
    colours = list(enumerate(painters, len(options) + 1))
    for variable, word in colours:
        users[word.split(":")[0]].append(variable)
    rows = [Row(users[name], *span) for name, span in bounds.items()]
    return Model(len(options) + len(colours), rows, [(variable, painters[word]) for variable, word in colours], costs)


def clauses(model: Model) -> list[list[int]]:
    from pysat.card import CardEnc, EncType

    out = [[-option, variable] for variable, options in model.colours for option in options]
    out += [[-variable, *options] for variable, options in model.colours]
    top = model.variables
    for members, least, most in model.rows:
        if least > len(members):
            out += [[1], [-1]]
        elif least == 1:
            out.append(members)
        encoding = EncType.pairwise if most == 1 and len(members) <= MOST_PAIRWISE else EncType.seqcounter
        bounds = [(CardEnc.atleast, least)] if 1 < least <= len(members) else []
        bounds += [(CardEnc.atmost, most)] if most < len(members) else []
        for encode, bound in bounds:
            cnf = encode(members, bound, top_id=top, encoding=encoding)
            top = max(top, cnf.nv)
            out += cnf.clauses
    return out


def cadical(model: Model) -> Solve:
    from pysat.solvers import Cadical195

    solver = Cadical195(bootstrap_with=clauses(model))
    return lambda: "found" if solver.solve() else "none"


def ganak(model: Model) -> Solve:
    from pyganak import Counter

    counter = Counter()
    counter.add_clauses(clauses(model))
    counter.set_sampling_set(list(range(1, len(model.costs) + 1)))
    return lambda: int(counter.count())


def cpsat(model: Model) -> Solve:
    from ortools.sat.python import cp_model

    program, solver = cp_model.CpModel(), cp_model.CpSolver()
    x = [program.new_bool_var("") for _ in range(model.variables + 1)]
    for members, least, most in model.rows:
        program.add_linear_constraint(cp_model.LinearExpr.sum([x[m] for m in members]), least, most)
    for variable, options in model.colours:
        program.add_max_equality(x[variable], [x[option] for option in options])
    if any(model.costs):
        program.minimize(cp_model.LinearExpr.weighted_sum(x[1 : len(model.costs) + 1], model.costs))
    solver.parameters.num_workers = 1

    def answer() -> str | int:
        if solver.solve(program) == cp_model.INFEASIBLE:
            return "none"
        return round(solver.objective_value) if any(model.costs) else "found"

    return answer


def highs(model: Model) -> Solve:
    import highspy

    solver = highspy.Highs()
    for setting, value in ("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0):
        solver.setOptionValue(setting, value)
    size, costs = model.variables, model.costs
    columns = list(range(size))
    solver.addVars(size, [0] * size, [1] * size)
    solver.changeColsIntegrality(size, columns, [highspy.HighsVarType.kInteger] * size)
    solver.changeColsCost(len(costs), columns[: len(costs)], costs)
    for members, least, most in model.rows:
        solver.addRow(least, most, len(members), [m - 1 for m in members], [1] * len(members))
    for variable, options in model.colours:
        for option in options:
            solver.addRow(0, 1, 2, [variable - 1, option - 1], [1, -1])

    def answer() -> str | int:
        solver.run()
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            return "none"
        return round(solver.getObjectiveValue()) if any(costs) else "found"

    return answer


RIVALS = {rival.__name__: rival for rival in (cadical, cpsat, ganak, highs)}

if __name__ == "__main__":
    solve = RIVALS[sys.argv[1]](read(Path(sys.argv[2])))
    start = time.process_time()
    print(solve(), f"{time.process_time() - start:.3f}")
