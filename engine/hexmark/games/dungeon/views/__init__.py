"""A dungeon's map, key and files, for the dungeon tool and the city alike."""
