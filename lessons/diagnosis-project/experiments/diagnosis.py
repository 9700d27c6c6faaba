"""A screening project. Every experiment takes the same plan, so that choices can be carried."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, Toggle, steps
from lab.experiments.experiment import Group, Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.confusion import ConfusionMatrix
from lab.figures.marks import Line
from lab.figures.plot import Plot
from lab.figures.tables import Sheet, Words
from lab.figures.tree import TreeDiagram
from lab.figures.tree_nodes import nodes_of
from lab.ml.arrays import Vector
from lab.ml.base import Estimator
from lab.ml.cleaning import blank_outside

from ..._shared.health_survey import NAMES, column, imputer, labels, matrix, parts

FORM = ("age", "height_cm", "weight_kg", "bmi", "sedentary_minutes")
FEATURES = {
    "age and BMI": ("age", "bmi"),
    "form": FORM,
    "form + tape": (*FORM, "waist_cm"),
    "form + tape + cuff": (*FORM, "waist_cm", "systolic_bp", "diastolic_bp"),
    "all but HbA1c": tuple(key for key in NAMES if key != "hba1c"),
    "everything": tuple(NAMES),
}
MODELS: dict[str, Callable[[], Estimator]] = {
    "tree, depth 3": lambda: ml.DecisionTreeClassifier(max_depth=3, random_state=0),
    "tree, depth 12": lambda: ml.DecisionTreeClassifier(max_depth=12, random_state=0),
    "kNN, k = 5": lambda: ml.KNeighborsClassifier(5),
    "kNN, k = 51": lambda: ml.KNeighborsClassifier(51),
    "naive Bayes": ml.GaussianNB,
    "logistic": ml.LogisticRegression,
}
AGES = {"under 45": (0, 45), "45 to 59": (45, 60), "60 and over": (60, np.inf)}
CHOICES = {
    "features": Choice(
        "features", "form + tape + cuff", list(FEATURES), {"all but HbA1c": "all except HbA1c"}
    ),
    "mend": Toggle("mark as missing", True),
    "fill": Choice("impute with", "median", ("zero", "mean", "median")),
    "scale": Toggle("standardise", True),
    "model": Choice("model", "logistic", list(MODELS)),
}
THRESHOLD = Number("threshold", 0.15, steps(0, 0.6, 0.025))


@dataclass(frozen=True)
class Plan:
    features: str
    mend: bool
    fill: str
    scale: bool
    model: str


PLAN = Group(lambda _: CHOICES.items(), lambda settings: Plan(*(settings[key] for key in CHOICES)))


@memo
def trained(plan: Plan) -> ml.Pipeline:
    scaling = [ml.StandardScaler()] if plan.scale else []
    pipeline = ml.make_pipeline(imputer(plan.fill), *scaling, MODELS[plan.model]())
    return pipeline.fit(matrix(FEATURES[plan.features], plan.mend), labels())


@memo
def scores(plan: Plan, part: str) -> Vector:
    X = matrix(FEATURES[plan.features], plan.mend, part)
    risks: Vector = trained(plan).predict_proba(X)[:, 1]
    return risks


def measures(plan: Plan, threshold: float, part: str = "validation") -> dict[str, float]:
    y, invited = labels(part), scores(plan, part) >= threshold
    return {
        "auc": ml.roc_auc_score(y, scores(plan, part)),
        "recall": invited[y == 1].mean(),
        "precision": y[invited].sum() / max(invited.sum(), 1),
        "invited": invited.mean(),
        "accuracy": np.mean(invited == y),
        "baseline": 1 - y.mean(),
    }


def precision_in_words(found: dict[str, float]) -> str:
    return f"{found['precision']:.0%}" if found["invited"] else "undefined"


def code_of(plan: Plan) -> list[object]:
    """The model first, and then the steps that prepare its rows."""
    code: list[object] = [type(step) for _, step in reversed(trained(plan).steps)]
    return [*code, blank_outside] if plan.mend else code


@experiment(part=Choice("set", "training", ("training", "validation", "test")))
def split(part: str) -> Result:
    sizes = {name: len(table) for name, table in parts().items()}
    jobs = {"training": "fit the model", "validation": "make choices", "test": "one last check"}
    rows = [[name, f"{size:,}", jobs[name]] for name, size in sizes.items()]
    sheet = Sheet(["set", "people", "purpose"], rows, list(sizes).index(part))
    if part == "test":
        sealed = Words(["We do not look at the test set until the end."])
        return Result({"parts": sheet, "labels": sealed})
    y = labels(part)
    summary = Words([f"In the {part} set, {y.sum()} people report diabetes: {y.mean():.0%}."])
    return Result({"parts": sheet, "labels": summary}, {"ill": y.mean()})


@experiment(features=CHOICES["features"])
def first_tree(features: str) -> Result:
    plan = Plan(features, True, "median", False, "tree, depth 3")
    tree, keys = trained(plan)[-1].tree_, FEATURES[features]
    nodes = nodes_of(tree, [NAMES[key][0] for key in keys], ("no", "yes"))
    # The whole tree is too wide, so each node two levels down gives its share with diabetes.
    top = {
        number: replace(node, counts=()) for number, node in nodes.items() if len(node.path) <= 3
    }
    for number, node in top.items():
        if len(node.path) == 3 or not node.children:
            share = tree.value[number, 0, 1]
            top[number] = replace(node, answer=f"{share:.0%} ill", children=None)
    readings = {**measures(plan, 0.5), "first": NAMES[keys[tree.feature[0]]][0]}
    return Result({"tree": TreeDiagram(top)}, readings, [ml.DecisionTreeClassifier])


@experiment(plan=PLAN, threshold=THRESHOLD)
def validate(plan: Plan, threshold: float) -> Result:
    y, risks = labels("validation"), scores(plan, "validation")
    invited, ages = risks >= threshold, column("age", False, "validation")
    across, up, _ = ml.roc_curve(y, risks)
    curves = [Line([0, 1], [0, 1], "guessing", "muted", True), Line(across, up, "your plan", 0)]
    groups = [invited[(y == 1) & (low <= ages) & (ages < high)] for low, high in AGES.values()]
    names = [f"{name} ({group.sum()} of {len(group)})" for name, group in zip(AGES, groups)]
    recalls = [group.mean() for group in groups]
    alarms = Axis("false positive rate", 0, 1, percent=True)
    figures = {
        "roc": Plot(alarms, Axis("recall", 0, 1, percent=True), curves),
        "matrix": ConfusionMatrix(
            ml.confusion_matrix(y, invited.astype(int)), ["no", "yes"], margins="totals"
        ),
        "ages": Bars("validation recall, by age", names, recalls, format=".0%", limit=1),
    }
    found = measures(plan, threshold)
    readings = {**found, "young": recalls[0], "old": recalls[-1]}
    words = {"precision_in_words": precision_in_words(found)}
    return Result(figures, {**readings, **words}, code_of(plan))


@experiment(plan=PLAN)
def scaling(plan: Plan) -> Result:
    models = {"tree": "tree, depth 3", "knn": "kNN, k = 51", "logistic": "logistic"}
    aucs = {key: measures(replace(plan, model=name), 0.5)["auc"] for key, name in models.items()}
    keys = FEATURES[plan.features]
    X = imputer(plan.fill).fit_transform(matrix(keys, plan.mend))
    # Over all pairs of rows, a column adds twice its variance to the mean squared distance.
    variances = (ml.StandardScaler().fit_transform(X) if plan.scale else X).var(axis=0)
    shares = (variances / variances.sum()).round(9)  # so that equal shares are printed alike
    names = [NAMES[key][0] for key in keys]
    bars = Bars("fraction of the squared distance", names, shares, format=".1%", limit=1)
    return Result({"shares": bars}, aucs | {"loudest": shares.max()}, [ml.StandardScaler])


@experiment(plan=PLAN, threshold=THRESHOLD, opened=Toggle("open the test set", False))
def sealed_test(plan: Plan, threshold: float, opened: bool) -> Result:
    chosen = [
        ["features", plan.features],
        ["cleaning", "9999 and 0 are missing" if plan.mend else "9999 and 0 are kept"],
        ["", f"impute with {plan.fill}"],
        ["scaling", "standardised" if plan.scale else "raw units"],
        ["model", plan.model],
        ["threshold", f"{threshold:g}"],
    ]
    validation = measures(plan, threshold)
    test = measures(plan, threshold, "test") if opened else {}

    def formatted(found: dict[str, float], key: str) -> str:
        if found and key == "precision":
            return precision_in_words(found)
        return format(found[key], ".2f" if key == "auc" else ".0%") if found else "?"

    rows = [
        [name, formatted(validation, name.lower()), formatted(test, name.lower())]
        for name in ("AUC", "recall", "precision", "invited")
    ]
    figures = {
        "plan": Sheet(["stage", "your choice"], chosen, title="The plan"),
        "scores": Sheet(["metric", "validation", "test"], rows, title="Its results"),
    }
    readings = validation | {f"test_{key}": value for key, value in test.items()}
    return Result(figures, readings, code_of(plan))
