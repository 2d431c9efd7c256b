from django import template

from games.display import hints

register = template.Library()
register.simple_tag(hints.help_for)
