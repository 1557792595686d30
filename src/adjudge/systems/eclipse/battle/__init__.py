"""Whole battles of Eclipse."""
