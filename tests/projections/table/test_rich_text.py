import random

import pytest

from rollbook_projections.table.rich_text import (
    MAX_DEPTH,
    MAX_LINES,
    MAX_MARKS,
    Node,
    parse,
    text_of,
)


def sketch(nodes):
    return " ".join(
        f"{node.kind}({node.text if node.text is not None else sketch(node.children)})"
        for node in nodes
    )


def walk(nodes):
    for node in nodes:
        yield node
        yield from walk(node.children)


@pytest.mark.parametrize(
    ("markdown", "tree"),
    [
        (
            "*a***b**~~c~~`d`",
            "paragraph(emphasis(text(a)) strong(text(b)) strike(text(c)) code(d))",
        ),
        ("a\r\nb\n\nc", "paragraph(text(a) break() text(b)) paragraph(text(c))"),
        ("# a\n---\n> b", "heading(text(a)) rule() quote(paragraph(text(b)))"),
        ("- a\n- b", "list(item(paragraph(text(a))) item(paragraph(text(b))))"),
        ("```js\n*a*\n```", "code_block(*a*)"),
        ("    An indented line", "paragraph(text(An indented line))"),
        ("\\*a\\* &amp; b", "paragraph(text(*a* & b))"),
        ("<b onclick=x>a</b>", "paragraph(text(<b onclick=x>a</b>))"),
    ],
)
def test_the_subset(markdown, tree):
    assert sketch(parse(markdown)) == tree


def test_a_list_keeps_its_first_number_and_a_heading_its_rank():
    heading, numbered = parse("### a\n7. b")
    assert (heading.level, numbered.kind, numbered.start) == (3, "ordered_list", 7)


@pytest.mark.parametrize("href", ["https://example.org/a?b=c", "mailto:gm@example.org"])
def test_a_link_goes_to_the_web_or_to_mail(href):
    assert parse(f"[map]({href})")[0].children == [Node("link", None, href, [Node("text", "map")])]
    assert parse(f"<{href}>")[0].children[0].href == href


@pytest.mark.parametrize(
    "href",
    [
        "javascript:alert(1)",
        "JaVa&#115;cript:x",
        "data:image/png;base64,AA",
        "//x.org",
        "/v1/me",
        "",
    ],
)
def test_any_other_link_stays_text(href):
    for markdown in (f"[a]({href})", f"<{href}>", f"![a]({href})", f"[a][b]\n\n[b]: {href}"):
        assert {node.kind for node in walk(parse(markdown))} == {"paragraph", "text"}


def test_a_post_too_thick_or_too_deep_is_left_plain():
    assert parse("!" * MAX_MARKS) is not None
    assert parse("!" * (MAX_MARKS + 1)) is None
    assert parse("a\r\n" * MAX_LINES) is not None
    assert parse("a\r" * (MAX_LINES + 1)) is None
    assert parse(">" * (MAX_DEPTH - 2) + "a") is not None
    assert parse(">" * 100 + "a") is None


def test_no_mixture_of_marks_loses_a_word_or_makes_an_unsafe_link():
    rng = random.Random(1)
    pieces = [
        *"*_~[]()<>#-\\&!\n\n |?",
        "||",
        "\n-|-\n",
        "**",
        "[" * 30,
        "> ",
        "- ",
        "1. ",
        "](x)",
        "]()",
        "ñ",
        "ñ",
    ]
    for _ in range(1500):
        markdown = "".join(rng.choices(pieces, k=rng.randint(1, 30)))
        nodes = [*walk(parse(markdown) or [Node("text", markdown)])]
        assert sum((node.text or "").count("ñ") for node in nodes) == markdown.count("ñ"), markdown
        assert not any(node.kind == "link" for node in nodes), markdown


def test_an_address_holds_nothing_that_could_end_it_in_other_markup():
    [link] = parse(r"[a](<https://example.org/ñ \"b\" [c] \<d\> %41>)")[0].children
    assert link.href == "https://example.org/%C3%B1%20%22b%22%20%5Bc%5D%20%3Cd%3E%20%41"


