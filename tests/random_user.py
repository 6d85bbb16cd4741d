"""A user who does anything at all, in any order. The pointer and the keys go through the window, as real ones do."""

import random

from driver import LEFT, RIGHT, clouds, dataset, spin, type_into
from file_driver import write_table
from hands import pinch, scroll, swipe, touch
from history_cases import descent, write_history
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QWidget,
)
from shiboken6 import isValid
from table_cases import counted, levels_only, mixed, wide

from lrgui.core.settings import SETTINGS
from lrgui.data.scene import Scene
from lrgui.drawing.plot import Plot
from lrgui.drawing.surface.plot import SurfacePlot
from lrgui.drawing.widgets import NumberField
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import write_scene
from lrgui.ui.files.work import Work
from lrgui.views.common.paged_tab import PagedTab

NUMBERS = ["", "0", "1", "2", "3", "7", "40", "300", "0.01", "0.3", "0.5", "0.9", "-1", "-2.5", "2,5", "nan"]
EXTREMES = ["1e-300", "1e-120", "1e-9", "1e9", "1e12", "1e30", "-1e30", "1e100", "1e308", "inf"]
NAMES = ["0", "1", "pass", "fail", "<b>&", "{x} %s", "=1+1", "好瓜", "", "long " * 30]
WORDS = ["-999", "2024-03-31", "31/12/24", "dose", "$x^2$", "$\\frac{$", "{loss}", "{", "a, b", *NAMES, *NUMBERS]
SURFACES = {"likelihood": "probability_surface", "landscape": "loss_surface"}
EDITING = ["Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y", "Del", "P", "P", "P", "S", "E", "0", "1", "2", "3"]
TRAINING = ["Space", "Space", "Right", "Right", "Left", "Left", "R"]
LOOKING = ["+", "-", "F", "F", "Ctrl+Left", "Ctrl+Up", "Z", "Shift+Z", *["Esc"] * 6, "Ctrl+Tab"]
POINTING = ["K", "Return", "Shift+Return", "N", "Up", "Shift+Left", "Shift+Down", "Tab"]
INTERRUPTING = ["Ctrl+Shift+Del", "M", "W", "F2", "Ctrl+N", "PgDown", "Ctrl+L"]

# what the user does: how often
HABITS = {
    "click": 130,
    "drag": 70,
    "drag_a_point": 40,
    "interrupted_drag": 35,
    "hover": 50,
    "wheel": 15,
    "fingers": 15,
    "edit_key": 130,
    "train_key": 90,
    "look_key": 40,
    "point_key": 30,
    "change_classes": 25,
    "change_a_setting": 80,
    "open_a_popover": 15,
    "press_a_button": 50,
    "type_a_number": 25,
    "slide": 60,
    "poke_a_plot": 20,
    "turn_to_a_page": 20,
    "turn_a_surface": 12,
    "change_the_layers": 20,
    "use_any_control": 50,
    "open_a_table": 8,
    "change_the_columns": 20,
    "follow_a_lesson": 16,
    "derive": 4,
    "write_a_lesson": 5,
    "open_an_example": 10,
    "open_a_file": 14,
    "check_a_history": 14,
    "go_back_to_earlier_work": 2,
    "copy_or_paste": 4,
    "write_a_file": 4,
    "change_the_look": 2,
    "let_it_run": 25,
}


def study(chance):
    """Numbers with gaps and a code, words, dates, percentages, counts, trials and rows to test on."""
    rows = ["id,dose,site,day,share,n,trials,dead,split,outcome"]
    for at in range(60):
        dose, trials = chance.choice(["", "-999", *(f"{chance.gauss(5, 2):.2f}" for _ in range(12))]), 3 + at % 7
        words = chance.choice(["north", "south", "东"]), f"2024-{1 + at % 12:02}-15", f"{chance.randrange(100)}%"
        ends = chance.randrange(trials), chance.choice(["train", "train", "test"]), chance.choice(["ill", "well"])
        rows.append(",".join(map(str, [at + 1, dose, *words, 1 + at % 4, trials, *ends])))
    return "\n".join(rows)


