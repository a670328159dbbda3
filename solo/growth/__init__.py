"""Dungeon growth: a scenario goes in, and an older one comes out."""
