"""The rules for names. The rest of the site asks `games.domain.nicknames`.

`tidying` gives what is stored, and `folding` the forms for comparing. `reading` takes a name apart into
signs, with `lookalikes` and `respelling` for what each may stand for. `matching` holds one word against
those, `words` both of the moderators' lists, and `masks` the masked names.

No process keeps a copy of the lists, so a change applies at once.
"""
