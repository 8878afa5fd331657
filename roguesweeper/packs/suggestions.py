"""What a modder meant by a word that the game does not know.

A wrong guess is worse than none, since the mod would then pass the check and do something else.
So a word is put forward only for a typo, or for a known name of the same thing.
"""

from collections.abc import Collection

from roguesweeper.packs.problems import choices

_OTHER_NAMES = {
    "damage": "lose_hull lose_hp lose_health hurt harm take_damage deal_damage damage_hull",
    "repair": "gain_hull gain_hp gain_health heal mend restore_hull repair_hull add_hull",
    "gain_coins": "coins gold gain_gold gain_money add_coins give_coins earn",
    "lose_coins": "pay lose_gold lose_money spend_coins remove_coins take_coins",
    "uncover": "reveal dig open",
    "recharge": "refill gain_charges",
    "drain": "lose_charges",
    "count": "gain_counter add_counter increment",
    "max_hull": "hull health hp max_health max_hp",
    "hull": "health hp",
    "coins": "gold money",
    "price": "cost",
    "flavour": "description desc",
    "name": "title",
    "glyph": "icon",
    "seas": "sea",
    "mine_percent": "density mine_count mine_density",
    "if": "conditions condition",
    "do": "effects effect",
    "on": "trigger",
    "multiply": "times factor multiplier",
    "tools": "items",
    "dig": "reveal",
    "land": "arrive",
    "sail": "leave",
}
_LONGEST = 40
_LONG_ENOUGH_FOR_TWO_TYPOS = 7


def guess(word: object, known: Collection[str]) -> str | None:
    return next(iter(_likeliest(word, known)), None)


def advice(word: object, known: Collection[str]) -> str:
    """A "Did you mean" of the likeliest words, or else a list of all, the related ones first."""
    if matches := _likeliest(word, known):
        return "Did you mean " + " Or ".join(f'"{match}"?' for match in matches[:3])
    parts = set(str(word)[:_LONGEST].lower().split("_"))
    return choices(sorted(known, key=lambda name: parts.isdisjoint(name.split("_"))))


def _likeliest(word: object, known: Collection[str]) -> list[str]:
    plain = str(word)[:_LONGEST].strip().lower().replace(" ", "_").replace("-", "_")
    if plain in known:
        return [plain]
    if names := [name for name, others in _OTHER_NAMES.items() if plain in others.split()]:
        return [name for name in names if name in known]
    parts = sorted(plain.split("_"))
    if reordered := [name for name in known if sorted(name.split("_")) == parts]:
        return reordered
    allowed = 2 if len(plain) >= _LONG_ENOUGH_FOR_TWO_TYPOS else 1
    distances = {
        name: _edit_distance(plain, name)
        for name in known
        if abs(len(name) - len(plain)) <= allowed
    }
    fewest = min((allowed, *distances.values()))
    return [name for name, count in distances.items() if count == fewest]


def _edit_distance(typed: str, word: str) -> int:
    """Counts the letters that are missing, extra, wrong, or swapped with the next."""
    earlier = above = list(range(len(word) + 1))
    for i, letter in enumerate(typed):
        row = [i + 1]
        for j, other in enumerate(word):
            costs = [above[j + 1] + 1, row[j] + 1, above[j] + int(letter != other)]
            if i and j and letter == word[j - 1] and typed[i - 1] == other:
                costs.append(earlier[j - 1] + 1)
            row.append(min(costs))
        earlier, above = above, row
    return above[-1]
