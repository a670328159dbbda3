"""What the Wild and Recuperation keep track of."""

from msgspec import Struct


class Journey(Struct, omit_defaults=True):
    weather: int = 0
