"""The projection, the hiding and the shading of a surface, against rotation matrices and rays."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from scipy.special import expit

from lrgui.drawing.surface.camera import Camera
from lrgui.drawing.surface.relief import LIGHTS, TONES, Relief, Terrain, densified

ANGLES = [(30, 22), (-120, 8), (0, 35), (90, 15), (180, 60), (-47, 70), (135, 5)]
SHAPES = {
    "bowl": lambda x, y: (x**2 + y**2) / 2,
    "hills": lambda x, y: 0.5 + 0.45 * np.sin(3 * x) * np.cos(4 * y + x),
    "cliff": lambda x, y: expit(14 * x - 9 * y + 2),
}
HEIGHT = 1.5


def terrain_of(name):
    if name == "cliff":  # from its four corners alone
        return Terrain(np.array([[14 * x - 9 * y + 2 for x in (-1, 1)] for y in (-1, 1)], float), logistic=True)
    return Terrain(SHAPES[name](*np.meshgrid(*[np.linspace(-1, 1, 120)] * 2)))


def eye(turn, tilt):
    """Rows: the picture's right, its up, and the way towards the viewer."""
    return Rotation.from_euler("xz", [90 - tilt, turn], degrees=True).as_matrix().T


def along_rays(name, starts, way, lengths):
    """How far above the surface each ray is at these lengths; NaN beyond the floor."""
    x, y, z = (starts[:, None] + lengths[:, None] * way).transpose(2, 0, 1)
    return np.where((abs(x) <= 1) & (abs(y) <= 1), z - HEIGHT * SHAPES[name](x, y), np.nan)


@pytest.mark.parametrize(("turn", "tilt"), [*ANGLES, (10, 90)])
def test_the_projection_is_a_rotation(turn, tilt):
    places = np.random.default_rng(0).uniform(-1, 1, (20, 3))
    expected = eye(turn, tilt)[:2] @ (places * (1, 1, HEIGHT)).T
    assert np.array(Camera(turn, tilt, HEIGHT).project(*places.T)) == pytest.approx(expected)


@pytest.mark.parametrize(("name", "angle"), list(product(SHAPES, ANGLES)))
def test_a_place_is_hidden_just_where_its_ray_to_the_eye_crosses_the_surface(name, angle):
    places = np.random.default_rng(1).uniform((-1, -1, 0), 1, (600, 3))
    gaps = along_rays(name, places * (1, 1, HEIGHT), eye(*angle)[2], np.linspace(0, 3.3, 700))
    lowest, highest = np.nanmin(gaps, axis=1), np.nanmax(gaps, axis=1)
    hidden, plain = (lowest < 0) & (highest > 0), np.minimum(abs(lowest), abs(highest)) > 0.15
    seen = Relief(terrain_of(name), Camera(*angle, HEIGHT), 280, 128).sees(*places.T)
    assert (hidden & plain).sum() > 10 and (~hidden & plain).sum() > 10
    assert (seen == ~hidden)[plain].all()


@pytest.mark.parametrize(("name", "angle"), list(product(SHAPES, ANGLES)))
def test_each_pixel_and_each_click_is_of_the_first_place_that_its_ray_meets(name, angle):
    relief, (right, up, back) = Relief(terrain_of(name), Camera(*angle, HEIGHT), 40, 256), eye(*angle)
    pixels = relief.picture(np.repeat(np.arange(TONES, dtype=np.uint32), LIGHTS), 30).ravel()
    across = (np.arange(40) + 0.5) / 20 * relief.reach - relief.reach
    rise = relief.top - (np.arange(30) + 0.5) / 30 * (relief.top - relief.bottom)
    spots = np.stack(np.meshgrid(across, rise), axis=-1).reshape(-1, 2)
    starts, lengths = spots @ np.array([right, up]), np.linspace(2.3, -2.3, 900)
    gaps = along_rays(name, starts, back, lengths)
    crossing = gaps[:, :-1] * gaps[:, 1:] < 0
    met, first = crossing.any(axis=1), starts + lengths[crossing.argmax(axis=1), None] * back
    assert np.mean((pixels >> 24 >= 127) == met) > 0.985
    assert np.mean(abs((pixels & 255) / 255 - first[:, 2] / HEIGHT)[met] < 0.015) > 0.98
    clicked = [relief.place_at(*spot) for spot in spots]
    assert np.mean([place is not None for place in clicked] == met) > 0.985
    misses = [
        abs(place - at[:2]).max()
        for place, at, hit in zip(clicked, first, met, strict=True)
        if hit and place is not None
    ]
    assert np.quantile(misses, 0.98) < 0.03


@pytest.mark.parametrize("turn", range(-180, 180, 45))
def test_a_slope_in_full_view_hides_nothing_that_lies_on_it(turn):
    rise = np.array(Camera(turn + 60, 0).unturned(0, 30))
    terrain = Terrain(np.array([[rise @ (x, y) for x in (-1, 1)] for y in (-1, 1)]), logistic=True)
    x, y = np.random.default_rng(2).uniform(-1, 1, (2, 3000))
    assert Relief(terrain, Camera(turn, 22, 2), 280, 72).sees(x, y, expit(rise @ (x, y))).all()


def test_the_light_tells_slopes_apart_and_the_underside_is_darkest():
    def light(along_x, along_y):
        terrain = Terrain(np.array([[0.5 + along_x * x + along_y * y for x in (-1, 1)] for y in (-1, 1)]))
        return (
            Relief(terrain, Camera(0, 10), 9, 9).picture(np.tile(np.arange(LIGHTS, dtype=np.uint32), TONES), 9)[4, 4]
            & 255
        )

    assert all(a > b for a, b in combinations([light(0.4, 0), light(0, 0), light(-0.4, 0), light(0, -0.4)], 2))


def test_a_densified_line_keeps_its_corners_and_stays_short():
    corners = np.array([(0, 0), (1, 0), (1, 0), (1, -0.5)])
    line = densified(corners)
    assert np.hypot(*np.diff(line, axis=0).T).max() <= 0.03
    assert all((line == corner).all(axis=1).any() for corner in corners)
    assert len(densified(np.random.default_rng(3).normal(0, 1e4, (240, 2)))) < 900
