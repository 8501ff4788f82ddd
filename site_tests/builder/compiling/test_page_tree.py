"""The menu nests as the folders and the front matter do."""

import pytest

from hexmark_site.compiling.page_tree import PageTree
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.sources import made_page


def tree_of(folder, pages):
    """Each page is its path, and its front matter with a | between lines."""
    sources = {}
    for path, front in {"index.md": "title: Home", **pages}.items():
        text = "---\n" + front.replace("|", "\n") + "\n---\n"
        sources[path] = made_page(text, path, OldSite(folder))
    return PageTree(list(sources.values())), sources


def outline(branches):
    return ", ".join(
        each.title + (f" ({outline(each.children)})" if each.children else "") for each in branches
    )


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (
            {
                "tools/dice.md": "title: Dice",
                "10-war/index.md": "title: War",
                "10-war/siege/towers.md": "title: Towers",
                "2-peace.md": "title: Peace",
                "zoo.md": "title: Zoo|nav_order: 1",
                "spells.md": "title: Spells",
                "spells/b.md": "title: Level 10",
                "spells/c.md": "title: Level 2",
                "vault/key.md": "title: Key|status: hidden",
            },
            "Zoo, Peace, War (Siege (Towers)), Spells (Level 2, Level 10), Tools (Dice)",
        ),
        (
            {
                "a.md": "title: Town",
                "b.md": "title: Wilds",
                "c.md": "title: Folk|parent: Town",
                "d.md": "title: Folk|parent: Wilds",
                "e.md": "title: Hermit|parent: Folk|grand_parent: Wilds",
                "f.md": "title: Terms|section: Small print",
            },
            "Small print (Terms), Town (Folk), Wilds (Folk (Hermit))",
        ),
        (
            {
                "a.md": "title: A|parent: B",
                "b.md": "title: B|parent: A",
                "c.md": "title: C|parent: C",
            },
            "B (A), C",
        ),
        (
            {
                "index.md": "sections:|  run: Referee|  gone: Gone",
                "run/a.md": "title: Aims",
                "run/index.md": "title: Running",
                "terms.md": "title: Terms",
            },
            "Referee (Running, Aims), More (Terms)",
        ),
    ],
    ids=["folders", "parents", "circles", "sections"],
)
def test_nesting_and_order(tmp_path, pages, expected):
    assert outline(tree_of(tmp_path, pages)[0].branches) == expected


def test_breadcrumbs_and_neighbours_follow_the_menu_and_skip_hidden_pages_and_tools(tmp_path):
    tree, pages = tree_of(
        tmp_path,
        {
            "a/index.md": "title: A",
            "a/b/c.md": "title: C",
            "a/b/d.md": "title: D|status: hidden",
            "e.md": "title: E",
            "tools/dice.md": "title: Dice",
        },
    )
    assert [(each.title, each.url) for each in tree.trail(pages["a/b/c.md"])] == [
        ("A", "a/"),
        ("B", "a/b/c/"),
    ]
    assert tree.neighbours(pages["a/b/c.md"]) == (pages["a/index.md"], pages["e.md"])
    assert tree.neighbours(pages["a/index.md"])[0] is pages["index.md"]
    assert tree.neighbours(pages["e.md"])[1] is None
    assert tree.neighbours(pages["a/b/d.md"]) == (None, None)
