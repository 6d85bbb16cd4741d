from time import perf_counter, sleep

import numpy as np
from driver import clouds, dataset

from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.training.trainer import Trainer


def test_a_long_search_gives_way_to_a_newer_scene():
    """Separated classes with next to no penalty have an optimum that is searched for in vain."""
    random, y = np.random.default_rng(13), np.arange(3000) % 8
    x = random.normal(0, 2, (8, 2))[y] + random.normal(0, 0.3, (3000, 2))
    hard, easy = Scene(dataset(x, y), Settings(degree=6, l2=1e-300)), Scene(clouds())
    trainer = Trainer()
    trainer.open(hard)
    trainer.change(easy)
    trainer.catch_up(10)
    trainer.close()
    assert trainer.latest.fit.problem.scene is easy and not trainer.errors


def test_a_step_stands_aside_for_a_frame_but_not_beyond_its_time():
    trainer = Trainer()
    trainer.set_playing(False)
    trainer.open(Scene(clouds()))
    trainer.catch_up(10)
    trainer.turns.next_frame = perf_counter() + 60
    with trainer.held():
        trainer.step()
        sleep(0.05)
        assert trainer.latest.fit.step == 0
    trainer.catch_up(10)
    assert trainer.latest.fit.step == 1
    with trainer.held():  # the frame's time is over
        trainer.step()
        trainer.catch_up(10)
        assert trainer.latest.fit.step == 2
    trainer.close()
