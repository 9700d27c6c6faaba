"""mlab: a machine-learning lab for the terminal."""

__version__ = "0.1.0"
