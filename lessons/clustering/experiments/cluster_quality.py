"""How often each way of starting k-means gets stuck, and choosing k by the silhouette."""

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.plots import here
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line
from lab.figures.plot import Plot
from lab.ml.metrics.silhouette import silhouette_samples

from .clustering import (
    MOST_KITCHENS,
    VILLAGES,
    best_of_ten,
    clustered_map,
    homes,
    shape_rows,
    villages_served,
)

RUNS = 100


@memo
def stuck_fraction(init: str) -> float:
    """The fraction of single runs that leave some village without a centroid."""
    k = len(VILLAGES)
    runs = [ml.KMeans(k, init=init, n_init=1, random_state=seed) for seed in range(RUNS)]
    return sum(villages_served(run.fit(homes()).cluster_centers_) < k for run in runs) / RUNS


@experiment()
def initialisation() -> Result:
    fractions = [stuck_fraction("random"), stuck_fraction("k-means++")]
    title = f"Runs that get stuck, out of {RUNS}"
    bars = Bars(title, ["random homes", "k-means++"], fractions, ("muted", 0), ".0%", 0.5)
    readings = {"random": fractions[0], "plus_plus": fractions[1]}
    return Result({"bars": bars}, readings, [ml.KMeans.first_centres])


@memo
def mean_silhouette(shape: str, k: int) -> float:
    return ml.silhouette_score(shape_rows(shape)[0], best_of_ten(shape, k).labels_)


@experiment(
    shape=Choice("homes", "villages", ("villages", "even scatter")),
    k=Number("k", 2, range(2, MOST_KITCHENS + 1)),
)
def silhouette(shape: str, k: int) -> Result:
    ks, model = range(2, MOST_KITCHENS + 1), best_of_ten(shape, k)
    values, now = [mean_silhouette(shape, each) for each in ks], mean_silhouette(shape, k)
    trace = [Line(ks, values), here(k, now, "ink")]
    figures = {
        "map": clustered_map(shape, model.labels_, model.cluster_centers_),
        "curve": Plot(Axis("k", 2, MOST_KITCHENS, ticks=ks), Axis("silhouette", 0, 1), trace),
    }
    readings = {"silhouette": now, "best": ks[int(np.argmax(values))], "highest": max(values)}
    return Result(figures, readings, [silhouette_samples, ml.silhouette_score])
