import gc
import os
import tempfile
import threading

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process that a test starts compiles lrgui afresh
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # off the screen, Qt does not look for the system's fonts there
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def private_home(homes, monkeypatch):
    """No test reads or writes the user's own preferences or kept work, and all start in English."""
    from lrgui.core.messages import set_language

    monkeypatch.setenv("LRGUI_HOME", tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_language("en")


@pytest.fixture(scope="session")
def qapp():
    from lrgui.drawing import preferences_file
    from lrgui.ui.application import application

    preferences_file.documents = os.getcwd  # no dialog saves among the user's own documents
    return application()


@pytest.fixture
def app(qapp, qtbot, monkeypatch):
    """A real window, shown. A test that leaves a thread behind fails."""
    from driver import Driver

    monkeypatch.setattr(os, "fsync", lambda _: None)  # autosave need not wait for the disk
    threads = set(threading.enumerate())
    driver = Driver()
    yield driver
    driver.close()
    gc.collect(1)
    assert set(threading.enumerate()) <= threads
