"""The rules for which names are allowed. The rest of the site uses them through `games.domain.nicknames`.

`tidying` turns typed text into the name to store, and `folding` makes the forms in which names are compared.
`reading` splits a name into signs, and `lookalikes` and `respelling` say which letters each sign may stand
for. `matching` looks for one blocked word among those signs. `words` applies the moderators' two lists, and
`masks` recognises masked names.

No process keeps a copy of the lists, so a moderator's change applies at once.
"""
