import ast
import json
from importlib import import_module

from harness.lantern import LANTERN


def test_the_installed_game_is_played_by_real_workers(with_lantern):
    campaign = with_lantern.campaign("lantern", house_rules={"draught": 2})
    campaign.play("lantern.enter", "ana", character="pip", name="Pip")
    campaign.play("lantern.delve", "ana", character="pip", dice=[3])
    found = campaign.play("lantern.delve", "ana", character="pip", dice=[5])
    assert found["events"] == [
        {"type": "lantern.delved", "character": "pip", "face": 5, "lit": True, "carried": 8}
    ]

    [choice] = campaign.show("company")["pending"]
    assert (choice["text"], choice["player"]) == ("Pip may go deeper, or go home.", "ana")
    campaign.play(actor="ana", **choice["answers"][1]["command"])
    blown_out = campaign.play("lantern.delve", "ana", character="pip", dice=[2])
    assert blown_out["events"][0]["lit"] is False
    sheet = campaign.show("character", "pip")
    assert (sheet["banked"], sheet["carried"], sheet["pending"]) == (8, 0, [])


def test_it_gets_ownership_undo_server_dice_and_translation_for_nothing(with_lantern):
    campaign = with_lantern.campaign("lantern", language="es")
    campaign.play("lantern.enter", "ana", character="pip", name="Pip")
    assert campaign.send("lantern.delve", "ben", character="pip")["error"]["code"] == "forbidden"

    campaign.play("lantern.delve", "ana", character="pip")
    assert campaign.entries()[-1]["body"]["dice"]["source"] == "server"
    campaign.play("campaign.undo", reason="too soon")
    refusal = campaign.send("lantern.go_home", "ana", character="pip")["error"]
    assert refusal.pop("wording") == {"en": "Pip is already at home", "es": "Pip ya está en casa"}
    assert refusal == {"code": "against_rules", "message": "Pip ya está en casa"}


def test_its_rolls_are_rows_with_their_odds(with_lantern):
    campaign = with_lantern.campaign("lantern")
    campaign.play("lantern.enter", "ana", character="pip", name="Pip")
    campaign.play("lantern.delve", "ana", character="pip", dice=[6])
    [row] = json.loads(with_lantern.cli("rows", campaign.id, "rolls").stdout)["rows"]
    assert (row["character"], row["dice"], row["success"]) == ("pip", [6], True)
    assert row["chance"] == 5 / 6


def test_the_example_uses_only_the_names_that_rollbook_exports():
    imports = [
        (node.module, alias.name)
        for source in LANTERN.glob("rollbook_lantern/*.py")
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("rollbook")
        if not node.module.startswith("rollbook_lantern")
        for alias in node.names
    ]
    assert {module for module, _ in imports} == {
        "rollbook_events",
        "rollbook_rules",
        "rollbook_projections",
    }
    assert [name for module, name in imports if name not in import_module(module).__all__] == []
