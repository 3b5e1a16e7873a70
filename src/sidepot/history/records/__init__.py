"""What a hand is once it is read, whatever its format."""
