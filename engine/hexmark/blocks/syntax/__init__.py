"""What a block is read into. Names are held by their keys; lines count from the block's first."""
