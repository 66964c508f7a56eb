"""Trains the networks of the agents `dqn` in PyTorch, by deep Q-learning or from a search.

`python -m agon.dqn GAME METHOD`, or `agon train GAME METHOD`, runs it.
"""
