"""What every chapter shares: chance, dice, tables, the rulebook and the journal."""
