from django import template

from games import coaching

register = template.Library()
register.simple_tag(coaching.help_for)
