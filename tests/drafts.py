"""Small weaving drafts, written as WIF."""

TWILL = ((1, 2), (2, 3), (3, 4), (4, 1))


def straight(count):
    return [index % 4 + 1 for index in range(count)]


def text(threading, treadling, tieup=TWILL, warp=(), weft=(), palette=(), *, rising=True):
    """With no tie-up, `treadling` is a lift plan."""
    tables = {"THREADING": threading} | ({"TIEUP": tieup, "TREADLING": treadling} if tieup else {"LIFTPLAN": treadling})
    tables |= {"WARP COLORS": warp, "WEFT COLORS": weft, "COLOR TABLE": palette}
    lines = ["[WIF]", "Version=1.1", "[WEAVING]", f"Rising Shed={rising}", "[COLOR PALETTE]", "Range=0,255"]
    lines += ["[WARP]", f"Threads={len(threading)}", "Color=1", "[WEFT]", f"Threads={len(treadling)}", "Color=1"]
    for name, rows in tables.items():
        lines.append(f"[{name}]")
        lines += (f"{n}={row if isinstance(row, int) else ','.join(map(str, row))}" for n, row in enumerate(rows, 1))
    return "\n".join(lines) + "\n"


def houndstooth(repeats=4):
    colors = ([1] * 4 + [2] * 4) * repeats
    return text(straight(8 * repeats), straight(8 * repeats), TWILL, colors, colors, [(20, 20, 20), (240, 235, 225)])


def tartan():
    sett = [1] * 12 + [2] * 2 + [3] * 8 + [4] * 2 + [3] * 8 + [2] * 2 + [1] * 12 + [2] * 2
    palette = [(226, 216, 194), (120, 134, 150), (190, 196, 176), (176, 92, 78)]
    return text(straight(len(sett)), straight(len(sett)), TWILL, sett, sett, palette)


def write(path, content):
    path.write_text(content, "utf-8")
    return path
