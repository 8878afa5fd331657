"""The one vocabulary of relics, tools, mines, ships, bosses, ranks and events.

Each word is a frozen model that describes itself; its docstring is its entry in the modding
reference. `campaign.powers` holds its one handler. Saves embed content, so a word's meaning never
changes under its name.
"""
