"""Runs moves as steps, stores them, and undoes and redoes them."""
