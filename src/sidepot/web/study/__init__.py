"""The study page's server: one person's hands, on loopback."""
