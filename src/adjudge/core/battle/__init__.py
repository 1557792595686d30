"""Battles: scenarios, orders, views and the record."""
