"""`make screenshots`: the pictures in the docs, taken from the real app in a pty.

It needs the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import DOWN, ENTER, LEFT, MLAB, RIGHT, Terminal

FOLDER = Path(__file__).parents[1] / "docs" / "images"
WIDE, TALL = 12, 24
# An editor that writes the first task, with a slip in it.
SLIP = "sed -i '0,/raise Not.*/s//return np.sqrt(np.sum((a - b) ** 2))/'"
SHOTS = {
    "home": ([], [DOWN, DOWN]),
    "map": (["lesson", "knn", "--step", "validation"], [RIGHT]),
    "digits": (["lesson", "errors", "--step", "8"], [DOWN * 4, LEFT * 3]),
    "workbench": (["workbench"], ["2"]),
    "exercise": ([], ["y", ENTER, "e"]),
    "curves": (["lesson", "knn", "--step", "complexity"], [RIGHT * 6]),
}


def draw_character(draw, left, top, character, colour, font):
    """Blocks and braille are drawn as shapes, as terminals do, so that they tile."""
    name = unicodedata.name(character, "")
    halves = {"▀": (0, 1), "▄": (1, 2), "█": (0, 2)}
    if character in halves:
        start, end = (top + half * TALL // 2 for half in halves[character])
        draw.rectangle((left, start, left + WIDE - 1, end - 1), colour)
    elif name.startswith("BRAILLE PATTERN DOTS-"):
        for dot in name.rpartition("-")[2]:
            column, row = divmod("12374568".index(dot), 4)
            x, y = left + 1 + column * WIDE // 2, top + 1 + row * TALL // 4
            draw.ellipse((x, y, x + 3, y + 3), colour)
    else:
        draw.text((left, top), character, colour, font)


def picture(screen):
    fonts = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
    fonts = {bold: ImageFont.truetype(file, 20) for bold, file in fonts.items()}
    image = Image.new("RGB", (screen.columns * WIDE, screen.lines * TALL))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, left, top = screen.buffer[row][column], column * WIDE, row * TALL
            ink, paper = (f"#{c}" for c in (cell.fg, cell.bg)[:: -1 if cell.reverse else 1])
            draw.rectangle((left, top, left + WIDE, top + TALL), paper)
            draw_character(draw, left, top, cell.data, ink, fonts[cell.bold])
    return image.quantize(128)


def main():
    FOLDER.mkdir(exist_ok=True)
    for name, (arguments, keys) in SHOTS.items():
        with (
            TemporaryDirectory() as home,
            Terminal(MLAB, *arguments, cwd=home, MLAB_HOME=home, VISUAL=SLIP) as terminal,
        ):
            terminal.expect("help")
            for key in ["", *keys]:
                terminal.send(key)
                terminal.drain(2)
            terminal.expect(r"\A.*\n(?! working)(?!(?s:.*)Checking)")
            picture(terminal.screen).save(FOLDER / f"{name}.png", optimize=True)
            print(FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
