"""The words of ranges, as patterns. None is ambiguous, so any book may use any language's."""

TO = "to|through|thru|bis|à|a(?= )|al(?= )|até|tot|t/m|do(?= )|až|till|til|до"
OR = "or|and|&|oder|und|ou|et|o|u|y|e|of|en|lub|albo|i|nebo|eller|och|og|tai|ja|или|и|або|і"
MORE = (
    "more|higher|above|over|up|greater|better|mehr|höher|darüber|plus|au-delà|más|mas|superior|"
    "mayor|mais|più|oltre|meer|hoger|więcej|wyżej|více|víc|mer|mere|högre|enemmän|больше|более|"
    "выше|більше"
)
LESS = (
    "less|lower|below|under|fewer|worse|weniger|niedriger|darunter|moins|menos|inferior|menor|"
    "meno|minder|lager|mniej|niżej|méně|míň|mindre|lägre|vähemmän|меньше|менее|ниже|менше"
)
AT_LEAST = (
    "at least|ab(?= )|mindestens|au moins|al menos|almeno|pelo menos|minstens|co najmniej|minst"
)
AT_MOST = "up to|at most|bis(?: zu)?|höchstens|jusquà|au plus|hasta|fino a|até|hoogstens|högst|до"
ABOVE = "over|above|more than|über|mehr als|plus de|más de|più di|mais de|powyżej|över|больше|более"
BELOW = "under|below|less than|unter|weniger als|moins de|menos de|meno di|poniżej|меньше|менее"
# What may stand before “3 to 5”.
FROM = "von|de|del|da|van|od|från|от"
