"""Playing a page's examples, by its script in `scripts/`.

The script is one for `fivefoot play`. It must have each example of the page, to the letter, among
whatever lines set the table for it. No line may be refused, unless the page quotes the refusal.
Two kinds of comment tie the page's passages to it. Each names one by its first words:

    # quoted: Cleric moves          the page prints the reply to the line above
    # ogre.txt holds: Ogre CR 3     the page prints a file, which later lines can attach

A quoted reply is whole lines that follow one another, but where it has a line of "…". Its buttons
are whole rows.
"""

import re

from bot.offline.typed import ScriptError
from tests.manual.pages import as_read

_TIE = re.compile(r"# (?:quoted|(?P<file>\S+) holds): (?P<start>.+)")
_REFUSED = "🚫"


async def faults(table, page, script):
    """Whatever is wrong with the page, or is missing from its script."""
    lines = [line for line in script.splitlines() if line.strip()]
    found = [f"Not played: {each}" for each in page.examples if not _is_played(each, lines)]
    untied, refusals, replies = list(page.passages), {}, None
    for number, line in enumerate(lines):
        if tie := _TIE.fullmatch(line):
            named = (each for each in untied if as_read(each)[0].startswith(tie["start"]))
            if not (passage := next(named, None)):
                found.append(f"Not on the page: {line}")
                continue
            untied.remove(passage)
            if tie["file"]:
                (table.folder / tie["file"]).write_text(passage, encoding="utf-8")
            elif not any(_quotes(passage, message) for message in replies.final):
                shown = "\n".join(line for each in replies.final for line in _as_printed(each))
                found.append(f"Misquoted:\n{passage}\nThe reply is:\n{shown}")
            elif _REFUSED in passage:
                refusals.pop(number - 1, None)
            continue
        try:
            replies = await table.play(line)
        except ScriptError as error:
            return [*found, *refusals.values(), f"Impossible: {line}\n{error}"]
        if _REFUSED in replies.text:
            refusals[number] = f"Refused: {line}\n{replies.text}"
    return [*found, *refusals.values(), *(f"Not checked:\n{each}" for each in untied)]


def _is_played(example, lines):
    """Between the commands of one block, the script may only press buttons and fill in forms."""
    if len(example) > 1:
        lines = [line for line in lines if re.match(r"\w+: /", line)]
    wanted = "\n".join(rf"(\w+: )?{re.escape(line)}" for line in example)
    return re.search(f"^{wanted}$", "\n".join(lines), re.M)


def _as_printed(message):
    rows = (" ".join(f"[{button.label}]" for button in row) for row in message.rows)
    return [*as_read(message.text), *rows]


def _quotes(passage, message):
    pattern = ""
    for line in as_read(passage):
        if line == "…" or line.startswith("["):
            pattern += r"(.*\n)*"
        if line != "…":
            pattern += f"{re.escape(line)}\n"
    return re.search(f"^{pattern}", "\n".join(_as_printed(message)) + "\n", re.M)
