"""Deep Q-learning in PyTorch. `python -m agon.dqn GAME`, or `agon train GAME dqn`, runs it."""
