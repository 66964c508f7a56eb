"""Adapters that make other platforms' games into external games, with one folder a platform.

The judge runs them, as `python3 THIS_FOLDER MODULE ARGUMENT...`; agents need not import them. Each
platform has these modules:

describe  turns a game's name into a game folder, or completes the table of a user's game.toml
referee   speaks Agon's referee protocol on behalf of the platform's rules
agent     if the platform has bots of its own kind: starts one, inside that bot's sandbox
"""
