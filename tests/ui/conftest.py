import gc
import threading

import pytest
from driver import Driver


@pytest.fixture(scope="session")
def qapp():
    from lrgui.ui.launch import application

    return application()


@pytest.fixture
def app(qapp, qtbot):
    """A real window, shown. A test that leaves a thread behind fails."""
    threads = set(threading.enumerate())
    driver = Driver()
    yield driver
    driver.close()
    gc.collect(1)
    assert set(threading.enumerate()) <= threads
