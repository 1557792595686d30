"""The rules of Eclipse, one topic to a module."""
