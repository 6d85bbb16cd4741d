import numpy as np
from driver import clouds, dataset


def test_the_window_trains_again_after_a_hard_scene(app):
    x = np.exp(2 * np.random.default_rng(0).normal(size=(20_000, 2)))
    app.state.document.configure(degree=6)
    app.state.document.replace_data(dataset(x, np.arange(len(x)) % 8))
    app.load(clouds())
    assert app.fit.status == "converged" and len(app.fit.problem.data) == 40


def test_a_point_that_hides_the_optimum_is_named_and_deleted_with_a_click(app):
    data = clouds(60, features=1)
    data.x[[16, 41], 0] = 9.99e11, 1e12
    app.load(data, degree=5, optimizer="newton")
    assert app.fit.status == "stopped"
    app.press_button("Delete point")
    app.settle()
    assert len(app.state.data) == 59 and app.state.data.x.max() == 9.99e11
