"""Another parent, who started a table of their own and knows one player by another name."""

import json
from collections import Counter


def bring_in_the_table(walk):
    """From their Import page, twice. Each game must arrive once, with its winners."""
    if not walk.book.counted:
        return
    phone, renamed = walk.plain_phone("other parent"), walk.book.players[0]
    start = phone.open("/").offers("start")[0]
    for row, name in zip(start.form.starting("player"), ["Teddy", "Pops"], strict=False):
        start.form.fill(row, name)
    if phone.press(start).offers("passphrase"):
        phone.give_the_passphrase()
    own = f"/{phone.page.ids['link']}/"
    phone.open(walk.link)

    def press(name, page):
        return phone.press(next(one for one in page.controls if one.name == name))

    preview = press("table", phone.open(f"{own}import/"))
    [button] = [one for one in preview.controls if one.name == "import"]
    [match] = [it for it in button.form.named("stands_for") if it.value_options[0] == renamed.name]
    button.form.fill(match, "Teddy")
    press("import", phone.press(button))
    assert "Nothing new to import" in press("table", phone.open(f"{own}import/")).text("main")

    games = json.loads(phone.download(f"{own}export.json"))["games"]
    assert Counter(frozenset(game["winners"]) for game in games) == Counter(
        frozenset("Teddy" if one is renamed else one.name for one in game.winners)
        for game in walk.book.counted
    )
