import pytest

from lab.course.outline import load_course
from lab.exercises.exercise import load_exercise


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """The learner's own folder."""
    folder = tmp_path / "my work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def knn():
    return load_exercise(load_course().folder_of("knn"), "knn")
