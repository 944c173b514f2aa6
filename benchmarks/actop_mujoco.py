"""How often each stability model agrees with a MuJoCo simulation.

A tower has fallen if any piece or stone moves half a cube in five seconds. A knife edge counts as a fall.
"""

import argparse
from collections import Counter

import mujoco
import numpy as np

from benchmarks.actop_samples import random_drops
from benchmarks.report import report
from icegames import actop

SECONDS = 5
TIME_STEP = 0.002
STEPS_BETWEEN_LOOKS = 125
SIDE_GAP = 0.01
STONE_EDGE = 4 / 7
AT_REST = 1e-4
"""In cubes or radians a second. Keeping this speed to the end would move a part by a thousandth of a cube."""
MODELS = ("balance", "leaning")


def scene(tower: actop.Tower) -> str:
    half, stone = (1 - SIDE_GAP) / 2, STONE_EDGE / 2
    bodies = []
    for piece in tower.pieces:
        cubes = [
            f'<geom type="box" size="{half} {half} 0.5" pos="{x} {y} {z + 0.5}" mass="1"/>'
            for x, y, z in piece.cells
        ]
        bodies.append("".join(cubes))
    for x, y, z in tower.stones:
        size = f"{stone} {stone} {stone}"
        bodies.append(f'<geom type="box" size="{size}" pos="{x} {y} {z + stone}" mass="{STONE_EDGE**3}"/>')
    return f"""<mujoco>
      <option timestep="{TIME_STEP}" cone="elliptic" impratio="10"/>
      <default><geom friction="0.5 0 0" solref="{2 * TIME_STEP} 1" solimp="0.99 0.999 0.001"/></default>
      <worldbody>
        <geom type="plane" size="50 50 1"/>
        {"".join(f"<body><freejoint/>{geoms}</body>" for geoms in bodies)}
      </worldbody>
    </mujoco>"""


def falls(tower: actop.Tower, stop_at_rest: bool) -> bool:
    model = mujoco.MjModel.from_xml_string(scene(tower))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    start, still_looks = data.geom_xpos.copy(), 0
    for _ in range(round(SECONDS / TIME_STEP / STEPS_BETWEEN_LOOKS)):
        mujoco.mj_step(model, data, STEPS_BETWEEN_LOOKS)
        if np.linalg.norm(data.geom_xpos - start, axis=1).max() > 0.5:
            return True
        still_looks = still_looks + 1 if abs(data.qvel).max() < AT_REST else 0
        if stop_at_rest and still_looks == 2:
            break
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towers", type=int, default=1000)
    parser.add_argument("--to-the-end", action="store_true", help="simulate all five seconds, even at rest")
    options = parser.parse_args()
    outcomes: dict[str, Counter[tuple[str, bool]]] = {model: Counter() for model in MODELS}
    for tower in random_drops(options.towers):
        fell = falls(tower, stop_at_rest=not options.to_the_end)
        for model, counts in outcomes.items():
            counts[actop.check_stability(tower, model).verdict, fell] += 1
    for model, counts in outcomes.items():
        agreed = sum(count for (verdict, fell), count in counts.items() if fell != (verdict == "stands"))
        share = 100 * agreed / options.towers
        work = f"{model} agrees with MuJoCo on {options.towers:,} towers"
        report(work, f"{share:.1f}%")
        for verdict in ("stands", "knife-edge", "falls"):
            report(f"  {verdict}", f"{counts[verdict, False]} stood, {counts[verdict, True]} fell")


if __name__ == "__main__":
    main()
