"""The exercises, a module for each lesson. Beware: the models are the answers."""
