"""The dice tool, which also rolls the dice and the tables of the rule pages."""

OPERATIONS = {"roll_in_page": "in_page"}
