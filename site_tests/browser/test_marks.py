import re

import pytest
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="a()">&amp;'
REST = re.compile(r"^Rest roll")


def group(site, name):
    return site.tool.get_by_role("group", name=name, exact=True)


def pool(site, name):
    return site.tool.locator(f'[data-pool="{name}"]')


def enter(site, label, value, within=None):
    field = (within or site.tool).get_by_role("textbox", name=label, exact=True)
    field.fill(str(value))
    field.press("Enter")
    site.settle()


def starting(text):
    return re.compile("^" + re.escape(text))


@pytest.mark.long
def test_rest_is_a_calculator_and_acts_on_the_chosen_sheet(site):
    site.open("marks/")
    rows = site.tool.locator(".chart tbody tr")
    expect(site.stat("Expected rests to full")).to_have_text("4.63")
    expect(rows.first).to_have_text(re.compile(r"^4\s*16.7%\s*1/6$"))
    site.check_accessibility()

    site.tap("Lower Hit dice").tap("d4")
    expect(rows).to_have_text([re.compile(r"^4\s*100%\s*1$")])
    enter(site, "HP", 5)
    expect(site.error).to_have_text("With 1d4, HP runs from 0 to 4.")
    site.tap("Undo").tap("Undo").real_dice().tap(REST, dice=[1, 2])
    expect(site.result).to_contain_text("rolls 3, which does not beat 3: HP rises by 1 to 4.")

    site.tool.get_by_text("Party and options").click()
    site.tool.get_by_label("Crake sits out").check()
    site.settle().tool.get_by_label("The resting roll earns marks").check()
    site.settle().tap(starting("Rest the party"), dice=[6, 5, 6])
    expect(group(site, "Character").get_by_role("button")).to_have_text(
        ["Mirela 11/12 HP", "Crake sits out", "Odo 6/6 HP"]
    )
    site.tap(starting("Odo")).check_accessibility()

    site.page.get_by_role("link", name="spending them on improvements").click()
    expect(pool(site, "HD")).to_contain_text("2 marks")
    expect(site.tool.locator(".sheet-score")).to_have_text("6 of 6 HP")

    site.open("tools/rest/").tap(starting("Crake"))
    site.tool.get_by_role("link", name="Try other numbers on a copy").click()
    expect(site.tool.get_by_role("heading", name="Adventurer")).to_be_visible()
    enter(site, "HP", 23)
    expect(rows).to_have_text([re.compile(r"^24\s*100%\s*1$")])


def test_marks_are_earned_cleared_and_planned(new_site):
    site = new_site(width=320).open("tools/marks/").real_dice()
    site.check_accessibility()
    site.tap("Roll 2d6 for Riposte", dice=[6, 6])
    expect(pool(site, "Riposte")).to_contain_text("6 marks")
    expect(site.result).to_be_in_viewport()
    expect(site.tool.get_by_label("Riposte, use 1")).to_be_checked()
    site.tool.get_by_label("Riposte, use 2").click()
    site.settle().tap("Roll 2d6 for Riposte")
    expect(site.sheet).to_contain_text("no uses left")
    site.page.keyboard.press("Escape")

    riposte = group(site, "Clear marks for Riposte")
    site.tap("Clear marks").tap(starting("Another use"), riposte)
    expect(site.error).to_contain_text("Rest Mirela first.")
    site.tap(REST, dice=[4, 3]).tap(starting("Another use"), riposte)
    expect(site.result).to_contain_text("clears 6 marks from Riposte: uses per scene 2 → 3.")
    expect(site.button(starting("Another use"), riposte)).to_contain_text("9 marks lacks 9")
    site.tap("Put the result away").check_accessibility()

    site.tap("Plan").tap("Another use", group(site, "Wish for False papers"))
    site.tap("Bigger die", group(site, "Wish for Duelling"))
    site.tap("Bigger dice", group(site, "Wish for HD")).tap(
        "Another die", group(site, "Wish for HD")
    )
    site.tap("See the plan").tap("Put the result away")
    expect(site.tool.locator(".plan b")).to_have_text(
        [
            "False papers: uses per scene 1 → 2",
            "Duelling: die size d8 → d10",
            "HD: dice 2d6 → 3d6",
            "HD: die size 3d6 → 3d8",
        ]
    )
    expect(site.stat("HD marks needed")).to_have_text("28")
    expect(site.stat("HD marks lacking")).to_have_text("21")
    site.check_accessibility()
    site.tap("Apply the plan 1 of 4 steps").tap("Clear marks")
    enter(site, "HD Marks", 28)
    site.tap("Plan").tap("Apply the plan 3 of 3 steps").tap("Sheet").reload()
    expect(pool(site, "HD")).to_have_text(re.compile(r"3d8\s*Hit dice\s*0 marks"))
    expect(pool(site, "Duelling")).to_contain_text("d10")

    site.tap("Swap Riposte").fill("Name of the new trick", "Bind").tap("Swap it in")
    expect(site.sheet).to_contain_text("Riposte has 2d6, 3 uses and 0 marks.")
    site.confirm().tap("New scene")
    expect(pool(site, "Bind")).to_contain_text("1d6")
    expect(site.button("Swap Bind")).to_have_count(0)


@pytest.mark.long
def test_a_new_character_is_written_up_and_sent_to_a_friend(new_site):
    site = new_site(width=1280, color_scheme="dark").open("tools/marks/").real_dice().tap("Party")
    site.tap("Roll 1d6 for HP")
    expect(site.error).to_have_text("Fill this in.")
    site.check_accessibility()
    site.fill("Name", MARKUP).tap("Roll 1d6 for HP", dice=[5])
    expect(site.tool.locator(".domain")).to_have_count(1)

    site.tap("Fill this slot of Domain 1").fill("Name of the trick", f"T{MARKUP}").tap("Learn")
    site.tap("Edit Domain 1").fill("Name", f"D{MARKUP}").fill("Die", "2d6").tap("Save")
    expect(site.error).to_have_text("Give a single die, such as d6.")
    site.check_accessibility()
    site.fill("Die", "d8").tap("Save").tap(f"Edit T{MARKUP}")
    site.tool.get_by_label("What it does").fill(f"W{MARKUP}")
    site.tap("Save").tap(f"Edit {MARKUP}").fill("Companion 1", f"C{MARKUP}")
    site.tool.get_by_label("Notes").fill(f"N{MARKUP}")
    site.tap("Save")

    friend = new_site().open(site.share())
    for letter in "TDWCN":
        expect(friend.tool.get_by_text(letter + MARKUP, exact=True)).to_be_visible()
    expect(friend.tool.locator("img")).to_have_count(0)
    friend.check_accessibility()
    friend.tap(starting("Keep"))
    expect(group(friend, "Character").locator("b")).to_have_text(["Mirela", "Crake", "Odo", MARKUP])


def test_a_worked_example_loads_beside_its_rule(site):
    site.open("marks/marks/")
    example = site.page.locator(".block", has_text="A life")
    expect(example).to_contain_text("Going from 4d12 to 5d12 costs 48 marks.")
    example.get_by_text("Try it").click()
    expect(site.tool.locator(".lit")).to_be_in_viewport()
    site.tap("Another die 4d12 → 5d12 48 marks")
    expect(site.result).to_contain_text("dice 4d12 → 5d12")
