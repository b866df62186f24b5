import pytest

from bridge.local.settings import Settings, load_settings, save_settings


def test_settings_last():
    assert load_settings() == Settings()
    save_settings(Settings(["Häme.vmod"], "games"))
    assert load_settings() == Settings(["Häme.vmod"], "games")


@pytest.mark.parametrize("text", ["", "[1]", '{"modules": 3, "format": 1}', '{"format": 1e999}'])
def test_unreadable_settings_are_set_aside(home, text, capsys):
    (home / "settings.json").write_text(text)
    assert load_settings() == Settings()
    save_settings(Settings(["m.vmod"]))
    assert load_settings().modules == ["m.vmod"]
    assert "settings.json is damaged" in capsys.readouterr().err
    assert (home / "settings.unreadable.json").read_text() == text


def test_the_settings_of_a_later_release_are_read_and_left_alone(home):
    text = '{"format": 2, "modules": ["m.vmod"], "more": true}'
    (home / "settings.json").write_text(text)
    save_settings(load_settings())
    assert (load_settings().modules, (home / "settings.json").read_text()) == (["m.vmod"], text)


def test_a_folder_that_cannot_be_written_is_no_error(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("VASSAL_BRIDGE_HOME", str(home / "file"))
    save_settings(Settings(["m.vmod"]))
    assert load_settings() == Settings()
