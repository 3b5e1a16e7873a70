"""The machine: its cores, the user's folder, databases, and optional libraries."""
