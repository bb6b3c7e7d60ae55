"""The twins of examples/forest-fire.ts and examples/schelling.ts, by the same methods, on Mesa's grids."""
import sys
import time

import mesa
from mesa.space import SingleGrid


class Thing(mesa.Agent):
    def __init__(self, model, value):
        super().__init__(model)
        self.value = value


def forest_fire(seed, density=0.6, side=200):
    model = mesa.Model(seed=seed)
    grid = SingleGrid(side, side, torus=False)
    for _, (x, y) in grid.coord_iter():
        if model.random.random() < density:
            grid.place_agent(Thing(model, "fire" if x == 0 else "tree"), (x, y))
    burning = [tree for tree in model.agents if tree.value == "fire"]
    burnt = 0
    while burning:
        caught = []
        for tree in burning:
            tree.value = "ash"
            for other in grid.iter_neighbors(tree.pos, moore=False):
                if other.value == "tree":
                    other.value = "fire"
                    caught.append(other)
        burnt += len(burning)
        burning = caught
    return burnt


def schelling(seed, wanted=0.3, density=0.9, side=50, ticks=30):
    model = mesa.Model(seed=seed)
    grid = SingleGrid(side, side, torus=True)
    for _, position in grid.coord_iter():
        if model.random.random() < density:
            grid.place_agent(Thing(model, model.random.choice(["blue", "orange"])), position)

    def alike(home):
        others = grid.get_neighbors(home.pos, moore=True)
        return sum(other.value == home.value for other in others) / len(others) if others else 1

    def step(home):
        if alike(home) < wanted:
            grid.move_to_empty(home)

    for _ in range(ticks):
        model.agents.shuffle_do(step)
    return sum(map(alike, model.agents)) / len(model.agents)


name, runs = sys.argv[1], int(sys.argv[2])
start = time.perf_counter()
figures = [{"forest-fire": forest_fire, "schelling": schelling}[name](seed) for seed in range(runs)]
print((time.perf_counter() - start) / runs, *figures)
