"""The forms of either edition of The One Ring."""


def check_forms(table, hero):
    """Whatever the moment, every form is drawn, and drawing it changes nothing."""
    before, foes = table.state(), list(table.game.combat.foes) if table.game.combat else []
    values = {"hero": hero.id, "foe": next(iter(foes), None)}
    for kind in table.system.forms:
        own = {name: value for name, value in values.items() if name in kind.__struct_fields__}
        for actor in {"gm", hero.player or "gm"}:
            table.games.form(table.campaign, actor, {"type": kind.type_name(), **own}, "es")
    assert table.state() == before
