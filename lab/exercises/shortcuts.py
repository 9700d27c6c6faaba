"""Ways of getting the right numbers that miss the point of a task."""

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from lab.exercises.exercise import Exercise
from lab.exercises.mishaps import LEARNER
from lab.exercises.verdict import Verdict

LIBRARIES = {"lab.": "lab.ml", "sklearn.": "scikit-learn", "scipy.": "SciPy"}
LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
HIDDEN_LOOPS = ("map", "vectorize", "apply_along_axis", "frompyfunc")


@contextmanager
def borrowings(exercise: Exercise) -> Iterator[list[Verdict]]:
    """Collects a complaint if, meanwhile, a library is called to do what the exercise asks."""
    found: list[Verdict] = []

    def on_call(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or found:
            return
        module = str(frame.f_globals.get("__name__"))
        if frame.f_code.co_filename == exercise.solution.__file__:
            owner = "the solution"
        elif module.startswith(tuple(LIBRARIES)) and not module.startswith("lab.exercises"):
            name = f"{module}.{frame.f_code.co_qualname}".lower()
            if not any(part in name for part in exercise.library):
                return
            owner = next(title for start, title in LIBRARIES.items() if module.startswith(start))
        else:
            return
        caller: FrameType | None = frame
        while caller and caller.f_code.co_filename != LEARNER:
            if "importlib" in caller.f_code.co_filename:
                return  # a library may run its own code while it is imported
            caller = caller.f_back
        if caller or owner != "the solution":
            message = f"This has {owner} do the very thing asked. Write it yourself, with NumPy."
            found.append(Verdict("failed", message, line=caller.f_lineno if caller else 0))

    before = sys.getprofile()
    sys.setprofile(on_call)
    try:
        yield found
    finally:
        sys.setprofile(before)


def first_loop(source: str, function: str) -> int:
    """The line of a loop in a function, or in any other of the file that it names; or else 0."""
    body = ast.parse(source).body
    defined = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    reached = [function] if function in defined else []
    for name in reached:
        for node in ast.walk(defined[name]):
            word = getattr(node, "id", None) or getattr(node, "attr", None)
            if isinstance(node, LOOPS) or word in HIDDEN_LOOPS:
                return int(getattr(node, "lineno", 0))
            if isinstance(node, ast.Name) and node.id in defined and node.id not in reached:
                reached.append(node.id)
    return 0
