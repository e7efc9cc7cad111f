"""Calls that must both run and pass `mypy --strict`."""

from typing import assert_type

import fliptile
import numpy as np

two = np.int64(2)
board = [[1, 1], [1, 0]]
mixed = [[1, None], ["?", 0]]
size, locked = [2, 2], [[2, 2]]
wiring = {"x": ["a"], "y": {"a": 1, "b": 2}}
matrix = ["rows", board]
boards = [board, "11/10"]

fliptile.solve(board, states=two, goal=np.uint8(0), threads=two, time_limit=np.float32(9), any=np.True_)
fliptile.solve(mixed, size=size, locked=locked, time_limit=two)
fliptile.solve(all_on=two, locked=np.array(locked))
fliptile.solve(all_on=(two, two), locked=[(two, two)])
fliptile.solve(all_on=np.array(size))
fliptile.solve({"a": 1}, wiring=wiring, states=3)
fliptile.solve([1, 0], matrix=matrix)
fliptile.check(np.array(board), board, states=two)
fliptile.generate(size=two, par=two, count=two, seed=two, impossible=np.False_)
fliptile.solve(board, states=range(3), both_ways=True, costs=np.array([1, 2, 3, 4]), at_most=two, ties=True)
fliptile.solve({"a": "S"}, wiring=wiring, states={"a": ["N", "S"]}, both_ways=["x"], walls=np.True_)
assert_type(list(fliptile.all_shortest(board)), list[fliptile.Result])
assert fliptile.solve(board).solutions > 0

results = fliptile.solve_many(boards)
assert_type(results[0].count, int | None)
assert_type(results[1:], fliptile.Results)
assert_type(list(results), list[fliptile.BoardResult])
