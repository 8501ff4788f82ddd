"""All chance: seeded streams, real dice, notation and exact odds."""
