"""A lesson's names follow the language, through Undo and Redo too."""

from driver import require_a_chinese_font


def test_undo_and_redo_keep_the_names_in_the_new_language(app):
    require_a_chinese_font()
    app.window.lessons.start_named("1")
    app.settle()
    app.trigger("lesson_everything")
    points = len(app.state.data)
    app.press_button("+")
    app.trigger("clear")
    app.window.appearance.set_language("zh")
    app.settle()
    for command, size, classes in ("undo", points, 3), ("undo", points, 2), ("redo", points, 3), ("redo", 0, 3):
        app.trigger(command)
        data = app.state.data
        assert (len(data), len(data.classes), app.window.canvas.x_title) == (size, classes, "学时")
