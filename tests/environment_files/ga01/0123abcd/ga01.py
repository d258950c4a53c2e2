"""Gate: walk to the goal, round the pits. A click on the lever works the gate.

A small game on the real engine, for tests. `tests/models/gate` is its model.
"""

from arcengine import ARCBaseGame, Camera, GameAction, InteractionMode, Level, Sprite

CELL = 4
CELLS = 16
MOVES = 16
FLOOR, BAR = 5, 6
THINGS = {
    "#": ("wall", 3),
    "o": ("pit", 8),
    "*": ("goal", 14),
    "=": ("gate", 12),
    "!": ("lever", 11),
    "@": ("player", 9),
}
MAPS = [
    ["#######", "#@..#.#", "#.o...#", "#....*#", "#######"],
    ["#########", "#@..=..*#", "#.o.#####", "#####...!"],
    ["#########", "#@.o#..*#", "#..=..o.#", "#o..#...#", "#########", "!"],
]
ARROWS = {
    GameAction.ACTION1: (0, -1),
    GameAction.ACTION2: (0, 1),
    GameAction.ACTION3: (-1, 0),
    GameAction.ACTION4: (1, 0),
}


def level_of(rows: list[str]) -> Level:
    sprites = [Sprite([[BAR] * MOVES], name="bar", y=CELLS - 1)]
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in THINGS:
                name, colour = THINGS[letter]
                layer = int(name == "player")
                sprites.append(Sprite([[colour]], name=name, x=x, y=y, layer=layer))
    return Level(sprites=sprites, grid_size=(CELLS, CELLS))


class Ga01(ARCBaseGame):
    def __init__(self) -> None:
        super().__init__(
            "ga01",
            [level_of(rows) for rows in MAPS],
            Camera(background=FLOOR, letter_box=FLOOR),
            available_actions=[1, 2, 3, 4, 6],
        )

    def on_set_level(self, level: Level) -> None:
        self.moves_left = MOVES
        self.is_open = False
        self.flashes = 0

    def step(self) -> None:
        if self.action.id in ARROWS:
            self.walk(*ARROWS[self.action.id])
        elif self.action.id == GameAction.ACTION6 and self.clicked() == "lever":
            # The lever flashes first, so that one answer has several grids.
            self.flashes = (self.flashes + 1) % 3
            self.named("lever")[0].set_visible(self.flashes != 1)
            if self.flashes:
                return
            self.work_gate()
        self.complete_action()

    def walk(self, right: int, down: int) -> None:
        player = self.named("player")[0]
        ahead = self.thing_at(player.x + right, player.y + down)
        if ahead != "wall" and (ahead != "gate" or self.is_open):
            player.move(right, down)
        self.moves_left -= 1
        self.named("bar")[0].move(-1, 0)
        if ahead == "goal":
            self.next_level()
        elif ahead == "pit" or self.moves_left == 0:
            self.lose()

    def work_gate(self) -> None:
        self.is_open = not self.is_open
        mode = InteractionMode.REMOVED if self.is_open else InteractionMode.TANGIBLE
        for gate in self.named("gate"):
            gate.set_interaction(mode)

    def clicked(self) -> str | None:
        place = self.action.data
        return self.thing_at(place.get("x", 0) // CELL, place.get("y", 0) // CELL)

    def thing_at(self, x: int, y: int) -> str | None:
        things = self.current_level.get_sprites()
        names = [it.name for it in things if (it.x, it.y) == (x, y)]
        return next((name for name in names if name != "player"), None)

    def named(self, name: str) -> list[Sprite]:
        return self.current_level.get_sprites_by_name(name)
