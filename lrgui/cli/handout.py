"""`lrgui handout`."""

from pathlib import Path

from lrgui.cli.arguments import handout_parser
from lrgui.cli.commands import check_output
from lrgui.cli.terminal import counter, standard_output
from lrgui.core.messages import InputError, tr


def handout(arguments: list[str]) -> None:
    from lrgui.formats import scenes
    from lrgui.formats.atomic import atomic_write
    from lrgui.lessons import course
    from lrgui.lessons.handout import check_name, lesson_html, scene_html
    from lrgui.lessons.handout.process import SERVE
    from lrgui.lessons.wording import lesson_title

    if arguments == [SERVE]:
        from lrgui.app.second_process import serve
        from lrgui.ui.handout.serving import drawn

        serve(drawn)
    options = handout_parser().parse_args(arguments)
    source, suffix = Path(options.source), Path(options.source).suffix.lower()
    if options.output:
        check_name(options.output)
        check_output(options.output, [source])
    with counter(lambda share: tr("Drawing the handout: {share:.0%}. Ctrl+C stops.", share=share)) as progress:
        if suffix == scenes.SUFFIX:
            html = scene_html(scenes.read_scene(source), source.stem, progress)
        elif suffix == course.SUFFIX:
            lesson = course.read_lesson(source)
            html = lesson_html(lesson, str(lesson.title), progress)
        elif suffix:
            text = tr("A handout is made from a lesson (.toml) or a scene ({suffix}), and {name} is neither.")
            raise InputError(text.format(suffix=scenes.SUFFIX, name=source.name))
        else:
            lesson = course.built_in(name := course.lesson_name(options.source))
            html = lesson_html(lesson, lesson_title(name, lesson.title), progress)
    with atomic_write(options.output) if options.output else standard_output() as file:
        file.write(html.encode())
