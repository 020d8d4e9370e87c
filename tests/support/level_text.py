"""Small levels as text, for the tests of check, diff and merge."""

FLOOR = ["", "", "", "########"]


def node(title, *children, **keys):
    lines = [f"{key}={value}" for key, value in keys.items()]
    lines += [line for child in children for line in child.splitlines()]
    return "".join([f"{{{title}\n", *(f"    {line}\n" for line in lines), "}\n"])


def layer(name, rows, at="0,0"):
    """# is rock, g is grass, t is a tuft that blocks nothing, and ? is in no tileset."""
    legend = node("Legend", "Tile=# rock", "Tile=g grass-top", "Tile=t tuft", "Tile=? 1:31,0")
    block = node("Block", *(f"Row={row or '.'}" for row in rows), At=at)
    return node("Layer", legend, block, Name=name)


def zone(kind, start, end, **fields):
    return node(kind, From=start, To=end, **fields)


def level(*children, rows=FLOOR, spawn="1,2", **fields):
    fields = {"Environment": "grass", **fields}
    return node("Level", layer("main", rows), node("Spawn", At=spawn), *children,
                Format=1, Game="wow", **fields)


def tmx(*objects, data="1,0,0,0", tilesets=("a",), next_id=9):
    """A map of four cells, with tilesets of four tiles each."""
    sets = "".join(
        f'<tileset firstgid="{1 + 4 * i}" name="{name}" tilewidth="16" tileheight="16" '
        f'tilecount="4" columns="2"><image source="art/{name}.png" width="32" height="32"/>'
        "</tileset>\n" for i, name in enumerate(tilesets))
    things = "".join(f'<object id="{number}" type="{kind}" x="{x}" y="8"><point/></object>\n'
                     for number, kind, x in objects)
    return ('<?xml version="1.0" encoding="UTF-8"?>\n'
            '<map version="1.10" orientation="orthogonal" renderorder="right-down" width="4" '
            'height="1" tilewidth="16" tileheight="16" infinite="0" nextlayerid="3" '
            f'nextobjectid="{next_id}">\n{sets}'
            f'<layer id="1" name="ground" width="4" height="1"><data encoding="csv">{data}</data>'
            f'</layer>\n<objectgroup id="2" name="things">\n{things}</objectgroup>\n</map>\n')
