"""LDtk projects of any size, made from the sample that the laws use."""
import json
from pathlib import Path

from inputs import SOURCE, Inputs


def ldtk_project(inputs: Inputs, side: int, entities: int) -> Path:
    """One level of that many cells each way, with a floor on every eighth row."""
    def content() -> bytes:
        project = json.loads((SOURCE / "tests/laws/samples/ldtk/sample.ldtk").read_bytes())
        level = project["levels"][0]
        things, decor, walls = level["layerInstances"]
        lever = things["entityInstances"][-1]
        level["pxWid"] = level["pxHei"] = 16 * side
        things["entityInstances"] = [
            {**lever, "iid": f"{number + 1:08x}-0", "px": [number % side * 16, number // side]}
            for number in range(entities)]
        decor["gridTiles"] = []
        walls["intGridCsv"] = [int(at // side % 8 == 0) for at in range(side * side)]
        walls["autoLayerTiles"] = [
            {"px": [at % side * 16, at // side * 16], "f": 0, "t": 0, "d": [41, at], "a": 1}
            for at, value in enumerate(walls["intGridCsv"]) if value]
        return json.dumps(project).encode()

    return inputs.file(f"project-{side}-{entities}.ldtk", content)
