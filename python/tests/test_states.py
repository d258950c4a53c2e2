import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import MODELS, WINS, after, edit

import gen_lean


def test_a_state_tells_its_outcome_screen_rules_and_world(model):
    state = model.start(level=1).step("ACTION4")
    assert (state.level, state.outcome, state.fired) == (1, "ok", ["arrow_costs"])
    assert state.world == "{ x := 2, y := 1, left := 15, isOpen := false }"
    assert state.screen.shape == (64, 64)
    assert (state.screen[4][8], state.screen[8][4], state.reading) == (9, 5, None)
    assert (model.levels, model.rules) == ([1, 2, 3], ["arrow_costs", "lever_works"])
    assert after(model.start(), WINS[0]).outcome == "won"
    assert state.step("down").outcome == "lost"
    unknown = state.step("undo")
    assert (unknown.outcome, unknown.screen, unknown.world) == ("unknown", None, None)


def test_a_state_cannot_be_changed(model):
    state = model.start().step(4)
    with pytest.raises(ValueError, match="read-only"):
        state.screen[0][0] = 1
    with pytest.raises(AttributeError):
        state.outcome = "won"
    state.fired.clear()
    assert state.fired == ["arrow_costs"]
    assert copy.copy(state) is copy.deepcopy(state) is state
    with pytest.raises(TypeError, match="actions"):
        pickle.dumps(state)


def test_every_spelling_of_an_action_is_the_same(model):
    start = model.start(level=2)
    rights = [4, np.int64(4), "4", "ACTION4", "action4", "right", {"action": 4}]
    assert len({start.step(action) for action in rights}) == 1
    clicks = [
        start.step(6, x=33, y=13),
        start.step("ACTION6", np.int8(33), np.int64(13)),
        start.step("ACTION6 33,13"),
        start.step((6, 33, 13)),
        start.step(6, {"x": 33, "y": 13}),
    ]
    assert [state.fired for state in clicks] == [["lever_works"]] * 5
    assert start.step(6, x=13, y=33).fired == []
    assert clicks[0].step("RESET") == start


@pytest.mark.parametrize(
    ("action", "place", "cause"),
    [
        ("jump", {}, "unknown action `jump`"),
        (8, {}, "unknown action `8`"),
        ("up up", {}, "not one action"),
        (6, {}, "needs x and y"),
        (6, {"x": 3}, "needs x and y"),
        (6, {"x": 64, "y": 0}, "off the screen"),
        (True, {}, "not an action"),
        (object(), {}, "cannot take"),
    ],
)
def test_a_bad_action_is_refused_and_the_model_goes_on(model, action, place, cause):
    with pytest.raises(gen_lean.Error, match=cause):
        model.start().step(action, **place)
    assert model.start().step(4).outcome == "ok"


def test_no_action_follows_an_end(model):
    with pytest.raises(gen_lean.Error, match="`won`"):
        after(model.start(), [*WINS[0], "up"])


def test_states_are_equal_however_they_were_reached(model):
    start = model.start()
    one, other = after(start, ["right", "left"]), after(start, ["down", "up"])
    assert one == other
    assert hash(one) == hash(other)
    assert one != start
    # The same world, on another board.
    assert start.world == model.start(level=2).world
    assert start != model.start(level=2)
    assert start != model.start(level=1, screen=model.start(level=2).screen)
    assert start == model.start(level=1, screen=start.screen.tolist())


def test_worlds_that_print_alike_still_differ(gate):
    world = "isOpen : Bool\nderiving DecidableEq"
    terse = '\n\ninstance : Repr World := ⟨fun _ _ => "a world"⟩'
    edit(gate / "Obj/World.lean", world + ", Repr", world + terse)
    with gen_lean.load(gate) as model:
        states = [model.start().step(action) for action in (1, 2, 3, 4, 4)]
        assert {state.world for state in states} == {"a world"}
        assert len(set(states)) == 3


def test_a_search_by_batches_finds_each_shortest_win(model):
    for level, win in enumerate(WINS, 1):
        actions = [1, 2, 3, 4, win[0]]
        frontier, depth = [model.start(level)], 0
        seen = set(frontier)
        while all(state.outcome != "won" for state in frontier):
            going = [state for state in frontier if state.outcome == "ok"]
            found = model.step_many((s, a) for s in going for a in actions)
            frontier, depth = set(found) - seen, depth + 1
            seen |= frontier
        assert depth == len(win)


def test_a_batch_gives_what_single_steps_do(model):
    pairs = [(model.start(level), action) for level in (1, 2) for action in (0, 2, 7)]
    batch = model.step_many(pairs * 200, screens=True)
    for state, (before, action) in zip(batch, pairs * 200, strict=True):
        assert state == before.step(action)
        assert np.array_equal(state.screen, before.step(action).screen)
    with gen_lean.load(MODELS / "gate") as other:
        assert other.start() != model.start()
        with pytest.raises(gen_lean.Error, match="another model"):
            other.step_many(pairs)


def test_threads_can_share_a_model(model):
    def win(level):
        return after(model.start(level), WINS[level - 1]).outcome

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(win, [1, 2, 3] * 20)) == {"won"}


def test_dropped_states_are_freed(model):
    def held():
        return model._connection.ask({"op": "info"})["held"]

    before = held()
    states = [model.start().step(4) for _ in range(500)]
    assert held() == before + 500
    del states
    assert held() == before


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"level": 0}, "`level`"),
        ({"level": 4}, "no recording of gate shows the first screen of level 4"),
        ({"screen": np.zeros((64, 63), int)}, "64 rows of 64 colours"),
        ({"screen": np.full((64, 64), 16)}, "64 rows of 64 colours"),
        ({"reading": {"x": 1}}, "no parser"),
    ],
)
def test_a_bad_start_is_refused(model, start, cause):
    with pytest.raises(gen_lean.Error, match=cause):
        model.start(**start)


def test_a_notebook_gets_a_picture(model):
    start = model.start()
    assert start._repr_png_().startswith(b"\x89PNG")
    assert start._repr_png_() != start.step(4)._repr_png_()
    assert start.step("undo")._repr_png_() is None
    assert repr(start) == "<State of level 1: ok>"


def test_a_state_is_solved_unless_play_has_ended(model):
    start = model.start()
    plan = start.step("left").solve()
    assert (len(plan), after(start, ["left", *plan]).outcome) == (6, "won")
    assert after(start, plan).solve() == []
    assert after(start, ["left"] * 15).solve() is None
    assert after(start, ["left"] * 16).solve() is None
    assert start.solve(to="unknown") is None, "the game does not offer undo"
    with pytest.raises(gen_lean.Error, match="above 0"):
        start.solve(timeout=0)
