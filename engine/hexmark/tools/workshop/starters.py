"""What a new page of the workshop can start from."""

from hexmark.base.language import tr_later

STARTERS = {
    "generator": tr_later("""\
/// generator | Roadside inn

- Name: The [[one of Red, Drowned, Honest, Last]] [[inn-signs]]
- Guests: 2d6
- If Guests >= 9:
  - Trouble: only the hayloft is free
- The cook (secret): really [[one of a spy, an heir, two children in a coat]]

> **{{Name}}** has {{Guests}} guests tonight.
> Sadly, {{Trouble}}.

///

## Inn signs

| d4 | Sign |
|---|---|
| 1 | Heron |
| 2 | Kettle |
| 3 | Bishop |
| 4 | Anchor |
"""),
    "calculator": tr_later("""\
/// calculator | Pick the lock

| Value | Can be | Starts |
|---|---|---|
| Skill | 0 to 5 | 1 |
| Good tools | yes or no | no |

- Roll: {{2d6 + Skill}}
- If Roll >= 10 or (Good tools and Roll >= 8):
  - Outcome: It opens
- Otherwise if Roll >= 7:
  - Outcome: It opens, loudly
- Otherwise:
  - Outcome: It jams

///
"""),
    "tracker": tr_later("""\
/// tracker | Rival gang

| Value | Can be | Starts |
|---|---|---|
| Strength | 0 to 5 | d4 |
| Scheme | clock of 6 | 0 |

#### A week passes
- Roll: {{d6 + Strength}}
- If Roll >= 6:
  - Scheme: {{Scheme + 1}}
- If Scheme = 6:
  - News: The scheme comes off.

///
"""),
    "sheet": tr_later("""\
/// sheet | Scout

| Value | Can be | Starts |
|---|---|---|
| Name | text | Wren |
| HP | pool of 20 | d6 + 2 |
| Quick, Tough | 0 to 3 | d4 - 1 |
| Pack | 6 slots | Rope, Sling (d4) |

#### Take a chance

| Value | Can be | Starts |
|---|---|---|
| Stat | Quick, Tough | |

- Roll: {{2d6 + Stat}}
  - 10+: It works.
  - 7-9: It works, at a price.
  - 6-: It hurts.
    - HP: {{HP - 1}}

///
"""),
    "map": tr_later("""\
/// map | My map
    picture: my-map.png

Save this, choose a picture, and tap **Add places**. Paste the rows here.

///

/// map | The moors
    hexes: 6 x 4
    fill: moor-ground

///

## Moor ground

| d6 | Terrain |
|---|---|
| 1-3 | Moor |
| 4 | Hills |
| 5 | Bog |
| 6 | Ruins |
"""),
}
