"""A tree's boundary, beside the diagonal that it tries to follow."""

from dataclasses import replace

from lab.experiments.experiment import Result, experiment
from lab.experiments.fits import code_of, scores
from lab.experiments.models import MODEL, Recipe
from lab.experiments.plots import fit_picture
from lab.experiments.problems import DATA, Problem
from lab.figures.marks import Line


@experiment(data=DATA, model=MODEL)
def diagonal(data: Problem, model: Recipe) -> Result:
    """For the `diagonal` dataset, whose classes meet where x₂ = x₁."""
    plot, (across, _) = fit_picture(data, model, "none"), data.limits()
    truth = Line(across, across, "true boundary", "ink", thin=True)  # bold would hide the steps
    figures = {"fit": replace(plot, layers=[*plot.layers, truth])}
    return Result(figures, scores(data, model), code_of(data, model))
