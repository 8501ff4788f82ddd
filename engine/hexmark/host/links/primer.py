"""Words that most characters have. A link is too short for zlib to learn them from the link itself.

Links are read with these very bytes, so none may change.
"""

_ITEMS = (
    "Axe,Bedroll,Bow,Candle,Chain,Chalk,Cloak,Club,Crowbar,Dagger,Flask,Grappling hook,Hammer,"
    "Helmet,Holy symbol,Knife,Lantern,Leather armor,Light armour,Lockpicks,Mace,Mirror,Oil,Pole,"
    "Potion of healing,Scroll,Shield,Shovel,Silver,Sling,Spear,Spellbook,Staff,Sword,Tent,"
    "Tinderbox,Waterskin,Rope,Torches,Rations"
)
_TEXTS = (
    "Alignment,Ancestry,Appearance,Birthsign,Bond,Calling,Clothing,Description,Disposition,Drive,"
    "Eyes,Face,Flaw,Goal,Hair,Heritage,Languages,Look,Misfortune,Origin,Personality,Physique,"
    "Playbook,Player,Pronouns,Quirk,Reputation,Skin,Species,Speech,Trait,Vice,Virtue,Class,"
    "Background,Notes"
)
_LISTS = "Abilities,Conditions,Equipment,Gear,Inventory,Items,Skills,Spells,Weapons,Body,Hands,Pack"
_NUMBERS = (
    "Age,Agility,Armor,Armour,Charisma,Coins,Constitution,Defense,Dexterity,Experience,Fatigue,Harm,"
    "Health,Intelligence,Luck,Momentum,Speed,Strength,Stress,Supply,Willpower,Wisdom,Wounds,Gold,"
    "Level,XP"
)
_POOLS = "CON,INT,WIS,CHA,HP,STR,DEX,WIL"


def _each(words: str, form: str) -> str:
    return "".join(form % word for word in words.split(","))


PRIMER = (
    _each(_ITEMS, '"%s",')
    + _each(_TEXTS, '","%s":"')
    + _each(_LISTS, ']},"%s":{"":["')
    + _each(_NUMBERS, ',"%s":0')
    + _each(_POOLS, '],"%s":[1')
    + '{"\\u000b":["",["",{"Name":"no","gear", of the '
).encode()
