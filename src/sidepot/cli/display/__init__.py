"""What the commands draw with: colours, columns, grids, charts and progress bars."""
