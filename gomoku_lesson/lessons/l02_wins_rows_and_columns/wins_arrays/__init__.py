"""How the exercises that build a wins array are judged."""