@pytest.mark.parametrize(
    "typed",
    [
        "- ¿Quién va?",
        "Llaman.\n- ¿Quién va?\n- Un amigo\nNadie abre.",
        "- Soy yo -dijo él",
        "- Vete.\n\n- No quiero.",
        "2*3 y 4*5",
        "(2+1)*3, 2d6*10, FUE*2, x*y, a*b, 2**3 y 4**5",
        "2946. Fue un año duro",
        "2946. Hambre\n2950) Paz",
        "3. Tres\n7. Siete",
        "a || b",
        "a | b\n--|--\nc | d | e",
    ],
)
def test_what_only_looks_like_markup_stays_as_typed(typed):
    tree = parse(typed)
    assert {node.kind for node in walk(tree)} <= {"paragraph", "text", "break"}
    assert "\n".join(text_of([each]) for each in tree).strip() == typed


def test_marks_still_work_beside_numbers_and_in_dialogue():
    assert sketch(parse("- *2*3* y **4**!")) == (
        "paragraph(text(- ) emphasis(text(2*3)) text( y ) strong(text(4)) text(!))"
    )
    assert [node.kind for node in parse("* Buy rope.\n\n1. a\n1. b")] == ["list", "ordered_list"]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("It is || the **wolf** ||, or ||a wolf||", "It is ▒▒▒, or ▒▒▒"),
        ("||wolf\nwolf\n\n> wolf\n\n```\nwolf\n```\nwolf|| a", "▒▒▒\n▒▒▒\n\n▒▒▒\n▒▒▒ a"),
        ("*a ||wolf* wolf|| b || c", "a ▒▒▒▒▒▒ b || c"),
        ("||https://example.org/wolf||", "▒▒▒"),
        ("| a | b |\n|--|--|\n| ||wolf|| | c |", "a b \n▒▒▒ c"),
        ("- ¿||wolf||?", "- ¿▒▒▒?"),
        ("`a || b || c` \\|\\|d\\|\\|", "a || b || c ||d||"),
        ("||wolf||" + "!" * MAX_MARKS, "▒▒▒" + "!" * MAX_MARKS),
        ("Days: ||||| and ||wolf||||wolf||", "Days: ||||| and ▒▒▒"),
    ],
    ids=range(9),
)
def test_a_spoiler_is_in_the_tree_and_not_in_its_text(typed, told):
    tree = parse(typed)
    assert text_of(tree).strip() == told
    assert sum((node.text or "").count("wolf") for node in walk(tree)) == typed.count("wolf")


@pytest.mark.parametrize(
    ("typed", "href"),
    [
        ("See https://example.org/_a_/b?c=1&d=2.", "https://example.org/_a_/b?c=1&d=2"),
        ("(¿https://example.org/Ford_(river)?)", "https://example.org/Ford_(river)"),
        ("**www.example.org/ñ**, then", "https://www.example.org/%C3%B1"),
        ("[https://a.example](https://b.example)", "https://b.example"),
    ],
)
def test_a_bare_address_is_a_link_without_the_signs_around_it(typed, href):
    assert [node.href for node in walk(parse(typed)) if node.href] == [href]


def test_a_table_has_rows_of_aligned_cells():
    [table] = parse("Loot | Gold\n--- | --:\n*Ring* | 3")
    assert sketch(table.children) == (
        "row(cell(text(Loot)) cell(text(Gold))) row(cell(emphasis(text(Ring))) cell(text(3)))"
    )
    assert [cell.align for cell in table.children[1].children] == [None, "right"]


@pytest.mark.parametrize(
    ("typed", "links"),
    [
        (
            "[[Bree]], *[[ Old Forest | the wood ]]*",
            [("Bree",) * 2, ("Old Forest", "the wood")],
        ),
        ("[[Bree#Inns]] [[a_b_c]](so)", [("Bree", "Bree#Inns"), ("a_b_c",) * 2]),
        ("- [[Bree]] at last!\n- Yes.", [("Bree",) * 2]),
        ("||[[Bree]]|| or [[Archet]]", [("Bree",) * 2, ("Archet",) * 2]),
        ("a | b\n-|-\n[[Bree\\|home]] | x", [("Bree", "home")]),
        ("a | b\n-|-\n[[Bree|home]] | ||[[Archet|it]]||", [("Bree", "home"), ("Archet", "it")]),
        ("[[2d6+1]] `[[Bree]]` \\[[Bree]] [[ ]] [[a\nb]] [[1]](https://example.org)", []),
    ],
)
def test_double_brackets_link_by_name_unless_they_hold_dice(typed, links):
    def found(nodes):
        return [e for n in nodes for e in [(n.link, n.text)] * bool(n.link) + found(n.children)]

    assert found(parse(typed)) == links
