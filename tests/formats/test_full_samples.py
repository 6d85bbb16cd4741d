"""Samples that use every key of their version open whole: saved again, they have lost nothing."""

import json
import zipfile
from pathlib import Path

import pytest

from lrgui.core.settings import Settings
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.weights import read_weights, write_weights
from lrgui.lessons.course import read_lesson

SAMPLES = Path(__file__).with_name("samples")
LESSONS = Path(__file__).parents[1] / "lessons" / "samples"


def assert_kept(old, new):
    if isinstance(old, dict):
        for key in old.keys() - {"version"}:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_kept(*pair)
    else:
        assert new == (pytest.approx(old, rel=1e-9) if isinstance(old, float) else old)


@pytest.mark.parametrize("name", ["version2-full", "version2-hidden", "version3-full"])
def test_scenes(name, tmp_path):
    write_scene(read_scene(SAMPLES / f"{name}.lrgui"), tmp_path / "s")
    with zipfile.ZipFile(SAMPLES / f"{name}.lrgui") as old, zipfile.ZipFile(tmp_path / "s") as new:
        for member in old.namelist():
            read = json.loads if member.endswith(".json") else bytes
            assert_kept(read(old.read(member)), read(new.read(member)))


def test_an_autosave_finds_its_table():
    assert len(read_scene(SAMPLES / "version2-autosave.lrgui").source.table.columns) == 5


@pytest.mark.parametrize("suffix", [".json", ".npz", ".csv"])
@pytest.mark.parametrize("version", [2, 3])
def test_weights(version, suffix, tmp_path):
    write_weights(read_weights(SAMPLES / f"version{version}-full{suffix}"), tmp_path / "w.json")
    old = json.loads((SAMPLES / f"version{version}-full.json").read_bytes())
    kept = old.keys() - ({"settings", "as_given"} if suffix == ".csv" else set())
    assert_kept({key: old[key] for key in kept}, json.loads((tmp_path / "w.json").read_bytes()))


def test_lessons():
    first, *others = read_lesson(LESSONS / "lesson-v2-full.toml").steps
    assert len(others) > 20
    assert first.setup.settings == Settings(
        "minibatch", 0.05, 40, 4, 7, "squared", 0.02, 0.01, True, 2, False, 0.4, 0.2
    )
    first, inverse, summed = (step.setup.settings for step in read_lesson(LESSONS / "lesson-v3.toml").steps)
    assert (first.convention, first.shuffle) == ("ng", False)
    assert inverse == Settings(convention="sklearn", l2=0.375, l1=0.125, standardize=False)
    assert summed == Settings(convention="sum", l2=0.125)
