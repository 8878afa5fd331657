from roguesweeper.packs.migrations import OldEntry, migrate_entry


def test_an_older_entry_gets_todays_tags_wherever_they_stand():
    def relic(own, asked):
        condition = {"check": "number", "of": "relics", "tag": asked, "at_least": 2}
        reaction = {"on": "land", "if": [condition], "do": [{"effect": "gain_coins"}]}
        return {"name": "Diver", "tags": [own, "Wood"], "reactions": [reaction]}

    data = relic("Hunter", "Diver")
    notes = migrate_entry(OldEntry("relics", data), 3)
    assert data == relic("Foe", "Depth")
    assert [note.path for note in notes] == [("tags", 0), ("reactions", 0, "if", 0, "tag")]


def test_a_patch_of_a_list_of_tags_is_renamed_too():
    data = {"tags": {"append": ["Scholar"], "drop": ["Sweeper"]}}
    migrate_entry(OldEntry("relics", data, is_patch=True), 3)
    assert data == {"tags": {"append": ["Pattern"], "drop": ["Chest"]}}
