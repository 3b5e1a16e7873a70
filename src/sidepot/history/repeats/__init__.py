"""Copies of one hand: in exports that overlap, in other players' exports, or in another format."""
