"""Whole commands, timed from outside. Linux only: it pins cores with taskset."""
