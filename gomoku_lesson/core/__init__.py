"""Points, the wins array, scanning, the rules and Game. Needs numpy alone."""
