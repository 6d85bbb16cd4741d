import pytest
from student import Student

from lrgui.lessons.stage import transition
from lrgui.views.derivations import sheet


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(transition, "MILLISECONDS", 1)
    monkeypatch.setattr(sheet, "FADE_MS", 0)


@pytest.fixture
def study(app, tmp_path, monkeypatch):
    """Starts a built-in lesson. The test must go through to its end."""
    monkeypatch.chdir(tmp_path)
    app.window.resize(1024, 768)
    students = []
    yield lambda name: students.append(Student(app, name)) or students[-1]
    for student in students:
        student.finish()
