"""What the browser table and the study page share."""