class RandomUser:
    def __init__(self, app, folder, seed):
        self.app, self.window, self.state, self.folder = app, app.window, app.state, folder
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.diary = []
        odd = clouds(30, seed=seed)
        tables = [clouds(), clouds(60, 3), clouds(20, 2, 1), clouds(90, 8), clouds(30, 3, 1), clouds(6_000)]
        tables += [dataset(odd.x * (1e-6, 1e7) + (0, 2e9), odd.y), dataset(odd.x.round() * (1, 0), odd.y)]
        for number, table in enumerate(tables):
            write_table(folder / f"table{number}.csv", table)
        scenes = [mixed(60), counted(mixed(30, 3), 10**7), counted(clouds(12, 2, 1)), levels_only(), wide(90, 15)]
        for number, table in enumerate(scenes):
            write_scene(SavedScene(Scene(table)), folder / f"scene{number}.lrgui")
        (folder / "wide.csv").write_text("a,b,c,d\n" + "".join(f"{n % 7},{n % 5},{n * n},{n % 2}\n" for n in range(20)))
        (folder / "study.csv").write_text(study(self.random), "utf-8")
        (folder / "damaged.lrgui").write_text("PK")

    def act(self):
        """Something in the dialog or the popover that is open, or else anything."""
        if dialog := QApplication.activeModalWidget():
            self.diary.append(type(dialog).__name__)
            self.answer(dialog)
        elif popup := QApplication.activePopupWidget():
            self.diary.append(type(popup).__name__)
            if self.random.random() < (0.1 if popup.objectName() == "columns_popover" else 0.25):
                self.press("Esc")
            elif isinstance(popup, QMenu):
                self.choose_an_entry(popup)
            else:
                self.use_any_control(popup)
        elif (editor := self.window.findChild(QWidget, "lesson_editor")) and editor.isVisible():
            self.diary.append("editor")
            editor.activateWindow()
            editor.close() if self.random.random() < 0.06 else self.use_any_control(editor)
        else:
            self.window.activateWindow()
            self.diary.append(habit := self.random.choices(list(HABITS), HABITS.values())[0])
            getattr(self, habit)()

    def note(self, detail):
        self.diary[-1] += f" {detail!r}"
        return detail

    def press(self, *keys):
        QTest.keySequence(self.window.windowHandle(), QKeySequence(self.note(self.pick(keys))))

    def command(self, *beginnings):
        names = [name for name in self.window.commands if name.startswith(beginnings)]
        self.window.commands[self.note(self.pick(names))].trigger()

    def any_of(self, kind, inside=None):
        found = [each for each in (inside or self.window).findChildren(kind) if each.isVisible() and each.isEnabled()]
        if found:
            self.note((chosen := self.pick(found)).accessibleName())
            return chosen
        return None

    def spot(self, widget=None):
        widget = widget or self.window.canvas
        inside = QPoint(self.random.randint(0, widget.width()), self.random.randint(0, widget.height()))
        at = widget.mapTo(self.window, inside)
        return at if self.window.rect().contains(at) else self.window.rect().center()  # a page may have scrolled

    def stroke(self, start, button=LEFT, moves=2, inside=None, meanwhile=lambda: None):
        if not self.window.rect().contains(start):  # on a plot that a lesson's stage has put out of sight
            return
        handle, end = self.window.windowHandle(), start
        QTest.mouseMove(handle, start)
        QTest.mousePress(handle, button, pos=start)
        for move in range(moves):
            QTest.mouseMove(handle, end := (end + self.spot(inside)) / 2)
            if move == 0:
                meanwhile()
                inside = inside if inside and isValid(inside) else None  # a key may have rebuilt the window
        QTest.mouseRelease(handle, button, pos=end)

    # Habits

    def click(self):
        self.stroke(self.spot(), self.pick([LEFT, RIGHT]), moves=0)

    def drag(self):
        self.stroke(self.spot(), self.pick([LEFT, LEFT, RIGHT, Qt.MouseButton.MiddleButton]))

    def drag_a_point(self, **how):
        """Or select it, or take the arrow by its tip."""
        canvas, data = self.window.canvas, self.state.data
        if canvas.arrow and self.random.random() < 0.3:
            at = canvas.arrow.tip
        elif len(data) and len(data.features) == 2:
            at = canvas.frame.point(*data.x[self.random.randrange(len(data))])
        else:
            at = QPointF()
        start = canvas.mapTo(self.window, at.toPoint()) if canvas.frame.box.contains(at) else self.spot()
        self.stroke(start, **{"moves": self.pick([0, 2, 2])} | how)

    def interrupted_drag(self):
        def keys():
            for _ in range(self.pick([1, 1, 2])):
                self.press(*EDITING, *TRAINING, *LOOKING, *POINTING, *INTERRUPTING)

        self.drag_a_point(moves=3, meanwhile=keys)

    def hover(self):
        QTest.mouseMove(self.window.windowHandle(), self.spot(self.window.plot_area))

    def wheel(self):
        viewport, turn = self.window.canvas.viewport(), self.note(self.pick([120, -120, 360, -360, -9000]))
        scroll(viewport, viewport.mapFrom(self.window, self.spot()), turn=(0, turn))

    def fingers(self, plot=None):
        plot = plot or self.pick([self.window.canvas, *self.window.plot_area.plots()])
        viewport, how = plot.viewport(), self.pick(["tap", "drag", "two", "swipe", "pinch", "switch"])
        if how == "switch":
            self.command("touch")
        elif how == "swipe":
            swipe(viewport, viewport.rect().center(), self.random.randint(-300, 300), self.random.randint(-300, 300))
        elif how == "pinch":
            pinch(viewport, viewport.rect().center(), self.pick([0.3, -0.3, -1]))
        elif not QApplication.activePopupWidget():
            count, length = 1 + (how == "two"), 1 if how == "tap" else 3
            touch(self.window, *([self.spot(plot) for _ in range(length)] for _ in range(count)))

    def edit_key(self):
        self.press(*EDITING)

    def train_key(self):
        self.press(*TRAINING)

    def look_key(self):
        self.press(*LOOKING)

    def point_key(self):
        self.press(*POINTING)

    def change_classes(self):
        self.command("add_class", "remove_class", "swap_classes", "rename_class", "clear")

    def change_a_setting(self):
        """Most are tried here directly, as their popover is slow to open."""
        name = self.pick([*SETTINGS, "optimizer"])
        if name == "optimizer":
            self.command("optimizer_")
            return
        values = {
            "rate": [None, None, None, 0.1, 3.0, 100.0, 1e12, 1e-300],
            "steps": [None, None, None, 0, 3, 50, 2_000_000_000],
            "batch": [1, 5, 2_000_000],
            "seed": [0, 1, 2**32 - 1],
            "l2": [0.0, 0.0, 0.0, 0.01, 1.0, 1e-300, 1e12],
            "l1": [0.0, 0.0, 0.0, 0.0, 0.02, 0.3, 1e-300, 1e12],
            "balance": [False, False, True],
            "degree": [1, 1, 1, 2, 3, 6],
            "threshold": [0.5, 0.5, 0.2, 1e-9, 1 - 1e-9],
            "holdout": [0.0, 0.0, 0.3, 0.9],
            "loss": ["log", "log", "squared"],
            "standardize": [True, True, False],
            "shuffle": [True, False],
            "convention": ["mean", "mean", "sum", "ng", "sklearn"],
        }
        self.state.document.configure(**self.note({name: self.pick(values[name])}))

    def open_a_popover(self):
        self.command("model_settings", "type_weights", "vary_example")

    def press_a_button(self, inside=None):
        if button := self.any_of(QAbstractButton, inside):
            QTest.mouseClick(button, LEFT)

    def type_a_number(self, inside=None):
        if field := self.any_of(NumberField, inside):
            field.setFocus()
            field.selectAll()
            QTest.keyClick(field, Qt.Key.Key_Delete)
            QTest.keyClicks(field, self.note(self.pick(NUMBERS * 2 + EXTREMES)))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def type_some_words(self, inside=None):
        if field := self.any_of(self.pick([QLineEdit, QPlainTextEdit]), inside):
            field.setFocus()
            if self.random.random() < 0.5:
                field.selectAll()
            type_into(field, self.note(self.pick(WORDS))[:20])
            QTest.keyClick(field, Qt.Key.Key_Return if isinstance(field, QLineEdit) else Qt.Key.Key_Space)

    def click_a_cell(self, inside=None):
        if view := self.any_of(QAbstractItemView, inside):
            size = view.viewport().size()
            at = QPoint(1 + self.random.randint(0, size.width()), 1 + self.random.randint(0, size.height()))
            QTest.mouseClick(view.viewport(), LEFT, pos=at)

    def turn_a_list(self, inside=None):
        if box := self.any_of(QComboBox, inside):
            QTest.keyClick(box, self.pick([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End]))

    def use_any_control(self, inside=None):
        ways = [self.press_a_button, self.click_a_cell, self.type_a_number, self.type_some_words, self.turn_a_list]
        self.random.choices(ways, [3, 4, 2, 2, 1])[0](inside)

    def choose_an_entry(self, menu):
        """But none that ends the visit, or starts a second process."""
        shown = [each for each in menu.actions() if each.text() and each.isEnabled() and each.isVisible()]
        if entries := [each for each in shown if not each.objectName().startswith(("quit", "handout"))]:
            menu.setActiveAction(entry := self.pick(entries))
            self.note(entry.text())
        QTest.keyClick(menu, Qt.Key.Key_Return if entries else Qt.Key.Key_Escape)

    def slide(self):
        if slider := self.pick([self.app.find("timeline"), self.any_of(QSlider)]):
            slider.setValue(self.note(self.random.randint(slider.minimum(), slider.maximum())))

    def poke_a_plot(self):
        if plot := self.any_of(Plot):
            self.stroke(self.spot(plot), moves=self.pick([0, 2]), inside=plot)

    def turn_to_a_page(self):
        self.command("tab_")
        self.app.catch_up()
        if tab := self.any_of(PagedTab):
            pages = [each for each in tab.findChildren(QAbstractButton) if each.property("role") == "page"]
            self.pick(pages).click()

    def turn_a_surface(self):
        self.state.view.tab = tab = self.pick(list(SURFACES))
        self.app.choose(**{f"{tab}_page": SURFACES[tab]})
        self.app.catch_up()
        if plot := self.any_of(SurfacePlot):
            self.stroke(self.spot(plot), inside=plot, meanwhile=lambda: self.press(*EDITING, *TRAINING, *LOOKING))
            if plot.isVisible():
                self.fingers(plot)

    def change_the_layers(self):
        others = "usual_layers", "show_sliders", "proportions", "log_", "band", "resample"
        self.command(*self.pick([["layer_"], others]))

    def open_a_table(self):
        self.window.opener.open(self.folder / "study.csv")
        self.app.wait(lambda: self.window.workspace.loading.over)

    def change_the_columns(self):
        if (button := self.app.find("columns_button")).isVisible() and self.random.random() < 0.7:
            QTest.mouseClick(button, LEFT)
        else:
            self.command("columns")

    def follow_a_lesson(self):
        player = self.window.lessons
        if not player.lesson:
            self.command("lesson_")
        elif self.random.random() < 0.3:
            player.go_to(self.note(self.random.randrange(len(player.lesson.steps))))
        else:
            ways = "next", "next", "back", "answer", "again", "everything", "leave", "leave"
            self.command(f"lesson_{self.pick(ways)}")

    def derive(self):
        self.command("derive_")

    def write_a_lesson(self):
        self.command(self.pick(["author_add", "author_add", "author_"]))

    def open_an_example(self):
        self.command("example_", "new")

    def open_a_file(self):
        files = sorted(
            path for path in self.folder.iterdir() if not path.name.startswith(".") and path.suffix != ".png"
        )
        path = self.pick([path for path in files if path.suffix != ".csv"] * 2 + files)
        self.note(path.name)
        self.window.opener.open(path)

    def check_a_history(self):
        """Of the points on screen, if they allow one; or a bare vector. Then, often, its buttons."""
        data, homework = self.state.own_work().scene.data, self.state.homework
        if homework.history and self.random.random() < 0.6:
            QTest.mouseClick(self.app.find(self.note(self.pick(["remedy", "remedy", "close_history_button"]))), LEFT)
            return
        if not 1 < len(data) < 200 or len(data.classes) > 2 or data.cases is not None:
            self.window.workspace.open(SavedScene(Scene(data := self.pick([clouds(), wide(90, 5)]))), Work())
        fault, part = self.note((self.pick([None, "bias-frozen", "no-sigmoid"]), self.pick([slice(None)] * 4 + [-1])))
        rows = descent(data, fault, self.pick([5, 400]), self.pick([0.1, 30]))[part]
        self.window.opener.open(write_history(self.folder / self.pick(["history.csv", "history.npy"]), rows))
        self.app.wait(lambda: self.window.workspace.loading.over or self.random.random() < 0.01)

    def go_back_to_earlier_work(self):
        if earlier := self.window.workspace.earlier_work():
            self.window.workspace.reopen(self.pick(earlier))

    def copy_or_paste(self):
        QApplication.clipboard().setText("a\tb\ty\n1\t2\tno\n2\t1\tyes\n3\t3\tno\n0\t4\tyes\n")
        self.command("copy_")
        if self.random.random() < 0.5:
            self.command("paste", "columns")

    def write_a_file(self):
        self.command(self.pick(["save", "save_as", "export_weights", "export_", "save_figure", "save_report"]))

    def change_the_look(self):
        self.command(self.pick(["theme_", "language_", "present", "larger", "smaller", "usual_size"]))

    def let_it_run(self):
        self.app.find("pace").triggerAction(QSlider.SliderAction.SliderToMaximum)
        if not self.state.playback.playing:
            self.command("play")
        spin(40)

    def answer(self, dialog):
        saving = isinstance(dialog, QFileDialog) and dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        if saving and self.random.random() < 0.9:
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(self.folder / f"written{self.random.randrange(3)}"))
            QTest.keyClick(field, Qt.Key.Key_Return)
        elif isinstance(dialog, QInputDialog):
            dialog.setTextValue(self.note(self.pick(NAMES)))
            dialog.accept()
        elif dialog.objectName() == "table_dialog" and self.random.random() < 0.95:
            self.use_any_control(dialog) if self.random.random() < 0.7 else QTest.keyClick(dialog, Qt.Key.Key_Return)
        elif dialog.objectName() == "question" and self.random.random() < 0.8:
            self.press_a_button(dialog)
        elif isinstance(dialog, QDialog):
            dialog.reject()
