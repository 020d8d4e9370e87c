"""Works out what LDtk writes for games from what it loads, and lists where a project disagrees."""
import json
import math
import re


def load(path):
    """The project, and its levels as (world, the project's copy, what LDtk loads)."""
    project = json.loads(path.read_bytes())
    levels = []
    for world in project.get("worlds") or [project]:
        for summary in world["levels"]:
            own = summary.get("externalRelPath")
            levels.append(
                (world, summary, json.loads((path.parent / own).read_bytes()) if own else summary)
            )
    return project, levels


def entities(body):
    return [
        (layer, entity) for layer in body["layerInstances"] for entity in layer["entityInstances"]
    ]


class Checker:
    def __init__(self, path):
        self.project, self.levels = load(path)
        self.faults = []
        self.defs = {item["uid"]: item for items in self.project["defs"].values() for item in items}
        self.places = {}
        for world, _, body in self.levels:
            for layer, entity in entities(body):
                self.expect(entity["iid"] in self.places, False, "a repeated iid")
                self.places[entity["iid"]] = {
                    "entityIid": entity["iid"],
                    "layerIid": layer["iid"],
                    "levelIid": body["iid"],
                    "worldIid": world.get("dummyWorldIid", world["iid"]),
                }

    def expect(self, found, wanted, what):
        if found != wanted:
            self.faults.append(f"{what}: {found!r:.300}, not {wanted!r:.300}")

    def keys(self, owner, **wanted):
        for key, value in wanted.items():
            self.expect(owner.get("__" + key), value, key)

    def value(self, field, item):
        kind = field["type"]
        item = item or field["defaultOverride"]
        if not item:
            zero = {
                "F_Int": 0,
                "F_Float": 0,
                "F_Bool": False,
                "F_String": "",
                "F_Text": "",
                "F_Color": 0,
            }
            if field["canBeNull"] or kind not in zero:
                return None
        raw = item["params"][0] if item else zero[kind]
        if kind in ("F_Int", "F_Float"):
            raw = raw if field["min"] is None else max(raw, field["min"])
            return round(raw if field["max"] is None else min(raw, field["max"]), 3)
        if kind == "F_Text":
            return re.sub(r"\\([n\\])", lambda found: found[1].replace("n", "\n"), raw)
        if kind == "F_Color":
            return f"#{raw:06X}"
        if kind == "F_Point":
            return dict(zip(("cx", "cy"), map(int, raw.split(","))))
        if kind == "F_Tile":
            return dict(zip("xywh", map(int, raw.split(","))), tilesetUid=field["tilesetUid"])
        return self.places.get(raw, "a missing entity") if kind == "F_EntityRef" else raw

    def fields(self, owner, definitions):
        """Checks them, and gives the tile and the colour that they lend their owner."""
        tiles, colours = [], []
        self.expect(
            [own["defUid"] for own in owner["fieldInstances"]],
            [field["uid"] for field in definitions],
            "the fields",
        )
        for field, own in zip(definitions, owner["fieldInstances"]):
            items = own["realEditorValues"] or ([] if field["isArray"] else [None])
            values = [self.value(field, item) for item in items]
            enum = re.match(r"F_Enum\((\d+)", field["type"])
            choices = {one["id"]: one for one in self.defs[int(enum[1])]["values"]} if enum else {}
            tile = None
            if field["editorDisplayMode"] == "EntityTile" and values and values[0]:
                tile = choices[values[0]]["tileRect"] if enum else values[0]
            tiles += [tile] if tile else []
            if field["useForSmartColor"] and (enum or field["type"] == "F_Color"):
                colours += [
                    f"#{choices[one]['color']:06X}" if enum else one for one in values if one
                ]
            self.keys(
                own,
                identifier=field["identifier"],
                type=field["__type"],
                tile=tile,
                value=values if field["isArray"] else values[0],
            )
        return tiles, colours

    def layer(self, body, layer):
        definition = self.defs[layer["layerDefUid"]]
        grid = definition["gridSize"]
        width = math.ceil((body["pxWid"] - layer["pxOffsetX"]) / grid)
        self.keys(
            layer,
            cWid=width,
            cHei=math.ceil((body["pxHei"] - layer["pxOffsetY"]) / grid),
            gridSize=grid,
            pxTotalOffsetX=layer["pxOffsetX"] + definition["pxOffsetX"],
            pxTotalOffsetY=layer["pxOffsetY"] + definition["pxOffsetY"],
        )
        if definition["type"] == "IntGrid":
            self.expect(len(layer["intGridCsv"]), width * layer["__cHei"], "the cells")
        for tile in layer["gridTiles"]:
            self.expect(
                tile["px"], [tile["d"][0] % width * grid, tile["d"][0] // width * grid], "px"
            )
        for tile in layer["gridTiles"] + layer["autoLayerTiles"]:
            tileset = self.defs[layer["__tilesetDefUid"]]
            step = tileset["tileGridSize"] + tileset["spacing"]
            place = reversed(divmod(tile["t"], tileset["__cWid"]))
            self.expect(tile["src"], [tileset["padding"] + at * step for at in place], "src")

    def entity(self, world, body, layer, entity):
        definition = self.defs[entity["defUid"]]
        pivot = [definition["pivotX"], definition["pivotY"]]
        tiles, colours = self.fields(entity, definition["fieldDefs"])
        linear = world["worldLayout"].startswith("Linear")
        self.keys(
            entity,
            identifier=definition["identifier"],
            pivot=pivot,
            tags=definition["tags"],
            grid=[
                int((at - (part == 1)) / layer["__gridSize"])
                for at, part in zip(entity["px"], pivot)
            ],
            tile=(tiles + [definition["tileRect"]])[0],
            smartColor=(colours + [definition["color"]])[0],
            worldX=None if linear else entity["px"][0] + body["worldX"],
            worldY=None if linear else entity["px"][1] + body["worldY"],
        )

    def neighbours(self, world, own):
        overlapping, touching = [], []
        for other in [] if world["worldLayout"].startswith("Linear") else world["levels"]:
            gaps = [
                own["worldY"] - other["worldY"] - other["pxHei"],
                other["worldY"] - own["worldY"] - own["pxHei"],
                own["worldX"] - other["worldX"] - other["pxWid"],
                other["worldX"] - own["worldX"] - own["pxWid"],
            ]
            rise = other["worldDepth"] - own["worldDepth"]
            if other is not own and max(gaps) < 0 and abs(rise) <= 1:
                overlapping.append({"levelIid": other["iid"], "dir": "o><"[rise]})
            elif max(gaps) == 0 and rise == 0:
                side = "".join(letter for letter, gap in zip("nswe", gaps) if gap == 0)
                touching.append({"levelIid": other["iid"], "dir": side})
        return overlapping + touching

    def level(self, world, summary, body):
        backdrop = body["bgColor"] or self.project["defaultLevelBgColor"]
        colour = (self.fields(body, self.project["defs"]["levelFields"])[1] + [backdrop])[0]
        light = bytes(
            math.floor(part + 0.45 * (255 - part) + 0.5) for part in bytes.fromhex(colour[1:])
        )
        self.keys(
            body,
            bgColor=backdrop,
            smartColor="#" + light.hex().upper(),
            neighbours=self.neighbours(world, summary),
        )
        for key in set(summary) - {"layerInstances", "externalRelPath"}:
            self.expect(summary[key], body[key], f"the project's copy of {key}")
        for layer in body["layerInstances"]:
            self.layer(body, layer)
        for layer, entity in entities(body):
            self.entity(world, body, layer, entity)

    def contents(self, definition):
        for world, summary, body in self.levels:
            earlier = world["levels"][: world["levels"].index(summary)]
            corner = {
                "LinearHorizontal": (sum(one["pxWid"] + 48 for one in earlier), 0),
                "LinearVertical": (0, sum(one["pxHei"] + 48 for one in earlier)),
            }.get(world["worldLayout"], (body["worldX"], body["worldY"]))
            for _, entity in entities(body):
                if entity["defUid"] == definition["uid"]:
                    pairs = zip(definition["fieldDefs"], entity["fieldInstances"])
                    yield {
                        "iids": self.places[entity["iid"]],
                        "widPx": entity["width"],
                        "heiPx": entity["height"],
                        "worldX": corner[0] + entity["px"][0],
                        "worldY": corner[1] + entity["px"][1],
                        "fields": {
                            field["identifier"]: own["__value"]
                            for field, own in pairs
                            if field["exportToToc"]
                        },
                    }


def faults(path):
    checker = Checker(path)
    for level in checker.levels:
        checker.level(*level)
    listed = [kind for kind in checker.project["defs"]["entities"] if kind["exportToToc"]]
    checker.expect(
        [entry["instancesData"] for entry in checker.project["toc"]],
        [list(checker.contents(kind)) for kind in listed],
        "toc",
    )
    return checker.faults
