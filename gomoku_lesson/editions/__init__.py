"""The lessons that come with the package: where they are, and who is given what."""
