from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_dice_are_rolled_built_charted_and_shared(site):
    site.open("tools/dice/").check_accessibility()
    total, box = site.tool.locator(".dice-result-total"), site.tool.get_by_label("Your own dice")
    lit = site.tool.locator(".chart .lit")
    site.real_dice().tap("Roll d20", dice=[17])
    expect(total).to_have_text("17")
    expect(total).to_be_in_viewport()

    site.tool.get_by_text("Tap it together").click()
    for key in ("Clear", "+d6", "+d6", "+d6", "+d6", "Drop lowest", "+1"):
        site.tap(key)
    expect(box).to_have_value("4d6dl1+1")
    site.tap("Roll", dice=[1, 4, 5, 6])
    expect(total).to_have_text("16")
    expect(site.tool.locator("s")).to_contain_text("1")
    expect(lit).to_contain_text("131/1296")
    site.tap("At least").fill("Aiming for", 19)
    expect(lit).to_contain_text("25/108")
    expect(site.tool.locator("#dice-target")).to_contain_text("Exactly 1.6%")
    site.check_accessibility()
    link = site.share()

    site.fill("Your own dice", f"2d6+{MARKUP}").tap("Roll")
    expect(site.error).to_contain_text("not “<img” (at character 5)")
    expect(total).to_have_text("16")

    site.tap("Roll 3 symbol dice", dice=["sun", "rot", "sun"])
    expect(site.tool.locator(".dice-result")).to_contain_text("2 Sun, 1 Rot")
    site.fill("Your own dice", "d300+d300")
    expect(site.stat("Average")).to_have_text("301")
    site.check_accessibility()

    site.open(link)
    expect(total).to_have_text("16")
    expect(box).to_have_value("4d6dl1+1")
