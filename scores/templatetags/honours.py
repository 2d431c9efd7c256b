"""What the table celebrates of a game's places."""

from django import template

from scores.display.honours import honour

register = template.Library()
register.simple_tag(honour)
