"""The browser table and the study page. Nothing here is public."""
