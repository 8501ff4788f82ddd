"""The dice tool, which also rolls the dice and the tables of the rule pages."""
