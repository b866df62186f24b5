import weakref

from parsers import read_log
from tests.parsers.build import FIXTURES


def test_a_program_that_keeps_reading_logs_lets_go_of_old_positions():
    class Tag:
        pass

    tags = []
    for _ in range(50):
        position = read_log(FIXTURES / "toi" / "normal.vlog").position()
        position.itself, position.tag = position, Tag()
        tags.append(weakref.ref(position.tag))
    assert sum(tag() is None for tag in tags) > 0
