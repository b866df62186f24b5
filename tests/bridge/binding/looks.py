"""Images and traits that the styles of both games use."""

import io
import zlib

from PIL import Image

from tests.recording.traits import Trait, join, layer

from .sketch import Look


def serial(text):
    return f"img{zlib.crc32(text.encode()) % 9999}.png"


def image(text, ending="png"):
    return Look("", f"{text}.{ending}")


def dynamic(name, value, options):
    commands = join(
        ",", *(join(":", f"Set {option}", f"{65 + n},195", join(",", "P", option)) for n, option in enumerate(options))
    )
    return Trait(join(";", "PROP", name, f"{str(isinstance(value, int)).lower()},0,100,false", commands), str(value))


def label(text):
    return Trait("label;;;10;;0,0,0;c;0;c;0;c;c;$pieceName$;Dialog;0;0;TextLabel", text)


def choice(title, options, chosen, name="{} +"):
    return layer(
        title,
        [(serial(option), name.format(option)) for option in options],
        step=(title, "C"),
        level=options.index(chosen) + 1,
    )


def blank(size):
    Image.new("1", size).save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()
