"""Times the filter of a long collection."""

from itertools import islice, product

# Typing, and then rubbing out, which brings every row back.
_TYPE = """async (word) => {
  const box = document.querySelector("[data-filter]");
  const typed = [...word].map((_, at) => word.slice(0, at + 1));
  const times = [];
  for (const text of [...typed, ...typed.slice(0, -1).reverse(), ""]) {
    // The first key of a word finds every row in place.
    await new Promise((resume) => setTimeout(resume, times.length ? 150 : 2000));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    document.documentElement.offsetHeight;
    times.push(performance.now() - start);
  }
  return times;
}"""


def book_of(entries):
    sounds = ("ba", "do", "fen", "gri", "hol", "ka", "mur", "nix", "or", "pel", "sa", "tu", "wy")
    names = islice(product(sounds, repeat=3), entries)
    creatures = (
        f"## {''.join(name).title()}\n\n{at % 97 + 1} HP, AC {10 + at % 9}, Level {at % 12}\n\n"
        for at, name in enumerate(names)
    )
    listed = "/// collection | Creatures\n    from: creatures.md\n    fields: HP, AC, Level\n///\n"
    return {"index.md": "# Fen\n", "list.md": listed, "creatures.md": "".join(creatures)}


def keystrokes(site):
    site.open("list/").page.wait_for_timeout(4000)
    words = ("fenor", "murka", "saba", "holnix")
    return [each for word in words for each in site.page.evaluate(_TYPE, word)]
