"""Commands that give a test of the services someone to play."""


def hero(hero="lifstan", player="ana", **changes):
    return {
        "type": "one_ring.create_hero",
        "hero": hero,
        "name": hero.title(),
        "player": player,
        "culture": "Lakeside",
        "attributes": {"body": 5, "heart": 6, "wits": 3},
        "favoured": {"body": 7, "heart": 8, "wits": 4},
        "skills": {"travel": 2, "song": 2, "lore": 3},
        "endurance": 26,
        "hope": 12,
        "valour": 2,
        "wisdom": 1,
        "invoke": "never",
    } | changes


def roll(hero="lifstan", actor="ana", **changes):
    return {"type": "one_ring.roll", "actor": actor, "hero": hero, "skill": "travel"} | changes


def call_for_roll(**changes):
    return {"type": "one_ring.call_roll", "skill": "travel"} | changes


def figure(character="kaede", player="ana", **changes):
    """A character of Yôkai Sensô. With no player, the sheet is hidden."""
    return {
        "type": "yokai_senso.create_character",
        "character": character,
        "name": character.title(),
        "player": player,
        "attributes": {"fue": 2, "agi": 1},
        "actions": {"atletismo": ["fue", "agi"]},
        "counters": {"health": 10},
    } | changes
