"""Machine learning in plain NumPy, under scikit-learn's names."""

from lab.ml.base import clone
from lab.ml.distances import euclidean_distances, manhattan_distances
from lab.ml.kmeans import KMeans
from lab.ml.linear import LinearRegression, Ridge
from lab.ml.metrics import (
    accuracy_score,
    confusion_matrix,
    f1_score,
    mean_absolute_error,
    mean_squared_error,
    precision_score,
    r2_score,
    recall_score,
    root_mean_squared_error,
    specificity_score,
)
from lab.ml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from lab.ml.pipeline import Pipeline, make_pipeline
from lab.ml.polynomial import PolynomialFeatures
from lab.ml.scaling import MinMaxScaler, StandardScaler
from lab.ml.splits import train_test_split

__all__ = [
    "KMeans",
    "KNeighborsClassifier",
    "KNeighborsRegressor",
    "LinearRegression",
    "MinMaxScaler",
    "Pipeline",
    "PolynomialFeatures",
    "Ridge",
    "StandardScaler",
    "accuracy_score",
    "clone",
    "confusion_matrix",
    "euclidean_distances",
    "f1_score",
    "make_pipeline",
    "manhattan_distances",
    "mean_absolute_error",
    "mean_squared_error",
    "precision_score",
    "r2_score",
    "recall_score",
    "root_mean_squared_error",
    "specificity_score",
    "train_test_split",
]
