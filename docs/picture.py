"""Draws fullscreen.svg, the README's picture, by playing the real game: python docs/picture.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from sapper.cli.game.session import Session
from sapper.cli.tui.fullscreen import FullScreen
from sapper.engine.deal import Deal
from sapper.solver import solve


async def main() -> None:
    session = Session(time_limit=10)
    session.start(Deal.seeded("expert", "2"))
    session.act([session.game.grid.default_first])
    for step in solve("expert", "2").steps[:132]:
        for action, cells in (("flag", step.mines), ("open", step.safe)):
            if cells:
                session.act(cells, action)
    session.game.seconds = 83
    app = FullScreen(session)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*["question_mark"] * 3)
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)  # no fonts from the web
    Path(__file__).with_name("fullscreen.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SAPPER_HOME"]:
        asyncio.run(main())
