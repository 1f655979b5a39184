import random

import pytest

from rollbook_projections.table.text_merge import merged


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a b", "A b", "a B", "A B"),
        ("a b c", "a X c", "a Y c", "a X Y c"),
        ("a b c", "a X c", "a X c d", "a X c d"),
        ("a b c", "a c", "a B c", "a B c"),
        ("a b c", "b c", "a b", "b"),
        ("a", "a x", "a y", "a x y"),
        ("", "x", "y", "x y"),
    ],
)
def test_two_edits_are_joined_line_by_line(base, theirs, mine, both):
    assert (
        merged(*(each.replace(" ", "\n") for each in (base, theirs, mine))).split() == both.split()
    )


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("Kind. Bald.", "Kind. A wolf! Hairy.", "Kind. Hairy."),
        ("Kind. A wolf! Bald. Old.", "Kind. A wolf! Bald. ¿Sí?", "Kind. A wolf! Bald. Old. ¿Sí?"),
        ("Sly. A wolf! Bald.\nOld.", "Kind. A wolf!", "Sly. A wolf!\nOld."),
        ("Kind. A dog! Bald.", "Kind. A cat! Bald.", "Kind. A dog! Bald.\nKind. A cat! Bald."),
        ("Gone.", "Kind. A wolf! Bald. Old.", "Gone.\nKind. A wolf! Bald. Old."),
    ],
)
def test_two_edits_of_one_paragraph_are_joined_unless_they_changed_one_sentence(theirs, mine, both):
    assert merged("Kind. A wolf! Bald.", theirs, mine) == both


@pytest.mark.parametrize("length", [8, 1500])
def test_every_line_that_either_wrote_or_both_kept_is_there(length):
    rng, base = random.Random(1), [f"line {n}" for n in range(length)]
    for _ in range(2000 // length):
        theirs, mine = (
            [rng.choice([line] * 4 + [f"{who} {line}"]) for line in base] for who in ("he", "I")
        )
        lines = merged(*map("\n".join, (base, theirs, mine))).split("\n")
        assert set(lines) >= ({*theirs, *mine} - set(base)) | (set(theirs) & set(mine))
        assert length > 1000 or len(lines) == len(set(lines))
