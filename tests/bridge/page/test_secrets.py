"""Two files that differ only in secrets give the same page."""

from tests.bridge.page.pages import lying, parsed
from tests.parsers import build as b

IMAGES = {"Spy.png": b.image(30, 30), "Tank.png": b.image(90, 50), "Scout.png": b.image(40, 40)}


def pictured(key, name, *traits, **where):
    return b.piece(key, name, *traits, **where).replace(";;;;", f";;;{name}.png;")


def game(folder, password, one, other, keys, lurks_at):
    first, second = keys
    maps = (b.game_map(), b.game_map(name="Hand", kind="PlayerHand"))
    b.write_module(folder / "m.vmod", *maps, images=IMAGES)
    masked = {first: (100, 100), second: (110, 100)}
    position = [
        f"PLAYER\t{password}\tAnn\tReds",
        pictured("seen", "Scout", at=(50, 50)),
        *(pictured(key, one if key == first else other, b.mask(password), at=masked[key]) for key in sorted(keys)),
        pictured("held", one, on="Hand", at=lurks_at),
        pictured("lurker", other, b.invisible(password), at=lurks_at),
        *(pictured(f"c{name}", name, at=(500, 500)) for name in ("Spy", "Tank")),
        b.deck("deck", "Events", f"c{one}", f"c{other}", at=(500, 500)),
    ]
    steps = [
        b.move(first, (300, 300), password=password),
        b.move("lurker", lurks_at[::-1], password=password),
        b.move(f"c{other}", (9, 9), on="Hand", password=password),
        f"CHAT&lt;Ann&gt; - my password is {password}",
    ]
    return b.write_log(folder / "turn.vlog", position, steps)


def test_masks_hands_decks_invisible_pieces_and_passwords(report, tmp_path):
    one = report(game(tmp_path / "a", "swordfish", "Spy", "Tank", "12", (100, 100)), name="a.html")
    other = report(game(tmp_path / "b", "open sesame", "Tank", "Spy", "87", (2000, 640)), name="b.html")
    assert one.read_bytes() == other.read_bytes()
    document = parsed(one)
    hidden = {("Main", *point): ["a hidden piece"] for point in ((110, 100), (300, 300), (500, 500))}
    assert lying(document) == {("Main", 50, 50): ["Scout"], **hidden}
    assert [image.get("width") for image in document.xpath("//image")] == ["40"]
