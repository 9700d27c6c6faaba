"""The usual losses and penalties, as negative log-likelihoods and priors."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.plots import residual_lines
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points, Rule
from lab.figures.plot import Plot
from lab.ml.bayes_rule import bell_height
from lab.ml.likelihood import gaussian_nll, laplace_nll
from lab.ml.logistic.probabilities import sigmoid

X = np.linspace(0.5, 5, 10)
Y = 2 * X + np.random.RandomState(4).normal(0, 1, len(X))
SLOPES = np.linspace(0, 3, 151)
X_AXIS, Y_AXIS = Axis("x", 0, 5.5), Axis("y", 0, 15)
ENDS = np.array([0, 5])


@experiment(slope=Number("slope w", 1.0, steps(0, 3, 0.1), axis="slope w"))
def noise(slope: float) -> Result:
    losses = [gaussian_nll(Y - w * X, 1) for w in SLOPES]
    errors = np.mean((Y - np.outer(SLOPES, X)) ** 2, axis=1)
    nll, mse = gaussian_nll(Y - slope * X, 1), ml.mean_squared_error(Y, slope * X)
    fit = [
        residual_lines(X, Y, slope * X),
        Line(ENDS, slope * ENDS, "ŷ = wx", 1),
        Points(X, Y, "data"),
    ]
    curves = [
        Rule("x", SLOPES[np.argmin(losses)], "minimum"),
        Line(SLOPES, errors, "MSE", 3, dashed=True, bold=True),
        Line(SLOPES, losses, "NLL"),
        Points([slope], [nll], "", "ink", "◆"),
    ]
    figures = {
        "fit": Plot(X_AXIS, Y_AXIS, fit),
        "losses": Plot(Axis("slope w", 0, 3), Axis("loss", 0), curves),
    }
    readings = {
        "nll": nll,
        "mse": mse,
        "best_nll": SLOPES[np.argmin(losses)],
        "best_mse": SLOPES[errors.argmin()],
    }
    return Result(figures, readings, [gaussian_nll])


@experiment(last=Choice("last example", "usual", ("usual", "outlier")))
def outlier(last: str) -> Result:
    y = np.append(Y[:-1], 0) if last == "outlier" else Y
    gaussian = min(SLOPES, key=lambda w: gaussian_nll(y - w * X, 1))
    laplace = min(SLOPES, key=lambda w: laplace_nll(y - w * X, 1))
    layers = [
        Line(ENDS, gaussian * ENDS, "Gaussian", 1),
        Line(ENDS, laplace * ENDS, "Laplace", 2, dashed=True, bold=True),
        Points(X, y, "data"),
    ]
    plot = Plot(X_AXIS, Axis("y", 0, 12), layers)
    readings = {"gaussian": gaussian, "laplace": laplace}
    return Result({"fit": plot}, readings, [laplace_nll, gaussian_nll])


@experiment(weight=Number("weight w", 0.02, steps(0, 0.5, 0.02)))
def labels(weight: float) -> Result:
    body = load_table("body")
    x, y = body["height_cm"][:40], (body["sex"][:40] == "male").astype(int)
    p = sigmoid(weight * (x - 166))
    along = np.linspace(140, 195, 111)
    layers = [
        residual_lines(x, y, p),
        Line(along, sigmoid(weight * (along - 166)), "model"),
        Points(x[y == 0], y[y == 0], "female", 0),
        Points(x[y == 1], y[y == 1], "male", 1),
    ]
    plot = Plot(Axis("height (cm)", 140, 195), Axis("P(male)", 0, 1), layers)
    likelihood = np.prod(np.where(y == 1, p, 1 - p))
    readings = {"nll": -np.log(likelihood) / len(y), "loss": ml.log_loss(y, p)}
    return Result({"fit": plot}, readings, [ml.log_loss])


@experiment(tau=Number("prior width τ", 2.0, (0.1, 0.2, 0.3, 0.5, 1, 2)))
def weight_prior(tau: float) -> Result:
    x, y, along = X[:3], Y[:3], np.linspace(-1, 4, 501)
    prior = bell_height(along, 0, tau**2)
    likelihood = np.exp([-len(x) * gaussian_nll(y - w * x, 1) for w in along])
    posterior = prior * likelihood
    layers = [
        Line(along, prior / prior.max(), "prior", 0, dashed=True, bold=True),
        Line(along, likelihood / likelihood.max(), "likelihood", thin=True),
        Line(along, posterior / posterior.max(), "posterior", 1),
    ]
    plot = Plot(Axis("slope w", -1, 4), Axis("value / maximum", 0, 1.05), layers)
    ridge = ml.Ridge(1 / tau**2, fit_intercept=False).fit(x[:, None], y)
    readings = {"estimate": along[posterior.argmax()], "ridge": ridge.coef_[0]}
    return Result({"belief": plot}, readings, [gaussian_nll, ml.Ridge])
