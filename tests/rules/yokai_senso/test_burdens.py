from rollbook_events.yokai_senso.burdens import ClearTrouble, DescribeTrouble, Hinder, Unhinder


def test_hindrance_never_applies_twice_and_spares_other_actions(table):
    table.given(Hinder("kaede", "fue", "armour"), Hinder("kaede", "fue", "sprain"))
    assert table.check(5, action="instinto").degree == "definitive_success"
    table.given(Hinder("kaede", "agi", "mud"))
    assert table.check(6).degree == "complete_success"


def test_each_cause_is_lifted_on_its_own(table):
    table.given(Hinder("kaede", "fue", "armour"), Hinder("kaede", "fue", "Torcedura"))
    table.given(Unhinder("kaede", "FUE", "armadura"))
    assert table.check(6).hindered
    assert "Torcedura" in table.refuses(Unhinder("kaede", "fue", "armour"), "invalid")
    table.given(Unhinder("kaede", "fue", "torcedura"))
    assert not table.check(6).hindered
    table.refuses(Unhinder("kaede", "fue", "torcedura"))


def test_a_sheet_has_three_boxes_for_armour_and_six_for_special_states(table):
    table.given(
        Hinder("kaede", "fue", "armour"),
        Hinder("kaede", "agi", "Armadura"),
        Hinder("kaede", "per", "kabuto", box="armour"),
        *(Hinder("kaede", "fue", f"wound {n}") for n in range(6)),
    )
    assert "3 boxes for armour" in table.refuses(Hinder("kaede", "fue", "armor"))
    assert "6 boxes for special states" in table.refuses(Hinder("kaede", "agi", "fever"))
    table.given(Unhinder("kaede", "fue", "wound 3"), Hinder("kaede", "agi", "fever"))


def test_hindrance_is_the_game_masters_and_lies_on_a_known_attribute(table):
    table.refuses(Hinder("kaede", "fue", "armour"), "forbidden", by="ana")
    table.refuses(Hinder("kaede", "luck", "armour"), "invalid")


def test_the_game_master_words_the_latest_trouble_or_a_numbered_one(table):
    table.check(10)
    table.check(11)
    table.given(DescribeTrouble("kaede", "A torn sleeve"), DescribeTrouble("kaede", "Seen"))
    table.refuses(DescribeTrouble("kaede", "Nothing left"))
    table.given(DescribeTrouble("kaede", "Heard", number=1))
    assert [each["text"] for each in table.character("kaede")["troubles"]] == [
        "Heard",
        "A torn sleeve",
    ]


def test_troubles_stay_until_the_game_master_clears_them(table):
    for _ in range(3):
        table.check(10)
    table.refuses(ClearTrouble("kaede", 2), "forbidden", by="ana")
    table.refuses(ClearTrouble("kaede"), "invalid")
    table.given(ClearTrouble("kaede", 2))
    table.refuses(ClearTrouble("kaede", 2), "not_found")
    assert table.troubles() == ["consequence", "consequence"]
    table.given(ClearTrouble("kaede", all=True))
    assert table.troubles() == []
